"""Discord sends a box's text as typed, with any quotation marks that its user put around it."""

import re

# A phone curls quotes as it sees fit, so any mark closes any other of its kind.
KINDS = ('"“”„«»', "'‘’‚")
_APOSTROPHE = re.compile(r"(?<=\w)['’](?=\w)")
_BEFORE_OPENING = ":=,(["


def unquoted(text: str) -> str:
    """Without the quotes that enclose all of it. `"a" "b"` and `'Tis Al's` have none such."""
    whole = text.strip()
    inside = whole[1:-1]
    for marks in KINDS:
        if inside.strip() and whole[0] in marks and whole[-1] in marks and not _closes_early(inside, marks):
            return inside.strip()
    return text


def _closes_early(inside: str, marks: str) -> bool:
    depth, previous = 1, " "
    for character in _APOSTROPHE.sub("", inside):
        if character in marks:
            opens = previous.isspace() or previous in _BEFORE_OPENING
            depth += 1 if opens else -1
            if depth == 0:
                return True
        previous = character
    return False
