"""Shadowrun 5 as the resolver sees it."""

from typing import Any

from msgspec.structs import replace

from bot.model import chase_requests, requests
from bot.model.checks import CallCheck, KeptCheck
from bot.model.choices import Choice, Typing
from bot.model.odds_requests import Advise, AskOdds, OddsQuestion
from bot.model.party_requests import Refresh, Rest
from bot.model.people import Caller
from bot.model.record import Entry, Report
from bot.model.requests import Attack, Press, Request, RollDice
from bot.model.step import Context, Ids, Outcome
from bot.rules.common.handlers import PRESS, Handler, Handlers
from bot.rules.common.on_the_map.moving import MOVING
from bot.rules.common.options import refuse_other_options
from bot.rules.common.panels.pages import Chosen, answer
from bot.rules.common.roster import controlled, find_actor, find_actors, find_combatant
from bot.rules.sr5 import table_check
from bot.rules.sr5.actions.acts.act import find_act, refuse_as_attack
from bot.rules.sr5.actions.acts.driving import as_a_ram
from bot.rules.sr5.actions.acts.rigging import as_its_owners
from bot.rules.sr5.actions.attack.resolution import allies
from bot.rules.sr5.autocomplete import choices
from bot.rules.sr5.autocomplete.chase import chase_choices
from bot.rules.sr5.cards import chase as chase_cards
from bot.rules.sr5.cards import sheet, tracker
from bot.rules.sr5.cards.exchange import card, publish
from bot.rules.sr5.cards.matrix_view import private_view
from bot.rules.sr5.cards.overwatch import overwatch_notes
from bot.rules.sr5.cards.party import party_rows
from bot.rules.sr5.cards.phase import turn_card
from bot.rules.sr5.cards.roll import KeptRoll
from bot.rules.sr5.characters.setup import RUNNERS, SETUP
from bot.rules.sr5.characters.templates import CRITTERS, HOSTS, SPECIALISTS, TEMPLATES
from bot.rules.sr5.commands import (
    buttons,
    chase,
    check,
    edge,
    effect,
    ending,
    free_attack,
    heal,
    recovery,
    roll,
    roster,
    turns,
    weapon,
)
from bot.rules.sr5.commands.character import Shadowrun5Characters
from bot.rules.sr5.commands.matrix import take_matrix_action
from bot.rules.sr5.commands.muster import muster, needs_mustering
from bot.rules.sr5.commands.options import ACTING, ADDING, ADDING_HINTS, ATTACK_HINTS, ATTACKING
from bot.rules.sr5.commands.unseen import UNSEEN_RULES
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.exchange.runner import advance_all, begin
from bot.rules.sr5.mechanics import initiative, morale
from bot.rules.sr5.mechanics.clouds import follow_clouds
from bot.rules.sr5.mechanics.lasting import end_lapsed
from bot.rules.sr5.mechanics.preparing import PREPARING_RULES
from bot.rules.sr5.mechanics.vehicles.chase import drop_out
from bot.rules.sr5.mechanics.vehicles.drone_turns import DONE_AS_THE_MACHINE, embodied
from bot.rules.sr5.mechanics.vehicles.handover import follow_controls
from bot.rules.sr5.odds.advice import advise
from bot.rules.sr5.odds.attack_odds import attack_odds
from bot.rules.sr5.odds.matrix_odds import MATRIX_OPTIONS, is_about_the_matrix, matrix_odds
from bot.rules.sr5.odds.plain_odds import plain_odds
from bot.rules.sr5.odds.rehearsal import BlankDice
from bot.rules.sr5.odds.spell_odds import spell_odds
from bot.rules.sr5.panel.pages import PAGES
from bot.rules.sr5.rows import actions, gear
from bot.rules.sr5.rows.adept_powers import ADEPT_POWERS
from bot.rules.sr5.rows.chases import CHASE_ACTIONS, ENVIRONMENTS
from bot.rules.sr5.rows.drugs import DRUGS
from bot.rules.sr5.rows.effects import EFFECTS
from bot.rules.sr5.rows.ic import IC
from bot.rules.sr5.rows.matrix import PROGRAMS
from bot.rules.sr5.rows.matrix_actions import MATRIX_ACTIONS, MATRIX_SWITCHES
from bot.rules.sr5.rows.powers import POWERS, SPIRITS
from bot.rules.sr5.rows.resonance import FORMS, SPRITE_ACTIONS, SPRITES
from bot.rules.sr5.rows.shots import SHOTS
from bot.rules.sr5.rows.skills import ATTRIBUTE_TESTS, SKILL_ROWS
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.settings import SETTINGS

