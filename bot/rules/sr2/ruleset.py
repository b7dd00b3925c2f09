"""Shadowrun 2 as the resolver sees it."""

from typing import Any

from bot.dice.notation import parse
from bot.model import requests
from bot.model.choices import Choice, Typing
from bot.model.odds_requests import AskOdds, OddsQuestion
from bot.model.people import Caller
from bot.model.record import Report
from bot.model.requests import Acting, Attack, Press, Request, RollDice
from bot.model.step import Context, Outcome
from bot.rules.common.handlers import PRESS, Handler, Handlers
from bot.rules.common.on_the_map.moving import MOVING
from bot.rules.common.panels.pages import Chosen
from bot.rules.common.plain_odds import no_attack_odds
from bot.rules.common.roster import find_combatant
from bot.rules.common.settings import COMMON_SETTINGS
from bot.rules.sr2 import free_roll, table_check
from bot.rules.sr2.fight import (
    acts,
    attack,
    choices,
    damage_and_heal,
    effects,
    harm,
    landing,
    on_the_map,
    panel,
    roster,
    tracker,
    turns,
    weapons,
)
from bot.rules.sr2.fight.preparing import PREPARING_RULES
from bot.rules.sr2.fight.saved import Shadowrun2Characters
from bot.rules.sr2.fight.setup import SETUP
from bot.rules.sr2.fight.state import Encounter
from bot.rules.sr2.fight.unseen import UNSEEN_RULES
from bot.rules.sr2.fight.working_copy import Fight
from bot.rules.sr2.phase_cards import turn_json
from bot.rules.sr2.phases import phase_ends_itself
from bot.rules.sr2.plain_odds import plain_odds
from bot.rules.sr2.rows import NAME, TABLES

NO_AMMO_TYPES = "Ammo types and reloading methods are Shadowrun 5's. Use /reload by itself."
NO_AP = "ap is Shadowrun 5's. To change the resistance test's TN, use modifier."
NO_EDGE = "Edge is Shadowrun 5's. In Shadowrun 2, add spare dice with pool-dice."
NO_SCOPE = "In Shadowrun 2 an effect's modifier changes every action's TN. Leave out scope."
NO_GRUNTS = "Grunts are Shadowrun 5's. Give stats, and count for a group."
NO_WEATHER = "A Shadowrun 2 scene has only light and range. Give the rest as an attack's modifier."
ATTACK_HINTS = {"edge": NO_EDGE} | {
    option: f"{option} is Shadowrun 5's, and this fight uses Shadowrun 2. Leave it out."
    for option in ("limit", "ap", "effects")
}


def _show_sheet(fight: Fight, request: requests.ShowStatus) -> None:
    who = find_combatant(fight.encounter, request.name or "")
    fight.entries += [tracker.row(fight, who), tracker.sheet(fight.encounter, who)]
    fight.report(who.name, private=True)


def end_if_spent(fight: Fight) -> None:
    if phase_ends_itself(fight):
        turns.move_on(fight)


_HANDLERS: dict[type[Request], Handler[Fight]] = {
    requests.AddCombatant: Handler(
        roster.add,
        takes=roster.ADDING,
        hints={"grunt": NO_GRUNTS},
    ),
    requests.SetCombatant: Handler(roster.set_stats, takes="stats player"),
    requests.RemoveCombatant: Handler(roster.remove),
    requests.SetScene: Handler(
        roster.set_scene,
        takes="light range",
        hints=dict.fromkeys(("visibility", "glare", "wind"), NO_WEATHER),
    ),
    requests.SetOrder: Handler(roster.set_order, takes="actor"),
    requests.ShowStatus: Handler(_show_sheet, takes="name"),
    requests.ChangeWeapon: Handler(weapons.change, takes="actor stats force switches"),
    requests.Reload: Handler(
        weapons.reload, takes="actor force weapon", hints=dict.fromkeys(("ammo", "method"), NO_AMMO_TYPES)
    ),
    requests.NextPhase: Handler(lambda fight, _: turns.next_phase(fight)),
    requests.SettlePrompts: Handler(lambda fight, request: landing.settle(fight, request.prompts)),
    requests.Attack: Handler(
        attack.attack,
        takes=(
            "actor modifier force switches weapon action range defense_modifier "
            "pool_dice pool damage shot location"
        ),
        hints=ATTACK_HINTS,
    ),
    requests.Act: Handler(acts.act, takes="actor modifier force target", hints={"edge": NO_EDGE}),
    requests.Move: Handler(on_the_map.move, takes=MOVING),
    requests.Damage: Handler(
        damage_and_heal.damage, takes="modifier soak", hints={"edge": NO_EDGE, "ap": NO_AP}
    ),
    requests.Heal: Handler(damage_and_heal.heal),
    requests.AddEffect: Handler(effects.add_effect, takes="modifier duration", hints={"scope": NO_SCOPE}),
    requests.RemoveEffect: Handler(effects.remove_effect),
    requests.Press: Handler(turns.press, takes=PRESS),
}
HANDLERS = Handlers(NAME, _HANDLERS)


class Shadowrun2:
    name = NAME
    settings = COMMON_SETTINGS
    tables = (*TABLES, SETUP.player_characters, SETUP.opposition)
    setup = SETUP
    unseen = UNSEEN_RULES
    preparing = PREPARING_RULES
    characters = Shadowrun2Characters(SETUP)
    memos = ()

    def start(self) -> Encounter:
        return Encounter()

    def resolve(self, encounter: Encounter, request: Request, context: Context) -> Outcome[Encounter]:
        fight = Fight(encounter, context)
        fight.force = isinstance(request, Acting) and request.force
        HANDLERS.play(fight, request)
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

    def panel(self, encounter: Encounter, press: Press, context: Context) -> Report | Chosen:
        return panel.answer_press(Fight(encounter, context), press)

    def tracker(self, encounter: Encounter) -> Report:
        return tracker.tracker(Fight.looking_at(encounter))

    def turn_card(self, encounter: Encounter) -> Report | None:
        return turns.turn_card(encounter)

    def waiting(self, encounter: Encounter) -> list[Report]:
        fight = Fight.looking_at(encounter)
        return [
            *(landing.card(fight, exchange) for exchange in encounter.exchanges),
            *(landing.head_card(fight, each) for each in encounter.prompts if each.kind == harm.HEAD_WOUND),
        ]

    def snapshot(self, encounter: Encounter) -> dict[str, Any]:
        return {
            "turn": turn_json(Fight.looking_at(encounter)),
            "combatants": {who.name: tracker.combatant_json(who) for who in encounter.combatants.values()},
        }


table_check.check()
RULESET = Shadowrun2()
