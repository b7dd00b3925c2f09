"""Keeps a spirit's formulas, so that it can be added later at another Force."""

from collections.abc import Callable

from bot.rules.sr5.state.powers import Formula
from bot.sheets.draft import Draft

# High enough that no number is at its minimum, and two apart so that F/2 differs by a whole one.
LOWER, HIGHER = 20, 22
MOST_HALVES = 8


def keep_formulas(draft: Draft, force: int, read_at: Callable[[int], Draft]) -> None:
    """Two readings give each number's formula, wherever in the block it stood and however it was written."""
    lower, higher = _numbers(read_at(LOWER)), _numbers(read_at(HIGHER))
    for key, value in lower.items():
        halves = higher.get(key, value) - value
        if 0 < halves <= MOST_HALVES:
            draft.add("formulas", str(Formula(key, halves, value - halves * LOWER // 2)))
    draft.numbers["spirit-force"] = force
    draft.words["kind"] = "spirit"


def _numbers(draft: Draft) -> dict[str, int]:
    numbers = dict(draft.numbers)
    numbers["initiative"] = numbers.pop("initiative-bonus", 0) + numbers["reaction"] + numbers["intuition"]
    return numbers | {each.name: each.damage.value for each in draft.weapons if ":" not in each.name}
