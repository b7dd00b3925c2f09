"""/odds without a target: one test."""

from bot.dice.chances import at_least, mean, percent
from bot.errors import Refusal
from bot.model.odds_requests import AskOdds
from bot.model.people import Caller
from bot.model.record import Chart, Entry, Note, Report, Section, Verdict
from bot.model.wording import counted
from bot.rules.common.plain_odds import by_number, hits_needed, odds_card, pool_asked, take_only
from bot.rules.common.roster import find_actor
from bot.rules.sr5.engine.hits import LATE_USES, PUSH_THE_LIMIT, SECOND_CHANCE
from bot.rules.sr5.odds.attack_odds import NO_EDGE
from bot.rules.sr5.odds.throws import Throw, glitch_chances, hit_chances
from bot.rules.sr5.state.encounter import Encounter


def plain_odds(encounter: Encounter | None, question: AskOdds, caller: Caller) -> Report:
    take_only(question, "Shadowrun 5", "pool limit edge edge_rating")
    edge_rating = question.edge_rating or _own_edge_rating(encounter, question, caller)
    size, needed = max(pool_asked(question) + question.attack.modifier, 0), hits_needed(question)
    if question.attack.edge and edge_rating is None:
        raise Refusal("I do not know your Edge rating. Give it, as in edge-rating:3.")
    throws = {NO_EDGE: Throw(size, question.attack.limit)}
    if edge_rating:
        pushed = max(pool_asked(question) + question.attack.modifier + edge_rating, 0)
        throws[LATE_USES[PUSH_THE_LIMIT]] = Throw(pushed, None, PUSH_THE_LIMIT)
        throws[LATE_USES[SECOND_CHANCE]] = Throw(size, question.attack.limit, SECOND_CHANCE)
    asked = throws.get(LATE_USES[PUSH_THE_LIMIT] if question.attack.edge else NO_EDGE, throws[NO_EDGE])
    hits, (glitch, critical) = hit_chances(asked), glitch_chances(asked.size)
    series = {label: hit_chances(throw) for label, throw in throws.items()}
    entries: list[Entry] = [
        Verdict(f"{percent(at_least(hits, needed))} for {counted(needed, 'hit')} or more"),
        Note(f"{mean(hits):.1f} hits on average · glitch {percent(glitch)} · critical {percent(critical)}"),
        by_number(hits, "Hits"),
    ]
    if edge_rating:
        lines = (
            f"{key}: {percent(at_least(each, needed))}, {mean(each):.1f} hits" for key, each in series.items()
        )
        entries.append(Section(f"With Edge {edge_rating}", tuple(lines)))
    else:
        entries.append(Note("Add edge-rating: to compare the uses of Edge.", detail=True))
    title = counted(asked.size, "die", "dice")
    if asked.limit is not None:
        title += f" · limit {asked.limit}"
    if asked.edge:
        title += f" · {LATE_USES[PUSH_THE_LIMIT]}"
    return odds_card(
        title,
        [*entries, Chart("Hits", "hits", series)],
        hit=at_least(hits, needed),
        hits=list(hits),
        glitch=glitch,
        critical=critical,
    )


def _own_edge_rating(encounter: Encounter | None, question: AskOdds, caller: Caller) -> int | None:
    """That of whoever is asking, if the fight says who that is."""
    if encounter is None:
        return None
    try:
        who = encounter.operator(find_actor(encounter, question.attack.actor, caller))
    except Refusal:
        if question.attack.actor:
            raise
        return None
    # A player's vehicle may have the GM's driver.
    return who.rating("edge") if caller.is_gm or not encounter.hides(who) else None
