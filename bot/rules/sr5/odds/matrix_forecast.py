"""The exact odds of a Matrix action, from rehearsing it: no pool, limit or DV is worked out here."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from bot.dice.chances import Chances, at_least, certain, margins, mean, mixed, percent
from bot.model.encounter import ASK, PLAIN
from bot.model.names import split_list
from bot.model.record import Roll, Verdict
from bot.model.requests import MatrixAction
from bot.model.wording import counted
from bot.rules.sr5.actions.matrix.catalogue import procedure_of, row_of
from bot.rules.sr5.actions.matrix.contest import contest
from bot.rules.sr5.actions.matrix.forcing import hits_to_force
from bot.rules.sr5.actions.matrix.play import matrix_action
from bot.rules.sr5.actions.matrix.procedure import Result
from bot.rules.sr5.actions.matrix.threaded import fading_of
from bot.rules.sr5.engine.fight import Fight, Waiting
from bot.rules.sr5.engine.hits import SECOND_CHANCE
from bot.rules.sr5.mechanics.magic.magical_tests import drain_from_servant
from bot.rules.sr5.mechanics.matrix.icons import find_icon, icon_name, why_dark
from bot.rules.sr5.mechanics.matrix.names import is_a_grid
from bot.rules.sr5.mechanics.matrix.overwatch import is_watched
from bot.rules.sr5.mechanics.matrix.resonance import resist_fading
from bot.rules.sr5.odds.rehearsal import Rehearsal, rehearse
from bot.rules.sr5.odds.throws import Throw, hit_chances, left_after
from bot.rules.sr5.odds.typical_icons import hide_icons
from bot.rules.sr5.rows.resonance import FormRow, ResonanceRow
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.matrix import Icon
from bot.rules.sr5.state.strike import Stage, Strike

PUPPETEER = "puppeteer"


class MatrixOdds(NamedTuple):
    """Of one move."""

    icon: Icon | None
    defenses: tuple[Roll, ...]
    # The net hits that it takes to succeed, and the chance of them.
    needed: int
    success: float
    # The Matrix damage that the target takes, and the chance that this puts it out.
    boxes: Chances
    brick: float
    # The boxes of it that a user in VR takes on average, and whether they are Stun or Physical.
    biofeedback: float
    biofeedback_unit: str
    # The price: the boxes that come back on average, the chance to be marked, and Overwatch on average.
    rebound: float
    marked: float
    overwatch: float

    @property
    def expected(self) -> float:
        return mean(self.boxes)

    @property
    def to_succeed(self) -> str:
        return f"{percent(self.success)} to succeed" + (
            f" ({self.needed} net hits)" if self.needed > 1 else ""
        )

    @property
    def felt(self) -> str:
        return f"{self.biofeedback:.1f} {self.biofeedback_unit} from biofeedback" if self.biofeedback else ""


class Fading(NamedTuple):
    value: int
    # The boxes taken on average, and the chance that they are Physical.
    expected: float
    physical: float
    # A sprite's depends on its hits, and `value` is then the rounded average.
    varies: bool = False

    def __str__(self) -> str:
        text = f"Fading {'about ' if self.varies else ''}{self.value}, {self.expected:.1f} taken"
        return text + (f" ({percent(self.physical)} Physical)" if self.physical else "")


@dataclass(frozen=True)
class MatrixForecast:
    # With the action paid for.
    fight: Rehearsal
    # None, and no odds, for an action that has no test.
    roll: Roll | None
    odds: list[MatrixOdds]
    # Only a complex form has it, and a test against a sprite.
    fading: Fading | None = None

    def __str__(self) -> str:
        """Such as: 12 dice · 64% to succeed · about 4 boxes."""
        if self.roll is None or not self.odds:
            return "No test"
        first = self.odds[0]
        parts = [counted(self.roll.size, "die", "dice"), first.to_succeed]
        if first.expected:
            boxes = counted(round(first.expected), "box", "boxes")
            parts.append(f"about {boxes}" if first.expected > 0.5 else "under 1 box")
        if first.felt:
            parts.append(first.felt)
        if self.fading:
            parts.append(str(self.fading))
        return " · ".join(parts)


class KnownMatrix:
    """The fight as the caller may know it, in which one combatant's actions are forecast."""

    def __init__(self, fight: Fight, who: Combatant) -> None:
        self._real, self.who = fight.encounter, who
        self.fight = fight.scratch()
        self.stand_ins = hide_icons(self.fight, who)

    @property
    def encounter(self) -> Encounter:
        return self.fight.encounter

    def forecast(self, request: MatrixAction, *, second_chance: bool = False) -> MatrixForecast:
        """Raises the Refusal that the action itself would."""
        request = replace(request, target=self._in_full(request.target))
        fight = rehearse(self.encounter, self.who.id, request)
        matrix_action(fight, request)
        roll = next((each for each in fight.rolls if each.key == "matrix"), None)
        if roll is None:
            return MatrixForecast(fight, None, [])
        throw = Throw.of(roll)._replace(edge=SECOND_CHANCE) if second_chance else Throw.of(roll)
        strikes, hits = [each for each, _ in fight.declared if each.stage is Stage.MATRIX], hit_chances(throw)
        odds = [_odds(fight, each, hits) for each in strikes]
        return MatrixForecast(fight, roll, odds, _fading(fight, strikes[0], hits, odds[0]))

    def _in_full(self, typed: str | None) -> str | None:
        """A stand-in has its devices' names, but not their other spellings."""
        if not typed or is_a_grid(self._real, typed):
            return typed
        return ",".join(icon_name(self._real, find_icon(self._real, each)) for each in split_list(typed))


