"""Initiative, and the order of a turn's phases."""

from collections.abc import Iterable
from typing import Any

from bot.errors import Stale
from bot.model.record import Roll
from bot.model.requests import Press
from bot.model.terms import Pool, Term
from bot.rules.common.settings import AUTO_END
from bot.rules.sr2.contender import PHASES_APART, SIMPLE_ACTIONS, P, Turn
from bot.rules.sr2.working_copy import PhasedWorkingCopy


def roll_initiative(working: PhasedWorkingCopy[Any, P], ids: Iterable[int]) -> None:
    """A group shares its dice. A latecomer has missed the phases already counted."""
    shared: dict[tuple[str, int], tuple[int, ...]] = {}
    for who in (working[each] for each in ids if working[each].can_act):
        if who.reaction <= who.wound_modifier:
            working.change(who.id, score=0)
            why = "They have no Reaction left."
            working.note(f"{who.name} cannot act this round.", secret=why, about=who, tone="warning")
            continue
        kin = (who.group or who.name, who.initiative_dice)
        faces = shared[kin] = shared.get(kin) or working.context.dice.draw(who.initiative_dice)
        bonus = Pool((Term("Reaction", who.reaction),)).plus(
            *(Term(term.label, -term.value) for term in who.wound_terms)
        )
        score = sum(faces) + bonus.total
        working.record(
            Roll(
                kind="initiative",
                by=who.name,
                who=who.id,
                pool=bonus,
                size=len(faces),
                faces=faces,
                total=score,
            )
        )
        while 0 < working.encounter.turn.phase < score:
            score -= PHASES_APART
        working.change(who.id, score=score)


def check_phase(working: PhasedWorkingCopy[Any, P], press: Press) -> None:
    if press.ref != working.encounter.turn.id:
        raise Stale("That turn has ended already.")


def end_phase(working: PhasedWorkingCopy[Any, P]) -> None:
    """Those of the actor's group who acted with it have had their phase too."""
    actor = working.actor
    for who in working.everyone:
        along = actor and who.group and who.group == actor.group and who.actions and who.score == actor.score
        if who.id == working.encounter.actor or along:
            working.change(who.id, score=(who.score or 0) - PHASES_APART, phases=who.phases + 1)
        if who.actions:
            working.change(who.id, actions=0)
    working.update(actor=None)


def open_turn(working: PhasedWorkingCopy[Any, P]) -> None:
    working.update(turn=Turn(working.encounter.turn.number + 1, id=working.context.ids.next()))
    for who in working.everyone:
        working.change(who.id, score=None, phases=0)


def begin_phase(working: PhasedWorkingCopy[Any, P]) -> P | None:
    """Give the phase to whoever is next in this turn, if anyone is."""
    who: P | None = next(iter(working.encounter.yet_to_act), None)
    turn = working.encounter.turn
    phase = (who.score or 0) if who else turn.phase
    working.update(actor=who.id if who else None, turn=Turn(turn.number, phase, working.context.ids.next()))
    return working.change(who.id, pool_spent=0, jink=0) if who else None


def phase_ends_itself(working: PhasedWorkingCopy[Any, P]) -> bool:
    """The auto-end setting."""
    actor = working.actor
    spent = actor is not None and (actor.actions >= SIMPLE_ACTIONS or not actor.can_act)
    return spent and AUTO_END.is_on(working.encounter) and not working.encounter.prompts
