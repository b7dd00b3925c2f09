"""The page behind Maneuver…."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from bot.model.chase_requests import MakeManeuver
from bot.model.record import Entry, Note, Verdict
from bot.model.wording import counted
from bot.rules.common.panels import acting
from bot.rules.common.panels.menus import Item
from bot.rules.common.panels.panel import Panel
from bot.rules.sr5.actions.chase.declaration import ADD_VEHICLES, BREAK_AWAY, CATCH_UP, CHANGING_RANGE
from bot.rules.sr5.autocomplete.chase import maneuver_choices, target_choices
from bot.rules.sr5.cards.chase import RUN_THE_CHASE, road_picture
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.vehicles.chase import driven_by
from bot.rules.sr5.odds.maneuver_odds import outlook
from bot.rules.sr5.panel.actor import Actor, actor_of
from bot.rules.sr5.panel.chase import THRESHOLDS, running_chase
from bot.rules.sr5.panel.common_menus import pick_edge
from bot.rules.sr5.rows.chases import CHASE_ACTIONS, ChaseActionRow
from bot.rules.sr5.state.chase import LOST, SHORT, Chase
from bot.rules.sr5.state.combatant import Combatant


def can_maneuver(actor: Actor) -> bool:
    return bool(driven_by(actor.fight.encounter, actor.who))


def page(fight: Fight, panel: Panel) -> None:
    chase, actor = running_chase(fight), actor_of(fight, panel)
    vehicles = driven_by(fight.encounter, actor.who)
    if vehicles:
        vehicle = acting.pick_actor(panel, vehicles)
        # The exchange is the vehicle's, and before initiative it leaves no mark on the driver.
        made = [each.id for each in fight.encounter.kept if vehicle.id in each.actors]
        panel.stamp += repr(made[-1:]).encode()
        _fill(fight, panel, chase, vehicle)
        if fight.encounter.map:
            # The turn card pictures the map instead.
            panel.say(*map(Note, road_picture(fight.encounter, chase).lines))
    else:
        panel.title = f"{actor.who.name} drives no vehicle in the chase"
        panel.button(ADD_VEHICLES)
    panel.button(acting.actions_opener(actor.who.id))
    if fight.caller.is_gm:
        panel.button(RUN_THE_CHASE)


def _fill(fight: Fight, panel: Panel, chase: Chase, vehicle: Combatant) -> None:
    legal = acting.items_of(maneuver_choices(fight, vehicle))
    row = (
        CHASE_ACTIONS.match(panel.pick("k", "Maneuver", legal, _usual(chase, vehicle).name))
        if legal
        else None
    )
    if row is None:
        panel.title = f"{vehicle.name} has no maneuver to make now"
        acting.say_preview(panel, partial(_preview, fight, vehicle, MakeManeuver(maneuver="stunt")))
        return
    panel.title = f"{vehicle.name} · {row.name}"
    request = MakeManeuver(
        maneuver=row.id, actor=vehicle.name, target=_pick_target(fight, panel, chase, vehicle, row)
    )
    if not row.opposed:
        request = replace(request, threshold=_pick_threshold(panel, chase))
    request = replace(
        request, edge=pick_edge(Actor(fight, vehicle), panel), modifier=acting.pick_modifier(panel)
    )
    if row in CHANGING_RANGE:
        most = [Item(str(each), f"At most {counted(each, 'range')}") for each in range(LOST)]
        stages = acting.pick_optional(panel, "n", "How far", "Every range earned", most)
        request = replace(request, stages=int(stages) if stages else None)
    acting.say_preview(panel, partial(_preview, fight, vehicle, request))
    panel.action(row.name, request, "primary")


def _usual(chase: Chase, vehicle: Combatant) -> ChaseActionRow:
    if vehicle.id == chase.quarry:
        return BREAK_AWAY
    return CHASE_ACTIONS["cut-off"] if chase.ranges[vehicle.id] == SHORT else CATCH_UP


def _pick_target(
    fight: Fight, panel: Panel, chase: Chase, vehicle: Combatant, row: ChaseActionRow
) -> str | None:
    """Only where it makes a difference."""
    if not row.opposed and (vehicle.id != chase.quarry or len(chase.pursuers) == 1):
        return None
    legal = acting.items_of(target_choices(fight, vehicle, row.id))
    legal = [replace(each, label=f"Against {each.value}") for each in legal]
    if not row.opposed:
        return ",".join(panel.pick_several("T", "Against all, or pick some", legal)) or None
    return legal[0].value if len(legal) == 1 else panel.pick("t", "Target", legal)


def _pick_threshold(panel: Panel, chase: Chase) -> int | None:
    others = [Item(str(each), label) for each, label in THRESHOLDS.items() if each != chase.threshold]
    picked = acting.pick_optional(panel, "h", "Threshold", f"The GM's threshold: {chase.threshold}", others)
    return int(picked) if picked else None


def _preview(fight: Fight, vehicle: Combatant, request: MakeManeuver) -> Iterator[Entry]:
    seen = outlook(fight, vehicle.id, request)
    yield Verdict(seen.aim)
    yield Note(" · ".join(filter(None, (seen.test, seen.risk))))
    yield Note(CHASE_ACTIONS[request.maneuver].summary)
    if seen.supposed:
        yield acting.stand_in_note(seen.supposed)
