"""What the terminal prints for a sign that its encoding lacks, as in a Windows pipe."""

import codecs
import io
import sys

# A sign that bears meaning keeps it: AP −2 must not read AP ?2.
SIGNS_BY_STAND_IN = {
    "-": "−–—▱",
    "*": "·•◆",
    "x": "×✖",
    ".": "…▁▂",
    ":": "┊▃▄",
    "|": "┃▅▆",
    "#": "▰▇█",
    ">": "▶▸→↳",
    "^": "▲",
    "v": "▼",
    "+": "✓",
    "!": "⚠",
    '"': "“”",
    "'": "‘’",
    " ": "\N{NO-BREAK SPACE}",
    "": "\N{VARIATION SELECTOR-16}",
}
STAND_INS = {ord(sign): stand_in for stand_in, signs in SIGNS_BY_STAND_IN.items() for sign in signs}


def use_stand_ins() -> None:
    codecs.register_error("stand-ins", _stand_in)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="stand-ins")


def _stand_in(error: UnicodeError) -> tuple[bytes, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    lacking = error.object[error.start : error.end]
    return lacking.translate(STAND_INS).encode("ascii", "replace"), error.end
