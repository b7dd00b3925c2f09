"""The exact odds of an attack, from rehearsing it: no pool, limit or DV is worked out here."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import prod
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from bot.dice.chances import Chances, certain
from bot.errors import Refusal
from bot.model.encounter import ASK, PLAIN
from bot.model.imposed import NOTHING_IMPOSED, Imposed
from bot.model.record import Roll, Verdict
from bot.model.requests import Attack, Cast
from bot.model.terms import Term
from bot.rules.sr5.actions.acts.act import act
from bot.rules.sr5.actions.acts.driving import as_a_ram
from bot.rules.sr5.actions.attack import declare
from bot.rules.sr5.actions.attack.area.blasts import barriers_struck, blow_at, live, read_metres
from bot.rules.sr5.actions.attack.resolution.defend import defend, notice
from bot.rules.sr5.actions.attack.resolution.hit import grazing_blow
from bot.rules.sr5.actions.attack.resolution.landing import land, procedure_of
from bot.rules.sr5.actions.attack.resolution.spell_barriers import barriers_met
from bot.rules.sr5.engine.fight import ANY_ROLL
from bot.rules.sr5.engine.hits import SECOND_CHANCE
from bot.rules.sr5.engine.positions import positions_in
from bot.rules.sr5.exchange.runner import PLAYS, STAGES
from bot.rules.sr5.mechanics.magic.spell_barriers import soak_pool, structure_of
from bot.rules.sr5.mechanics.vehicles.aboard import on_a_rider
from bot.rules.sr5.odds.damage import Odds, Victim, mix, net_hits, settled
from bot.rules.sr5.odds.rehearsal import DIRECTION, SCATTER, Rehearsal, rehearse
from bot.rules.sr5.odds.throws import Throw, clean_pass, hit_chances
from bot.rules.sr5.rows.actions import ATTACKS
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.effect import Effect
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.field import Grenade
from bot.rules.sr5.state.strike import Blow, Stage, Strike

NO_BLOW = Blow()
# Two blows on one target multiply their cases. This many take about a second, while other channels wait.
MOST_LANDINGS = 10_000


class TooManyCases(Refusal):
    """The attack is legal, but its odds would take too long."""


class Incoming(NamedTuple):
    """A strike, and the chances of its attack roll's hits."""

    strike: Strike
    hits: Chances


class Guard(NamedTuple):
    """A defense test, or none, and what choosing it adds to the blow and does to a tie."""

    roll: Roll | None
    parts: tuple[Term, ...]
    wins_ties: bool

    @property
    def hits(self) -> Chances:
        return hit_chances(Throw.of(self.roll)) if self.roll else certain(0)

    def against(self, strike: Strike) -> Strike:
        if not self.parts and self.wins_ties == strike.wins_ties:
            return strike
        blow = replace(strike.blow, parts=strike.blow.parts + self.parts)
        return replace(strike, blow=blow, wins_ties=self.wins_ties)


@dataclass(frozen=True)
class Forecast:
    """`fight` has the attack paid for, and `odds` are by target."""

    fight: Rehearsal
    odds: dict[int, Odds]

    @property
    def first(self) -> Odds:
        return next(iter(self.odds.values()))

    @property
    def is_blast(self) -> bool:
        return self.fight.declared[-1][0].kind == "blast"


