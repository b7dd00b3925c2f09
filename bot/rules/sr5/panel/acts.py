"""The menus for whatever /act takes."""

from functools import partial

from msgspec.structs import replace

from bot.model.record import Note
from bot.model.requests import Act
from bot.model.wording import counted
from bot.rules.common.panels.acting import pick_modifier, pick_squad
from bot.rules.common.panels.menus import Item
from bot.rules.common.panels.panel import Action, Panel
from bot.rules.sr5.actions.attack.resolution import allies
from bot.rules.sr5.autocomplete.acts import can_act, values_to_try
from bot.rules.sr5.mechanics.drugs import carried
from bot.rules.sr5.panel import common_menus as menus
from bot.rules.sr5.panel.act_trial import ActTrial
from bot.rules.sr5.panel.actor import Actor
from bot.rules.sr5.panel.levitated import squares_around
from bot.rules.sr5.panel.preview import preview
from bot.rules.sr5.panel.spell import pick_reagents
from bot.rules.sr5.rows.actions import ACTS, ATTACKS, SWITCHES, ActRow
from bot.rules.sr5.rows.adept_powers import ADEPT_POWERS
from bot.rules.sr5.rows.base import cost_name, figures

# They say anew who is near a grenade.
PLACING_A_BLAST = ("detonate", "right-back-at-ya")
MOST_METRES = 60
TAKE_REAGENTS = ("dispel", "banish")
MOVE_LEVITATED, SPELL_DEFENSE = ACTS["move-levitated"], ACTS["spell-defense"]
MAGIC_SHELF, VEHICLE_SHELF = "Magic and powers", "Vehicles and drones"
MAGIC_NEEDS = frozenset({"sustaining", "lifting", "counterspelling", "focus"})
VEHICLE_NEEDS = frozenset({"any-vehicle", "aboard", "at-the-controls", "a-machine", "a-console"})


def pick_act(actor: Actor, panel: Panel) -> ActRow | None:
    """Shelved by cost, but for magic and vehicles. Magic comes first, and out of turn the interrupts."""
    legal = actor.legal("act", "action", switches=menus.peek_luck(panel))
    rows = [ACTS.find(each.value) for each in legal]
    if actor.fight.encounter.square_of(actor.who.id):
        # Move… takes its place.
        rows = [row for row in rows if row.id != "move"]
    leading = (MAGIC_SHELF, "Simple Actions") if actor.has_the_turn else ("Interrupts", MAGIC_SHELF)
    items = [Item(row.id, row.name, f"{_price(row)} · {_summary(row)}", _shelf(row)) for row in rows]
    items.sort(key=lambda item: [item.group != each for each in leading])
    return ACTS.rows.get(panel.pick("a", "Any action…", items, ""))


def doses(actor: Actor) -> list[Action]:
    """One pick for each drug that they carry and could take now."""
    row = ACTS["take-drug"]
    return [
        Action(f"Take {dose}", Act(action=row.name, actor=actor.who.name, value=str(dose)), dose.drug.summary)
        for dose in carried(actor.who)
        if can_act(actor.probe("act"), row, str(dose), [None])
    ]


def fill(actor: Actor, panel: Panel, row: ActRow) -> None:
    luck, trial = menus.peek_luck(panel), ActTrial(actor)
    target = _pick_target(actor, panel, row, luck, trial)
    value = _pick_value(actor, panel, row, target, luck)
    request = Act(action=row.name, value=value, target=target, switches=luck)
    if target and row.id in PLACING_A_BLAST:
        request = replace(request, target=menus.pick_near(actor, panel, target))
    elif target and row.id != "dispel":
        others = panel.pick_several("o", "More targets", _more_targets(actor, row, request, target))
        request = replace(request, target=",".join([target, *others]))
    has_a_roll = not trial.rolls_nothing(request)
    request = replace(
        request,
        actor=pick_squad(panel, actor.who, menus.group_of(actor)),
        switches=_pick_switches(actor, panel, row),
    )
    if has_a_roll:
        request = replace(
            request,
            edge=menus.pick_edge(actor, panel),
            reagents=pick_reagents(panel) if row.id in TAKE_REAGENTS else None,
            modifier=pick_modifier(panel),
        )
    # These two change an earlier attack, and are no action to rehearse.
    if row not in (allies.PROTECT, allies.SHADOW_BLOCK):
        panel.say_if_shown(partial(preview, actor, request))
    panel.say(Note(f"{_price(row)}. {_summary(row)}", detail=True))
    panel.action(row.name, request, "primary")


