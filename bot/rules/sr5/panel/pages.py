"""Every page of the panels, and the overview that leads to them.

A new page is a function in PAGES. A line in LINKS puts it in the overview, for those whom it suits.
"""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from bot.model.chase_requests import StartChase
from bot.model.panels import ACTIONS_PAGE, ANSWERS_PAGE, EDGE_PAGE
from bot.model.record import Note
from bot.model.requests import Delay, Reload, RollDice, SetOrder
from bot.model.wording import counted
from bot.rules.common.on_the_map.suggestions import MOVE_LINK, MOVE_PAGE, offer_moves
from bot.rules.common.panels.acting import actions_opener, pick_squad
from bot.rules.common.panels.few import own_actions
from bot.rules.common.panels.panel import ROW_BUTTONS, Action, Panel
from bot.rules.common.recovery import CARE_PAGE, DOWNTIME_PAGE
from bot.rules.sr5.actions.chase.declaration import ADD_VEHICLES, VEHICLES_PAGE
from bot.rules.sr5.cards.action_buttons import end_turn_offer
from bot.rules.sr5.cards.chase import CHASE_PAGE, MANEUVER_PAGE
from bot.rules.sr5.cards.rigging import CONTROLS_LINK, CONTROLS_PAGE
from bot.rules.sr5.cards.turn_offers import drop_offers_of, has_an_attack_left, timely_offers
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.budget import SIMPLE_ACTIONS
from bot.rules.sr5.mechanics.magic.planes import is_on_the_astral
from bot.rules.sr5.mechanics.magic.sustaining import upkeeps
from bot.rules.sr5.mechanics.travel import allowance
from bot.rules.sr5.mechanics.vehicles.drone_turns import embodied, usual_gunner
from bot.rules.sr5.panel import (
    acts,
    attack,
    card,
    chase,
    deck,
    downtime,
    edge,
    maneuver,
    matrix,
    rigging,
    summon,
)
from bot.rules.sr5.panel.actor import Actor, actor_of
from bot.rules.sr5.panel.common_menus import group_of
from bot.rules.sr5.panel.preview import preview
from bot.rules.sr5.rows.base import figures, spelled_out
from bot.rules.sr5.skills.listing import sheet_choices
from bot.rules.sr5.state.matrix import interface_of, is_technomancer

ATTACK_PAGE, OVERVIEW_PAGE, RELOAD_PAGE, ORDER_PAGE = "attack", "all", "reload", "order"
SKILLS_PAGE = "skills"


def _first_page(fight: Fight, panel: Panel) -> None:
    """The Matrix for a hacker, the attack for whoever is about to make one, and else the overview."""
    actor = actor_of(fight, panel)
    gunner = usual_gunner(fight.encounter, actor.who)
    if _is_about_to_hack(actor) and gunner is actor.who:
        panel.turn_to(matrix.MATRIX_PAGE, actor.who.id)
        _matrix(fight, panel)
    elif (
        actor.has_the_turn
        and _can_act(actor)
        and has_an_attack_left(fight, actor.who)
        and _meets_a_foe(actor)
    ):
        panel.turn_to(ATTACK_PAGE, gunner.id)
        _attack(fight, panel)
    else:
        panel.turn_to(OVERVIEW_PAGE, actor.who.id)
        _overview(fight, panel)


def _is_about_to_hack(actor: Actor) -> bool:
    return actor.has_the_turn and matrix.suits(actor) and actor.who.budget.simple < SIMPLE_ACTIONS


def _meets_a_foe(actor: Actor) -> bool:
    """An astral form may have nobody on its plane."""
    foes = (each for each in actor.fight.everyone if each.team != actor.who.team and each.is_up)
    return actor.who.plane != "astral" or any(map(is_on_the_astral, foes))


def _attack(fight: Fight, panel: Panel) -> None:
    actor = Actor(fight, embodied(fight.encounter, actor_of(fight, panel).who))
    if not attack.fill(actor, panel):
        panel.title = "There is nobody to attack"
    if _can_move(actor):
        panel.link(MOVE_LINK, MOVE_PAGE, actor.who.id)
    panel.link("Other actions…", OVERVIEW_PAGE, actor.who.id)


