"""Cuts text into words, numbers and marks, in one pass. What is in brackets stays one token."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bot.model.names import fold

_TOKEN = re.compile(
    r"(?P<dice>[0-9]?[dDwW]6(?![0-9]))"
    # A comma is a decimal point unless it is one of a row of them.
    r"|(?P<number>(?<![0-9],)[0-9]++,[0-9]{1,2}+(?!,?[0-9])|[0-9]++(?:\.[0-9]++)?)"
    r"|(?P<word>w/(?![Ll]/)|[^\W\d_]++(?:'[^\W\d_]++)*+)"
    r"|(?P<mark>\S)"
)
_OPENER_OF = {")": "(", "]": "["}
SEPARATORS = frozenset(",;|•·#")
DASHES = frozenset("-—")


class Token(NamedTuple):
    # word, number, dice, mark or bracket
    kind: str
    text: str
    opens_line: bool = False
    # Whether there is white space before it.
    spaced: bool = False

    @property
    def word(self) -> str:
        """A word folded for looking up. Any other token has none."""
        return fold(self.text) if self.kind == "word" else ""

    @property
    def inside(self) -> str:
        return self.text[1:-1].strip() if self.kind == "bracket" else ""


Tokens = Sequence[Token]
# What lies beyond either end.
EDGE = Token("mark", "", opens_line=True, spaced=True)


def tokens_of(text: str) -> list[Token]:
    closers, found, at = _closers(text), [], 0
    while match := _TOKEN.search(text, at):
        start, gap = match.start(), text[at : match.start()]
        kind, end = ("bracket", closers[start]) if start in closers else (match.lastgroup or "", match.end())
        found.append(Token(kind, text[start:end].replace("\n", " "), not at or "\n" in gap, bool(gap)))
        at = end
    return found


def token_at(tokens: Tokens, at: int) -> Token:
    return tokens[at] if 0 <= at < len(tokens) else EDGE


def text_of(tokens: Tokens) -> str:
    return "".join(f" {each.text}" if each.spaced else each.text for each in tokens).strip(" ,;|•·#:.")


def lines_of(tokens: Tokens) -> list[list[Token]]:
    lines: list[list[Token]] = []
    for token in tokens:
        if token.opens_line or not lines:
            lines.append([])
        lines[-1].append(token)
    return lines


def parts_of(text: str) -> list[str]:
    """A plain list, cut at the separators that are outside any bracket."""
    parts: list[list[Token]] = [[]]
    for token in tokens_of(text):
        if token.text in SEPARATORS:
            parts.append([])
        else:
            parts[-1].append(token)
    return list(filter(None, map(text_of, parts)))


def _closers(text: str) -> dict[int, int]:
    """Where each bracket that is closed ends. One that is never closed swallows nothing."""
    ends, waiting, open_count = {}, [], Counter[str]()
    for match in re.finditer(r"[()\[\]]", text):
        opener = _OPENER_OF.get(match[0])
        if not opener:
            waiting.append(match.start())
            open_count[match[0]] += 1
        elif not open_count[opener] and waiting:
            # A misprint closes one kind with the other.
            opener = text[waiting[-1]]
        while opener and open_count[opener]:
            start = waiting.pop()
            open_count[text[start]] -= 1
            if text[start] == opener:
                ends[start] = match.end()
                break
    return ends
