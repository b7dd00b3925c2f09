"""Live grenades and area spells: where they land, and what they do when they go off."""

import math
import re
from collections.abc import Collection, Container, Iterable
from itertools import product

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import matches, plain_minus, split_list
from bot.model.terms import Term, nonzero
from bot.model.wording import counted, listed
from bot.rules.common.on_the_map.sight import is_in_the_open, kept_from_players, tokens
from bot.rules.common.roster import find_combatants
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.positions import positions_in
from bot.rules.sr5.mechanics.aiming import flush_out
from bot.rules.sr5.mechanics.clouds import billow
from bot.rules.sr5.mechanics.damage import announce, wound
from bot.rules.sr5.mechanics.magic.spell_barriers import batter, shelters, structure_of
from bot.rules.sr5.mechanics.vehicles.aboard import through_the_hull
from bot.rules.sr5.state.effect import Effect
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.field import Grenade
from bot.rules.sr5.state.rounding import part_of
from bot.rules.sr5.state.strike import Blow

THRESHOLD = 3
DIRECTIONS = (
    {2: "short", 7: "long", 12: "short"}
    | dict.fromkeys(range(3, 7), "to the left")
    | dict.fromkeys(range(8, 12), "to the right")
)
# Clockwise from the line of flight.
DEGREES = {"long": 0, "to the right": 90, "short": 180, "to the left": -90}


def read_metres(encounter: Encounter, typed: str) -> dict[int, int]:
    """`G1@0,G2@4`: each target's metres from the aim point, 0 if none are given."""
    metres = {}
    for item in split_list(typed) or [typed]:
        match = re.fullmatch(r"(.+?)\s*@\s*(-?[0-9]{1,4}(?:\.[0-9]+)?)\s*m?", plain_minus(item))
        if "@" in item and not match and not _is_name(encounter, item):
            raise Refusal(f"“{item[:40]}” needs its metres from the aim point, as in target:G1@0,G2@4.")
        if match and float(match[2]) < 0:
            raise Refusal("Metres from the aim point cannot be negative. Try target:G1@0,G2@4.")
        for target in find_combatants(encounter, match[1] if match else item):
            metres[target.id] = math.ceil(float(match[2])) if match else 0
    return metres


def _is_name(encounter: Encounter, typed: str) -> bool:
    return any(
        "@" in each.name and matches(typed, [(each.name, 0)]) for each in encounter.combatants.values()
    )


def live(fight: Fight, grenade_id: str) -> Grenade | None:
    return next((each for each in fight.encounter.field.grenades if each.id == grenade_id), None)


def lies_waiting(grenade: Grenade) -> bool:
    return grenade.trigger in ("timer", "manual")


def nearest_grenade(encounter: Encounter, combatant_id: int) -> Grenade | None:
    """One that is about to go off counts before one that lies waiting."""
    from_blast = positions_in(encounter).from_blast
    near = (each for each in encounter.field.grenades if combatant_id in from_blast(each))
    return min(near, key=lambda each: (lies_waiting(each), from_blast(each)[combatant_id]), default=None)


def place(fight: Fight, grenade: Grenade) -> None:
    others = (each for each in fight.encounter.field.grenades if each.id != grenade.id)
    fight.change_field(grenades=(*others, grenade))


def step_away(fight: Fight, combatant_id: int, metres: int, grenades: Iterable[Grenade]) -> None:
    for grenade in grenades:
        near = positions_in(fight.encounter).from_blast(grenade)
        if metres and combatant_id in near:
            away = near[combatant_id] + metres
            moved = positions_in(fight.encounter).with_metres(grenade, {combatant_id: away})
            place(fight, replace(moved, smothered_by=None) if moved.smothered_by == combatant_id else moved)
            fight.note(f"{fight[combatant_id].name} is now {away} m from the {grenade.name}.", detail=True)


def scattered(
    fight: Fight, key: str, thrower_id: int, grenade: Grenade, hits: int, *, factor: int = 1
) -> Grenade:
    direction = DIRECTIONS[fight.sum_dice(f"{key} direction", thrower_id, 2, "scatter direction")]
    rolled = fight.sum_dice(f"{key} distance", thrower_id, grenade.scatter, "scatter distance")
    off = max(rolled * factor - hits, 0)
    changes = f" × {factor} for the glitch" if factor > 1 else ""
    if hits:
        changes += f" − {counted(hits, 'hit')}"
    working = f" ({rolled} rolled{changes})" if changes else ""
    fight.note(f"It lands {off} m {direction}{working}." if off else f"It still lands on the spot{working}.")
    landed = positions_in(fight.encounter).scattered(grenade, off, DEGREES[direction])
    if landed.at and off:
        fight.note(f"It comes to rest at {landed.at}.")
    return landed


def caught_by(encounter: Encounter, grenade: Grenade) -> dict[int, int]:
    """Everyone's metres from it. A vehicle and those in it are as near as each other, unless told apart."""
    near = positions_in(encounter).from_blast(grenade)
    if not (carriers := encounter.carriers):
        return near
    caught: dict[int, int] = {}
    for key, metres in near.items():
        vehicle = carriers.get(key, key)
        for each in (vehicle, *(rider for rider, carrier in carriers.items() if carrier == vehicle)):
            if each in encounter.combatants:
                caught.setdefault(each, near.get(each, metres))
    return caught


