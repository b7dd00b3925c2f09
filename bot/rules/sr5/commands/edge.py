"""/edge, and the buttons that change an exchange after the fact."""

from msgspec.structs import replace

from bot.errors import NotYours, Refusal, Stale
from bot.model.names import fold
from bot.model.record import Roll
from bot.model.requests import Acting, SpendEdge
from bot.model.wording import listed
from bot.rules.common.roster import find_actor, find_combatant, require_control
from bot.rules.sr5.actions import edge_actions
from bot.rules.sr5.actions.attack.resolution import allies
from bot.rules.sr5.actions.attack.resolution.defense_choice import is_unaware
from bot.rules.sr5.engine.fight import ANY_ROLL, Fight
from bot.rules.sr5.engine.hits import LATE_USES, PUSH_THE_LIMIT, late_uses
from bot.rules.sr5.exchange.amend import amend, why_closed
from bot.rules.sr5.exchange.runner import begin
from bot.rules.sr5.mechanics.switches import read_switches
from bot.rules.sr5.rows.actions import ACTS, EDGE_USES, EdgeRow
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.exchange import Exchange
from bot.rules.sr5.state.strike import Strike


def spend(fight: Fight, request: SpendEdge) -> None:
    fight.force = request.force
    if not EDGE_USES.match(request.use) and ACTS.match(request.use) == allies.PROTECT:
        help_by_command(fight, allies.PROTECT.id, request, request.target)
        return
    row = EDGE_USES.find(request.use)
    if row.id == allies.LUCKY_DUCK.id:
        help_by_command(fight, row.id, request, request.target)
        return
    who = find_actor(fight.encounter, request.actor or request.target, fight.caller)
    require_control(fight.caller, fight.operator(who.id))
    own_ids = _with_machines(fight, who)
    prompt = next(
        (each for each in fight.encounter.prompts if each.subject in own_ids and each.kind == "defense"), None
    )
    if (
        prompt
        and request.roll in (None, "defense")
        and any(option.id == row.id for option in prompt.options)
        and row.id != PUSH_THE_LIMIT
    ):
        fight.record_answer(prompt.action, prompt.stage, [row.id])
    elif row.id in LATE_USES:
        _on_a_roll(
            fight,
            who,
            row,
            request.roll or ("defense" if prompt and row.id == PUSH_THE_LIMIT else None),
            ahead=prompt is not None,
        )
    elif row.id in ("sixth-sense", "lucky-cover") and _defend_after_all(fight, who, row):
        return
    elif row.id in edge_actions.PLAYS:
        begin(fight, [who.id], request)
    else:
        _arm(fight, who, row, row.id, "the next time that it applies")


def spend_late(fight: Fight, exchange: Exchange, roll: Roll, use: str) -> None:
    if reason := why_closed(fight.encounter, exchange):
        raise Refusal(reason)
    if use not in late_uses(roll):
        raise Stale(
            "Edge was spent on that roll already."
            if roll.edge
            else f"{LATE_USES[use]} cannot change that roll."
        )
    fight.spend_edge(roll.who or 0, EDGE_USES[use])
    fight.entries = []
    amend(fight, exchange, replace(exchange, late_edge=exchange.late_edge | {roll.key: use}))


def help_by_button(fight: Fight, exchange: Exchange, use: str, strike_key: str, actor: str | None) -> None:
    strike = next((each for each in allies.open_strikes(exchange, use) if each.key == strike_key), None)
    if strike is None or why_closed(fight.encounter, exchange):
        raise Stale(why_closed(fight.encounter, exchange) or "That attack has been dealt with already.")
    able = [find_combatant(fight.encounter, actor)] if actor else allies.helpers(fight, use, strike)
    own = allies.played_by(fight.caller, able)
    if not own:
        raise NotYours("That is for an ally who can afford it, and you play none.")
    _help(fight, exchange, use, strike, own[0])


