"""Shadowrun 2 as the resolver sees it."""

from collections.abc import Callable
from typing import Any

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
from bot.rules.sr2 import free_roll, table_check
from bot.rules.sr2.fight import (
    acts,
    attack,
    by_hand,
    choices,
    effects,
    harm,
    landing,
    roster,
    tracker,
    turns,
    weapons,
)
from bot.rules.sr2.fight.state import Encounter
from bot.rules.sr2.fight.working_copy import Fight
from bot.rules.sr2.plain_odds import plain_odds
from bot.rules.sr2.rows import NAME, TABLES


def _show_sheet(fight: Fight, request: requests.ShowStatus) -> None:
    who = find_combatant(fight.encounter, request.name or "")
    fight.entries += [tracker.row(fight, who), tracker.sheet(fight.encounter, who)]
    fight.report(who.name, private=True)


def end_if_spent(fight: Fight) -> None:
    if fight.phase_ends_itself:
        turns.move_on(fight)


HANDLERS: dict[type[Request], Callable[[Fight, Any], None]] = {
    requests.AddCombatant: roster.add,
    requests.SetCombatant: roster.set_stats,
    requests.RemoveCombatant: roster.remove,
    requests.SetScene: roster.set_scene,
    requests.SetOrder: roster.set_order,
    requests.ShowStatus: _show_sheet,
    requests.ChangeWeapon: weapons.change,
    requests.Reload: weapons.reload,
    requests.NextPhase: lambda fight, _: turns.next_phase(fight),
    requests.SettlePrompts: lambda fight, request: landing.settle(fight, request.prompts),
    requests.Attack: attack.attack,
    requests.Act: acts.act,
    requests.Damage: by_hand.damage,
    requests.Heal: by_hand.heal,
    requests.AddEffect: effects.add_effect,
    requests.RemoveEffect: effects.remove_effect,
    requests.Press: turns.press,
}


class Shadowrun2:
    name = NAME
    settings = COMMON_SETTINGS
    tables = TABLES
    characters = None
    memos = ()

    def start(self) -> Encounter:
        return Encounter()

    def resolve(self, encounter: Encounter, request: Request, context: Context) -> Outcome[Encounter]:
        fight = Fight(encounter, context)
        handler_for(self.name, HANDLERS, request)(fight, request)
        if fight.encounter != encounter and not any(report.private for report in fight.reports):
            end_if_spent(fight)
        return fight.outcome()

    def claims(self, request: RollDice | AskOdds) -> bool:
        return request.tn is not None

    def reads(self, request: RollDice | AskOdds) -> bool:
        return isinstance(request, AskOdds) or not parse(request.dice).is_summed

    def roll(
        self, encounter: Encounter | None, request: RollDice | Attack | Press, context: Context
    ) -> Outcome[Encounter | None]:
        assert isinstance(request, RollDice)
        return free_roll.roll(encounter, parse(request.dice), request, context)

    def plain_odds(self, encounter: Encounter | None, question: AskOdds, context: Context) -> Report:
        return plain_odds(question)

    def attack_odds(
        self, encounter: Encounter | None, question: OddsQuestion, context: Context
    ) -> Outcome[None]:
        raise no_attack_odds(self.name, "pool:6 tn:5")

    def choices(self, encounter: Encounter, typing: Typing, caller: Caller) -> list[Choice]:
        return choices.choices(Fight.looking_at(encounter, caller), typing)

    def tracker(self, encounter: Encounter) -> Report:
        return tracker.tracker(Fight.looking_at(encounter))

    def waiting(self, encounter: Encounter) -> list[Report]:
        fight = Fight.looking_at(encounter)
        return [
            *(landing.card(fight, exchange) for exchange in encounter.exchanges),
            *(landing.head_card(fight, each) for each in encounter.prompts if each.kind == harm.HEAD_WOUND),
        ]

    def snapshot(self, encounter: Encounter) -> dict[str, Any]:
        return {
            "turn": Fight.looking_at(encounter).turn_json(),
            "combatants": {who.name: tracker.combatant_json(who) for who in encounter.combatants.values()},
        }


table_check.check()
RULESET = Shadowrun2()
