"""Keeps users' text as text wherever Markdown is read."""

import re

BLANK = "\u200b"
_MARKUP = re.compile(r"[\\*_~|`\[\]<]|:(?=//)")
_BREAKS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def escape(text: str) -> str:
    """Text that Discord shows as typed: no Markdown, link, mention or second line."""
    escaped = _MARKUP.sub(r"\\\g<0>", _BREAKS.sub(" ", text))
    return re.sub(r"@(?=everyone|here|[!&]?[0-9]{15})", f"@{BLANK}", escaped)
