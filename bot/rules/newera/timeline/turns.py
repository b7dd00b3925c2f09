"""Initiative, rounds, and what happens as a turn starts and ends."""

from msgspec.structs import replace

from bot.model.record import Report, Roll, Verdict
from bot.model.terms import Pool, Term
from bot.model.wording import counted, listed
from bot.rules.common.settings import AUTO_END
from bot.rules.common.turn_order import require_may_move_on, turn_entries
from bot.rules.newera.actions.opportunity import opening_for
from bot.rules.newera.cards.buttons import turn_offers
from bot.rules.newera.cards.tracker import row
from bot.rules.newera.engine.fight import Fight
from bot.rules.newera.mechanics import conditions, frames
from bot.rules.newera.mechanics.checks import D20
from bot.rules.newera.mechanics.damage import cling_to_life, hurt, report_health
from bot.rules.newera.state.combatant import Combatant
from bot.rules.newera.state.encounter import Encounter
from bot.rules.newera.state.formula import read_formula
from bot.rules.newera.timeline import runner


def roll_initiative(fight: Fight) -> None:
    """For everyone without a score, in the order of joining. A group shares one die."""
    shared: dict[str | int, tuple[int, ...]] = {}
    for who in fight.everyone:
        if who.score is not None:
            continue
        if (party := who.group or who.id) not in shared:
            shared[party] = fight.context.dice.draw(1, D20)
        better = max("dexterity", "wisdom", key=who.modifier)
        pool = Pool((Term(better.title(), who.modifier(better)),)).plus(
            Term("bonus", who.stat("initiative-bonus"))
        )
        score = shared[party][0] + pool.total
        fight.record(
            Roll(
                kind="initiative",
                by=who.name,
                who=who.id,
                pool=pool,
                size=1,
                faces=shared[party],
                total=score,
            )
        )
        fight.change(who.id, score=score)


def next_turn(fight: Fight) -> None:
    require_may_move_on(fight.encounter, fight.caller)
    _move_on(fight)


def share_turn(fight: Fight, who_id: int) -> None:
    """One of the actor's group who is about to act, and has a turn to come, takes that turn now."""
    encounter, who = fight.encounter, fight[who_id]
    if not (who.group and encounter.acting and encounter.acting.group == who.group):
        return
    if who.status == "up" and who in encounter.yet_to_act() and not opening_for(encounter, who):
        fight.note(f"{who.name} takes their turn along with {encounter.acting.name}.", detail=True)
        join_turn(fight, who_id)


def join_turn(fight: Fight, who_id: int) -> None:
    """Their turn starts now, and ends with the actor's."""
    fight.update(sharing=(*fight.encounter.sharing, who_id))
    _start_turn(fight, who_id)


def pass_turns(fight: Fight) -> None:
    """Everyone has a turn and does nothing in it."""
    for who in fight.encounter.yet_to_act():
        _start_turn(fight, who.id)
        _end_turn(fight, who.id)


def end_spent_turns(fight: Fight) -> None:
    """The auto-end setting. It goes once round at most, since it may be that nobody can act."""
    for _ in fight.everyone:
        in_turn = fight.encounter.in_turn
        if not in_turn or not AUTO_END.is_on(fight.encounter) or fight.encounter.prompts:
            return
        if any(who.frames and not who.barred_from("actions") for who in in_turn) or all(
            each.barred_from("actions") for each in fight.everyone
        ):
            return
        _move_on(fight)


def start_next(fight: Fight) -> None:
    """Give the turn to whoever is next and lives to take it."""
    # Anyone still in the turn shared it with an actor who has left the fight, and goes on with it.
    heirs = [who.id for who in fight.encounter.in_turn if not who.is_dead]
    fight.update(actor=next(iter(heirs), None), sharing=tuple(heirs[1:]), turn=fight.context.ids.next())
    if heirs:
        _announce(fight)
        return
    while not all(each.is_dead for each in fight.everyone):
        if not fight.encounter.round or not fight.encounter.yet_to_act():
            start_round(fight)
        who = fight.encounter.yet_to_act()[0]
        fight.update(actor=who.id)
        _start_turn(fight, who.id)
        if not fight[who.id].is_dead:
            _announce(fight)
            runner.advance(fight)
            return
        fight.update(actor=None)
        fight.report(f"{who.name} dies")
    fight.note("/combat add brings someone in; /combat end ends the fight.")
    fight.report("Nobody is left to act")


def _move_on(fight: Fight) -> None:
    runner.settle(fight)
    for who in fight.encounter.in_turn:
        _end_turn(fight, who.id)
    start_next(fight)


def start_round(fight: Fight) -> None:
    fight.update(round=fight.encounter.round + 1)
    roll_initiative(fight)
    for who in fight.everyone:
        fight.change(who.id, acted=False)


def _start_turn(fight: Fight, who_id: int) -> None:
    who = fight.change(who_id, frames=fight[who_id].stat("action-frames"), reactions=1, done=())
    conditions.end(fight, who_id, lambda each: each.row.until_turn and not (each.rounds or each.permanent))
    if who.is_dying:
        cling_to_life(fight, who_id)
    conditions.pay_stagger(fight, who_id)
    frames.resume(fight, who_id)


def _end_turn(fight: Fight, who_id: int) -> None:
    who = fight.change(who_id, acted=True)
    for condition in who.conditions:
        if condition.row.tick and not fight[who_id].is_dead:
            dice = read_formula(condition.row.tick).times(condition.level)
            damage = fight.amount(who, dice, "damage", conditions.described(who, condition))
            hurt(fight, who_id, damage)
            fight.verdict(f"{who.name} takes {damage} from {condition.title}", "bad")
    if fight.entries:
        report_health(fight, who)
    if not fight[who_id].is_dead:
        conditions.count_down(fight, who_id)
    fight.update(actor=None, sharing=tuple(each for each in fight.encounter.sharing if each != who_id))
    if fight.entries:
        fight.report(f"{who.name}'s turn ends")
    runner.advance(fight)


def _announce(fight: Fight) -> None:
    card, news = _card(fight.encounter, fight[fight.encounter.actor or 0]), tuple(fight.entries)
    fight.entries += card.entries
    fight.report(card.title, offers=card.offers, key=card.key, news=news, pings=card.pings)


def turn_card(encounter: Encounter) -> Report | None:
    return _card(encounter, encounter.acting) if encounter.acting else None


def _card(encounter: Encounter, who: Combatant) -> Report:
    headline = Verdict(f"{who.name}'s turn: {who.barred_from('actions') or counted(who.frames, 'frame')}")
    held = listed(each.name for each in who.weapons if each.held)
    # The headline has the frames.
    body = turn_entries(replace(row(encounter, who), stances=()), [held], "", encounter.yet_to_act())
    return Report(
        title=f"Round {encounter.round}",
        entries=(headline, *body),
        offers=turn_offers(encounter),
        key="phase",
        pings=(who.player,) if who.player else (),
    )
