"""Ranges: typed as metres or a band, remembered, and looked up in a weapon's row."""

import re
from collections.abc import Sequence

from msgspec import Struct

from bot.errors import Refusal
from bot.model.names import matches
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.positions import positions_in
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.scene import Distance
from bot.rules.sr5.state.weapon import Weapon

BANDS = ("short", "medium", "long", "extreme")


class Range(Struct, frozen=True):
    """A band, and the span of metres that the target is known to be within."""

    band: int = 0
    nearest: float = 0
    farthest: float | None = None

    def __str__(self) -> str:
        return f"{self.nearest:g} m" if self.nearest == self.farthest else f"{BANDS[self.band]} range"


def read_distance(text: str) -> Distance:
    if match := re.fullmatch(r"\s*([0-9]{1,5}(?:\.[0-9]{1,3})?)\s*(?:m|met(?:er|re)s?)?\s*", text.lower()):
        return Distance(float(match[1]))
    found = matches(text.lower().removesuffix("range"), [*zip(BANDS, range(4), strict=True), ("close", 0)])
    if len(found) != 1:
        raise Refusal(
            f"“{text[:40]}” is not a range. Give metres, as in range:12, or short, medium, long or extreme."
        )
    return Distance(band=found[0][1])


def distance_text(distance: Distance) -> str:
    return f"{BANDS[distance.band]} range" if distance.metres is None else f"{distance.metres:g} m"


def remember_distance(fight: Fight, attacker_id: int, target: Combatant, distance: Distance) -> None:
    fight.put(positions_in(fight.encounter).with_distance(attacker_id, target.id, distance))


def range_for(fight: Fight, attacker: Combatant, weapon: Weapon, distance: Distance) -> Range:
    row, metres = weapon.ranges, distance.metres
    if row is None:
        return Range(distance.band, metres or 0, metres)
    ends = [end * (attacker.rating(row.times) if row.times else 1) for end in row.bands]
    if metres is None:
        return Range(distance.band, [row.minimum, *ends][distance.band], ends[distance.band])
    farthest = min(ends[-1], weapon.ammo.burst.far) if weapon.ammo.burst else ends[-1]
    if metres > farthest:
        reach = f"It reaches {farthest} m."
        hidden = row.times and fight.encounter.hides(attacker)
        reason = f"{metres:g} m is beyond the {weapon.name}'s extreme range."
        fight.forbid(reason if hidden else f"{reason} {reach}", secret=reach if hidden else "")
    if metres < row.minimum:
        fight.forbid(f"{metres:g} m is inside the {weapon.name}'s minimum range of {row.minimum} m.")
    return Range(next((band for band, end in enumerate(ends) if metres <= end), 3), metres, metres)


def range_to_all(fight: Fight, attacker: Combatant, weapon: Weapon, targets: Sequence[Combatant]) -> Range:
    """One roll on several targets has one range: that of the farthest."""
    distances = [positions_in(fight.encounter).distance(attacker.id, each.id) for each in targets]
    ranges = [range_for(fight.scratch(), attacker, weapon, each) for each in distances]
    far = max(range(len(ranges)), key=lambda each: (ranges[each].band, ranges[each].nearest))
    if any(each.band != ranges[far].band for each in ranges):
        fight.remark(f"The targets are at different ranges, so {targets[far].name}'s counts: {ranges[far]}.")
    return range_for(fight, attacker, weapon, distances[far])