NAME = "Shadowrun 5"
ROLLING = "limit threshold edge private actor modifier opposed extended teamwork skill buy"
ODDS_HINTS = ATTACK_HINTS | dict.fromkeys(
    ("threshold", "tn", "difficulty", "edge_rating"),
    "threshold, tn, difficulty and edge-rating are for a plain test. Leave out target.",
)


def _attack(fight: Fight, request: requests.Attack) -> None:
    if ram := as_a_ram(request):
        _by_several(fight, ram)
        return
    refuse_as_attack(request.action)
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
        _by_several(fight, as_its_owners(fight, request, row.id))


def _by_several(
    fight: Fight, request: requests.Attack | requests.Act | requests.Reload | requests.Move
) -> None:
    actors = find_actors(fight.encounter, request.actor, fight.caller)
    if not isinstance(request, requests.Act) or find_act(request.action).id in DONE_AS_THE_MACHINE:
        actors = [embodied(fight.encounter, each) for each in actors]
    begin(fight, dict.fromkeys(each.id for each in actors), request)


def _by_one(fight: Fight, request: requests.Suppress | requests.Cast | requests.Summon) -> None:
    who = find_actor(fight.encounter, request.actor, fight.caller)
    if isinstance(request, requests.Suppress):
        who = embodied(fight.encounter, who)
    begin(fight, [who.id], request)


def _damage(fight: Fight, request: requests.Damage) -> None:
    begin(fight, [each.id for each in controlled(fight.encounter, request.target, fight.caller)], request)


def _show_sheet(fight: Fight, request: requests.ShowStatus) -> None:
    who = find_combatant(fight.encounter, request.name or "")
    fight.entries += [tracker.row(fight.encounter, who), *sheet.sheet_sections(fight.encounter, who)]
    fight.entries += overwatch_notes(fight, who)
    fight.report(who.name, private=True)


def _end_what_has_lapsed(fight: Fight) -> None:
    """After a command that is no exchange. Its own card says so, if that is a public one."""
    fight.entries = []
    end_lapsed(fight)
    follow_clouds(fight)
    if fight.encounter.field.chase:
        drop_out(fight)
    if not fight.entries:
        return
    if fight.reports and not fight.reports[-1].private:
        last = fight.reports[-1]
        fight.reports[-1], fight.entries = replace(last, entries=(*last.entries, *fight.entries)), []
    else:
        fight.report("As a result")


