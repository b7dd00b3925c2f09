"""The odds of a spell, and the Drain to expect of it."""

import re
from dataclasses import dataclass

from msgspec.structs import replace

from bot.dice.chances import Chances, at_least, certain, mean, percent
from bot.errors import Refusal
from bot.model.names import split_list
from bot.model.odds_requests import AskOdds
from bot.model.record import Entry, Note, Report, Roll, Section, Verdict
from bot.model.requests import Attack, Cast
from bot.model.step import Context, Memo, retry_offers
from bot.model.wording import counted
from bot.rules.common.roster import find_actor
from bot.rules.sr5.actions.attack.area.blasts import read_metres
from bot.rules.sr5.actions.attack.resolution.defend import count_defense
from bot.rules.sr5.actions.attack.resolution.defense_choice import can_defend, is_unaware
from bot.rules.sr5.actions.magic.casting import cast, drain_value
from bot.rules.sr5.actions.magic.spell_defense import COUNTERSPELLING
from bot.rules.sr5.actions.magic.touch import TOUCH
from bot.rules.sr5.actions.on_the_road import imposed_on
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.exchange.runner import STAGES
from bot.rules.sr5.mechanics.monitors import with_damage
from bot.rules.sr5.mechanics.usual_attack import usual_force
from bot.rules.sr5.odds.attack_odds import as_json
from bot.rules.sr5.odds.damage import Odds, mix, settled
from bot.rules.sr5.odds.forecast import Forecaster
from bot.rules.sr5.odds.matchup import Matchup, match_up
from bot.rules.sr5.odds.rehearsal import Rehearsal, rehearse
from bot.rules.sr5.odds.throws import Throw, glitch_chances, hit_chances, left_after
from bot.rules.sr5.odds.typical import hide_npcs
from bot.rules.sr5.rows.base import figures
from bot.rules.sr5.rows.spellbook import spell_row
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.damage_code import Track
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.strike import Stage, Strike

# How far on either side of the Force asked about the card compares.
NEARBY = 2


@dataclass(frozen=True)
class SpellForecast:
    request: Cast
    fight: Rehearsal
    # For each who resists, dodges or may be caught, starting with those named.
    by_target: dict[int, Odds]
    # The chance of the touch attack, if it takes one. The odds and the expected Drain include it.
    touch: float | None = None

    @property
    def odds(self) -> Odds | None:
        return next(iter(self.by_target.values()), None)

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
        value = drain_value(self.drain)
        taken = left_after(resisting.rolls[0], value)
        # A critical glitch has no hits, and leaves the Drain unresisted.
        taken += glitch_chances(self.roll.size)[1] * (value - taken)
        return taken if self.touch is None else taken * self.touch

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
        return self.result(odds)

    def result(self, odds: Odds) -> str:
        if spell_row(self.drain.spell).category != "combat":
            return f"{percent(odds.hit)} to take hold"
        return f"{odds.expected:.1f} boxes · {percent(odds.hit)} to hit · {percent(odds.drop)} to drop"

    @property
    def costs(self) -> str:
        touch = "" if self.touch is None else f"{percent(self.touch)} to touch first"
        return figures(counted(self.roll.size, "die", "dice"), touch, self.drain_text)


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
        touch_attack=True,
    )


def forecast_spell(matchup: Matchup, request: Cast, context: Context) -> SpellForecast:
    known = Fight.looking_at(matchup.encounter, context.caller)
    # A bystander's spell defense would show in the odds.
    hide_npcs(known, [each for each in known.everyone if each.rating(COUNTERSPELLING)])
    imposed = imposed_on(known.encounter, [matchup.attacker.id], request, context.situate)
    fight = rehearse(known.encounter, matchup.attacker.id, request, imposed)
    cast(fight, request)
    return forecast_of(Forecaster(known.encounter, imposed), fight, request)


def forecast_of(forecaster: Forecaster, fight: Rehearsal, request: Cast) -> SpellForecast:
    """Of the cast that has just been rehearsed."""
    touch = None
    if fight.declared[-1][0].stage is Stage.CAST:
        touch, fight = _after_the_touch(forecaster, fight)
    if any(strike.stage is Stage.FUSE for strike, _ in fight.declared):
        odds = forecaster.blast(fight.exchange.actors[0], request)
    else:
        odds = _struck(forecaster, fight) or _resisted(fight)
    if touch is not None:
        odds = {key: mix([(touch, each), (1 - touch, settled(fight[key]))]) for key, each in odds.items()}
    named = (
        [each for each in read_metres(fight.encounter, request.target) if each in odds]
        if request.target
        else []
    )
    return SpellForecast(request, fight, {key: odds[key] for key in (*named, *odds)}, touch)


