"""The spells that /advise ranks beside the weapons."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from bot.dice.chances import percent
from bot.errors import Refusal
from bot.model.requests import Cast
from bot.model.step import Context
from bot.model.wording import listed
from bot.rules.sr5.mechanics.budget import SIMPLE_ACTIONS
from bot.rules.sr5.mechanics.usual_attack import usual_force
from bot.rules.sr5.odds.attack_odds import as_json
from bot.rules.sr5.odds.forecast import Forecast
from bot.rules.sr5.odds.matchup import Matchup
from bot.rules.sr5.odds.spell_odds import SpellForecast, as_cast, drain_json, forecast_spell
from bot.rules.sr5.rows.base import figures
from bot.rules.sr5.rows.spellbook import known_spells
from bot.rules.sr5.state.settings import ACTION_COUNTING

# A scatter can reach nearly anyone, so a smaller chance goes unsaid.
WORTH_NAMING = 0.05


@dataclass(frozen=True)
class SpellCourse:
    attack: Cast
    spell: SpellForecast
    forecast: Forecast
    rounds = 0

    @property
    def name(self) -> str:
        return f"{self.attack.spell} · Force {self.attack.spell_force}"

    @property
    def overruns(self) -> bool:
        fight = self.spell.fight
        spent = fight[fight.exchange.actors[0]].budget.simple
        return spent > SIMPLE_ACTIONS and ACTION_COUNTING.is_on(fight.encounter)

    def lines(self) -> tuple[str, str]:
        late = "too many actions for this turn" if self.overruns else ""
        return self.spell.summary, figures(self.spell.costs, self._others_caught, late)

    @property
    def _others_caught(self) -> str:
        _, *others = self.spell.by_target.items()
        names = listed(
            f"{self.spell.fight[key].name} ({percent(odds.hit)})"
            for key, odds in others
            if odds.hit >= WORTH_NAMING
        )
        return names and f"also hits {names}"

    def json(self) -> dict[str, Any]:
        blank = dict.fromkeys(("weapon", "action", "shot", "location")) | {"rounds": 0, "recoil": 0}
        own = {"spell": self.attack.spell, "force": self.attack.spell_force, "fits": not self.overruns}
        return {**blank, **own, **drain_json(self.spell), **as_json(self.forecast.first)}


def spell_courses(matchup: Matchup, context: Context) -> Iterator[SpellCourse]:
    """The combat spells, and any other hostile one on their sheet, at the caster's usual Force.

    Of two with the same odds, the one with less Drain comes first.
    """
    who, asked = matchup.attacker, matchup.attack
    if asked.weapon or asked.action or asked.shot or not (who.rating("magic") and who.rating("spellcasting")):
        return
    for row in sorted(known_spells(who.abilities.spells), key=lambda row: row.drain):
        if not (row.category == "combat" or (row.is_hostile and who.abilities.spells)):
            continue
        request = as_cast(asked, who.name, row.name, usual_force(matchup.encounter, who))
        try:
            spell = forecast_spell(matchup, request, context)
        except Refusal:
            continue
        if spell.odds and matchup.targets[0].id in spell.by_target:
            yield SpellCourse(request, spell, Forecast(spell.fight, {matchup.targets[0].id: spell.odds}))