def _overview(fight: Fight, panel: Panel) -> None:
    actor = actor_of(fight, panel, may_change=True)
    who = actor.who
    panel.title = f"{who.name}'s actions"
    if row := acts.pick_act(actor, panel):
        acts.fill(actor, panel, row)
        panel.link("Other actions…", OVERVIEW_PAGE, who.id)
        return
    panel.say(Note(_standing(actor)))
    # What is done here may end the turn.
    panel.afterwards = (actions_opener(who.id),)
    timely = timely_offers(fight, who) if actor.has_the_turn else ()
    own = own_actions(fight.encounter, fight.caller, [*drop_offers_of(fight, who), *timely])
    ready = [
        # The title says whose they are.
        *(replace(each, label=each.label.removesuffix(f" · {who.name}")) for each in own),
        *card.open_actions(fight),
        *acts.doses(actor),
        *matrix.alerts(fight),
    ]
    is_answering = not (actor.has_the_turn or upkeeps(who))
    panel.action_menu("q", "Answer, interrupt or fix…" if is_answering else "What suits the moment…", ready)
    for label, page in _links(actor):
        panel.link(label, page, who.id)
    if _could_start_a_chase(fight):
        panel.action("Start a chase", StartChase(rules="sr5"))
    if actor.has_the_turn:
        panel.action("Delay", Delay(actor=who.name))
        panel.action("End turn", end_turn_offer(fight).press)


def _links(actor: Actor) -> list[tuple[str, str]]:
    """Edge… gives way where a third row of buttons would push a menu behind More…. Other… leads there too."""
    links = [(label, page) for label, page, suits in LINKS if suits(actor)]
    after_them = _could_start_a_chase(actor.fight) + 2 * actor.has_the_turn
    is_one_too_many = len(links) + after_them == 2 * ROW_BUTTONS + 1
    return [(label, page) for label, page in links if not (is_one_too_many and page == EDGE_PAGE)]


def _could_start_a_chase(fight: Fight) -> bool:
    """The GM of a fight that has a vehicle or a drone."""
    has_a_machine = any(each.traits.piloted for each in fight.everyone)
    return fight.caller.is_gm and has_a_machine and not fight.encounter.has_own_chase


def _standing(actor: Actor) -> str:
    who = actor.fight.operator(actor.who.id)
    left = max(SIMPLE_ACTIONS - who.budget.simple, 0)
    actions = counted(left, "Simple Action") if left else "No actions"
    now = f"{actions} left" if actor.has_the_turn else "Out of turn"
    score = actor.fight.encounter.score(who)
    edge_left = f"Edge\u00a0{who.edge_left}" if who.stat("edge") else ""
    return figures(now, "" if score is None else f"initiative {score}", edge_left)


def _reload(fight: Fight, panel: Panel) -> None:
    actor = actor_of(fight, panel)
    who = actor.who
    panel.title = f"{who.name} reloads"
    if weapon := panel.pick("w", "Weapon", actor.legal("reload", "weapon"), who.main_hand or None):
        ammo = panel.pick("a", "Other ammo…", actor.legal("reload", "ammo", weapon=weapon), "")
        methods = actor.legal("reload", "method", weapon=weapon)
        method = panel.pick("m", "Another method…", methods, "") if len(methods) > 1 else ""
        squad = pick_squad(panel, actor.who, group_of(actor))
        request = Reload(actor=squad, weapon=weapon, ammo=ammo or None, method=method or None)
        panel.say_if_shown(partial(preview, actor, request))
        panel.action("Reload", request, "primary")
    panel.link("Other actions…", OVERVIEW_PAGE, who.id)


def _move(fight: Fight, panel: Panel) -> None:
    who = actor_of(fight, panel).who
    offer_moves(panel, fight.encounter, who, allowance(fight, who.id))
    panel.link("Other actions…", OVERVIEW_PAGE, who.id)


def _can_move(actor: Actor) -> bool:
    return bool(actor.fight.encounter.square_of(actor.who.id)) and _can_act(actor)


def _standing_order(fight: Fight, panel: Panel) -> None:
    actor = actor_of(fight, panel)
    panel.title = f"How {actor.who.name} answers attacks"
    squad = pick_squad(panel, actor.who, group_of(actor))
    orders = [
        Action(f"Standing order: {each.value}", SetOrder(actor=squad, order=each.value), each.detail)
        for each in actor.legal("defend", "order")
    ]
    panel.action_menu("o", "Standing order…", orders)
    panel.link("Other actions…", OVERVIEW_PAGE, actor.who.id)


