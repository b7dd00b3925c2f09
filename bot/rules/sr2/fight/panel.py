"""The pages behind a fight's Actions… and Other…."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from bot.model.panels import ACTIONS_PAGE, ANSWERS_PAGE
from bot.model.record import Note, Report
from bot.model.requests import Act, Attack, ChangeWeapon, Press, Reload
from bot.model.wording import counted
from bot.rules.common.on_the_map.sight import whereabouts
from bot.rules.common.on_the_map.suggestions import MOVE_PAGE, link_to_moves, offer_moves
from bot.rules.common.panels import acting
from bot.rules.common.panels.menus import Item
from bot.rules.common.panels.pages import Chosen, answer
from bot.rules.common.panels.panel import Action, Panel
from bot.rules.sr2.contender import SIMPLE_ACTIONS
from bot.rules.sr2.fight.choices import choices
from bot.rules.sr2.fight.on_the_map import allowance
from bot.rules.sr2.fight.preview import VehicleTarget, preview
from bot.rules.sr2.fight.state import Combatant, Weapon
from bot.rules.sr2.fight.weapons import UNARMED, carried, described
from bot.rules.sr2.fight.working_copy import Fight
from bot.rules.sr2.panel_parts import answers_page, offer_end_turn, open_for, pick_pool_dice
from bot.rules.sr2.rows import ACTS, MODIFIERS, STRIKES

ATTACK_PAGE, OVERVIEW_PAGE = "attack", "all"


def answer_press(fight: Fight, press: Press, vehicles: Sequence[VehicleTarget] = ()) -> Report | Chosen:
    pages: dict[str, Callable[[Fight, Panel], None]] = {
        ACTIONS_PAGE: partial(_first_page, vehicles=vehicles),
        ATTACK_PAGE: partial(_attack_page, vehicles=vehicles),
        OVERVIEW_PAGE: _overview,
        MOVE_PAGE: _move_page,
        ANSWERS_PAGE: answers_page,
    }
    return answer(pages, fight, press)


def _first_page(fight: Fight, panel: Panel, vehicles: Sequence[VehicleTarget]) -> None:
    """The attack for whoever has an action left for one, and else the overview."""
    who = acting.own_combatants(fight, panel)[0]
    if who.can_act and who.actions < SIMPLE_ACTIONS:
        panel.turn_to(ATTACK_PAGE, who.id)
        _attack_page(fight, panel, vehicles)
    else:
        panel.turn_to(OVERVIEW_PAGE, who.id)
        _overview(fight, panel)


def _legal(fight: Fight, who: Combatant, command: str, option: str, **others: str | None) -> list[Item]:
    return acting.items_of(choices(fight, acting.typing_as(who, command, option, **others)))


def _attack_page(fight: Fight, panel: Panel, vehicles: Sequence[VehicleTarget]) -> None:
    own = acting.own_combatants(fight, panel)
    who = own[0]
    open_for(fight, panel, who)
    targets: dict[str, Combatant | VehicleTarget] = {each.name: each for each in _targets(fight, who)}
    targets |= {each.vehicle.name: each for each in vehicles if each.vehicle.name not in targets}
    items = [_target_item(fight, who, name, each) for name, each in targets.items()]
    last = who.last_choice.target
    same = fight[last].name if last in fight and fight[last].can_act else None
    if name := panel.pick("t", "Target", items, same):
        panel.title, target = f"{who.name} on {name}", targets[name]
        request = _pick_attack(fight, panel, who, name, at_vehicle=isinstance(target, VehicleTarget))
        if isinstance(target, Combatant):
            others = [each for each in items if each.value != name and each.group != "Vehicles"]
            request = replace(
                request, target=",".join([name, *panel.pick_several("o", "More targets", others)])
            )
        request = replace(
            request,
            actor=acting.pick_squad(
                panel, who, [each for each in own if each.can_act and each is not target]
            ),
            modifier=acting.pick_modifier(panel, "m", "TN modifier"),
            defense_modifier=acting.pick_modifier(panel, "d", "Defender's TN modifier"),
        )
        acting.say_preview(panel, partial(preview, fight, who, target, request))
        panel.action("Attack", request, "primary")
    else:
        panel.title = "There is nobody to attack"
    link_to_moves(panel, fight.encounter, who)
    panel.link("Other actions…", OVERVIEW_PAGE, who.id)


def _move_page(fight: Fight, panel: Panel) -> None:
    who = acting.own_combatants(fight, panel)[0]
    open_for(fight, panel, who)
    offer_moves(panel, fight.encounter, who, allowance(who))
    panel.link("Other actions…", OVERVIEW_PAGE, who.id)


def _targets(fight: Fight, who: Combatant) -> list[Combatant]:
    """Foes first, then allies, then whoever is down."""
    others = (each for each in fight.everyone if each.id != who.id and each.status != "dead")
    return sorted(others, key=lambda each: (not each.can_act, each.team == who.team))


def _target_item(fight: Fight, who: Combatant, name: str, target: Combatant | VehicleTarget) -> Item:
    if isinstance(target, VehicleTarget):
        return Item(name, detail="vehicle", group="Vehicles")
    shelf = "Down" if not target.can_act else "Allies" if target.team == who.team else "Foes"
    return Item(name, detail=whereabouts(fight.encounter, who.id, target.id, target.wound_word), group=shelf)


def _pick_attack(fight: Fight, panel: Panel, who: Combatant, target: str, *, at_vehicle: bool) -> Attack:
    legal, last = partial(_legal, fight, who), who.last_choice
    usual = last.weapon if last.weapon == UNARMED.name else (who.in_hand or UNARMED).name
    weapon = carried(who, panel.pick("w", "Weapon", legal("attack", "weapon"), usual))
    action = _pick_strike(panel, weapon, legal("attack", "action", weapon=weapon.name))
    pool_dice = pick_pool_dice(panel, who, min(who.pool_left, who.stat(weapon.uses)), last.pool_dice)
    callable_strikes = [each.value for each in legal("calledshot", "action", weapon=weapon.name)]
    locations = legal("calledshot", "shot") if action in callable_strikes and not at_vehicle else []
    ranges = [] if weapon.is_melee else [_range_item(each) for each in legal("attack", "range")]
    return Attack(
        target=target,
        weapon=weapon.name,
        action=action,
        pool_dice=pool_dice,
        shot=acting.pick_optional(panel, "c", "Called shot", "No called shot", locations, last.shot),
        range=acting.pick_optional(panel, "r", "Range", "Range as it stands", ranges),
        switches=_pick_switches(panel, legal("attack", "with", weapon=weapon.name)),
    )


def _range_item(band: Item) -> Item:
    return replace(band, label=f"{band.value.title()} range")


def _pick_strike(panel: Panel, weapon: Weapon, legal: list[Item]) -> str | None:
    """None for an empty gun, of which the live line then says why."""
    if len(legal) > 1:
        return panel.pick("a", "Firing action", legal, STRIKES[weapon.strike].name if weapon.strike else None)
    return legal[0].value if legal else None


def _pick_switches(panel: Panel, legal: list[Item]) -> str | None:
    """A switch that counts, such as Friends in Melee, gets a menu for its number."""
    switches = []
    for place, name in enumerate(panel.pick_several("s", "Switches", legal)):
        counts = [Item(f"{name} {count}") for count in range(1, MODIFIERS.find(name).most + 1)]
        switches.append(panel.pick(chr(ord("A") + place), name, counts) if len(counts) > 1 else name)
    return ",".join(switches) or None


def _overview(fight: Fight, panel: Panel) -> None:
    own = acting.own_combatants(fight, panel)
    who = acting.pick_actor(panel, own)
    open_for(fight, panel, who)
    panel.title = f"{who.name}'s actions"
    left = counted(max(SIMPLE_ACTIONS - who.actions, 0), "Simple Action")
    now = f"{left} left" if who.id == fight.encounter.actor else "Out of turn"
    panel.say(
        Note(f"{now} · {who.pool_name} {who.pool_left}" if who.can_act else f"{who.name} is {who.status}.")
    )
    if who.can_act:
        actor = acting.pick_squad(panel, who, [each for each in own if each.can_act])
        acts = (
            Action(
                each.value,
                Act(action=each.value, actor=actor),
                f"{each.detail} · {ACTS.find(each.value).summary}",
            )
            for each in _legal(fight, who, "act", "action")
        )
        panel.action_menu("a", "Aim, move or take cover…", acts)
        panel.action_menu("w", "Ready or reload…", _weapon_actions(who))
        panel.link("Attack…", ATTACK_PAGE, who.id)
        link_to_moves(panel, fight.encounter, who)
    acting.offer_orders(panel, who, choices(fight, acting.typing_as(who, "defend", "order")))
    offer_end_turn(fight, panel, who)


def _weapon_actions(who: Combatant) -> list[Action]:
    reloads = [
        Action(
            f"Reload {each.name}",
            Reload(actor=who.name, weapon=each.name),
            f"Complex Action · {described(each)}",
        )
        for each in who.weapons
        if each.rounds < each.capacity
    ]
    return reloads + [
        Action(
            f"Ready {each.name}",
            ChangeWeapon(verb="ready", name=each.name, actor=who.name),
            f"Simple Action · {described(each)}",
        )
        for each in (*who.weapons, UNARMED)
        if each != (who.in_hand or UNARMED)
    ]