def blow_at(fight: Fight, grenade: Grenade, target_id: int) -> Blow | None:
    metres = caught_by(fight.encounter, grenade).get(target_id)
    if metres is None or grenade.smothered_by not in (None, target_id) or metres > (grenade.radius or metres):
        return None
    blow = replace(
        grenade.blow, parts=grenade.blow.parts + nonzero(Term(f"at {metres} m", -metres * grenade.fall_off))
    )
    return through_the_hull(fight.encounter, fight[target_id], blow) if blow.dv else None


def explode(fight: Fight, grenades: list[Grenade]) -> None:
    """Blasts at the same moment are one blow: the highest DV and half of the others."""
    gone = {grenade.id for grenade in grenades}
    fight.change_field(grenades=tuple(each for each in fight.encounter.field.grenades if each.id not in gone))
    for grenade in grenades:
        find_the_unseen(fight, grenade)
    for grenade in grenades:
        if grenade.makes_cloud:
            billow(fight, grenade)
    if explosives := [each for each in grenades if not each.makes_cloud]:
        _blast(fight, explosives)


def _blast(fight: Fight, grenades: list[Grenade]) -> None:
    source = fight[grenades[0].thrower].name if grenades[0].thrower in fight else ""
    near = dict.fromkeys(each for grenade in grenades for each in caught_by(fight.encounter, grenade))
    for grenade in grenades:
        _note_the_shielded(fight, grenade, near)
        if grenade.area and fight.encounter.map:
            fight.entries.append(grenade.area)
    if not near:
        fight.verdict(f"The {grenades[0].name} goes off with nobody near")
    tolls = _meet_barriers(fight, grenades, near)
    for target_id in near:
        before = fight[target_id]
        blows = sorted(
            filter(None, (blow_at(fight, grenade, target_id) for grenade in grenades)),
            key=lambda blow: -blow.dv,
        )
        if before.status == "dead":
            continue
        if not blows:
            fight.verdict(f"{before.name} is clear of the blast", "good")
            continue
        if (toll := tolls.get(target_id, 0)) is None:
            fight.verdict(f"The barrier shields {before.name} from the blast", "good")
            continue
        others = Term("other blasts", part_of(sum(blow.dv for blow in blows[1:]), 2))
        blow = replace(
            blows[0],
            parts=blows[0].parts + nonzero(others, Term("barrier", -toll)),
            ap=min(each.ap for each in blows) - len(blows) + 1,
        )
        taken = wound(
            fight,
            f"blast {grenades[0].id}>{target_id}",
            target_id,
            blow,
            modifier=Term("spell defense", grenades[0].shielded.get(target_id, 0)),
        )
        announce(fight, before, taken, f"The blast hits {before.name} for {taken}", source)


def _meet_barriers(fight: Fight, grenades: list[Grenade], near: Collection[int]) -> dict[int, int | None]:
    """For each who is behind one: the DV that the blast loses in breaking it, or None if it holds."""
    tolls: dict[int, int | None] = {}
    for barrier, blow, sheltered in barriers_struck(fight, grenades, near):
        shatters = batter(fight, f"blast {grenades[0].id} {barrier.casting}", barrier, blow)
        for each in sheltered:
            toll = tolls.get(each, 0)
            tolls[each] = toll + structure_of(barrier) if shatters and toll is not None else None
    return tolls


def barriers_struck(
    fight: Fight, grenades: list[Grenade], near: Collection[int]
) -> list[tuple[Effect, Blow, list[int]]]:
    """Each with the hardest blow that was bound for anyone behind it, and all who are."""
    struck: dict[str, tuple[Effect, Blow, list[int]]] = {}
    for grenade, target_id in product(grenades, near) if fight.encounter.field.spell_areas else ():
        if blow := blow_at(fight, grenade, target_id):
            for barrier in shelters(fight.encounter, grenade, target_id):
                _, hardest, sheltered = struck.get(barrier.casting, (barrier, blow, []))
                hardest = max(hardest, blow, key=lambda each: each.dv)
                struck[barrier.casting] = barrier, hardest, list(dict.fromkeys((*sheltered, target_id)))
    return list(struck.values())


def find_the_unseen(fight: Fight, grenade: Grenade) -> None:
    if grenade.is_harmless:
        return
    if fight.encounter.unseen_squares and fight.encounter.map and (middle := grenade.at):
        ground = fight.encounter.ground
        flush_out(
            fight,
            lambda square: (
                ground.terrain.metres(middle, square) <= grenade.farthest
                and is_in_the_open(ground, middle, square)
            ),
        )


def _note_the_shielded(fight: Fight, grenade: Grenade, caught: Container[int]) -> None:
    if grenade.at is None or fight.encounter.map is None:
        return
    metres = fight.encounter.ground.terrain.metres
    near = (who for who, square in tokens(fight.encounter) if metres(grenade.at, square) <= grenade.farthest)
    unknown = kept_from_players(fight.encounter)
    shielded = (who for who in near if who.id not in caught and who.id not in unknown)
    if names := listed(who.name for who in shielded if who.status != "dead"):
        fight.note(f"Walls shield {names}.")
