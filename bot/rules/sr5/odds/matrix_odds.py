"""/odds and /advise for a Matrix action."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from bot.dice.chances import percent
from bot.errors import Refusal
from bot.model.names import fold
from bot.model.odds_requests import Advise, OddsQuestion
from bot.model.record import Chart, Entry, Note, Report, Roll, Section, Verdict
from bot.model.requests import MatrixAction, Request
from bot.model.step import Context, Memo, retry_offers
from bot.model.terms import spelled
from bot.model.wording import counted
from bot.rules.common.roster import find_actors
from bot.rules.sr5.actions.matrix.catalogue import ROWS
from bot.rules.sr5.actions.matrix.ic import IC_ATTACK
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.matrix.icons import icon_name
from bot.rules.sr5.mechanics.vehicles.control import jumped_into
from bot.rules.sr5.odds.attack_odds import NO_EDGE, PUSHED, REROLLED
from bot.rules.sr5.odds.matrix_forecast import KnownMatrix, MatrixForecast, MatrixOdds
from bot.rules.sr5.odds.typical import first_up
from bot.rules.sr5.odds.typical_icons import stated
from bot.rules.sr5.rows.actions import ATTACKS, DEFENSES
from bot.rules.sr5.rows.base import figures
from bot.rules.sr5.rows.matrix_actions import MatrixRow
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.matrix import MOST_MARKS, has_deck, interface_of

MATRIX_OPTIONS = "actor modifier edge force switches target action range effects defense by page"
# As /advise's action, it asks for every Matrix action.
ANY_ACTION = "matrix"
# /odds has no room for `marks` or `level`, so a number follows the action's name.
_NUMBERED = re.compile(r"(?i)(.+?)[\s,]+(?:level\s*|l|x)?([0-9]{1,2})(?:\s*marks?)?")
ADVISED, BUTTONS = 8, 3


def split_number(typed: str) -> tuple[str, int | None]:
    match = _NUMBERED.fullmatch(typed.strip())
    return (match[1], int(match[2])) if match else (typed, None)


def matrix_row(typed: str | None) -> MatrixRow | None:
    """A name that could also be an attack's is that, unless it is a Matrix action's in full."""
    name = split_number(typed or "")[0]
    if not name or ATTACKS.exactly(name):
        return None
    return ROWS.exactly(name) or (None if ATTACKS.match(name) else ROWS.match(name))


def is_about_the_matrix(encounter: Encounter | None, question: OddsQuestion, context: Context) -> bool:
    """With no action named, /advise is so for a hacker who has no body to attack with."""
    attack = question.attack
    if encounter and _is_ic_attacking(encounter, question, context):
        return True
    if attack.action:
        return fold(attack.action) == ANY_ACTION or matrix_row(attack.action) is not None
    if encounter is None or not isinstance(question, Advise) or attack.weapon:
        return False
    who = first_up(find_actors(encounter, attack.actor, context.caller))
    is_away = who.traits.virtual or (interface_of(who) != "ar" and not jumped_into(encounter, who))
    return has_deck(who) and is_away


def _is_ic_attacking(encounter: Encounter, question: OddsQuestion, context: Context) -> bool:
    """IC has one attack, which needs no name."""
    attack = question.attack
    if attack.weapon or fold(attack.action or ANY_ACTION) not in (ANY_ACTION, "attack"):
        return False
    if not any(each.traits.is_ic for each in encounter.combatants.values()):
        return False
    return first_up(find_actors(encounter, attack.actor, context.caller)).traits.is_ic


def matrix_odds(
    encounter: Encounter | None, question: OddsQuestion, context: Context
) -> tuple[Report, Memo | None]:
    if encounter is None:
        raise Refusal("A Matrix action's odds need a fight. Use /combat start, or /odds pool:12 limit:5.")
    attack, fight = question.attack, Fight.looking_at(encounter, context.caller)
    known = KnownMatrix(fight, first_up(find_actors(encounter, attack.actor, context.caller)))
    if question.defense:
        order = DEFENSES.find(re.sub(r"(?i)\bmatrix\s+", "", question.defense)).id
        for each in known.fight.everyone:
            known.fight.change(each.id, order=order)
    request = MatrixAction(
        action=ANY_ACTION,
        actor=known.who.name,
        target=attack.target or None,
        value=attack.effects,
        range=attack.range,
        modifier=attack.modifier,
        edge=attack.edge,
        force=attack.force,
        switches=attack.switches,
    )
    if _is_ic_attacking(encounter, question, context):
        return _odds(known, replace(request, action=IC_ATTACK.name), context)
    row = None if fold(attack.action or "") == ANY_ACTION else matrix_row(attack.action)
    if row is None:
        return _advice(known, request, question.by if isinstance(question, Advise) else "hit", context)
    return _odds(known, _numbered(request, row, split_number(attack.action or "")[1]), context)


def _numbered(request: MatrixAction, row: MatrixRow, number: int | None) -> MatrixAction:
    if number is None or row.level:
        return replace(request, action=row.name, level=number)
    if not (row.several_marks and 1 <= number <= MOST_MARKS):
        takes = f"1 to {MOST_MARKS} marks at once" if row.several_marks else "no number"
        raise Refusal(f"{row.name} takes {takes}.")
    return replace(request, action=row.name, marks=number)


def _odds(known: KnownMatrix, request: MatrixAction, context: Context) -> tuple[Report, Memo | None]:
    asked = known.forecast(request)
    if asked.roll is None:
        raise Refusal(f"{request.action} has no test of its own here, and so no odds.")
    plain = replace(request, edge=False)
    ways = {NO_EDGE: known.forecast(plain) if request.edge else asked}
    if request.edge or known.who.edge_left:
        ways[PUSHED] = asked if request.edge else known.forecast(replace(request, edge=True))
        ways[REROLLED] = known.forecast(plain, second_chance=True)
    first = asked.odds[0]
    entries: list[Entry] = [
        *(Verdict(_named(known, each) + summary(known, each)) for each in asked.odds),
        *risks(first),
        *([Note(f"{asked.fading}.")] if asked.fading else []),
        *(Section(label, (summary(known, way.odds[0]),)) for label, way in ways.items() if way is not asked),
        *stand_ins(known, asked),
        Note(f"{request.action}: {_dice(asked.roll)}.", detail=True),
        *(Note(f"Defense: {_dice(each)}.", detail=True) for each in first.defenses),
    ]
    if first.icon and first.expected:
        series = {label: way.odds[0].boxes for label, way in ways.items()}
        entries.append(
            Chart(f"Matrix boxes dealt to {icon_name(known.encounter, first.icon)}", "boxes", series)
        )
    takes: dict[str, Request] = {request.action: plain}
    if PUSHED in ways:
        takes[f"With {PUSHED}"] = replace(request, edge=True)
    memo, offers = retry_offers(context.step, takes)
    data = _as_json(first) | {"edge": {label: _as_json(way.odds[0]) for label, way in ways.items()}}
    if asked.fading:
        data |= {"fading": asked.fading.value, "expected_fading": asked.fading.expected}
    title = f"Odds · {asked.fight.exchange.title}" + (f" · {PUSHED}" if request.edge else "")
    return Report(title=title, entries=tuple(entries), offers=offers, private=True, data={"odds": data}), memo


def _advice(
    known: KnownMatrix, request: MatrixAction, by: str, context: Context
) -> tuple[Report, Memo | None]:
    if not request.target:
        raise Refusal("Name a Matrix action, or a target to compare them on.")
    tried, refusals = [], []
    for row in (each for each in ROWS if each.defense):
        try:
            forecast = known.forecast(replace(request, action=row.name))
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        if forecast.odds and forecast.odds[0].defenses:
            tried.append((row.name, forecast))
    if not tried:
        raise refusals[0]

    def worth(option: tuple[str, MatrixForecast]) -> tuple[float, float]:
        odds = option[1].odds[0]
        return {"boxes": odds.expected, "drop": odds.brick}.get(by, 0.0), odds.success

    best = sorted(tried, key=worth, reverse=True)[:ADVISED]
    (name, first), *others = best
    entries: tuple[Entry, ...] = (
        Verdict(f"{name}: {first}"),
        *([Section("Or", tuple(f"{name}: {forecast}" for name, forecast in others))] if others else []),
        *stand_ins(known, first),
    )
    memo, offers = retry_offers(
        context.step, {name: replace(request, action=name) for name, _ in best[:BUTTONS]}
    )
    data = [{"action": name} | _as_json(forecast.odds[0]) for name, forecast in best]
    title = f"Advice · {known.who.name} in the Matrix"
    return Report(title=title, entries=entries, offers=offers, private=True, data={"advice": data}), memo


def _named(known: KnownMatrix, odds: MatrixOdds) -> str:
    if odds.icon is None or odds.icon.who == known.who.id:
        return ""
    typical = ", as a typical one" if odds.icon.who in known.stand_ins else ""
    return f"{icon_name(known.encounter, odds.icon)}{typical}: "


def summary(known: KnownMatrix, odds: MatrixOdds) -> str:
    is_virtual = odds.icon and known.fight[odds.icon.who].traits.virtual
    return figures(
        odds.to_succeed,
        f"{odds.expected:.1f} boxes on average" if odds.expected else "",
        f"{percent(odds.brick)} to {'destroy' if is_virtual else 'brick'}" if odds.brick else "",
        odds.felt,
    )


def risks(odds: MatrixOdds) -> Iterator[Note]:
    prices = figures(
        f"{percent(odds.marked)} to be marked" if odds.marked else "",
        f"{odds.rebound:.1f} boxes come back" if odds.rebound >= 0.05 else "",
        f"Overwatch grows by about {odds.overwatch:.1f}" if odds.overwatch else "",
    )
    if prices:
        yield Note(f"Risk: {prices}.")


def stand_ins(known: KnownMatrix, forecast: MatrixForecast) -> Iterator[Note]:
    icons = (each.icon for each in forecast.odds if each.icon and each.defenses)
    if icon := next((each for each in icons if each.who in known.stand_ins), None):
        name = icon_name(known.encounter, icon)
        yield Note(f"A typical one stands in for {name}: {stated(known.encounter, icon)}.", detail=True)
    elif any(roll.who in known.stand_ins for each in forecast.odds for roll in each.defenses):
        yield Note("A typical opponent stands in for whoever defends.", detail=True)


def _dice(roll: Roll) -> str:
    limit = "" if roll.limit is None else f", limit {roll.limit}"
    return f"{counted(roll.size, 'die', 'dice')}{limit} ({spelled(roll.pool.base + roll.pool.modifiers)})"


def _as_json(odds: MatrixOdds) -> dict[str, Any]:
    """`hit` and `drop` are named as an attack's are."""
    return {
        "hit": odds.success,
        "drop": odds.brick,
        "boxes": list(odds.boxes),
        "wound": 1 - odds.boxes[0],
        "expected": odds.expected,
        "biofeedback": odds.biofeedback,
        "needed": odds.needed,
        "rebound": odds.rebound,
        "marked": odds.marked,
        "overwatch": odds.overwatch,
    }
