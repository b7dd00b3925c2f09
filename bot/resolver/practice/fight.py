"""Starting the practice fight, and playing the opposition after each of the learner's steps."""

from contextlib import suppress

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.encounter import BaseCombatant
from bot.model.people import REFEREE
from bot.model.record import Report, Row
from bot.model.requests import AddCombatant, Attack, NextPhase, Reload, Request, SetScene, StartCombat
from bot.model.step import Context, Outcome
from bot.resolver.practice import coach
from bot.resolver.resolve import resolve
from bot.resolver.rulesets import DEFAULT_RULES, RULESETS, ruleset_of
from bot.resolver.state import ChannelState

# His worst initiative beats their best, so the learner always goes first.
RUNNER, FOE = "rivet", "ganger"
# One can fall to the first attack, and leave two to shoot back.
FOES = 3
RANGE = "10 m"
TURN_CARD = "phase"
# More turns than the opposition can take before the learner is up again.
MOST_TURNS = 30

Played = Outcome[ChannelState]


def start(context: Context) -> Played:
    setup = RULESETS[DEFAULT_RULES].setup
    runner: AddCombatant = setup.player_characters[RUNNER].addition()
    foes: AddCombatant = setup.opposition[FOE].addition()
    played = Outcome(ChannelState(lessons=()))
    for request in (
        StartCombat(),
        replace(runner, player=context.caller.player),
        replace(foes, count=FOES),
        SetScene(range=RANGE),
    ):
        played = _then(played, request, context)
    return play_on(_then(Outcome(played.state, (coach.WELCOME,)), NextPhase(), context), context)


def play_on(played: Played, context: Context) -> Played:
    """After a step of the learner's: all that the opposition does until they are needed, then the coach."""
    for _ in range(MOST_TURNS):
        encounter, learner = played.state.require_encounter(), learner_in(played.state)
        if encounter.prompts:
            break
        is_up = learner in _standing(played.state)
        if not (is_up and _foes_up(played.state)):
            return _finished(played, won=is_up)
        if encounter.actor == learner.id:
            break
        played = _opposition_moves(played, context)
    turn_begins = any(each.key == TURN_CARD for each in played.reports)
    return coach.advise(played, learner_in(played.state), turn_begins=turn_begins)


def learner_in(state: ChannelState) -> BaseCombatant:
    return next(iter(state.require_encounter().combatants.values()))


def _opposition_moves(played: Played, context: Context) -> Played:
    """It attacks as its turn begins, and ends the turn once that is answered."""
    reports = tuple(each for each in played.reports if each.key != TURN_CARD)
    turn_begins, played = reports != played.reports, replace(played, reports=reports)
    if turn_begins and (foes := _foes_up(played.state)):
        with suppress(Refusal):
            return _then(played, Attack(actor=foes[0].group, target=learner_in(played.state).name), context)
        # Their guns are empty, and a fight in which nobody can shoot would never end.
        for foe in foes:
            with suppress(Refusal):
                played = _then(played, Reload(actor=foe.name), context)
    return _then(played, NextPhase(), context)


def _foes_up(state: ChannelState) -> list[BaseCombatant]:
    return [who for who in _standing(state) if who.group]


def _standing(state: ChannelState) -> list[BaseCombatant]:
    encounter = state.require_encounter()
    rows = (each for each in ruleset_of(encounter).tracker(encounter).entries if isinstance(each, Row))
    names = {row.name for row in rows if row.place != "out"}
    return [who for who in encounter.combatants.values() if who.name in names]


def _then(played: Played, request: Request, context: Context) -> Played:
    outcome = resolve(played.state, request, replace(context, caller=REFEREE))
    return Outcome(outcome.state, played.reports + outcome.reports, played.rolls + outcome.rolls)


def _finished(played: Played, *, won: bool) -> Played:
    spent: list[Report] = [replace(each, offers=()) for each in played.reports if each.key != TURN_CARD]
    return Outcome(ChannelState(), (*spent, coach.farewell(won=won)), played.rolls)
