"""The attack, every other action, and the answers to a card."""

from collections.abc import Callable
from functools import partial

import msgspec
from msgspec.structs import replace

from bot.model.panels import ACTIONS_PAGE, ANSWERS_PAGE
from bot.model.record import Note
from bot.model.requests import Act, Attack
from bot.model.wording import counted
from bot.rules.common.on_the_map.suggestions import MOVE_PAGE, link_to_moves, offer_moves
from bot.rules.common.panels import acting
from bot.rules.common.panels.menus import Item
from bot.rules.common.panels.panel import Panel
from bot.rules.common.prompts import prompt_offers
from bot.rules.newera.actions.acts import TAKING_IN_HAND
from bot.rules.newera.autocomplete.choices import choices
from bot.rules.newera.cards.buttons import end_turn_offer, foes
from bot.rules.newera.commands.act import ACTS_AND_CHECKS
from bot.rules.newera.engine.fight import Fight
from bot.rules.newera.mechanics.on_the_map import allowance
from bot.rules.newera.panel import preview
from bot.rules.newera.rows import ACTS, SWITCHES, SkillRow, find_row
from bot.rules.newera.state.combatant import Combatant

ATTACK_PAGE, OVERVIEW_PAGE = "attack", "all"
DIFFICULTIES = range(5, 29)
UNARMED = "Unarmed"
# The other switches bear on attacks alone.
CHECK_SWITCHES = ("advantage", "disadvantage", "by-ear")


def _first_page(fight: Fight, panel: Panel) -> None:
    """The attack for whoever has a frame left for one, and else the overview."""
    who = acting.own_combatants(fight, panel)[0]
    page = ATTACK_PAGE if who.frames and not who.barred_from("actions") else OVERVIEW_PAGE
    panel.turn_to(page, who.id)
    PAGES[page](fight, panel)


def _open_for(fight: Fight, panel: Panel, who: Combatant) -> None:
    panel.stamp = msgspec.json.encode((fight.encounter.turn, who))
    panel.afterwards = (acting.actions_opener(who.id),)


def _legal(fight: Fight, who: Combatant, command: str, option: str, **others: str | None) -> list[Item]:
    typing = acting.typing_as(who, command, option, **others)
    return acting.items_of(choices(fight.encounter, typing, fight.caller))


def _attack_page(fight: Fight, panel: Panel) -> None:
    own = acting.own_combatants(fight, panel)
    who = own[0]
    _open_for(fight, panel, who)
    targets = {each.name: each for each in foes(fight.encounter, who)}
    last = who.last_choice.target
    same = fight[last].name if last in fight and fight[last].can_act else None
    if name := panel.pick("t", "Target", _legal(fight, who, "attack", "target"), same):
        panel.title = f"{who.name} on {name}"
        request = replace(
            _pick_attack(fight, panel, who, name),
            actor=acting.pick_squad(panel, who, [each for each in own if each.can_act and each.name != name]),
            modifier=acting.pick_modifier(panel),
            defense_modifier=acting.pick_modifier(panel, "d", "Defense modifier"),
        )
        acting.say_preview(panel, partial(preview.of_attack, fight, who, targets[name], request))
        panel.action("Attack", request, "primary")
    else:
        panel.title = "There is nobody to attack"
    link_to_moves(panel, fight.encounter, who)
    panel.link("Other actions…", OVERVIEW_PAGE, who.id)


def _pick_attack(fight: Fight, panel: Panel, who: Combatant, target: str) -> Attack:
    legal, last = partial(_legal, fight, who, "attack", target=target), who.last_choice
    usual = who.in_hand.name if who.in_hand and not last.unarmed else UNARMED
    weapon = panel.pick("w", "Weapon", legal("weapon"), usual) or None
    kinds = legal("action", weapon=weapon)
    action = None
    if len(kinds) > 1:
        action = acting.pick_optional(panel, "a", "Kind of attack", "Usual attack", kinds, last.action)
    shots = legal("shot", weapon=weapon, action=action)
    return Attack(
        target=target,
        weapon=weapon,
        action=action,
        shot=acting.pick_optional(panel, "c", "Called shot", "No called shot", shots, last.shot),
        switches=",".join(panel.pick_several("s", "Switches", legal("with"))) or None,
    )


