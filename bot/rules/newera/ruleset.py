"""NewEra as the resolver sees it."""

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
from bot.rules.common.handlers import PRESS, Handler, Handlers
from bot.rules.common.on_the_map.moving import MOVING
from bot.rules.common.panels.pages import Chosen, answer
from bot.rules.common.plain_odds import no_attack_odds
from bot.rules.common.roster import find_combatant
from bot.rules.common.settings import COMMON_SETTINGS
from bot.rules.newera import table_check
from bot.rules.newera.autocomplete import choices
from bot.rules.newera.cards import action_card, sheet, tracker
from bot.rules.newera.characters.setup import SETUP
from bot.rules.newera.commands import (
    act,
    attack,
    buttons,
    damage_and_heal,
    effect,
    free_checks,
    move,
    roster,
    weapon,
)
from bot.rules.newera.commands.character import NewEraCharacters
from bot.rules.newera.commands.odds import plain_odds
from bot.rules.newera.engine.fight import Fight
from bot.rules.newera.panel.pages import PAGES
from bot.rules.newera.rows import GAME, TABLES, not_offered
from bot.rules.newera.state.encounter import Encounter
from bot.rules.newera.timeline import runner, turns
from bot.rules.newera.timeline.preparing import PREPARING_RULES
from bot.rules.newera.timeline.unseen import UNSEEN_RULES

INSTEAD_OF_DICE = "It offers modifier, with:advantage and with:disadvantage."


def _not_offered(fields: str, instead: str) -> dict[str, str]:
    """Hints for the options of other games."""
    return {each: not_offered(f"{each.replace('_', '-')} option", instead).text for each in fields.split()}


def _show_sheet(fight: Fight, request: requests.ShowStatus) -> None:
    who = find_combatant(fight.encounter, request.name or "")
    fight.entries += [tracker.row(fight.encounter, who), sheet.sheet_section(fight.encounter, who)]
    fight.report(who.name, private=True)


_HANDLERS: dict[type[Request], Handler[Fight]] = {
    requests.AddCombatant: Handler(
        roster.add,
        takes=roster.ADDING,
    ),
    requests.SetCombatant: Handler(roster.set_stats, takes="stats player"),
    requests.RemoveCombatant: Handler(roster.remove),
    requests.SetOrder: Handler(roster.set_order, takes="actor"),
    requests.ShowStatus: Handler(_show_sheet, takes="name"),
    requests.NextPhase: Handler(lambda fight, _: turns.next_turn(fight)),
    requests.SettlePrompts: Handler(lambda fight, request: runner.settle(fight, request.prompts)),
    requests.Attack: Handler(
        attack.attack,
        takes="actor modifier force switches weapon action range defense_modifier damage shot location",
        hints=_not_offered("edge pool pool_dice limit ap effects", INSTEAD_OF_DICE),
    ),
    requests.Act: Handler(
        act.act,
        takes="actor modifier force switches target value",
        hints=_not_offered("edge", INSTEAD_OF_DICE),
    ),
    requests.Move: Handler(move.move, takes=MOVING),
    requests.ChangeWeapon: Handler(weapon.change, takes="actor stats force switches"),
    requests.Press: Handler(buttons.press, takes=PRESS),
    requests.RollDice: Handler(
        free_checks.by_roll,
        takes="actor modifier threshold private",
        hints=_not_offered("limit edge opposed extended teamwork skill buy", free_checks.A_CHECK),
    ),
    requests.Damage: Handler(
        damage_and_heal.damage,
        takes="soak",
        hints=_not_offered("edge ap modifier", damage_and_heal.DAMAGE_EXAMPLES),
    ),
    requests.Heal: Handler(damage_and_heal.heal),
    requests.AddEffect: Handler(effect.add_effect, takes="modifier scope duration"),
    requests.RemoveEffect: Handler(effect.remove_effect),
}
HANDLERS = Handlers(GAME, _HANDLERS)


class NewEra:
    name = GAME
    settings = COMMON_SETTINGS
    tables = (*TABLES, SETUP.player_characters, SETUP.opposition)
    setup = SETUP
    unseen = UNSEEN_RULES
    preparing = PREPARING_RULES
    characters = NewEraCharacters(SETUP)
    memos = ()

    def start(self) -> Encounter:
        return Encounter()

    def resolve(self, encounter: Encounter, request: Request, context: Context) -> Outcome[Encounter]:
        fight = Fight(encounter, context)
        fight.force = isinstance(request, requests.Acting) and request.force
        HANDLERS.play(fight, request)
        fight.force = False
        if fight.encounter != encounter:
            runner.advance(fight)
            turns.end_spent_turns(fight)
            runner.publish_waiting(fight, encounter)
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
        return replace(outcome, reports=tuple(replace(each, game=self.name) for each in outcome.reports))

    def plain_odds(self, encounter: Encounter | None, question: AskOdds, context: Context) -> Report:
        return plain_odds(question)

    def attack_odds(
        self, encounter: Encounter | None, question: OddsQuestion, context: Context
    ) -> Outcome[None]:
        raise no_attack_odds(self.name, "difficulty:15 modifier:4")

    def choices(self, encounter: Encounter, typing: Typing, caller: Caller) -> list[Choice]:
        return choices.choices(encounter, typing, caller)

    def panel(self, encounter: Encounter, press: Press, context: Context) -> Report | Chosen:
        return answer(PAGES, Fight(encounter, context), press)

    def tracker(self, encounter: Encounter) -> Report:
        return tracker.tracker(encounter)

    def turn_card(self, encounter: Encounter) -> Report | None:
        return turns.turn_card(encounter)

    def waiting(self, encounter: Encounter) -> list[Report]:
        return [action_card.waiting_card(Fight.looking_at(encounter), action) for action in encounter.actions]

    def snapshot(self, encounter: Encounter) -> dict[str, Any]:
        return sheet.snapshot(encounter)


table_check.check()
RULESET = NewEra()
