"""Cover, posture, movement, and zones and grenades to get away from."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import listed
from bot.rules.sr5 import movement
from bot.rules.sr5.acts.deed import Deed
from bot.rules.sr5.attack import blasts, grenades
from bot.rules.sr5.attack.defend import COVER_DICE
from bot.rules.sr5.attack.defense_choice import go_on_full_defense
from bot.rules.sr5.attack.zones import expose, expose_to_all
from bot.rules.sr5.combatant import part_of
from bot.rules.sr5.effects import add_effect, fall_prone, remove_effect
from bot.rules.sr5.pools import attribute_pool, skill_pool
from bot.rules.sr5.state import Zone

STAND_THRESHOLD = 2
SHORT_STRIDERS = ("dwarf", "troll")


def take_cover(deed: Deed) -> None:
    cover = deed.value_among(("partial", "good"), "good" if deed.row.id == "take-good-cover" else "partial")
    deed.fight.change(deed.actor_id, cover=cover)
    deed.did(f"takes {cover} cover (+{COVER_DICE[cover]} to defend)")


def leave_cover(deed: Deed) -> None:
    deed.fight.change(deed.actor_id, cover="none")
    deed.did("leaves cover")
    expose_to_all(deed.fight, deed.actor_id)


def stand(deed: Deed) -> None:
    if (
        deed.actor.wound_modifier
        and not deed.test(attribute_pool(deed.actor, "body", "willpower"), None, STAND_THRESHOLD).passed
    ):
        deed.did("is too hurt to get up", well=False)
        return
    get_up(deed)
    deed.did("stands up")


def get_up(deed: Deed) -> None:
    remove_effect(deed.fight, deed.actor_id, "prone")
    expose_to_all(deed.fight, deed.actor_id)


def drop_prone(deed: Deed) -> None:
    fall_prone(deed.fight, deed.actor_id)
    deed.did("drops prone")


def move(deed: Deed) -> None:
    metres = deed.metres()
    if metres is None:
        raise Refusal("Say how far, as in /act action:move value:6.")
    deed.did(f"moves {metres} m")
    _go(deed, metres)


def run(deed: Deed) -> None:
    deed.did("runs" + (f" {deed.metres()} m" if deed.metres() else ""))
    if deed.actor.has("running"):
        # Running has taken this pass's Free Action already.
        deed.paid = True
    movement.begin_run(deed.fight, deed.actor_id)
    _go(deed, deed.metres())


def sprint(deed: Deed) -> None:
    who = deed.actor
    if len(who.sprints) >= max(part_of(who.rating("running"), 2), 1):
        deed.fight.forbid(
            f"{who.name} has sprinted as often as half their Running skill allows this Combat Turn."
        )
    roll = deed.test(skill_pool(who, "running", "strength"), who.physical_limit, ignoring=["running"])
    gained = roll.scored * (1 if who.metatype in SHORT_STRIDERS else 2)
    deed.fight.change(who.id, sprints=(*who.sprints, gained))
    add_effect(deed.fight, who.id, "sprinting")
    deed.did(f"sprints, for {gained} m more this Turn")
    movement.start_running(deed.fight, who.id)
    _go(deed, deed.metres())


def full_defense(deed: Deed) -> None:
    go_on_full_defense(deed.fight, deed.actor_id)
    deed.did("goes on Full Defense")


def enter_zone(deed: Deed) -> None:
    place = deed.value_among(("inside", "beside"), "inside")
    zones = [
        zone
        for zone in _named_zones(deed)
        if zone.firer != deed.actor_id and deed.actor_id not in getattr(zone, place)
    ]
    if len(zones) != 1:
        firers = listed((deed.fight[zone.firer].name for zone in zones), "or")
        raise Refusal(
            f"Name whose zone with target: {firers}."
            if zones
            else f"{deed.actor.name} has no other zone to go into."
        )
    zone = _without(zones[0], deed.actor_id)
    zone = replace(zone, **{place: (*getattr(zone, place), deed.actor_id)})
    _leave(deed, zones)
    deed.fight.change_field(
        zones=tuple(zone if each.firer == zone.firer else each for each in deed.fight.encounter.field.zones)
    )
    deed.fight.note(
        f"{deed.actor.name} moves {'into' if place == 'inside' else 'next to'} "
        f"{deed.fight[zone.firer].name}'s fire: −{deed.fight.encounter.suppression(deed.actor)} to actions."
    )
    if place == "inside":
        expose(deed.fight, zone, deed.actor_id)


def leave_zone(deed: Deed) -> None:
    left = [zone for zone in _named_zones(deed) if deed.actor_id in zone.inside + zone.beside]
    if not left:
        raise Refusal(f"{deed.actor.name} is in no zone of theirs. Leave out target to get clear of all.")
    deed.did(f"gets clear of the fire from {listed(deed.fight[zone.firer].name for zone in left)}")
    _leave(deed, left)


def detonate(deed: Deed) -> None:
    own = [
        each
        for each in deed.fight.encounter.field.grenades
        if each.thrower == deed.actor_id and each.trigger == "manual"
    ]
    if deed.request.target:
        metres = blasts.read_metres(deed.fight.encounter, deed.request.target)
        own = [replace(each, metres=metres) for each in own]
    if own:
        blasts.explode(deed.fight, own)


def react_to_grenade(deed: Deed) -> None:
    fight, who = deed.fight, deed.actor
    grenade = blasts.nearest_grenade(fight.encounter, who.id)
    if grenade is None:
        raise Refusal(f"There is no live grenade near {who.name}.")
    if problem := grenades.reaction_problem(fight, who.id, grenade, deed.row):
        fight.forbid(problem)
    at = blasts.read_metres(fight.encounter, deed.request.target) if deed.request.target else None
    deed.pay()
    grenades.react(fight, who.id, grenade, deed.row, deed.request, run=deed.metres(), at=at)
    if not blasts.lies_waiting(grenade):
        fight.excuse(who.id, "blast")
    elif moved := blasts.live(fight, grenade.id):
        grenades.announce_waiting(fight, moved)


def _go(deed: Deed, metres: int | None) -> None:
    """A move is away from any grenade that lies waiting, unless `target` says who is now how far from it."""
    fight, typed = deed.fight, deed.request.target or ""
    waiting = [each for each in fight.encounter.field.grenades if blasts.lies_waiting(each)]
    if metres is not None:
        movement.move(fight, deed.actor_id, metres)
    if waiting and "@" in typed:
        newest = waiting[-1]
        restated = replace(newest, metres=newest.metres | blasts.read_metres(fight.encounter, typed))
        if restated.metres.get(restated.smothered_by or 0):
            restated = replace(restated, smothered_by=None)
        blasts.place(fight, restated)
        grenades.announce_waiting(fight, restated)
    else:
        blasts.step_away(fight, deed.actor_id, metres or 0, waiting)


def _leave(deed: Deed, left: list[Zone]) -> None:
    zones = deed.fight.encounter.field.zones
    deed.fight.change_field(
        zones=tuple(_without(zone, deed.actor_id) if zone in left else zone for zone in zones)
    )
    movement.leave_position(deed.fight, deed.actor_id)


def _named_zones(deed: Deed) -> list[Zone]:
    firers = {each.id for each in deed.targets}
    return [zone for zone in deed.fight.encounter.field.zones if not firers or zone.firer in firers]


def _without(zone: Zone, combatant_id: int) -> Zone:
    return replace(
        zone,
        inside=tuple(each for each in zone.inside if each != combatant_id),
        beside=tuple(each for each in zone.beside if each != combatant_id),
    )
