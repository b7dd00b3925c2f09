"""English for lists, counts and signed numbers."""

from collections.abc import Iterable

MAX_LISTED = 12


def listed(names: Iterable[str], last: str = "and") -> str:
    """`A, B and C`, cut short when there are many."""
    unique = list(dict.fromkeys(names))
    if len(unique) > MAX_LISTED:
        return f"{', '.join(unique[:MAX_LISTED])} {last} {len(unique) - MAX_LISTED} more"
    return f"{', '.join(unique[:-1])} {last} {unique[-1]}" if len(unique) > 1 else "".join(unique)


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")
