"""The menus for whatever /act takes."""

from functools import partial

from msgspec.structs import replace

from bot.model.record import Note
from bot.model.requests import Act
from bot.rules.common.panels.acting import pick_modifier, pick_squad
from bot.rules.common.panels.menus import Item
from bot.rules.common.panels.panel import Action, Panel
from bot.rules.sr5.actions.attack.resolution import allies
from bot.rules.sr5.autocomplete.acts import can_act, values_to_try
from bot.rules.sr5.mechanics.drugs import carried
from bot.rules.sr5.panel import common_menus as menus
from bot.rules.sr5.panel.actor import Actor
from bot.rules.sr5.panel.attack import pick_reagents
from bot.rules.sr5.panel.preview import preview
from bot.rules.sr5.rows.actions import ACTS, ActRow
from bot.rules.sr5.rows.base import cost_name, figures

# They say anew who is near a grenade.
PLACING_A_BLAST = ("detonate", "right-back-at-ya")
MOST_METRES = 60
TAKE_REAGENTS = ("dispel", "banish")


def pick_act(actor: Actor, panel: Panel) -> ActRow | None:
    """Shelved by cost. Out of turn, the interrupts come first."""
    legal = actor.legal("act", "action", switches=menus.peek_luck(panel))
    rows = [ACTS.find(each.value) for each in legal]
    if actor.fight.encounter.square_of(actor.who.id):
        # Move… takes its place.
        rows = [row for row in rows if row.id != "move"]
    leading = "simple" if actor.has_the_turn else "interrupt"
    items = [
        Item(row.id, row.name, f"{_price(row)} · {row.summary}", _shelf(row))
        for row in sorted(rows, key=lambda row: row.cost != leading)
    ]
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
    luck = menus.peek_luck(panel)
    target = _pick_target(actor, panel, row, luck)
    request = Act(action=row.name, value=_pick_value(actor, panel, row, target, luck), target=target)
    if target and row.id in PLACING_A_BLAST:
        request = replace(request, target=menus.pick_near(actor, panel, target))
    elif target:
        others = panel.pick_several("o", "More targets", menus.others_than(actor, target, actor.who.name))
        request = replace(request, target=",".join([target, *others]))
    request = replace(
        request,
        actor=pick_squad(panel, actor.who, menus.group_of(actor)),
        switches=menus.pick_switches(actor, panel, "act", action=row.name),
        edge=menus.pick_edge(actor, panel),
        reagents=pick_reagents(panel) if row.id in TAKE_REAGENTS else None,
        modifier=pick_modifier(panel),
    )
    # These two change an earlier attack, and are no action to rehearse.
    if row not in (allies.PROTECT, allies.SHADOW_BLOCK):
        panel.say_if_shown(partial(preview, actor, request))
    panel.say(Note(f"{_price(row)}. {row.summary}", detail=True))
    panel.action(row.name, request, "primary")


def _price(row: ActRow) -> str:
    return figures(cost_name(row.cost) or "No action", *row.price())


def _shelf(row: ActRow) -> str:
    return {"interrupt": "Interrupts", "none": "No action"}.get(row.cost, f"{cost_name(row.cost)} Actions")


def _pick_target(actor: Actor, panel: Panel, row: ActRow, luck: str | None) -> str | None:
    def allows(target: str | None) -> bool:
        probe = actor.probe("act", target=target, switches=luck)
        return any(can_act(probe, row, value, [target]) for value in (None, *values_to_try(probe, row)))

    others = [each for each in actor.fight.everyone if each is not actor.who]
    items = [each for each in menus.people(actor, others) if allows(each.value)]
    if items and allows(None):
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
    else:
        items = actor.legal("act", "value", action=row.name, target=target, switches=luck)
    if items and can_act(probe, row, None, [target]):
        items.insert(0, Item("", f"{row.value[0].upper()}{row.value[1:]}: as usual", group=items[0].group))
    return panel.pick("v", row.value.capitalize(), items) or None