def _after_the_touch(forecaster: Forecaster, fight: Rehearsal) -> tuple[float, Rehearsal]:
    """The chance of the first touch, and the rehearsal of the casting that follows."""
    touches = [each for each in fight.declared if each[0].action == TOUCH.id]
    reaching, after = fight.again(), fight.again()
    reaching.declared = touches[:1]
    for strike, _ in touches:
        if can_defend(after, after[strike.target]) and not is_unaware(after, strike):
            count_defense(after, strike)
    after.revise(defended=tuple(replace(strike, net=1) for strike, _ in touches))
    STAGES[Stage.CAST](after, fight.declared[-1][0])
    if not after.declared:
        raise Refusal("That spell could not be cast after the touch.")
    return forecaster.odds_of(reaching)[touches[0][0].target].hit, after


def _struck(forecaster: Forecaster, rehearsed: Rehearsal) -> dict[int, Odds]:
    """By a combat spell that is dodged or resisted. Of several on one target, the first counts."""
    odds: dict[int, Odds] = {}
    for strike, roll in rehearsed.declared:
        if strike.target in odds or roll is None or strike.kind != "spell":
            continue
        alone = rehearsed.again()
        if strike.stage in (Stage.NOTICE, Stage.DEFEND):
            alone.declared = [(strike, roll)]
            odds |= forecaster.odds_of(alone)
        elif strike.stage is Stage.OVERWHELM:
            STAGES[strike.stage](alone, strike)
            defense, target = alone.last_roll("defense"), rehearsed[strike.target]
            nets = _net_hits(roll, defense) if defense else certain(0)
            odds[target.id] = _overwhelmed(target, nets, spell_row(strike.spell).type)
    return odds


def _overwhelmed(target: Combatant, nets: Chances, track: Track) -> Odds:
    """A direct spell's net hits are its boxes."""
    fates = [(with_damage(target, boxes, track).status, chance) for boxes, chance in enumerate(nets)]
    drop = sum(chance for status, chance in fates if status != "up")
    return Odds(1 - nets[0], nets, drop, sum(chance for status, chance in fates if status == "dead"))


def _resisted(rehearsed: Rehearsal) -> dict[int, Odds]:
    """A spell that leaves an effect is resisted as it is cast."""
    roll = next(each for each in rehearsed.rolls if each.key == "cast")
    defenses = (each for each in rehearsed.rolls if each.kind == "defense")
    return {each.who or 0: Odds(1 - _net_hits(roll, each)[0], certain(0), 0, 0) for each in defenses}


def _net_hits(roll: Roll, defense: Roll) -> Chances:
    nets = [0.0] * len(hits := hit_chances(Throw.of(roll)))
    for scored, chance in enumerate(hits):
        for opposed, against in enumerate(hit_chances(Throw.of(defense))):
            nets[max(scored - opposed, 0) if scored >= (roll.threshold or 0) else 0] += chance * against
    return tuple(nets)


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
    if len(split_list(request.spell)) > 1:
        raise Refusal("The odds are for one spell at a time. For a split pool, take dice off with modifier.")
    asked = forecast_spell(matchup, request, context)
    entries: list[Entry] = [Verdict(asked.summary), Note(asked.costs)]
    if len(asked.by_target) > 1:
        caught = (figures(asked.fight[key].name, asked.result(each)) for key, each in asked.by_target.items())
        entries.append(Section("By target", tuple(caught)))
    lines = []
    for other in range(max(force - NEARBY, 1), force + NEARBY + 1):
        try:
            each = forecast_spell(matchup, replace(request, spell_force=other), context)
        except Refusal:
            continue
        lines.append(figures(f"Force {other}", each.summary, each.drain_text))
    entries.append(Section("By Force", tuple(lines)))
    if spell_row(asked.drain.spell).is_hostile:
        entries += matchup.assumed
    memo, offers = retry_offers(context.step, {"Cast": request})
    data = (as_json(asked.odds) if asked.odds else {}) | drain_json(asked)
    title = f"Odds · {asked.fight.exchange.title}"
    return Report(title=title, entries=tuple(entries), offers=offers, private=True, data={"odds": data}), memo


def drain_json(forecast: SpellForecast) -> dict[str, float]:
    return {"drain": drain_value(forecast.drain), "expected_drain": forecast.expected_drain}
