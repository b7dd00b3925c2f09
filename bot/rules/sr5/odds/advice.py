"""/advise: every legal weapon, action and shot against a target, best first."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from msgspec.structs import replace

from bot.dice.chances import percent
from bot.errors import Refusal
from bot.model.odds_requests import Advise
from bot.model.record import Entry, Note, Report, Section
from bot.model.requests import Attack, Request
from bot.model.step import Context, Memo, retry_offers
from bot.model.stored import pack
from bot.model.wording import counted
from bot.rules.sr5.actions.attack.planning.arming import firing_actions
from bot.rules.sr5.actions.attack.planning.called_shots import locations_for, read_called_shot
from bot.rules.sr5.mechanics.budget import SIMPLE_ACTIONS
from bot.rules.sr5.mechanics.hands import find_weapon
from bot.rules.sr5.mechanics.needs import Situation, unmet_need
from bot.rules.sr5.mechanics.switches import read_switches
from bot.rules.sr5.odds.attack_odds import as_json
from bot.rules.sr5.odds.damage import Odds
from bot.rules.sr5.odds.forecast import Forecast, Forecaster, TooManyCases
from bot.rules.sr5.odds.matchup import Matchup, match_up
from bot.rules.sr5.odds.rehearsal import rehearse
from bot.rules.sr5.odds.spell_advice import SpellCourse, spell_courses
from bot.rules.sr5.rows.actions import ATTACKS, AttackRow
from bot.rules.sr5.rows.base import cost_name, figures
from bot.rules.sr5.rows.shots import SHOTS, ShotRow
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.innate import innate_weapons
from bot.rules.sr5.state.rounding import part_of
from bot.rules.sr5.state.settings import ACTION_COUNTING
from bot.rules.sr5.state.weapon import UNARMED, Weapon

PAGE = 5
# Odds that agree this far are equal, and the cheaper option comes first.
DIGITS = 9
RANKINGS: dict[str, tuple[str, Callable[[Odds], tuple[float, ...]]]] = {
    "boxes": ("expected boxes", lambda odds: (odds.expected, odds.drop, odds.hit)),
    "drop": ("chance to drop", lambda odds: (odds.drop, odds.expected, odds.hit)),
    "hit": ("chance to hit", lambda odds: (odds.hit, odds.expected, odds.drop)),
}


@dataclass(frozen=True)
class Course:
    """One legal attack."""

    attack: Attack
    action: AttackRow
    forecast: Forecast

    @property
    def name(self) -> str:
        attack = self.attack
        shot = f"{attack.shot} ({attack.location})" if attack.location else attack.shot
        return figures(attack.weapon or "", attack.action or "", shot or "")

    @property
    def rounds(self) -> int:
        return self.forecast.fight.declared[0][0].rounds or self.action.rounds

    @property
    def overruns(self) -> bool:
        """Whether it takes more actions than are left, which the rules only remark on."""
        fight = self.forecast.fight
        spent = fight.operator(fight.exchange.actors[0]).budget.simple
        return spent > SIMPLE_ACTIONS and ACTION_COUNTING.is_on(fight.encounter)


def advise(encounter: Encounter | None, question: Advise, context: Context) -> tuple[Report, Memo | None]:
    if encounter is None:
        raise Refusal("There is no fight in this channel. The GM starts one with /combat start.")
    matchup = match_up(encounter, question, context)
    if len(matchup.targets) > 1:
        raise Refusal(f"Advice is for one target at a time, as in target:{matchup.targets[0].name}.")
    measure, merit = RANKINGS[question.by]
    legal: list[Course | SpellCourse] = [*legal_courses(matchup), *spell_courses(matchup, context)]
    courses = sorted(
        legal,
        key=lambda each: (
            each.overruns,
            [-round(n, DIGITS) for n in merit(each.forecast.first)],
            each.rounds,
        ),
    )
    pages = part_of(len(courses), PAGE)
    page = min(question.page, pages)
    shown = list(enumerate(courses, 1))[(page - 1) * PAGE : page * PAGE]
    entries: list[Entry] = [Section(f"{rank}. {each.name}", _lines(each, matchup)) for rank, each in shown]
    entries += matchup.assumed
    entries.append(
        Note(
            f"{shown[0][0]} to {shown[-1][0]} of {counted(len(courses), 'legal attack')}, by {measure}. "
            + ("Those that fit the turn come first. " if courses[0].overruns != courses[-1].overruns else "")
            + "A shot's or a move's other effects are not counted: /rule has them.",
            detail=True,
        )
    )
    buttons: dict[str, Request] = {
        f"Attack {rank}": replace(each.attack, actor=matchup.attacker.name) for rank, each in shown
    }
    again = replace(question, attack=replace(question.attack, actor=matchup.attacker.name))
    if page < pages:
        buttons["More"] = replace(again, page=page + 1)
    other = "drop" if question.by == "boxes" else "boxes"
    buttons[f"Rank by {RANKINGS[other][0]}"] = replace(again, by=other, page=1)
    memo, offers = retry_offers(context.step, buttons)
    report = Report(
        title=f"Advice · {matchup.attacker.name} against {matchup.name_of(matchup.targets[0])}",
        entries=tuple(entries),
        offers=(replace(offers[0], style="primary"), *offers[1:]),
        private=True,
        data={"advice": [_json(each, matchup) for each in courses]},
    )
    return report, memo


def legal_courses(matchup: Matchup) -> list[Course]:
    """The rules say what is legal, by refusing the rest. If they refuse it all, so does this."""
    asked = matchup.attack
    forecaster = Forecaster(matchup.encounter, matchup.imposed)
    who, target = matchup.attacker, matchup.targets[0]
    fight, switches = rehearse(matchup.encounter, who.id, asked), read_switches(asked.switches)
    courses, refusals = [], []

    def attempt(attack: Attack) -> Forecast | None:
        try:
            return forecaster.forecast(who.id, attack)
        except TooManyCases:
            raise Refusal("There are too many cases to rank. Name a weapon or an action.") from None
        except Refusal as refusal:
            refusals.append(refusal)
            return None

    for weapon in _weapons(who, asked):
        calls = list(_calls(weapon, target, asked))
        for action in [ATTACKS.find(asked.action)] if asked.action else _actions(weapon):
            plain = replace(asked, weapon=weapon.name, action=action.name, shot=None)
            if not asked.shot:
                if not (forecast := attempt(plain)):
                    continue
                courses.append(Course(plain, action, forecast))
            situation = Situation(fight, who, weapon, target, switches, action.rounds)
            forecasts: dict[object, Forecast | None] = {}
            for shot, place in calls:
                # The rules would refuse these too, but only after much more work.
                if not asked.shot and (action.on_hit or unmet_need(shot, situation)):
                    continue
                sided = asked.shot if shot.part else None
                called = replace(plain, shot=sided or shot.name, location=place.name if place else None)
                alike = _likeness(shot.id), place and _likeness(place.id)
                if alike not in forecasts:
                    forecasts[alike] = attempt(called)
                if forecast := forecasts[alike]:
                    courses.append(Course(called, action, forecast))
    if not courses:
        reason = refusals[0].text if refusals else "They have no weapon."
        raise Refusal(f"{who.name} has no such attack on {target.name}. {reason}")
    return courses


@cache
def _likeness(shot_id: str) -> str | bytes:
    """Locations that differ only in what they inflict have the same odds."""
    row = SHOTS[shot_id]
    bare = replace(
        row, id="", name="", aliases=(), page="", summary="", ruling="", part="", regions=(), effects=()
    )
    return pack(bare) if row.is_location else shot_id


def _weapons(who: Combatant, asked: Attack) -> list[Weapon]:
    """Those in hand come first, so that they win a tie."""
    if asked.weapon:
        return [find_weapon(who, asked.weapon)]
    fists = [] if who.traits.mounts_weapons or who.weapon(UNARMED.name) else [UNARMED]
    return [*sorted(who.weapons, key=lambda weapon: weapon not in who.held), *innate_weapons(who), *fists]


def _actions(weapon: Weapon) -> list[AttackRow]:
    """Interception answers a move that only the table can see, so it is never a course to choose."""
    return firing_actions(weapon) or [row for row in ATTACKS if row.kind == weapon.kind and not row.stops]


def _calls(weapon: Weapon, target: Combatant, asked: Attack) -> Iterator[tuple[ShotRow, ShotRow | None]]:
    """The shots that suit the ammunition and the kind of target, each with its locations."""

    def fits(row: ShotRow) -> bool:
        return not row.is_location or row.family == target.traits.locations

    for row in [_named_shot(asked)] if asked.shot else SHOTS:
        loaded = not row.ammo_types or weapon.loaded in row.ammo_types
        if asked.shot or (loaded and fits(row) and row.id != "specific-target" and not row.through):
            if row.located:
                yield from ((row, place) for place in locations_for(row) if fits(place))
            else:
                yield row, None


def _named_shot(asked: Attack) -> ShotRow:
    """Its locations are all tried, so it needs none. A name with a side is the attack's to read."""
    if row := SHOTS.match(asked.shot or ""):
        return row
    called_shot = read_called_shot(asked.shot, asked.location, asked.effects)
    assert called_shot
    return called_shot.shot