def help_by_command(fight: Fight, use: str, request: Acting, target: str | None) -> None:
    """Lucky Duck, Protecting the Principle or Shadow Block, on the newest attack on the target."""
    named = find_combatant(fight.encounter, target) if target else None
    lucky = "lucky-move" in read_switches(request.switches)
    # The current actor is usually the attacker, so for the GM any able ally is a better guess.
    guessing = fight.caller.is_gm and not request.actor
    helper = None if guessing else find_actor(fight.encounter, request.actor, fight.caller)
    for exchange in reversed(fight.encounter.exchanges):
        for strike in allies.open_strikes(exchange, use):
            if named and strike.target != named.id:
                continue
            if not named and helper and helper not in allies.allies_of(fight, use, strike):
                continue
            able = [helper] if helper else allies.helpers(fight, use, strike)
            if len(able) != 1:
                who = f" It could be {listed((each.name for each in able), 'or')}." if able else ""
                raise Refusal(f"Say who helps, with as.{who}")
            _help(fight, exchange, use, strike, able[0], lucky=lucky, forced=request.force)
            return
    raise Refusal(
        f"There is no attack on {named.name if named else 'a teammate'} that this could still change."
    )


def _help(
    fight: Fight,
    exchange: Exchange,
    use: str,
    strike: Strike,
    helper: Combatant,
    *,
    lucky: bool = False,
    forced: bool = False,
) -> None:
    require_control(fight.caller, helper)
    if problem := allies.helper_problem(fight, use, helper, strike, lucky=lucky, forced=forced):
        raise Refusal(problem)
    answer = (use, str(helper.id), allies.FORCED) if forced else (use, str(helper.id))
    _answer(fight, exchange, strike, allies.question(use, strike), answer)


def _answer(fight: Fight, exchange: Exchange, strike: Strike, question: str, answer: tuple[str, ...]) -> None:
    if strike in exchange.strikes:
        fight.record_answer(exchange.id, question, answer)
    else:
        amend(fight, exchange, replace(exchange, answers=exchange.answers | {question: answer}))


def _defend_after_all(fight: Fight, who: Combatant, row: EdgeRow) -> bool:
    """Sixth Sense or Lucky Cover against a hit that a standing order let through in this phase."""
    for exchange in reversed(fight.encounter.exchanges):
        for strike in () if exchange.sealed else exchange.defended:
            # The hit itself has made them aware since.
            unaware = is_unaware(fight, strike) or exchange.before.combatants.get(who.id, who).unaware
            fits = unaware if row.id == "sixth-sense" else who.cover == "none"
            recent = exchange.before.turn == fight.encounter.turn and exchange.answers.get(
                strike.question
            ) == ("plain",)
            if strike.target == who.id and strike.landed and fits and recent and who.edge_left:
                _answer(fight, exchange, strike, strike.question, (row.id,))
                return True
    return False


def _with_machines(fight: Fight, who: Combatant) -> set[int]:
    """A machine's rolls are its operator's too."""
    return {each.id for each in fight.everyone if who.id in (each.id, fight.operator(each.id).id)}


def _on_a_roll(fight: Fight, who: Combatant, row: EdgeRow, kind: str | None, *, ahead: bool) -> None:
    """The combatant's last roll, or for Push the Limit, failing that, the next."""
    pushing = row.id == PUSH_THE_LIMIT
    own_ids = _with_machines(fight, who)
    for exchange in reversed(() if ahead and pushing else fight.encounter.exchanges):
        own = [
            roll
            for roll in exchange.rolls
            if roll.who in own_ids and roll.hits is not None and kind in (None, roll.kind)
        ]
        if own and not (pushing and exchange.before.turn != fight.encounter.turn):
            roll = next((each for each in own if row.id in late_uses(each)), own[0])
            spend_late(fight, exchange, roll, row.id)
            return
    if not pushing:
        raise Refusal(
            f"{who.name} has no roll this round for {row.name} to change. For a /roll, use its button."
        )
    _arm(fight, who, row, kind or ANY_ROLL, f"on the next {kind or ''} roll".replace("  ", " "))


def _arm(fight: Fight, who: Combatant, row: EdgeRow, use: str, when: str) -> None:
    who = fight.operator(who.id)
    if (who.stat("edge") if row.burn else who.edge_left) < 1:
        raise Refusal(f"{row.name} takes 1 Edge, and {who.name} has none left.")
    if fold(use) in map(fold, who.declared_edge):
        raise Refusal(f"{who.name} has declared {row.name} already.")
    fight.change(who.id, declared_edge=(*who.declared_edge, use))
    fight.note("The Edge is spent then.", detail=True)
    fight.report(f"{who.name} will use {row.name} {when}")
