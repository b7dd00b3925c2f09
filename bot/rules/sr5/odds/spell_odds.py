"""The odds of a spell, and the Drain to expect of it."""

import re
from dataclasses import dataclass

from msgspec.structs import replace

from bot.dice.chances import at_least, mean, percent
from bot.errors import Refusal
from bot.model.odds_requests import AskOdds
from bot.model.record import Entry, Note, Report, Roll, Section, Verdict
from bot.model.requests import Attack, Cast
from bot.model.step import Context, Memo, retry_offers
from bot.model.wording import counted
from bot.rules.common.roster import find_actor
from bot.rules.sr5.actions.magic.casting import cast, drain_value
from bot.rules.sr5.actions.on_the_road import imposed_on
from bot.rules.sr5.exchange.runner import STAGES
from bot.rules.sr5.mechanics.monitors import with_damage
from bot.rules.sr5.mechanics.usual_attack import usual_force
from bot.rules.sr5.odds.attack_odds import as_json
from bot.rules.sr5.odds.damage import Odds
from bot.rules.sr5.odds.forecast import Forecaster
from bot.rules.sr5.odds.matchup import Matchup, match_up
from bot.rules.sr5.odds.rehearsal import Rehearsal, rehearse
from bot.rules.sr5.odds.throws import Throw, hit_chances
from bot.rules.sr5.rows.base import figures
from bot.rules.sr5.rows.spellbook import spell_row
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.strike import Stage, Strike

# How far on either side of the Force asked about the card compares.
NEARBY = 2


@dataclass(frozen=True)
class SpellForecast:
    """`odds` are for the first target, if there is one who resists or dodges."""

    request: Cast
    fight: Rehearsal
    odds: Odds | None

    @property
    def roll(self) -> Roll:
        return next(roll for roll in self.fight.rolls if roll.key == "cast")

    @property
    def drain(self) -> Strike:
        return next(strike for strike, _ in self.fight.declared if strike.stage is Stage.DRAIN)

    @property
    def expected_drain(self) -> float:
        resisting = self.fight.again()
        STAGES[Stage.DRAIN](resisting, self.drain)
        value, resisted = drain_value(self.drain), hit_chances(Throw.of(resisting.rolls[0]))
        return sum(chance * max(value - hits, 0) for hits, chance in enumerate(resisted))

    @property
    def drain_text(self) -> str:
        magic = self.fight[self.drain.attacker].rating("magic")
        physical = at_least(hit_chances(Throw.of(self.roll)), magic + 1)
        text = f"Drain {drain_value(self.drain)}, {self.expected_drain:.1f} taken"
        return text + (f" ({percent(physical)} Physical)" if physical else "")

    @property
    def summary(self) -> str:
        hits, odds = hit_chances(Throw.of(self.roll)), self.odds
        if odds is None:
            return f"{percent(at_least(hits, self.roll.threshold or 1))} to work · {mean(hits):.1f} hits"
        if not odds.wound:
            return f"{percent(odds.hit)} to take hold"
        return f"{odds.expected:.1f} boxes · {percent(odds.hit)} to hit · {percent(odds.drop)} to drop"


def as_cast(attack: Attack, caster: str, spell: str, force: int) -> Cast:
    return Cast(
        actor=caster,
        spell=spell,
        spell_force=force,
        target=attack.target or None,
        at=attack.at,
        range=attack.range,
        switches=attack.switches,
        modifier=attack.modifier,
        defense_modifier=attack.defense_modifier,
        edge=attack.edge,
        force=attack.force,
    )


def forecast_spell(matchup: Matchup, request: Cast, context: Context) -> SpellForecast:
    imposed = imposed_on(matchup.encounter, [matchup.attacker.id], request, context.situate)
    fight = rehearse(matchup.encounter, matchup.attacker.id, request, imposed)
    cast(fight, request)
    return SpellForecast(request, fight, odds_of_spell(Forecaster(matchup.encounter, imposed), fight))


def odds_of_spell(forecaster: Forecaster, rehearsed: Rehearsal) -> Odds | None:
    strike, roll = rehearsed.declared[0]
    if strike.stage is Stage.DEFEND:
        aimed = rehearsed.again()
        aimed.declared = [(strike, roll)]
        return forecaster.odds_of(aimed)[strike.target]
    if strike.stage is Stage.OVERWHELM:
        resisted = rehearsed.again()
        STAGES[strike.stage](resisted, strike)
    else:
        resisted = rehearsed
    defense = next((each for each in resisted.rolls if each.kind == "defense"), None)
    if roll is None or defense is None:
        return None
    nets = [0.0] * len(hits := hit_chances(Throw.of(roll)))
    for scored, chance in enumerate(hits):
        for opposed, against in enumerate(hit_chances(Throw.of(defense))):
            nets[max(scored - opposed, 0)] += chance * against
    if strike.stage is not Stage.OVERWHELM:
        return Odds(hit=1 - nets[0], boxes=(1.0,), drop=0, kill=0)
    # A direct spell's net hits are its boxes.
    target, track = rehearsed[strike.target], spell_row(strike.spell).type
    fates = [(with_damage(target, boxes, track).status, chance) for boxes, chance in enumerate(nets)]
    drop = sum(chance for status, chance in fates if status != "up")
    return Odds(1 - nets[0], tuple(nets), drop, sum(chance for status, chance in fates if status == "dead"))


def spell_odds(
    encounter: Encounter | None, question: AskOdds, context: Context
) -> tuple[Report, Memo | None]:
    """The Force follows the name, as in `Manabolt 6`, or is the limit, or else the caster's usual one."""
    if encounter is None:
        raise Refusal("A spell's odds need a fight. The GM starts one with /combat start.")
    attack, typed = question.attack, (question.spell or "").strip()
    caster = find_actor(encounter, attack.actor, context.caller)
    aimed = replace(attack, target=attack.target or ("" if attack.at else caster.name))
    matchup = match_up(encounter, replace(question, attack=aimed), context)
    named = re.fullmatch(r"(.+?)\s+(?:force\s*|f)?([1-9][0-9]?)", typed, re.IGNORECASE)
    force = int(named[2]) if named else attack.limit or max(usual_force(encounter, caster), 1)
    request = as_cast(attack, caster.name, named[1] if named else typed, force)
    asked = forecast_spell(matchup, request, context)
    entries: list[Entry] = [Verdict(asked.summary), Note(figures(_dice(asked), asked.drain_text))]
    lines = []
    for other in range(max(force - NEARBY, 1), force + NEARBY + 1):
        try:
            each = forecast_spell(matchup, replace(request, spell_force=other), context)
        except Refusal:
            continue
        lines.append(figures(f"Force {other}", each.summary, each.drain_text))
    entries.append(Section("By Force", tuple(lines)))
    entries += matchup.assumed
    memo, offers = retry_offers(context.step, {"Cast": request})
    data = (as_json(asked.odds) if asked.odds else {}) | drain_json(asked)
    title = f"Odds · {asked.fight.exchange.title}"
    return Report(title=title, entries=tuple(entries), offers=offers, private=True, data={"odds": data}), memo


def drain_json(forecast: SpellForecast) -> dict[str, float]:
    return {"drain": drain_value(forecast.drain), "expected_drain": forecast.expected_drain}


def _dice(forecast: SpellForecast) -> str:
    return counted(forecast.roll.size, "die", "dice")
