"""Shadowrun 5 as the resolver sees it."""

from collections.abc import Callable
from typing import Any

from bot.errors import Refusal
from bot.model import requests
from bot.model.choices import Choice, Typing
from bot.model.odds_requests import Advise, AskOdds, OddsQuestion
from bot.model.people import Caller
from bot.model.record import Report
from bot.model.requests import Attack, Press, Request, RollDice
from bot.model.step import Context, Outcome
from bot.rules.common.roster import controlled, find_actor, find_actors, find_combatant
from bot.rules.common.ruleset import handler_for
from bot.rules.sr5 import table_check
from bot.rules.sr5.actions.acts.act import find_act, refuse_as_attack
from bot.rules.sr5.actions.attack.resolution import allies
from bot.rules.sr5.autocomplete import choices
from bot.rules.sr5.cards import sheet, tracker
from bot.rules.sr5.cards.exchange import card, publish
from bot.rules.sr5.cards.roll import KeptRoll
from bot.rules.sr5.characters.templates import TEMPLATES
from bot.rules.sr5.commands import buttons, edge, effect, free_attack, heal, roll, roster, turns, weapon
from bot.rules.sr5.commands.character import Shadowrun5Characters
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.exchange.runner import advance_all, begin
from bot.rules.sr5.mechanics import initiative
from bot.rules.sr5.odds.advice import advise
from bot.rules.sr5.odds.attack_odds import attack_odds
from bot.rules.sr5.odds.plain_odds import plain_odds
from bot.rules.sr5.rows import actions, gear
from bot.rules.sr5.rows.effects import EFFECTS
from bot.rules.sr5.rows.shots import SHOTS
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.settings import SETTINGS


def _attack(fight: Fight, request: requests.Attack) -> None:
    refuse_as_attack(request.action)
    if request.pool_dice:
        raise Refusal("pool-dice are Shadowrun 2's Combat Pool. In Shadowrun 5, add dice with modifier.")
    _by_several(fight, request)


def _act(fight: Fight, request: requests.Act) -> None:
    row = find_act(request.action)
    evading = (
        row is allies.SHADOW_BLOCK
        and request.target
        and find_combatant(fight.encounter, request.target).has("evading")
    )
    if row in (allies.PROTECT, allies.SHADOW_BLOCK) and not evading:
        edge.help_by_command(fight, row.id, request, request.target)
    else:
        _by_several(fight, request)


def _by_several(fight: Fight, request: requests.Attack | requests.Act | requests.Reload) -> None:
    begin(fight, [each.id for each in find_actors(fight.encounter, request.actor, fight.caller)], request)


def _by_one(fight: Fight, request: requests.Suppress | requests.Cast) -> None:
    begin(fight, [find_actor(fight.encounter, request.actor, fight.caller).id], request)


def _damage(fight: Fight, request: requests.Damage) -> None:
    begin(fight, [each.id for each in controlled(fight.encounter, request.target, fight.caller)], request)


def _show_sheet(fight: Fight, request: requests.ShowStatus) -> None:
    who = find_combatant(fight.encounter, request.name or "")
    fight.entries += [tracker.row(fight.encounter, who), *sheet.sheet_sections(fight.encounter, who)]
    fight.report(who.name, private=True)


HANDLERS: dict[type[Request], Callable[[Fight, Any], None]] = {
    requests.AddCombatant: roster.add,
    requests.SetCombatant: roster.set_stats,
    requests.RemoveCombatant: roster.remove,
    requests.SetScene: roster.set_scene,
    requests.SetOrder: roster.set_order,
    requests.ShowStatus: _show_sheet,
    requests.ChangeWeapon: weapon.change,
    requests.Surprise: initiative.surprise,
    requests.NextPhase: lambda fight, _: turns.next_phase(fight),
    requests.Delay: turns.delay,
    requests.SettlePrompts: lambda fight, request: turns.settle(fight, request.prompts),
    requests.Attack: _attack,
    requests.Suppress: _by_one,
    requests.Cast: _by_one,
    requests.Act: _act,
    requests.Reload: _by_several,
    requests.SpendEdge: edge.spend,
    requests.Damage: _damage,
    requests.Heal: heal.heal_by_hand,
    requests.AddEffect: effect.add,
    requests.RemoveEffect: effect.remove,
    requests.Press: buttons.press,
}


class Shadowrun5:
    name = "Shadowrun 5"
    settings = SETTINGS
    tables = (
        actions.ATTACKS, actions.ACTS, actions.DEFENSES, SHOTS, EFFECTS, actions.EDGE_USES, actions.SWITCHES,
        gear.AMMO, gear.CHOKES, gear.RELOADS, gear.RANGES, gear.WEAPONS, gear.WARHEADS, gear.ARMOR,
        gear.BARRIERS, gear.TOXINS, actions.SPELLS, TEMPLATES, actions.TOPICS,
    )  # fmt: skip
    characters = Shadowrun5Characters()
    memos = (KeptRoll, free_attack.KeptAttack)

    def start(self) -> Encounter:
        return Encounter()

    def resolve(self, encounter: Encounter, request: Request, context: Context) -> Outcome[Encounter]:
        handler = handler_for(self.name, HANDLERS, request)
        fight = Fight(encounter, context)
        handler(fight, request)
        if fight.encounter != encounter or fight.news:
            advance_all(fight)
            publish(fight)
            turns.end_if_spent(fight)
        return fight.outcome()

    def claims(self, request: RollDice | AskOdds) -> bool:
        return False

    def reads(self, request: RollDice | AskOdds) -> bool:
        if isinstance(request, AskOdds):
            return True
        return roll.is_pool(request)

    def roll(
        self, encounter: Encounter | None, request: RollDice | Attack | Press, context: Context
    ) -> Outcome[Encounter | None]:
        if isinstance(request, RollDice):
            return roll.roll(encounter, request, context)
        if isinstance(request, Attack):
            return free_attack.attack(request, context)
        if isinstance(context.memo, KeptRoll):
            return roll.spend_edge(encounter, context.memo, request, context)
        assert isinstance(context.memo, free_attack.KeptAttack)
        return free_attack.press(context.memo, request, context)

    def plain_odds(self, encounter: Encounter | None, question: AskOdds, context: Context) -> Report:
        return plain_odds(encounter, question, context.caller)

    def attack_odds(
        self, encounter: Encounter | None, question: OddsQuestion, context: Context
    ) -> Outcome[None]:
        if isinstance(question, Advise):
            report, memo = advise(encounter, question, context)
        else:
            assert isinstance(question, AskOdds)
            if (question.threshold, question.tn, question.difficulty, question.edge_rating) != (None,) * 4:
                raise Refusal(
                    "threshold, tn, difficulty and edge-rating are for a plain test. Leave out target."
                )
            report, memo = attack_odds(encounter, question, context)
        return Outcome(None, (report,), memo=memo)

    def choices(self, encounter: Encounter, typing: Typing, caller: Caller) -> list[Choice]:
        return choices.choices(Fight.looking_at(encounter, caller), typing)

    def tracker(self, encounter: Encounter) -> Report:
        return tracker.tracker(encounter)

    def waiting(self, encounter: Encounter) -> list[Report]:
        return [card(Fight.looking_at(encounter), exchange) for exchange in encounter.under_way]

    def snapshot(self, encounter: Encounter) -> dict[str, Any]:
        return sheet.snapshot(encounter)


table_check.check()
RULESET = Shadowrun5()
