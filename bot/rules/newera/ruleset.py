"""NewEra as the resolver sees it."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from bot.dice.notation import parse
from bot.model import requests
from bot.model.choices import Choice, Typing
from bot.model.odds_requests import AskOdds, OddsQuestion
from bot.model.people import Caller
from bot.model.record import Report
from bot.model.requests import Attack, Press, Request, RollDice
from bot.model.step import Context, Outcome
from bot.rules.common.plain_odds import no_attack_odds
from bot.rules.common.roster import find_combatant
from bot.rules.common.ruleset import handler_for
from bot.rules.common.settings import COMMON_SETTINGS
from bot.rules.newera import table_check
from bot.rules.newera.autocomplete import choices
from bot.rules.newera.cards import action_card, sheet, tracker
from bot.rules.newera.commands import actions, by_hand, free_checks, roster
from bot.rules.newera.commands.odds import plain_odds
from bot.rules.newera.engine.fight import Fight
from bot.rules.newera.rows import GAME, TABLES
from bot.rules.newera.state.encounter import Encounter
from bot.rules.newera.timeline import runner, turns


def _show_sheet(fight: Fight, request: requests.ShowStatus) -> None:
    who = find_combatant(fight.encounter, request.name or "")
    fight.entries += [tracker.row(fight.encounter, who), sheet.sheet_section(fight.encounter, who)]
    fight.report(who.name, private=True)


HANDLERS: dict[type[Request], Callable[[Fight, Any], None]] = {
    requests.AddCombatant: roster.add,
    requests.SetCombatant: roster.set_stats,
    requests.RemoveCombatant: roster.remove,
    requests.SetOrder: roster.set_order,
    requests.ShowStatus: _show_sheet,
    requests.NextPhase: lambda fight, _: turns.next_turn(fight),
    requests.SettlePrompts: lambda fight, request: runner.settle(fight, request.prompts),
    requests.Attack: actions.attack,
    requests.Act: actions.act,
    requests.ChangeWeapon: actions.weapon,
    requests.Press: actions.press,
    requests.RollDice: free_checks.by_roll,
    requests.Damage: by_hand.damage,
    requests.Heal: by_hand.heal,
    requests.AddEffect: by_hand.add_effect,
    requests.RemoveEffect: by_hand.remove_effect,
}


class NewEra:
    name = GAME
    settings = COMMON_SETTINGS
    tables = TABLES
    characters = None
    memos = ()

    def start(self) -> Encounter:
        return Encounter()

    def resolve(self, encounter: Encounter, request: Request, context: Context) -> Outcome[Encounter]:
        fight = Fight(encounter, context)
        fight.force = isinstance(request, requests.Acting) and request.force
        handler_for(self.name, HANDLERS, request)(fight, request)
        fight.force = False
        if fight.encounter != encounter:
            runner.advance(fight)
            turns.end_spent_turns(fight)
            action_card.publish_waiting(fight, encounter)
        return fight.outcome()

    def claims(self, request: RollDice | AskOdds) -> bool:
        return isinstance(request, AskOdds) and request.difficulty is not None

    def reads(self, request: RollDice | AskOdds) -> bool:
        if isinstance(request, AskOdds):
            return request.difficulty is not None or request.attack.pool is None
        return bool(parse(request.dice).stats)

    def roll(
        self, encounter: Encounter | None, request: RollDice | Attack | Press, context: Context
    ) -> Outcome[Encounter | None]:
        assert encounter, "NewEra claims no roll, so it is asked only in its own fight"
        outcome = self.resolve(encounter, request, context)
        return replace(outcome, reports=tuple(replace(each, footer=self.name) for each in outcome.reports))

    def plain_odds(self, encounter: Encounter | None, question: AskOdds, context: Context) -> Report:
        return plain_odds(question)

    def attack_odds(
        self, encounter: Encounter | None, question: OddsQuestion, context: Context
    ) -> Outcome[None]:
        raise no_attack_odds(self.name, "difficulty:15 modifier:4")

    def choices(self, encounter: Encounter, typing: Typing, caller: Caller) -> list[Choice]:
        return choices.choices(encounter, typing, caller)

    def tracker(self, encounter: Encounter) -> Report:
        return tracker.tracker(encounter)

    def waiting(self, encounter: Encounter) -> list[Report]:
        return [action_card.waiting_card(Fight.looking_at(encounter), action) for action in encounter.actions]

    def snapshot(self, encounter: Encounter) -> dict[str, Any]:
        return sheet.snapshot(encounter)


table_check.check()
RULESET = NewEra()
