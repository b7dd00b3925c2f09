"""Decks, commlinks, programs and complex forms, whatever they are read from."""

import re

from bot.model.names import MAX_NAME, plain_minus
from bot.model.wording import listed
from bot.rules.sr5.rows.matrix import MATRIX_ATTRIBUTES, PROGRAMS, slots_with
from bot.rules.sr5.rows.resonance import FORMS, FormRow, attribute_in, unlisted_form
from bot.rules.sr5.state.hosts import AGENT
from bot.rules.sr5.state.matrix import HIGHEST_RATING, boxes_at
from bot.sheets.draft import Draft, MatrixDevice, tidy_name

_AGENT = re.compile(r"agent(?:[ (\[]+(?:rating:? ?)?([0-9]{1,2})[)\]]?)?", re.IGNORECASE)


def fading_in(printed: str) -> int | None:
    """What a Fading such as `L-3` adds to the Level."""
    match = re.fullmatch(r"L([+-][0-9]{1,2})?", plain_minus(printed).replace(" ", ""))
    return int(match[1] or 0) if match else None


def form_named(printed: str) -> FormRow | None:
    """With or without its attribute."""
    return FORMS.exactly(printed) or FORMS.exactly(re.sub(r"\s*[(\[].*", "", printed).removesuffix(" of"))


def take_form(draft: Draft, printed: str, fading: int | None = None, duration: str = "") -> None:
    """One without a row is kept if it gives its Fading, to be threaded for its hits."""
    if row := form_named(printed):
        attribute = attribute_in(printed) if row.per_attribute else ""
        draft.add("complex-forms", f"{row.id}/{attribute}" if attribute else row.id)
    elif fading is not None and len(printed) <= MAX_NAME and (name := tidy_name(printed)):
        draft.add("complex-forms", unlisted_form(name, fading, duration or "sustained"))
        draft.assume(f"{name} is threaded for its hits and Fading, and its effect is the GM's call")
    else:
        draft.skip(f"Complex form: {printed}")


def take_program(draft: Draft, printed: str, *, is_loaded: bool = True, rating: int = 0) -> bool:
    """Whether the rules know it. An agent is stored, since a running one would join every fight."""
    if agent := _AGENT.fullmatch(printed):
        rating = min(int(agent[1] or rating), HIGHEST_RATING)
        draft.put(AGENT, max(rating, draft.numbers.get(AGENT, 0)))
        printed, is_loaded = AGENT, False
    if row := PROGRAMS.exactly(printed):
        draft.programs[row.id] = is_loaded or draft.programs.get(row.id, False)
    return row is not None


def settle_matrix_gear(draft: Draft) -> None:
    """A sheet has one persona: a technomancer's own, or else on the best deck, console or commlink."""
    is_living = bool(draft.numbers.get("resonance"))
    usable = [each for each in draft.devices if not is_living and _is_in_bounds(each)]
    chosen = max(usable, key=lambda it: (it.is_deck, it.is_console, it.is_active, it.rating), default=None)
    if spare := [each.name for each in draft.devices if each is not chosen and not each.is_console]:
        used = "the living persona" if is_living else chosen.name if chosen else "a commlink of rating 2"
        draft.skip(f"Spare, since the sheet uses {used}: {listed(dict.fromkeys(spare))}")
    if chosen:
        _take_device(draft, chosen)
    if chosen and (chosen.is_deck or chosen.is_console):
        _load_programs(draft, chosen)
    elif draft.programs:
        draft.numbers.pop(AGENT, None)
        draft.skip(f"Programs with no deck to run them: {_names(list(draft.programs))}")


def _is_in_bounds(device: MatrixDevice) -> bool:
    numbers = (device.rating, *device.attributes.values())
    return device.rating > 0 and all(0 <= each <= HIGHEST_RATING for each in numbers)


def _take_device(draft: Draft, device: MatrixDevice) -> None:
    """What follows from its rating is left out, so that it follows a changed one."""
    if not (device.is_console and draft.numbers.get("console")):
        draft.put("device-rating", device.rating)
    draft.put("matrix", min(max(device.damage, 0), boxes_at(device.rating)))
    for key in MATRIX_ATTRIBUTES:
        if device.is_deck or device.attributes.get(key) != device.rating:
            draft.put(key, device.attributes.get(key, 0))


def _load_programs(draft: Draft, device: MatrixDevice) -> None:
    """Virtual Machine goes first, since it makes room for others."""
    wanted = [each for each, is_loaded in draft.programs.items() if is_loaded]
    wanted.sort(key=lambda each: -PROGRAMS[each].slots)
    if device.slots and device.slots != device.rating:
        draft.assume(
            f"{device.name} runs {device.rating} programs, by its Device Rating. The file says {device.slots}"
        )
    running = wanted[: slots_with(device.rating, wanted)]
    draft.lists["programs"] = running
    draft.lists["stored-programs"] = [each for each in draft.programs if each not in running]
    if len(running) < len(wanted):
        draft.assume(f"There is room to run {_names(running)}. The other programs are stored")


def _names(program_ids: list[str]) -> str:
    return listed(PROGRAMS[each].name for each in program_ids)
