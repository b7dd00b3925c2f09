"""Keeps users' text as text wherever Markdown is read."""

import re
from functools import lru_cache

BLANK = "\u200b"
_MARKUP = re.compile(r"[\\*_~|`\[\]<]|:(?=//)")
_MENTION = re.compile(r"@(?=everyone|here)|(?<=<)@")
_BREAKS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


@lru_cache(maxsize=1024)
def escape(text: str) -> str:
    """Text that Discord shows as typed: no Markdown, link, mention or second line."""
    return unmentioned(_MARKUP.sub(lambda markup: f"\\{markup[0]}", text))


def unmentioned(text: str) -> str:
    """One line that holds no mention, for the places where Markdown is not read."""
    one_line = text if text.isprintable() else _BREAKS.sub(" ", text)
    return _MENTION.sub(f"@{BLANK}", one_line) if "@" in one_line else one_line
