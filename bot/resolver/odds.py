"""/odds and /advise: picks the game that a question belongs to."""

from bot.errors import Refusal
from bot.model.odds_requests import Advise, AskOdds, OddsQuestion
from bot.model.record import Report
from bot.model.step import Context, Outcome
from bot.resolver import plain_odds
from bot.resolver.rulesets import ruleset_of
from bot.resolver.state import ChannelState
from bot.rules.common.roster import find_actor
from bot.rules.sr5.odds.advice import advise
from bot.rules.sr5.odds.attack_odds import attack_odds
from bot.rules.sr5.state.encounter import Encounter as Sr5Encounter


def answer(state: ChannelState, request: OddsQuestion, context: Context) -> Outcome[ChannelState]:
    if isinstance(request, AskOdds) and not request.attack.target:
        return Outcome(state, (_plain(state, request, context),))
    encounter = state.encounter
    if encounter is not None and not isinstance(encounter, Sr5Encounter):
        example = "pool:6 tn:5" if encounter.rules == "sr2" else "difficulty:15 modifier:4"
        raise Refusal(
            f"Odds and advice for a whole attack are Shadowrun 5's, and this fight uses "
            f"{ruleset_of(encounter).name}. For one test, try /odds {example}."
        )
    if isinstance(request, Advise):
        report, memo = advise(encounter, request, context)
    else:
        assert isinstance(request, AskOdds)
        if (request.threshold, request.tn, request.difficulty, request.edge_rating) != (None,) * 4:
            raise Refusal("threshold, tn, difficulty and edge-rating are for a plain test. Leave out target.")
        report, memo = attack_odds(encounter, request, context)
    return Outcome(state, (report,), memo=memo)


def _plain(state: ChannelState, request: AskOdds, context: Context) -> Report:
    rules = state.encounter.rules if state.encounter else "sr5"
    if request.difficulty is not None or (rules == "newera" and request.attack.pool is None):
        return plain_odds.newera_check(request)
    if request.tn is not None or rules == "sr2":
        return plain_odds.sr2_test(request)
    return plain_odds.sr5_test(request, request.edge_rating or _edge_rating(state, request, context))


def _edge_rating(state: ChannelState, request: AskOdds, context: Context) -> int | None:
    """That of whoever is asking, if the fight says who that is."""
    encounter = state.encounter
    if not isinstance(encounter, Sr5Encounter):
        return None
    try:
        who = encounter.operator(find_actor(encounter, request.attack.actor, context.caller))
    except Refusal:
        if request.attack.actor:
            raise
        return None
    # A player's vehicle may have the GM's driver.
    return who.rating("edge") if context.caller.is_gm or not encounter.hides(who) else None