class Forecaster:
    """Forecasts attacks in one state of a fight, and shares the work that they have in common."""

    def __init__(self, encounter: Encounter, imposed: Imposed = NOTHING_IMPOSED) -> None:
        self.encounter = encounter
        self.imposed = imposed
        self._landings = 0
        self._victims: dict[int, Victim] = {}
        self._guards: dict[tuple[Victim, Strike], Guard] = {}

    def forecast(self, attacker_id: int, request: Attack, *, second_chance: bool = False) -> Forecast:
        """Raises the Refusal that the attack itself would. `second_chance` rerolls the attack's misses."""
        fight = rehearse(self.encounter, attacker_id, request, self.imposed)
        if ram := as_a_ram(request):
            act(fight, ram)
        else:
            declare.attack(fight, request)
        if fight.declared[-1][0].grenade and fight.declared[-1][0].kind != "blast":
            raise Refusal("A motion sensor's odds are not worked out. Leave it out of with.")
        if fight.declared[-1][0].stage == Stage.FUSE:
            return Forecast(fight, self._once_drawn(fight, self.blast(attacker_id, request)))
        return Forecast(fight, self.odds_of(fight, second_chance=second_chance))

    def odds_of(self, fight: Rehearsal, *, second_chance: bool = False) -> dict[int, Odds]:
        """Of the strikes that have just been declared in this rehearsal, by target."""
        incoming = _incoming(fight, second_chance=second_chance)
        targets = dict.fromkeys(each.strike.target for each in incoming)
        odds = {target: self._on(target, fight, incoming) for target in targets}
        return self._once_drawn(fight, odds)

    def _once_drawn(self, fight: Rehearsal, odds: dict[int, Odds]) -> dict[int, Odds]:
        """There is an attack only if any Quick Draw works."""
        draws = [roll for roll in fight.rolls if roll.kind == "test"]
        if not draws:
            return odds
        drawn = prod(clean_pass(Throw.of(roll), roll.threshold or 0) for roll in draws)
        return {
            target: mix([(drawn, each), (1 - drawn, self._victim(fight[target]).unhurt)])
            for target, each in odds.items()
        }

    def guard(self, fight: Rehearsal, strike: Strike) -> Guard:
        # Neither the damage nor the shot changes the defense, so many options share one.
        bare = replace(strike, blow=NO_BLOW, shot="", location="", side="", picks=None)
        key = self._victim(fight[strike.target]), bare
        guard = self._guards.get(key)
        if guard is None:
            after = _defended(fight, bare)
            defended = after.declared[-1][0]
            guard = Guard(after.last_roll("defense"), defended.blow.parts, defended.wins_ties)
            self._guards[key] = guard
        return guard

    def _victim(self, who: Combatant) -> Victim:
        # The victim keeps `who` alive, so its id is never reused.
        if id(who) not in self._victims:
            self._victims[id(who)] = Victim(who)
        return self._victims[id(who)]

    def _on(self, target: int, fight: Rehearsal, incoming: list[Incoming]) -> Odds:
        own = [each for each in incoming if each.strike.target == target]
        if not own[0].strike.behind:
            return self._in_turn(fight, own)
        # One roll strikes both, so the hits that get past the front target are not a fair sample.
        (front, hits), rear = incoming[0], own[0].strike
        defense, past = self.guard(fight, front).hits, fight.again()
        past.revise(defended=(replace(front, net=1),))
        landed = tuple(chance * sum(defense[:number]) for number, chance in enumerate(hits))
        missed = tuple(chance - part for chance, part in zip(hits, landed, strict=True))
        parts = self._in_turn(past, [Incoming(rear, landed)]), self._in_turn(fight, [Incoming(rear, missed)])
        return mix((1.0, part) for part in parts)

    def _in_turn(self, fight: Rehearsal, incoming: Sequence[Incoming]) -> Odds:
        """Strikes on one target, each of which finds them as the one before has left them."""
        (strike, hits), later = incoming[0], incoming[1:]
        if strike.stage == Stage.NOTICE:
            return mix(
                (chance, self._in_turn(after, [Incoming(after.declared[-1][0], hits), *later]))
                for chance, after in fight.branches(partial(notice, strike=strike), "resist")
            )
        victim, guard = self._victim(fight[strike.target]), self.guard(fight, strike)
        pushes_soak = not {"soak", ANY_ROLL}.isdisjoint(fight.operator(strike.target).declared_edge)
        is_walled = fight.encounter.field.spell_areas and barriers_met(fight, strike)
        if (
            is_plain(strike)
            and not is_walled
            and not later
            and not pushes_soak
            and fight[strike.target].status != "dead"
        ):
            strike = on_a_rider(fight.encounter, guard.against(strike))
            return victim.attacked(strike, hits, guard.hits, grazing_blow(fight.scratch(), strike))
        after, nets = _defended(fight, strike), net_hits(hits, guard.hits)
        misses = [(hits[0], fight), (max(sum(hits[1:]) - sum(nets), 0.0), after)]
        return mix(
            [
                *((chance, self._then(state, strike.target, later)) for chance, state in misses),
                *self._played_out(after, guard.against(strike), nets, later),
            ]
        )

    def _played_out(
        self, fight: Rehearsal, strike: Strike, nets: Sequence[float], later: Sequence[Incoming]
    ) -> Iterator[tuple[float, Odds]]:
        """Lands the strike for real, with every number of net hits and of soak hits."""
        known: dict[bytes, Odds] = {}
        for net, chance in enumerate(nets):
            landing = replace(strike, net=net)
            for share, after in fight.branches(partial(land, strike=landing), "soak") if chance else ():
                self._landings += 1
                if self._landings > MOST_LANDINGS:
                    raise TooManyCases(
                        "That has too many cases to work out. Ask about one blow, or fewer dice."
                    )
                boxes = _boxes_dealt(after, strike.target)
                left = msgspec.json.encode((after[strike.target], bool(after.exchange.strikes)))
                if left not in known:
                    known[left] = self._then(after, strike.target, [*_follow_ups(after), *later])
                rest = known[left]
                hit = 1.0 if landing.landed else rest.hit
                yield chance * share, rest._replace(hit=hit, boxes=(0.0,) * boxes + rest.boxes)

    def _then(self, fight: Rehearsal, target: int, later: Sequence[Incoming]) -> Odds:
        return self._in_turn(fight, later) if later else settled(fight[target])

    def blast(self, attacker_id: int, request: Attack | Cast) -> dict[int, Odds]:
        """To hit is to catch someone in the blast, wherever it scatters to. Everyone stays put."""
        start, weighted = rehearse(self.encounter, attacker_id, request, self.imposed), defaultdict(list)
        named = read_metres(self.encounter, request.target) if request.target else {}
        # Without a map, the direction changes nobody's distance.
        varied = (SCATTER, DIRECTION) if self.encounter.map else (SCATTER,)
        landings: dict[bytes, tuple[float, Rehearsal, Grenade]] = {}
        play = PLAYS[type(request)]
        for chance, after in start.branches(lambda fight: play(fight, request), "attack", *varied):
            grenade = live(
                after, next(each.grenade for each, _ in after.declared if each.stage is Stage.FUSE)
            )
            assert grenade, "it lies there until its fuse is played"
            spot = msgspec.json.encode(grenade)
            landings[spot] = (chance + (landings[spot][0] if spot in landings else 0), after, grenade)
        likeliest = sorted(landings.values(), key=lambda landing: -landing[0])
        near = (
            each
            for _, after, grenade in likeliest
            for each in positions_in(after.encounter).from_blast(grenade)
        )
        at_risk = dict.fromkeys((*named, *near))
        if not at_risk:
            raise Refusal("Nobody is near enough to that square to be caught.")
        for chance, after, grenade in likeliest:
            barriers = barriers_struck(after, [grenade], at_risk)
            for target in at_risk:
                victim, blow = self._victim(start[target]), blow_at(after, grenade, target)
                in_the_way = [(barrier, hit) for barrier, hit, sheltered in barriers if target in sheltered]
                through, toll = _through(in_the_way) if blow else (0.0, 0)
                if blow and through:
                    dvs = ((max(blow.dv - toll, 0), 1.0),)
                    struck = victim.struck_by(blow, dvs, grenade.shielded.get(target, 0))
                    weighted[target].append((chance * through, struck))
                weighted[target].append((chance * (1 - through), victim.unhurt))
        return {target: mix(each) for target, each in weighted.items()}