def _lines(course: Course | SpellCourse, matchup: Matchup) -> tuple[str, str]:
    if isinstance(course, SpellCourse):
        return course.lines()
    odds, fight, before = course.forecast.first, course.forecast.fight, matchup.attacker
    roll, operator = fight.last_roll("attack"), matchup.encounter.operator(before)
    recoil, penalty = _recoil(course, matchup)
    edge = operator.edge_left - fight[operator.id].edge_left
    initiative = (operator.initiative.rolled or 0) - (fight[operator.id].initiative.rolled or 0)
    costs = figures(
        counted(roll.size, "die", "dice") if roll else "",
        cost_name(course.action.cost),
        counted(course.rounds, "bullet") if course.rounds and course.action.kind != "power" else "",
        (f"recoil {recoil}" if recoil else "")
        + (f" (−{counted(-penalty, 'die', 'dice')})" if penalty else ""),
        f"{edge} Edge" if edge else "",
        f"−{initiative} initiative" if initiative else "",
        *_catches(course, matchup),
    )
    chances = f"{odds.expected:.1f} boxes · {percent(odds.hit)} to hit"
    if matchup.targets[0].is_up:
        chances += f" · {percent(odds.drop)} to drop"
    return chances, costs


def _catches(course: Course, matchup: Matchup) -> Iterator[str]:
    who, weapon = matchup.attacker, find_weapon(matchup.attacker, course.attack.weapon)
    if weapon not in who.held and not (weapon.is_bare or weapon.power or who.traits.mounts_weapons):
        yield "ready it first"
    if weapon.mode and course.action.mode not in ("", weapon.mode):
        yield f"switch to {course.action.mode}"
    if course.overruns:
        yield "too many actions for this turn"


def _recoil(course: Course, matchup: Matchup) -> tuple[int, int]:
    """The rounds that count toward recoil afterwards, and the dice that recoil costs this attack."""
    fight = course.forecast.fight
    roll = fight.last_roll("attack")
    penalty = sum(term.value for term in roll.pool.modifiers if term.label == "recoil") if roll else 0
    return fight.encounter.recoil(fight[matchup.attacker.id]), penalty


def _json(course: Course | SpellCourse, matchup: Matchup) -> dict[str, Any]:
    if isinstance(course, SpellCourse):
        return course.json()
    attack = course.attack
    return {
        "weapon": attack.weapon,
        "action": attack.action,
        "shot": attack.shot,
        "location": attack.location,
        "fits": not course.overruns,
        "rounds": course.rounds,
        "recoil": _recoil(course, matchup)[0],
        **as_json(course.forecast.first),
    }
