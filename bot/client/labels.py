"""Autocomplete labels. Picking a choice puts its label in the box, and Discord often sends that back."""

import re
from collections.abc import Collection, Sequence

from bot.client.embeds import shortened
from bot.model.choices import Choice, Typing
from bot.model.names import fold

MAX_LABEL = 100
SEPARATOR = " · "
SHORTEST_DETAIL = 2
# What may follow a name, as in G1@5 for someone 5 m from a blast.
_DISTANCE = re.compile(r"@[^@·]*$")


def label_of(choice: Choice, *, in_list: bool) -> str:
    """The whole value, then what fits of the detail."""
    detail = choice.detail.replace(",", ";") if in_list else choice.detail
    room = MAX_LABEL - len(choice.value) - len(SEPARATOR)
    if not detail or room < SHORTEST_DETAIL:
        return choice.value
    return choice.value + SEPARATOR + shortened(detail, room)


def without_labels(typing: Typing, offered: Sequence[Choice], names: Collection[str]) -> str:
    """The option's text with each label turned into its value. `names` are those in the channel's play."""
    labels = {label_of(choice, in_list=typing.is_list): choice.value for choice in offered}
    items = typing.text.split(",") if typing.is_list else [typing.text]
    return ",".join(_value_of(item.strip(), labels, names, typing.takes_new_names) for item in items)


def _value_of(text: str, labels: dict[str, str], names: Collection[str], may_be_new: bool) -> str:
    known = {*labels.values(), *names}
    if SEPARATOR not in text or text in known:
        return text
    for label, value in labels.items():
        # In a list, the items before it took some of the room, so it may have been shortened further.
        if text.startswith(value + SEPARATOR) and label.startswith(text.removesuffix("…")):
            return value
    for label, value in labels.items():
        after = text.removeprefix(label)
        # What is typed after a label is kept, as it would be after the value.
        if label != value and after != text and not after[:1].isalnum() and not _is_more_detail(after, known):
            return value + after
    return text if may_be_new else _value_of_outdated(text, known, names)


def _is_more_detail(text: str, known: set[str]) -> bool:
    return text.startswith(SEPARATOR) and not _are_names(text.split(SEPARATOR)[1:], known)


def _are_names(parts: list[str], known: set[str]) -> bool:
    return bool(parts) and {fold(part) for part in parts} <= {fold(name) for name in known}


def _value_of_outdated(text: str, known: set[str], names: Collection[str]) -> str:
    """A label outlives its detail: G1 is hurt by now, or the action is no longer offered."""
    parts = text.split(SEPARATOR)
    # Users may put the separator in a name, and type only the start of that name.
    dotted = [fold(name) for name in known if SEPARATOR in name]
    length = 1
    while length < len(parts) and any(name.startswith(fold("".join(parts[: length + 1]))) for name in dotted):
        length += 1
    tail = SEPARATOR.join(parts[length:])
    # "G1 · G2" is no label. Left whole it is refused, where cutting it would spare G2 without a word.
    if _are_names(parts[length:], known) or _ends_in_a_name(tail, names):
        return text
    distance = _DISTANCE.search(tail)
    return SEPARATOR.join(parts[:length]) + (distance[0] if distance else "")


def _ends_in_a_name(detail: str, names: Collection[str]) -> bool:
    """Whether a second name was typed after it, without the comma."""
    return any(re.search(rf"\W{re.escape(name)}$", detail, re.IGNORECASE) for name in names)