def _skills(fight: Fight, panel: Panel) -> None:
    actor = actor_of(fight, panel)
    who = actor.who
    panel.title = f"{who.name} rolls a skill"
    tests = [
        Action(spelled_out(each.value), RollDice(dice=each.value, actor=who.name), each.detail, "Skills")
        for each in sheet_choices(fight.encounter, who)
    ]
    panel.action_menu("s", "Skill or test…", tests)
    panel.link("Other actions…", OVERVIEW_PAGE, who.id)


def _summon(fight: Fight, panel: Panel) -> None:
    actor = actor_of(fight, panel)
    summon.fill(actor, panel)
    panel.link("Other actions…", OVERVIEW_PAGE, actor.who.id)


def _controls(fight: Fight, panel: Panel) -> None:
    actor = actor_of(fight, panel)
    rigging.fill(actor, panel)
    panel.link("Other actions…", OVERVIEW_PAGE, actor.who.id)


def _matrix(fight: Fight, panel: Panel) -> None:
    actor = actor_of(fight, panel)
    matrix.fill(actor, panel)
    if deck.suits(actor):
        panel.link(deck.link_label(actor.who), deck.DECK_PAGE, actor.who.id)
    panel.link("Other actions…", OVERVIEW_PAGE, actor.who.id)


def _deck(fight: Fight, panel: Panel) -> None:
    actor = actor_of(fight, panel)
    deck.fill(actor, panel)
    panel.link(matrix.MATRIX_LINK, matrix.MATRIX_PAGE, actor.who.id)
    panel.link("Other actions…", OVERVIEW_PAGE, actor.who.id)


def _can_attack(actor: Actor) -> bool:
    """Someone in VR can, but only with a machine's weapons."""
    who = actor.who
    has_a_body = not who.traits.virtual and interface_of(who) == "ar"
    return _can_act(actor) and (has_a_body or usual_gunner(actor.fight.encounter, who) is not who)


def _can_act(actor: Actor) -> bool:
    return actor.who.is_up or actor.who.has("last-action")


PAGES: dict[str, Callable[[Fight, Panel], None]] = {
    ACTIONS_PAGE: _first_page,
    OVERVIEW_PAGE: _overview,
    ATTACK_PAGE: _attack,
    MOVE_PAGE: _move,
    RELOAD_PAGE: _reload,
    ORDER_PAGE: _standing_order,
    SKILLS_PAGE: _skills,
    summon.SUMMON_PAGE: _summon,
    MANEUVER_PAGE: maneuver.page,
    CHASE_PAGE: chase.chase_page,
    VEHICLES_PAGE: chase.vehicles_page,
    CONTROLS_PAGE: _controls,
    matrix.MATRIX_PAGE: _matrix,
    deck.DECK_PAGE: _deck,
    EDGE_PAGE: edge.page,
    ANSWERS_PAGE: card.page,
    CARE_PAGE: downtime.care_page,
    DOWNTIME_PAGE: downtime.downtime_page,
}
LINKS: list[tuple[str, str, Callable[[Actor], bool]]] = [
    ("Attack…", ATTACK_PAGE, _can_attack),
    (matrix.MATRIX_LINK, matrix.MATRIX_PAGE, matrix.suits),
    (deck.DECK_LINK, deck.DECK_PAGE, lambda actor: deck.suits(actor) and not is_technomancer(actor.who)),
    (deck.PERSONA_LINK, deck.DECK_PAGE, lambda actor: deck.suits(actor) and is_technomancer(actor.who)),
    ("Summon…", summon.SUMMON_PAGE, summon.can_summon),
    (CONTROLS_LINK, CONTROLS_PAGE, rigging.suits),
    (MOVE_LINK, MOVE_PAGE, _can_move),
    ("Reload…", RELOAD_PAGE, lambda actor: _can_act(actor) and bool(actor.legal("reload", "weapon"))),
    ("Maneuver…", MANEUVER_PAGE, maneuver.can_maneuver),
    ("Chase…", CHASE_PAGE, chase.runs_the_chase),
    (ADD_VEHICLES.label, VEHICLES_PAGE, chase.could_join_the_chase),
    ("Edge…", EDGE_PAGE, lambda actor: bool(actor.fight.operator(actor.who.id).stat("edge"))),
    ("Roll a skill…", SKILLS_PAGE, _can_act),
    ("Standing order…", ORDER_PAGE, lambda _: True),
]
