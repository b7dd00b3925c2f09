"""How much a pasted text may hold. Past these it is refused before the work on it begins."""

from bot.errors import Refusal

MAX_ENTRIES = 2000
MAX_WEAPONS = 150


def check_entries(count: int) -> None:
    if count > MAX_ENTRIES:
        raise Refusal(
            f"That text is too long to be one stat block: it has over {MAX_ENTRIES:,} lines and list items. "
            "Paste one character at a time."
        )


def check_weapons(count: int) -> None:
    if count > MAX_WEAPONS:
        raise Refusal(f"That text lists more than {MAX_WEAPONS} weapons. Paste one character at a time.")