_HANDLERS: dict[type[Request], Handler[Fight]] = {
    requests.AddCombatant: Handler(roster.add, takes=ADDING, hints=ADDING_HINTS),
    requests.SetCombatant: Handler(roster.set_stats, takes="stats player"),
    requests.RemoveCombatant: Handler(roster.remove),
    requests.SetScene: Handler(roster.set_scene, takes="visibility light glare wind range background"),
    requests.SetOrder: Handler(roster.set_order, takes="actor"),
    requests.ShowStatus: Handler(_show_sheet, takes="name"),
    requests.ChangeWeapon: Handler(weapon.change, takes="actor stats force switches"),
    requests.Surprise: Handler(initiative.surprise, takes="ambushers alerted"),
    requests.NextPhase: Handler(lambda fight, _: turns.next_phase(fight)),
    requests.Delay: Handler(turns.delay, takes="actor"),
    requests.SettlePrompts: Handler(lambda fight, request: turns.settle(fight, request.prompts)),
    requests.Attack: Handler(_attack, takes=ATTACKING, hints=ATTACK_HINTS),
    requests.Suppress: Handler(_by_one, takes=f"{ACTING} kind weapon range beside at"),
    requests.Cast: Handler(
        _by_one,
        takes=f"{ACTING} target range counterspelling defense_modifier at attribute reagents touch_attack",
    ),
    requests.Act: Handler(_act, takes=f"{ACTING} target value reagents"),
    requests.Summon: Handler(_by_one, takes=f"{ACTING} name reagents powers"),
    requests.MatrixAction: Handler(take_matrix_action, takes=f"{ACTING} target marks level value range"),
    requests.Move: Handler(_by_several, takes=MOVING),
    requests.Reload: Handler(_by_several, takes="actor force weapon ammo method"),
    requests.SpendEdge: Handler(edge.spend, takes="actor force target roll"),
    requests.Damage: Handler(_damage, takes="modifier edge ap soak"),
    requests.Heal: Handler(heal.heal_by_hand),
    requests.AddEffect: Handler(effect.add, takes="modifier scope duration"),
    requests.RemoveEffect: Handler(effect.remove),
    requests.WindUp: Handler(lambda fight, _: ending.wind_up(fight)),
    Rest: Handler(recovery.rest, takes="who"),
    Refresh: Handler(recovery.refresh, takes="who points"),
    chase_requests.StartChase: Handler(
        chase.start, takes="rules environment terrain range", hints={"bids": chase.NO_BIDS}
    ),
    chase_requests.AddVehicle: Handler(chase.add, takes="side vehicle stats player riders range count"),
    chase_requests.SetChase: Handler(
        chase.change,
        takes="name stats player riders range terrain environment threshold",
        hints={"bids": chase.NO_BIDS},
    ),
    chase_requests.RemoveVehicle: Handler(chase.remove),
    chase_requests.MakeManeuver: Handler(
        chase.maneuver, takes="actor modifier edge force target stages threshold", hints=chase.MANEUVER_HINTS
    ),
    chase_requests.Bid: Handler(lambda *_: chase.refuse_bid(), takes="actor"),
    chase_requests.NextChasePhase: Handler(lambda fight, _: turns.next_phase(fight)),
    chase_requests.ShowChase: Handler(lambda fight, _: chase.show(fight)),
    chase_requests.EndChase: Handler(lambda fight, _: chase.end(fight)),
    requests.Press: Handler(buttons.press, takes=PRESS),
}
HANDLERS = Handlers(NAME, _HANDLERS)


