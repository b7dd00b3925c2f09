"""Asking the rules whether they would refuse something."""

from collections.abc import Callable

from bot.errors import Refusal


def is_legal(attempt: Callable[..., object], *arguments: object) -> bool:
    """The attempt is really made, so give it a working copy that can be thrown away."""
    try:
        attempt(*arguments)
    except Refusal:
        return False
    return True
