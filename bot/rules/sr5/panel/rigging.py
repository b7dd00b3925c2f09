"""The rigger's page: each pick is a whole action."""

from collections.abc import Iterator

from bot.model.record import Note
from bot.model.requests import Act
from bot.rules.common.panels.panel import Action, Panel
from bot.rules.sr5.actions.acts.console import sharing_values
from bot.rules.sr5.cards.rigging import control_text
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.vehicles.aboard import vehicle_around
from bot.rules.sr5.mechanics.vehicles.autosofts import console_rating
from bot.rules.sr5.mechanics.vehicles.control import control_of, machine_owner, machines_of
from bot.rules.sr5.panel.actor import Actor
from bot.rules.sr5.panel.common_menus import people
from bot.rules.sr5.rows.actions import ACTS
from bot.rules.sr5.rows.base import cost_name, figures
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.matrix import Icon

# Each change of control: its label, act and value.
CHANGES = (
    ("Jump into {}, cold-sim", "jump-in", "cold-sim"),
    ("Jump into {}, hot-sim", "jump-in", "hot-sim"),
    ("Take {} by remote", "remote-control", None),
    ("Take the wheel of {}", "take-the-wheel", None),
    ("Leave {} to its Pilot", "hand-to-pilot", None),
)
BY_CABLE = (
    ("Jump into {} by cable, cold-sim", "jump-in", "cold-sim,cable"),
    ("Jump into {} by cable, hot-sim", "jump-in", "hot-sim,cable"),
)
# A menu has room for one line, and the acts' own summaries do not tell these choices apart.
JUMPS = {
    "cold-sim": "You become it, with 3d6 initiative. Its damage can Stun you.",
    "hot-sim": "4d6 initiative and +2 dice, but its damage to you is Physical.",
}
ALL_ATTACK = "Every drone on its Pilot does so, in its own turns."
ALL_FREE = "The drones on their Pilots drop their target."
ONE_ATTACKS = "It does so in its own turns."


def suits(actor: Actor) -> bool:
    return actor.who.is_up and bool(actor.who.traits.piloted or _machines(actor.fight, actor.who))


def fill(actor: Actor, panel: Panel) -> None:
    fight, encounter = actor.fight, actor.fight.encounter
    who = fight.operator(actor.who.id)
    person = Actor(fight, who)
    machines = [who] if who.traits.piloted else _machines(fight, who)
    panel.title = f"{who.name}'s rigging"
    panel.say(*(Note(f"{each.name}: {control_text(encounter, each)}") for each in machines))
    in_reach = (each for each in fight.everyone if each.is_up and each.has_a_place)
    foes = people(person, [each for each in in_reach if each.team != who.team])
    panel.action_menu("c", "Change control…", _legal(person, _changes(fight, who, machines)))
    panel.action_menu("o", "Order drones…", _orders(person, machines, [each.value for each in foes]))
    _offer_locks(actor, panel, [each.value for each in foes])
    if console_rating(who):
        panel.action_menu("n", "Console…", _legal(person, _console(who)))


def _offer_locks(actor: Actor, panel: Panel, foes: list[str]) -> None:
    """A lock helps only the machine that holds it, so each that they work is offered."""
    fight = actor.fight
    worked = [actor.who] if actor.who.traits.piloted else fight.encounter.crew(actor.who)
    sensing = [
        each for each in worked if each.traits.piloted and each.is_up and fight.caller.controls(each.player)
    ]
    if len(sensing) == 1:
        locks = (_act(sensing[0], f"Lock on to {foe}", "sensor-lock", foe) for foe in foes)
        panel.action_menu("l", f"Lock {sensing[0].name}'s sensors…", locks)
    elif sensing:
        locks = (
            _act(each, f"{each.name}: lock on to {foe}", "sensor-lock", foe)
            for each in sensing
            for foe in foes
        )
        panel.action_menu("l", "Lock sensors…", locks)


def _machines(fight: Fight, who: Combatant) -> list[Combatant]:
    """Those that they own, work, sit in or have marked, and those of their side that are nobody's."""
    encounter = fight.encounter
    machines = [each for each in fight.everyone if each.traits.piloted and each.is_up]
    if not machines:
        return []
    near = [*machines_of(encounter, who), *encounter.crew(who), vehicle_around(encounter, who)]
    marked = {mark.on for mark in who.matrix.marks}
    return [
        each
        for each in machines
        if each in near
        or Icon(each.id) in marked
        or (who.stat("control-rig") and each.team == who.team and not machine_owner(encounter, each))
    ]


def _act(
    who: Combatant,
    label: str,
    act_id: str,
    target: str | None = None,
    value: str | None = None,
    gist: str = "",
) -> Action:
    row = ACTS[act_id]
    request = Act(action=row.name, actor=who.name, target=target, value=value)
    return Action(label, request, figures(cost_name(row.cost), gist or row.summary))


def _legal(actor: Actor, actions: Iterator[Action]) -> list[Action]:
    probe = actor.probe("act")
    return [each for each in actions if isinstance(each.request, Act) and probe.allows(each.request)]


def _changes(fight: Fight, who: Combatant, machines: list[Combatant]) -> Iterator[Action]:
    yield _act(who, "Jump out", "jump-out")
    for machine in machines:
        is_inside = machine == vehicle_around(fight.encounter, who)
        for label, act_id, value in CHANGES + BY_CABLE if is_inside else CHANGES:
            yield _act(
                who,
                label.format(machine.name),
                act_id,
                machine.name,
                value,
                JUMPS.get((value or "").partition(",")[0], ""),
            )


def _orders(actor: Actor, machines: list[Combatant], foes: list[str]) -> list[Action]:
    """All of them at once where a console allows it, and else one at a time."""
    who, probe = actor.who, actor.probe("act")
    if probe.allows(Act(action="command-drones")):
        attacks = [_act(who, f"Attack {foe}", "command-drones", foe, gist=ALL_ATTACK) for foe in foes]
        return [*attacks, _act(who, "Act on your own", "command-drones", gist=ALL_FREE)]
    armed = (
        each for each in machines if each.weapons and control_of(actor.fight.encounter, each) != "manual"
    )
    drones = [each.name for each in armed if probe.allows(Act(action="command-drones", target=each.name))]
    return [
        _act(who, f"{drone}: attack {foe}", "command-drones", f"{drone},{foe}", gist=ONE_ATTACKS)
        for drone in drones
        for foe in foes
    ]


def _console(who: Combatant) -> Iterator[Action]:
    yield _act(who, "Cancel noise", "cancel-noise")
    for count in sharing_values(who):
        yield _act(who, f"Autosofts to share: at most {count}", "split-console", value=count)
