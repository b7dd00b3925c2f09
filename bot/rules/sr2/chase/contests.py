"""The maneuvers that an opponent may answer: Pass, Force and Brake Hard."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from bot.model.encounter import ASK, Option, Prompt
from bot.model.record import Report, Verdict
from bot.model.terms import Pool, Term
from bot.model.wording import counted, listed
from bot.rules.common.prompts import awaited_players
from bot.rules.sr2.chase.mishap import mishap
from bot.rules.sr2.chase.road import Road
from bot.rules.sr2.chase.state import CLOSE, LOST, Contest, Vehicle
from bot.rules.sr2.phase_cards import end_turn_for
from bot.rules.sr2.prompts import ask, card_answers, close_prompts
from bot.rules.sr2.rolling import roll_test
from bot.rules.sr2.rows import MANEUVERS, SIZES
from bot.rules.sr2.spending import pool_options, spend_pool

DECLINE = "no"
REACTION_TN = 5


def force_terms(forcer: Vehicle, victim: Vehicle) -> tuple[Term, ...]:
    return Term("victim's Body and Armor", victim.toughness), Term("own Body and Armor", -forcer.toughness)


def block_tn(road: Road, blocker: Vehicle, modifier: int) -> Pool:
    size = Term(blocker.size, SIZES[blocker.size].blocking)
    return road.driving_tn(blocker).plus(size, Term("modifier", modifier))


def counter_tn(road: Road, victim: Vehicle, forcer: Vehicle) -> Pool:
    return road.driving_tn(victim).plus(*force_terms(victim, forcer))


def reaction_tn(pursuer: Vehicle, braking_successes: int) -> Pool:
    return Pool((Term("", REACTION_TN),)).plus(Term("braking", braking_successes // 2), *pursuer.wound_terms)


def cap_bid(road: Road, vehicle_id: int) -> None:
    if road.encounter.bids:
        vehicle = road.change(vehicle_id, bid_cap=road[vehicle_id].bid_speed)
        road.note(f"{vehicle.name} cannot bid above {vehicle.bid_cap} for the next round.", detail=True)


def begin(road: Road, contest: Contest) -> None:
    """Ask each opponent who has a choice and wants to make it. The rest answer with the default."""
    answers = {}
    for opponent in (road[each] for each in contest.opponents):
        options = _options(contest, opponent)
        if len(options) > 1 and opponent.standing_order == ASK:
            successes = counted(contest.successes, "success", "successes")
            question = f"{opponent.name} must answer the {MANEUVERS[contest.maneuver].name} ({successes})"
            ask(road, contest.maneuver, opponent, question, options, action=contest.id)
        else:
            answers[opponent.id] = options[0].id
    forced = bool(_why_called_off(road, contest))
    road.update(contest=replace(contest, answers=answers, entries=tuple(road.entries), forced=forced))
    answer(road, {})


def answer(road: Road, answers: Mapping[Prompt, str], *, replaces: bool = False) -> None:
    """Record these answers, and finish the maneuver if they were the last."""
    contest = road.encounter.contest
    if contest is None:
        return
    close_prompts(road, answers)
    contest = replace(
        contest, answers=contest.answers | {each.subject: pick for each, pick in answers.items()}
    )
    road.entries = []
    if road.encounter.prompts and contest.actor in road:
        road.update(contest=contest)
        road.reports.append(replace(waiting_card(road, contest), replaces=replaces))
        return
    road.update(contest=None, prompts=())
    road.entries = list(contest.entries)
    opponents = [road[each] for each in contest.opponents if each in road and road[each].range != LOST]
    # Whoever has dropped or stopped during the wait no longer does what they chose.
    stopped = {each.id: DECLINE for each in opponents if not each.can_answer}
    contest = replace(contest, answers=contest.answers | stopped)
    if contest.actor in road and not contest.forced and (reason := _why_called_off(road, contest)):
        road.verdict(f"The maneuver is called off: {reason}")
    elif contest.actor in road and opponents:
        OUTCOMES[contest.maneuver](road, contest, opponents)
    else:
        road.verdict("The maneuver is called off: one side has left the chase")
    offers = end_turn_for(road, contest.actor)
    road.report(contest.title, key=f"maneuver {contest.id}", replaces=replaces, offers=offers)


def settle(road: Road, prompt_ids: Sequence[int] | None = None) -> None:
    if due := [each for each in road.encounter.prompts if prompt_ids is None or each.id in prompt_ids]:
        answer(road, {prompt: prompt.default[0] for prompt in due})


def waiting_card(road: Road, contest: Contest) -> Report:
    prompts = road.encounter.prompts
    return Report(
        title=contest.title,
        entries=(*contest.entries, *(Verdict(prompt.question, "waiting") for prompt in prompts)),
        offers=tuple(card_answers(road, prompts)),
        key=f"maneuver {contest.id}",
        pings=awaited_players(road.encounter, prompts),
    )


def _why_called_off(road: Road, contest: Contest) -> str:
    actor = road[contest.actor]
    if not actor.can_drive:
        return f"{actor.name} can no longer be driven"
    if contest.maneuver in actor.from_fight.barred:
        return f"{actor.name}'s driver can no longer make it"
    return ""


def _options(contest: Contest, opponent: Vehicle) -> list[Option]:
    most = opponent.spare_dice
    if not opponent.can_answer:
        return [Option(DECLINE, "Decline")]
    if contest.maneuver == "brake-hard":
        return [Option("react", "React"), Option(DECLINE, "Do not react")]
    if contest.maneuver == "force":
        return [*reversed(pool_options("Counter", most)), Option(DECLINE, "Do not counter")]
    blocks = [Option("0", "Block"), *pool_options("Block", most)]
    return [*blocks, Option(DECLINE, "Let pass")] if most else blocks


def _pool_dice(road: Road, contest: Contest, opponent: Vehicle) -> int:
    return spend_pool(road, opponent.id, min(int(contest.answers[opponent.id]), opponent.pool_left))


def _pass(road: Road, contest: Contest, blockers: list[Vehicle]) -> None:
    passer, blocked = road[contest.actor], 0
    for blocker in (each for each in blockers if contest.answers[each.id] != DECLINE):
        tn = block_tn(road, blocker, contest.block_modifier)
        dice = blocker.stat("skill") + _pool_dice(road, contest, blocker)
        blocked += roll_test(road, blocker, "maneuver", dice, tn, "blocking").scored
    score, names = f"({contest.successes} to {blocked})", listed(each.name for each in blockers)
    if contest.successes <= blocked:
        road.verdict(f"{passer.name} cannot get past {names} {score}")
        return
    quarry_involved = passer.is_quarry or any(each.is_quarry for each in blockers)
    swapped = (blockers if passer.is_quarry else [passer]) if quarry_involved else []
    drops_back = bool(swapped) and all(each.in_front != passer.is_quarry for each in swapped)
    for pursuer in swapped:
        road.change(pursuer.id, in_front=not pursuer.in_front and pursuer.range == CLOSE)
    road.verdict(f"{passer.name} {'drops back behind' if drops_back else 'passes'} {names} {score}", "good")


def _force(road: Road, contest: Contest, victims: list[Vehicle]) -> None:
    forcer, (victim,), net = road[contest.actor], victims, contest.successes
    if contest.answers[victim.id] != DECLINE:
        tn = counter_tn(road, victim, forcer)
        dice = _pool_dice(road, contest, victim)
        net -= roll_test(road, victim, "maneuver", dice, tn, "counter", tn_from=forcer).scored
    if net > 0:
        road.verdict(f"{forcer.name} rams {victim.name}")
        mishap(road, victim.id, *_forced_terms(victim, net))
    else:
        road.verdict(f"{victim.name} {'turns the Force on' if net else 'cancels the Force of'} {forcer.name}")
        extra = _forced_terms(forcer, -net) if net else ()
        mishap(road, forcer.id, *extra, Term("modifier", contest.mishap_modifier))


def _forced_terms(loser: Vehicle, margin: int) -> tuple[Term, ...]:
    return Term("forced", margin // 2), Term(loser.size, SIZES[loser.size].forced)


def _brake_hard(road: Road, contest: Contest, pursuers: list[Vehicle]) -> None:
    for pursuer in pursuers:
        if contest.answers[pursuer.id] != DECLINE:
            tn = reaction_tn(pursuer, contest.successes)
            reacted = roll_test(road, pursuer, "test", pursuer.reaction, tn, "Reaction").passed
            cap_bid(road, pursuer.id)
            if reacted:
                road.verdict(f"{pursuer.name} brakes in time, at {pursuer.stage} range")
                continue
        if pursuer.range == CLOSE:
            road.change(pursuer.id, in_front=True)
            road.verdict(f"{pursuer.name} shoots past, and is now in front at close range")
        else:
            road.shift(pursuer.id, -1)


OUTCOMES: dict[str, Callable[[Road, Contest, list[Vehicle]], None]] = {
    "pass": _pass,
    "force": _force,
    "brake-hard": _brake_hard,
}
