"""Turning open prompts into buttons, and a press back into an answer."""

from collections.abc import Sequence
from typing import Any

from bot.errors import NotYours, Refusal, Stale
from bot.model.encounter import BaseEncounter, Option, Prompt
from bot.model.people import Caller, Player
from bot.model.record import Offer
from bot.model.requests import Press
from bot.model.step import OutOfOrder
from bot.model.wording import listed
from bot.rules.common.roster import find_combatants

ANSWER = "answer"
MENU = "menu"


def prompts_of(encounter: BaseEncounter[Any], action: int) -> list[Prompt]:
    return [prompt for prompt in encounter.prompts if prompt.action == action]


def awaited_players(encounter: BaseEncounter[Any], prompts: Sequence[Prompt]) -> tuple[Player, ...]:
    owners = (encounter.combatants[prompt.subject].player for prompt in prompts)
    return tuple(dict.fromkeys(owner for owner in owners if owner))


def prompt_offers(encounter: BaseEncounter[Any], prompts: Sequence[Prompt]) -> list[Offer]:
    """One set of buttons for all of one action's prompts, and a menu for each that is one.

    A button says which prompts were drawn (how many, and the newest), so that a double click cannot
    answer a second one.
    """
    drawn = f"{max((prompt.id for prompt in prompts), default=0)}-{len(prompts)}"
    offers: list[Offer] = []
    askers: dict[str, tuple[Option, list[Prompt]]] = {}
    for prompt in prompts:
        if prompt.picks:
            press = Press("fight", ANSWER, prompt.action, f"{prompt.id}-1.{MENU}")
            subjects = (encounter.combatants[prompt.subject].name,)
            offers.append(Offer(prompt.question, press, subjects, options=prompt.options, picks=prompt.picks))
            continue
        for option in prompt.options:
            askers.setdefault(option.id, (option, []))[1].append(prompt)
    for option, asking in askers.values():
        press = Press("fight", ANSWER, asking[0].action, f"{drawn}.{option.id}")
        subjects = tuple(encounter.combatants[prompt.subject].name for prompt in asking)
        is_default = any(option.id in prompt.default for prompt in asking)
        offers.append(Offer(option.label, press, subjects, "primary" if is_default else "plain"))
    return offers


def read_answer(
    encounter: BaseEncounter[Any], press: Press, caller: Caller
) -> tuple[Prompt, tuple[str, ...]]:
    """The caller's first prompt that this press answers, and the options picked."""
    drawn, _, option = press.option.partition(".")
    newest, count = map(int, drawn.split("-"))
    waiting = [p for p in prompts_of(encounter, press.ref) if p.id <= newest]
    outdated = len(waiting) < count
    waiting = [p for p in waiting if (p.id == newest if option == MENU else not p.picks)]
    if press.actor:
        named = {each.id for each in find_combatants(encounter, press.actor)}
        waiting = [prompt for prompt in waiting if prompt.subject in named]
    if not waiting:
        raise Stale(
            "Nothing waits on that card any more: it was answered, settled or undone. "
            "/recap shows the last card."
        )
    mine = [p for p in waiting if caller.controls(encounter.combatants[p.subject].player)]
    if not mine:
        names = listed(encounter.combatants[prompt.subject].name for prompt in waiting)
        raise NotYours(f"That card waits for {names}. Only their player or the GM may answer.")
    prompt = mine[0]
    subject = encounter.combatants[prompt.subject]
    if outdated and sum(caller.controls(each.player) for each in encounter.combatants.values()) > 1:
        raise Stale(
            f"That card has just changed. To answer for {subject.name}, press the button on its newest form."
        )
    if earlier := [p for p in encounter.prompts if p.subject == prompt.subject and p.action < prompt.action]:
        text = f"Attacks land in order: answer the earlier one on {subject.name} first."
        raise OutOfOrder(text, tuple(prompt_offers(encounter, earlier[:1])))
    picked = press.values if option == MENU else (option,)
    if len(picked) > max(prompt.picks, 1):
        raise Refusal(f"Pick at most {prompt.picks}.")
    if not set(picked) <= {each.id for each in prompt.options}:
        labels = listed((each.label for each in prompt.options), "or")
        raise Refusal(f"{subject.name} cannot do that now. The choices are {labels}.")
    return prompt, picked
