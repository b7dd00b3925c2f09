"""Questions that a fight or a chase waits on."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from bot.model.encounter import Option, Prompt
from bot.model.record import Offer
from bot.rules.common.panels.acting import other_opener
from bot.rules.common.panels.few import few_answers
from bot.rules.common.prompts import prompt_offers
from bot.rules.sr2.contender import P
from bot.rules.sr2.working_copy import PhasedWorkingCopy


def ask(
    working: PhasedWorkingCopy[Any, P],
    kind: str,
    who: P,
    question: str,
    options: Sequence[Option],
    *,
    action: int,
    stage: str = "",
) -> None:
    """The first option is the default."""
    prompt = Prompt(
        id=working.context.ids.next(),
        kind=kind,
        subject=who.id,
        question=question,
        options=tuple(options),
        default=(options[0].id,),
        action=action,
        stage=stage,
        opened=working.context.now,
    )
    working.update(prompts=(*working.encounter.prompts, prompt))


def close_prompts(working: PhasedWorkingCopy[Any, P], prompts: Iterable[Prompt]) -> None:
    closed = {prompt.id for prompt in prompts}
    working.update(prompts=tuple(each for each in working.encounter.prompts if each.id not in closed))


def answer_offers(working: PhasedWorkingCopy[Any, P], prompts: Sequence[Prompt]) -> list[Offer]:
    """A hidden NPC's buttons that count its pool are for the GM's eyes."""
    hidden = {who.name for who in working.everyone if working.encounter.hides(who)}
    return [
        replace(
            offer,
            press=replace(offer.press, scope=working.scope),
            veiled=hidden.issuperset(offer.subjects) and any(map(str.isdigit, offer.label)),
        )
        for offer in prompt_offers(working.encounter, prompts)
    ]


def card_answers(working: PhasedWorkingCopy[Any, P], prompts: Sequence[Prompt]) -> list[Offer]:
    """For the one card that these prompts are on."""
    if not prompts:
        return []
    return few_answers(answer_offers(working, prompts), other_opener(prompts[0].action, working.scope))