def _through(barriers: list[tuple[Effect, Blow]]) -> tuple[float, int]:
    """The chance that a blast shatters them all, and the DV that this costs it."""
    chance = 1.0
    for barrier, blow in barriers:
        soaked = hit_chances(Throw(soak_pool(barrier, blow).total))
        chance *= sum(soaked[: max(blow.dv - structure_of(barrier) + 1, 0)]) if blow.track == "P" else 0
    return chance, sum(structure_of(barrier) for barrier, _ in barriers)


def _incoming(fight: Rehearsal, *, second_chance: bool = False) -> list[Incoming]:
    incoming = []
    for strike, roll in fight.declared:
        if strike.kind == "zone":
            # The fire that the attacker runs through is no part of their attack.
            continue
        throw = roll and Throw.of(roll)
        if throw and second_chance:
            throw = throw._replace(edge=SECOND_CHANCE)
        incoming.append(Incoming(strike, hit_chances(throw) if throw else certain(strike.hits)))
    return incoming


def is_plain(strike: Strike) -> bool:
    """Whether `landing_blow` and an ordinary soak are all that there is to it."""
    if strike.spell or strike.kind == "ram":
        return True
    action = ATTACKS[strike.action]
    own_result = action.on_hit or action.follow_up_dice or procedure_of(replace(strike, net=1))
    return not (own_result or strike.behind)


def _defended(fight: Rehearsal, strike: Strike) -> Rehearsal:
    """The fight once the target has defended, by their standing order or else plainly."""
    after = fight.again()
    if after[strike.target].standing_order == ASK:
        after.answer(strike.question, [PLAIN])
    defend(after, strike)
    return after


def _follow_ups(fight: Rehearsal) -> list[Incoming]:
    after = fight.again()
    for strike in fight.exchange.strikes:
        STAGES[strike.stage](after, strike)
    return _incoming(after)


def _boxes_dealt(fight: Rehearsal, target: int) -> int:
    name = fight[target].name
    return sum(each.boxes for each in fight.entries if isinstance(each, Verdict) and each.target == name)