def _overview(fight: Fight, panel: Panel) -> None:
    who = acting.pick_actor(panel, acting.own_combatants(fight, panel))
    _open_for(fight, panel, who)
    panel.title = f"{who.name}'s actions"
    items = [
        replace(each, group="Actions" if ACTS.match(each.value) else "Checks and saves")
        for each in _legal(fight, who, "act", "action")
    ]
    if name := panel.pick("k", "Move, help or make a check…", items, ""):
        _act(fight, panel, who, name)
        panel.link("Other actions…", OVERVIEW_PAGE, who.id)
        return
    has_turn = fight.encounter.has_turn(who.id)
    panel.say(Note(f"{counted(who.frames, 'frame')} left" if has_turn else "Out of turn"))
    orders = choices(fight.encounter, acting.typing_as(who, "defend", "order"), fight.caller)
    acting.offer_orders(panel, who, orders)
    if not who.barred_from("actions"):
        panel.link("Attack…", ATTACK_PAGE, who.id)
        link_to_moves(panel, fight.encounter, who)
    if has_turn:
        panel.action("End turn", end_turn_offer(fight.encounter).press)


def _act(fight: Fight, panel: Panel, who: Combatant, name: str) -> None:
    row, legal = find_row(name, *ACTS_AND_CHECKS), partial(_legal, fight, who, "act", action=name)
    request = Act(action=row.id, actor=who.name)
    if isinstance(row, SkillRow):
        items = [Item(str(each), f"Difficulty {each}") for each in DIFFICULTIES]
        difficulty = acting.pick_optional(panel, "n", "Difficulty", "No difficulty", items)
        request = _for_a_check(panel, replace(request, value=difficulty), legal("with"))
        acting.say_preview(panel, partial(preview.of_check, fight, who, row, request))
    else:
        act = ACTS[row.id]
        if act.treats:
            request = replace(request, target=panel.pick("t", "For whom", legal("target")) or None)
        value = panel.pick("v", "How far" if act.id == "move" else "Weapon", legal("value"))
        request = replace(request, value=value or None)
        if act.skill:
            request = _for_a_check(panel, request, legal("with"))
        elif act.id in TAKING_IN_HAND:
            hand = acting.pick_optional(panel, "h", "Hand", "Usual hand", [Item(SWITCHES["off-hand"].name)])
            request = replace(request, switches=hand)
        acting.say_preview(panel, partial(preview.of_act, fight, who, act, request))
    panel.title = f"{who.name}: {name}"
    panel.action(name, request, "primary")


def _for_a_check(panel: Panel, request: Act, switches: list[Item]) -> Act:
    names = [SWITCHES[each].name for each in CHECK_SWITCHES]
    picked = panel.pick_several("s", "Switches", [each for each in switches if each.value in names])
    return replace(request, switches=",".join(picked) or None, modifier=acting.pick_modifier(panel))


def _move_page(fight: Fight, panel: Panel) -> None:
    who = acting.own_combatants(fight, panel)[0]
    _open_for(fight, panel, who)
    panel.stamp += msgspec.json.encode(fight.encounter.square_of(who.id))
    offer_moves(panel, fight.encounter, who, allowance(fight, who))
    panel.link("Other actions…", OVERVIEW_PAGE, who.id)


def _answers(fight: Fight, panel: Panel) -> None:
    acting.offer_answers(fight, panel, partial(prompt_offers, fight.encounter))


PAGES: dict[str, Callable[[Fight, Panel], None]] = {
    ACTIONS_PAGE: _first_page,
    ATTACK_PAGE: _attack_page,
    OVERVIEW_PAGE: _overview,
    MOVE_PAGE: _move_page,
    ANSWERS_PAGE: _answers,
}
