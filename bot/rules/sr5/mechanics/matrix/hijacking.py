"""A vehicle or drone that is held by marks. mechanics/vehicles/handover.py gives it back."""

from msgspec.structs import replace

from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.effects import put_effect
from bot.rules.sr5.mechanics.matrix.icons import owns
from bot.rules.sr5.mechanics.matrix.marks import placed_marks
from bot.rules.sr5.mechanics.vehicles.control import hijack_of
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.effect import Effect
from bot.rules.sr5.state.matrix import MOST_MARKS, Icon
from bot.rules.sr5.state.rigging import TAKEN_OVER, Hijack


def has_the_marks(hacker: Combatant, vehicle_id: int) -> bool:
    return placed_marks(hacker, Icon(vehicle_id)) >= MOST_MARKS


def note_hijack(fight: Fight, vehicle: Combatant, who: Combatant) -> None:
    """Before they take it. Its owner needs no marks, and nor does anyone for whom the GM waives them."""
    if not has_the_marks(who, vehicle.id) or owns(fight.encounter, who, Icon(vehicle.id)):
        return
    # Taken from another hacker, it still goes back to where it began.
    first = hijack_of(fight.encounter, vehicle) or Hijack(
        vehicle=vehicle.id,
        by=who.id,
        player=vehicle.player,
        side=vehicle.side,
        driver=vehicle.driver,
        control=vehicle.rigging.control,
    )
    forget_hijack(fight, vehicle.id)
    fight.change_field(hijacks=(*fight.encounter.field.hijacks, replace(first, by=who.id)))
    put_effect(fight, vehicle.id, Effect(id=TAKEN_OVER, source=who.id))


def limit_to_the_round(fight: Fight, vehicle_id: int) -> None:
    if taken := fight[vehicle_id].effect(TAKEN_OVER):
        put_effect(fight, vehicle_id, replace(taken, ends="turn", until=max(fight.encounter.turn.number, 1)))


def forget_hijack(fight: Fight, vehicle_id: int) -> None:
    fight.change_field(
        hijacks=tuple(each for each in fight.encounter.field.hijacks if each.vehicle != vehicle_id)
    )