def _price(row: ActRow) -> str:
    return figures(cost_name(row.cost) or "No action", *row.price())


def _summary(row: ActRow) -> str:
    """An attack's interrupt form only points to the attack."""
    return (ATTACKS[row.id] if row.id == row.attack else row).summary


def _shelf(row: ActRow) -> str:
    if row.awakened or row.id in ADEPT_POWERS or not MAGIC_NEEDS.isdisjoint(row.needs):
        return MAGIC_SHELF
    if not VEHICLE_NEEDS.isdisjoint(row.needs):
        return VEHICLE_SHELF
    return {"interrupt": "Interrupts", "none": "No action"}.get(row.cost, f"{cost_name(row.cost)} Actions")


def _pick_switches(actor: Actor, panel: Panel, row: ActRow) -> str | None:
    """Of those that acts read, only a Vehicle Test's have to do with magic or vehicles."""
    legal = actor.legal("act", "with", action=row.name)
    if _shelf(row) in (MAGIC_SHELF, VEHICLE_SHELF):
        legal = [each for each in legal if SWITCHES.find(each.value).driving]
    return ",".join(panel.pick_several(menus.SWITCHES_KEY, "Switches", legal)) or None


def _more_targets(actor: Actor, row: ActRow, request: Act, first: str) -> list[Item]:
    probe = actor.probe("act", switches=request.switches)
    others = menus.others_than(actor, first, actor.who.name)
    return [each for each in others if can_act(probe, row, request.value, [f"{first},{each.value}"])]


def _pick_target(actor: Actor, panel: Panel, row: ActRow, luck: str | None, trial: ActTrial) -> str | None:
    def allows(target: str | None) -> bool:
        probe = actor.probe("act", target=target, switches=luck)
        return any(can_act(probe, row, value, [target]) for value in (None, *values_to_try(probe, row)))

    others = [each for each in actor.fight.everyone if each is not actor.who]
    items = [each for each in menus.people(actor, others) if allows(each.value)]
    if items and row is not MOVE_LEVITATED and allows(None):
        value = next(iter(row.values), None)
        if trial.ignores(Act(action=row.name, value=value, switches=luck), (each.value for each in items)):
            return None
        items.insert(0, Item("", "No target", group=items[0].group))
    return panel.pick("t", "Target", items) or None


def _pick_value(actor: Actor, panel: Panel, row: ActRow, target: str | None, luck: str | None) -> str | None:
    probe = actor.probe("act", target=target, switches=luck)
    if row.value == "metres" and row.invites and actor.fight.encounter.square_of(actor.who.id):
        # On a map, Run and Sprint only set the pace.
        return None
    if row.value == "metres":
        reach = range(1, min(2 * actor.who.run_rate, MOST_METRES) + 1)
        items = [Item(str(each), f"{each} m") for each in reach if can_act(probe, row, str(each), [target])]
    elif row is allies.SHADOW_BLOCK:
        items = menus.people(actor, [each for each in actor.fight.everyone if each.team == actor.who.team])
    elif row is SPELL_DEFENSE:
        return panel.pick("v", "Dice", [Item(each, _dice_a_spell(each)) for each in row.values])
    else:
        items = actor.legal("act", "value", action=row.name, target=target, switches=luck)
    if row is MOVE_LEVITATED and target:
        squares = [
            each for each in squares_around(actor, target) if can_act(probe, row, each.value, [target])
        ]
        items = [*squares, *menus.shelved(items, "Toward or away")]
    is_the_only_one = len(items) == 1 and row.value_from not in (None, "weapons")
    if items and not is_the_only_one and can_act(probe, row, None, [target]):
        # A list of the values themselves would make a poor name for leaving them out.
        what = row.name if row.values else f"{row.value[0].upper()}{row.value[1:]}"
        items.insert(0, Item("", f"{what}: as usual", group=items[0].group))
    return panel.pick("v", row.value.capitalize(), items) or None


def _dice_a_spell(value: str) -> str:
    if value.isdecimal():
        return f"Up to {counted(int(value), 'die', 'dice')} a spell"
    return "No dice" if value == "none" else "All the dice that are left"