class Shadowrun5:
    name = NAME
    settings = SETTINGS
    tables = (
        actions.ATTACKS, actions.ACTS, actions.DEFENSES, SHOTS, EFFECTS, actions.EDGE_USES, actions.SWITCHES,
        gear.AMMO, gear.CHOKES, gear.RELOADS, gear.RANGES, gear.WEAPONS, gear.WARHEADS, gear.ARMOR,
        gear.VEHICLES, gear.BARRIERS, gear.TOXINS, DRUGS, ADEPT_POWERS,
        actions.SPELLS, TEMPLATES, SPECIALISTS, RUNNERS, actions.TOPICS,
        SKILL_ROWS, ATTRIBUTE_TESTS, POWERS, SPIRITS, CRITTERS,
        MATRIX_ACTIONS, PROGRAMS, MATRIX_SWITCHES,
        FORMS, SPRITES, SPRITE_ACTIONS,
        IC, HOSTS,
        CHASE_ACTIONS, ENVIRONMENTS,
    )  # fmt: skip
    setup = SETUP
    unseen = UNSEEN_RULES
    preparing = PREPARING_RULES
    party_rows = staticmethod(party_rows)
    characters = Shadowrun5Characters()
    memos = (KeptRoll, KeptCheck, free_attack.KeptAttack)

    def start(self) -> Encounter:
        return Encounter()

    def resolve(self, encounter: Encounter, request: Request, context: Context) -> Outcome[Encounter]:
        if isinstance(request, CallCheck):
            return check.call(encounter, request, context)
        fight = Fight(encounter, context)
        HANDLERS.play(fight, request)
        if fight.encounter != encounter or fight.news:
            _end_what_has_lapsed(fight)
            advance_all(fight)
            publish(fight)
            follow_controls(fight)
            if encounter.field.chase:
                chase.offer_to_end(fight, encounter)
            turns.end_if_spent(fight)
            if needs_mustering(fight):
                muster(fight, encounter)
            morale.tell_the_gm(fight)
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
            refuse_other_options(request, ROLLING, by=f"In {NAME}, /roll")
            return roll.roll(encounter, request, context)
        if isinstance(request, Attack):
            HANDLERS.check(request)
            return free_attack.attack(request, context)
        if isinstance(context.memo, KeptCheck):
            return check.press(encounter, context.memo, request, context)
        if isinstance(context.memo, KeptRoll):
            return roll.press(encounter, context.memo, request, context)
        assert isinstance(context.memo, free_attack.KeptAttack)
        return free_attack.press(context.memo, request, context)

    def plain_odds(self, encounter: Encounter | None, question: AskOdds, context: Context) -> Report:
        if question.spell:
            return replace(spell_odds(encounter, question, context)[0], offers=())
        if is_about_the_matrix(encounter, question, context):
            return replace(self.attack_odds(encounter, question, context).reports[0], offers=())
        return plain_odds(encounter, question, context.caller)

    def attack_odds(
        self, encounter: Encounter | None, question: OddsQuestion, context: Context
    ) -> Outcome[None]:
        by = f"In {NAME}, {question.command}"
        if is_about_the_matrix(encounter, question, context):
            refuse_other_options(question, MATRIX_OPTIONS, by=f"For a Matrix action, {question.command}")
            report, memo = matrix_odds(encounter, question, context)
            return Outcome(None, (report,), memo=memo)
        refuse_other_options(question, f"{ATTACKING} defense by page spell", by=by, hints=ODDS_HINTS)
        if isinstance(question, Advise):
            report, memo = advise(encounter, question, context)
        else:
            assert isinstance(question, AskOdds)
            report, memo = (spell_odds if question.spell else attack_odds)(encounter, question, context)
        return Outcome(None, (report,), memo=memo)

    def choices(self, encounter: Encounter, typing: Typing, caller: Caller) -> list[Choice]:
        lister = chase_choices if typing.command.startswith("chase ") else choices.choices
        return lister(Fight.looking_at(encounter, caller), typing)

    def panel(self, encounter: Encounter, press: Press, context: Context) -> Report | Chosen:
        return answer(PAGES, Fight(encounter, replace(context, dice=BlankDice(), ids=Ids())), press)

    def tracker(self, encounter: Encounter) -> Report:
        return tracker.tracker(encounter)

    def private_view(self, encounter: Encounter, caller: Caller) -> list[Entry]:
        return private_view(Fight.looking_at(encounter, caller))

    def turn_card(self, encounter: Encounter) -> Report | None:
        return turn_card(encounter)

    def waiting(self, encounter: Encounter) -> list[Report]:
        return [card(Fight.looking_at(encounter), exchange) for exchange in encounter.under_way]

    def snapshot(self, encounter: Encounter) -> dict[str, Any]:
        road = chase_cards.snapshot(encounter, encounter.field.chase) if encounter.field.chase else {}
        return sheet.snapshot(encounter) | road


table_check.check()
RULESET = Shadowrun5()