def _odds(fight: Rehearsal, strike: Strike, hits: Chances) -> MatrixOdds:
    move = strike.move
    assert move
    row, defenses = row_of(move.action), _defenses(fight, strike)
    against = _best_of([hit_chances(Throw.of(each)) for each in defenses])
    enough = [chance if number >= move.threshold else 0.0 for number, chance in enumerate(hits)]
    needed = hits_to_force(fight, move.icon, move.value) if move.icon and row.id == PUPPETEER else 1
    wins = list(enumerate(margins(enough, against)))[needed:]
    success = sum(chance for _, chance in wins)
    endings = [
        (chance * share, after)
        for net, chance in wins
        if chance and move.icon
        for share, after in fight.branches(partial(_succeed, strike=strike, net=net), f"{strike.key} soak")
    ]
    outcomes = [(chance, *_harm(after, strike)) for chance, after in endings]
    felt = [(chance, *found) for chance, after in endings if (found := _biofeedback(after, strike))]
    harmful = [(chance, certain(boxes)) for chance, boxes, _ in outcomes if boxes]
    is_marked = row.limit == "sleaze" and move.opponent not in (None, Icon(strike.attacker))
    return MatrixOdds(
        icon=move.icon,
        defenses=defenses,
        needed=needed,
        success=success,
        boxes=mixed([(1 - sum(chance for chance, _ in harmful), certain(0)), *harmful]),
        brick=sum(chance for chance, _, is_out in outcomes if is_out),
        biofeedback=sum(chance * boxes for chance, boxes, _ in felt),
        biofeedback_unit=next((unit for _, _, unit in felt), ""),
        rebound=mean(tuple(margins(against, hits))) if row.limit == "attack" else 0.0,
        marked=1 - success if is_marked else 0.0,
        overwatch=mean(against) if row.is_illegal and is_watched(fight[strike.attacker]) else 0.0,
    )


def _fading(fight: Rehearsal, strike: Strike, hits: Chances, odds: MatrixOdds) -> Fading | None:
    move = strike.move
    assert move
    row, resonance = row_of(move.action), fight[strike.attacker].rating("resonance")
    if isinstance(row, FormRow):
        values, physical = [(1.0, fading_of(move))], at_least(hits, resonance + 1)
    elif isinstance(row, ResonanceRow) and move.dice:
        theirs = enumerate(hit_chances(Throw.of(odds.defenses[0])))
        values = [(chance, drain_from_servant(number)) for number, chance in theirs]
        physical = float(move.level > resonance)
    else:
        return None
    resisting = fight.again()
    resist_fading(resisting, strike.attacker, 0, physical=False)
    taken = sum(chance * left_after(resisting.rolls[0], value) for chance, value in values)
    return Fading(round(sum(chance * value for chance, value in values)), taken, physical, len(values) > 1)


def _biofeedback(fight: Rehearsal, strike: Strike) -> tuple[float, str] | None:
    """The rehearsed soak has no hits, so its verdict is the whole DV."""
    soak = next((each for each in fight.rolls if each.key == f"{strike.key} biofeedback"), None)
    if soak is None:
        return None
    whole = next(each for each in fight.entries if isinstance(each, Verdict) and each.follows)
    return left_after(soak, whole.boxes), whole.unit


def _defenses(fight: Rehearsal, strike: Strike) -> tuple[Roll, ...]:
    """All that the roll must beat, by the defender's standing order or else plainly."""
    after = fight.again()
    if after[strike.target].standing_order == ASK:
        after.answer(strike.question, [PLAIN])
    with suppress(Waiting):
        contest(after, replace(strike, hits=0))
    return tuple(each for each in after.rolls if each.kind == "defense")


def _best_of(rolls: list[Chances]) -> Chances:
    """The hits of whichever has most."""
    most = max(map(len, rolls), default=1)
    at_most = [prod(sum(each[: number + 1]) for each in rolls) for number in range(most)]
    return tuple(chance - below for chance, below in zip(at_most, [0.0, *at_most], strict=False))


def _succeed(fight: Rehearsal, strike: Strike, net: int) -> None:
    move = strike.move
    assert move
    result = Result(fight, row_of(move.action), strike.attacker, move, strike.key, net, net)
    with suppress(Waiting):
        procedure_of(move.action).succeed(result)


def _harm(fight: Rehearsal, strike: Strike) -> tuple[int, bool]:
    """The boxes, and whether they put it out. Biofeedback and dumpshock are not among them."""
    assert strike.move and strike.move.icon
    icon, actor = strike.move.icon, fight[strike.attacker]
    dealt = (each for each in fight.entries if isinstance(each, Verdict) and each.target)
    boxes = next((each.boxes for each in dealt if each.target != actor.name), 0)
    return boxes, bool(boxes and why_dark(fight.encounter, icon))
