"""/odds and /advise: picks the game that a question belongs to."""

from bot.model.odds_requests import AskOdds, OddsQuestion
from bot.model.step import Context, Outcome
from bot.resolver.rulesets import DEFAULT_RULES, RULESETS, rules_claiming
from bot.resolver.state import ChannelState


def answer(state: ChannelState, question: OddsQuestion, context: Context) -> Outcome[ChannelState]:
    if isinstance(question, AskOdds) and not (question.attack.target or question.attack.at):
        rules = rules_claiming(question) or state.rules
        if not RULESETS[rules].reads(question):
            rules = DEFAULT_RULES
        return Outcome(state, (RULESETS[rules].plain_odds(state.fight_in(rules), question, context),))
    return RULESETS[state.rules].attack_odds(state.encounter, question, context).with_state(state)
