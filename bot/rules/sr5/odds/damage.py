"""The chances of what a blow does, once it is known to land."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from bot.dice.chances import Chances, added, at_least, capped, certain, margins, mean, mixed
from bot.model.terms import Term, total
from bot.rules.sr5.actions.attack.resolution.hit import landing_blow
from bot.rules.sr5.mechanics.monitors import with_damage
from bot.rules.sr5.mechanics.soak import Soak, boxes_by_track, plan_soak
from bot.rules.sr5.odds.throws import Throw, hit_chances
from bot.rules.sr5.state.combatant import Combatant, Status
from bot.rules.sr5.state.damage_code import Track
from bot.rules.sr5.state.strike import Blow, Strike

# Each DV that a blow may land with, lowest first, and its chance.
Dvs = tuple[tuple[int, float], ...]


class Odds(NamedTuple):
    """For one target. `drop` is the chance that they end up down or dead, and `kill` dead."""

    hit: float
    boxes: Chances
    drop: float
    kill: float

    @property
    def wound(self) -> float:
        return at_least(self.boxes, 1)

    @property
    def expected(self) -> float:
        return mean(self.boxes)


def settled(target: Combatant) -> Odds:
    """No more damage is to come."""
    status = target.status
    return Odds(0.0, certain(0), float(status != "up"), float(status == "dead"))


def net_hits(hits: Chances, defense: Chances) -> list[float]:
    """The chance of a tie, of 1 net hit, and so on. With no hits it is a miss, whatever the defense."""
    return margins((0.0, *hits[1:]), defense)


def mix(weighted: Iterable[tuple[float, Odds]]) -> Odds:
    hit = drop = kill = 0.0
    boxes = []
    for weight, odds in weighted:
        hit += weight * odds.hit
        drop += weight * odds.drop
        kill += weight * odds.kill
        boxes.append((weight, odds.boxes))
    return Odds(hit, mixed(boxes), drop, kill)


class Victim:
    """One target in one state. Blows that differ only in their labels are worked out once."""

    def __init__(self, who: Combatant) -> None:
        self.who = who
        self.unhurt = settled(who)
        self._known: dict[tuple[Blow, Dvs, int], Odds] = {}
        self._statuses: dict[tuple[tuple[Track, int], ...], Status] = {}

    def attacked(self, strike: Strike, hits: Chances, defense: Chances, graze: Blow | None) -> Odds:
        """An ordinary attack, given the chances of both sides' hits and the blow of a tie."""
        nets, parts = net_hits(hits, defense), []
        if not strike.wins_ties:
            if graze and nets[0]:
                parts.append(self.struck_by(graze, ((graze.dv, nets[0]),)))
            nets[0] = 0.0
        landing = sum(nets)
        blow, harder = landing_blow(replace(strike, net=0)), landing_blow(replace(strike, net=1))
        if blow and harder and landing:
            # Net hits add to the DV, unless the shot is at a location.
            base = total(blow.parts)
            dvs = [(max(dv, 0), chance) for dv, chance in enumerate(nets, base) if chance]
            parts.append(
                self.struck_by(blow, tuple(dvs if total(harder.parts) > base else [(blow.dv, landing)]))
            )
        unharmed = max(sum(hits) - sum([sum(part.boxes) for part in parts]), 0.0)
        return mix([(unharmed, self.unhurt), *((1.0, part) for part in parts)])._replace(hit=landing)

    def struck_by(self, blow: Blow, dvs: Dvs, soak_dice: int = 0) -> Odds:
        """The part of the odds in which this blow lands, with each of these DVs in place of its own."""
        key = replace(blow, parts=()), dvs, soak_dice
        odds = self._known.get(key)
        if odds is None:
            odds = self._known[key] = self._soaked(*key)
        return odds

    def _soaked(self, blow: Blow, dvs: Dvs, soak_dice: int) -> Odds:
        boxes: list[float] = [0.0] * (dvs[-1][0] + 1)
        drop = kill = 0.0
        for hardest, soak, chances in self._by_soak(blow, dvs):
            # Against one soak, a point less DV is the same as one more hit.
            top = chances[-1][0]
            fewer = [0.0] * (top - chances[0][0] + 1)
            for dv, chance in chances:
                fewer[top - dv] += chance
            resisted = capped(added(fewer, hit_chances(Throw(max(soak.pool.total + soak_dice, 0)))), top)
            status = None
            for hits, chance in enumerate(resisted):
                by_track = boxes_by_track(hardest, soak, hits)
                boxes[sum(by_track.values())] += chance
                # Whoever is still up after more damage is up after less.
                if status != "up":
                    status = self._status_after(by_track)
                    drop += chance if status != "up" else 0
                    kill += chance if status == "dead" else 0
        while len(boxes) > 1 and not boxes[-1]:
            boxes.pop()
        return Odds(sum([chance for _, chance in dvs]), tuple(boxes), drop, kill)

    def _by_soak(self, blow: Blow, dvs: Dvs) -> Iterator[tuple[Blow, Soak, Dvs]]:
        """Runs of DVs that armor treats alike, each with its hardest blow. Armor's thresholds part them."""

        def against(dv: int) -> tuple[Blow, Soak]:
            with_dv = replace(blow, parts=(Term("", dv),))
            return with_dv, plan_soak(self.who, with_dv)

        while dvs:
            (hardest, soak), start = against(dvs[-1][0]), 0
            while start < len(dvs) - 1:
                dv = dvs[start][0]
                if (dv >= soak.armor) == (dvs[-1][0] >= soak.armor) and against(dv)[1] == soak:
                    break
                start += 1
            yield hardest, soak, dvs[start:]
            dvs = dvs[:start]

    def _status_after(self, by_track: dict[Track, int]) -> Status:
        marks = tuple(by_track.items())
        if marks not in self._statuses:
            who = self.who
            for track, boxes in marks:
                who = with_damage(who, boxes, track) if boxes else who
            self._statuses[marks] = who.status
        return self._statuses[marks]
