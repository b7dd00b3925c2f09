"""/odds for an attack or a called shot."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from bot.dice.chances import percent
from bot.model.odds_requests import AskOdds
from bot.model.record import Chart, Entry, Note, Report, Roll, Section, Verdict
from bot.model.requests import Attack
from bot.model.step import Context, Memo, RefusalWithWayOut, retry_offers
from bot.model.terms import spelled
from bot.model.wording import counted, signed
from bot.rules.sr5.actions.attack.resolution.hit import landing_blow
from bot.rules.sr5.actions.attack.resolution.landing import procedure_of
from bot.rules.sr5.engine.hits import LATE_USES, PUSH_THE_LIMIT, SECOND_CHANCE
from bot.rules.sr5.exchange.way_out import (
    BLIND_FIRE_LABEL,
    LUCKY_MOVE_LABEL,
    retyped_blind,
    retyped_with_lucky_move,
)
from bot.rules.sr5.mechanics.aiming import OutOfSight
from bot.rules.sr5.mechanics.soak import plan_soak
from bot.rules.sr5.mechanics.training import NeedsLuckyMove
from bot.rules.sr5.mechanics.vehicles.aboard import on_a_rider
from bot.rules.sr5.odds.damage import Odds
from bot.rules.sr5.odds.forecast import Forecast, Forecaster, is_plain
from bot.rules.sr5.odds.matchup import Matchup, match_up
from bot.rules.sr5.odds.throws import glitch_chances
from bot.rules.sr5.rows.base import figures
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter

NO_EDGE = "Without Edge"
PUSHED, REROLLED = LATE_USES[PUSH_THE_LIMIT], LATE_USES[SECOND_CHANCE]
MOST_TARGETS = 12


def attack_odds(
    encounter: Encounter | None, question: AskOdds, context: Context
) -> tuple[Report, Memo | None]:
    matchup = match_up(encounter, question, context)
    attack, forecaster = matchup.attack, Forecaster(matchup.encounter, matchup.imposed)
    try:
        asked = forecaster.forecast(matchup.attacker.id, attack)
    except NeedsLuckyMove as refusal:
        # The attack's way out would make the attack; this one only asks again.
        again = replace(question, attack=retyped_with_lucky_move(attack, refusal))
        raise RefusalWithWayOut(refusal.text, f"Odds with {LUCKY_MOVE_LABEL}", again) from None
    except OutOfSight as refusal:
        again = replace(question, attack=retyped_blind(attack, matchup.attacker.name))
        raise RefusalWithWayOut(refusal.text, f"Odds with {BLIND_FIRE_LABEL}", again) from None
    ways = _ways(forecaster, matchup, attack, asked)
    target = matchup.encounter.combatants[next(iter(asked.odds))]
    entries: list[Entry] = [
        Verdict(f"{matchup.name_of(target)}: {summary(asked.first, target)}"),
        *_comparison(matchup, ways, asked),
        *matchup.assumed,
        *_working(forecaster, asked),
        *(each for each in asked.fight.entries if isinstance(each, Note) and each.tone == "warning"),
    ]
    if any(way.first.wound for way in ways.values()):
        series = {label: way.first.boxes for label, way in ways.items()}
        entries.append(Chart(f"Boxes dealt to {target.name}", "boxes", series))
    attacks = {"Attack": replace(attack, edge=False)} if NO_EDGE in ways else {}
    attacks |= {f"Attack with {PUSHED}": replace(attack, edge=NO_EDGE in ways)} if PUSHED in ways else {}
    actor = matchup.attacker.name if encounter else None
    memo, offers = retry_offers(
        context.step, {key: replace(each, actor=actor) for key, each in attacks.items()}
    )
    data = as_json(asked.first) | {
        "edge": {label: as_json(way.first) for label, way in ways.items()},
        "targets": {asked.fight[each].name: as_json(odds) for each, odds in asked.odds.items()},
    }
    report = Report(
        title=f"Odds · {asked.fight.exchange.title}" + (f" · {PUSHED}" if attack.edge else ""),
        entries=tuple(entries),
        offers=offers,
        private=True,
        data={"odds": data},
    )
    return report, memo


def summary(odds: Odds, target: Combatant) -> str:
    if odds.hit and not odds.wound:
        return f"{percent(odds.hit)} to hit, for no damage"
    chances = [f"{percent(odds.hit)} to hit", f"{percent(odds.wound)} to wound"]
    if target.is_up:
        chances.append(f"{percent(odds.drop)} to drop")
    return " · ".join(chances)


def as_json(odds: Odds) -> dict[str, Any]:
    return odds._asdict() | {"boxes": list(odds.boxes), "wound": odds.wound, "expected": odds.expected}


def _ways(forecaster: Forecaster, matchup: Matchup, attack: Attack, asked: Forecast) -> dict[str, Forecast]:
    """The attack without Edge, and with each use of it that is still open."""
    who = matchup.attacker.id
    plain = forecaster.forecast(who, replace(attack, edge=False)) if attack.edge else asked
    rolls = [roll for roll in plain.fight.rolls if roll.kind == "attack"]
    if any(roll.edge for roll in rolls):
        return {PUSHED: asked}
    ways = {NO_EDGE: plain}
    if attack.edge or (rolls and plain.fight.operator(who).edge_left):
        ways[PUSHED] = asked if attack.edge else forecaster.forecast(who, replace(attack, edge=True))
        if len(rolls) == 1 and not plain.is_blast:
            ways[REROLLED] = Forecast(plain.fight, forecaster.odds_of(plain.fight, second_chance=True))
    return ways


def _comparison(matchup: Matchup, ways: dict[str, Forecast], asked: Forecast) -> Iterator[Entry]:
    for label, way in sorted(ways.items(), key=lambda each: each[1] is not asked):
        lines = []
        for target_id, odds in list(way.odds.items())[:MOST_TARGETS]:
            target = matchup.encounter.combatants[target_id]
            kill = f" · {percent(odds.kill)} to kill" if odds.kill >= 0.001 and target.traits.alive else ""
            name = f"{target.name}: " if len(way.odds) > 1 else ""
            average = f"{odds.expected:.1f} boxes on average{kill}" if odds.wound else ""
            in_headline = average and way is asked and len(way.odds) == 1
            lines.append(figures("" if in_headline else name + summary(odds, target), average))
        yield Section(label, tuple(lines))


def _working(forecaster: Forecaster, forecast: Forecast) -> Iterator[Note]:
    """The pools behind the first target's odds."""
    fight = forecast.fight
    lines = [f"{roll.label or 'Attack'}: {_dice(roll)}" for roll in fight.rolls[:MOST_TARGETS]]
    if roll := fight.last_roll("attack"):
        glitch, critical = glitch_chances(roll.size)
        lines.append(f"Glitch {percent(glitch)}, critical {percent(critical)}")
    strike = next(each for each, _ in fight.declared if each.kind != "zone")
    strike = on_a_rider(fight.encounter, strike)
    if forecast.is_blast:
        lines.append("To hit is to be caught in the blast, scatter included, if nobody runs from it")
    else:
        defense = forecaster.guard(fight, strike).roll
        lines.append(f"Defense: {_dice(defense)}" if defense else "No defense test")
        if forecast.first.wound and (blow := landing_blow(replace(strike, net=1))) and is_plain(strike):
            soak, base = plan_soak(fight[strike.target], blow), strike.blow
            parts = [
                f"DV {base.dv}{base.track}" + (" + net hits" if blow.dv > base.dv else ""),
                f"AP {signed(base.ap)}" if base.ap else "",
                f"at most {base.cap} after soak" if base.cap is not None else "",
            ]
            lines.append(
                f"{', '.join(filter(None, parts))}; soak: {spelled(soak.pool.base + soak.pool.modifiers)}"
            )
    if not forecast.is_blast and procedure_of(replace(strike, net=1)):
        lines.append("To hit is to beat the defense. /rule says what else this move needs to work")
    return (Note(f"{text[0].upper()}{text[1:]}.", detail=True) for text in lines)


def _dice(roll: Roll) -> str:
    limit = "" if roll.limit is None else f", limit {roll.limit}"
    return f"{counted(roll.size, 'die', 'dice')}{limit} ({spelled(roll.pool.base + roll.pool.modifiers)})"
