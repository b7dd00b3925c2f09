"""Cuts a block's tokens into sections, each under the label that the block gives it."""

import re
from dataclasses import dataclass, field

from bot.sheets.pasted.bands import ATTRIBUTES_HERE
from bot.sheets.pasted.numbers import FORCE
from bot.sheets.pasted.tokens import DASHES, SEPARATORS, Token, Tokens, text_of, token_at
from bot.sheets.pasted.vocabulary import LABELS, LINES, LISTS, LONGEST_PHRASE, NOT_LABELS, TOTALS

# What has no label, above the attributes and below them.
HEAD, LOOSE = "head", "loose"
# The title reads these for itself, wherever they stand in it.
IN_TITLE = ("professional-rating", "force")
# Lists in which `Armor 2` and `Movement` are powers or programs, and no labels.
HOLD_LABELS = ("powers", "augmentations", "qualities", "spells", "programs", "forms", "unplayed-list")
# These are too common in names to be labels unaided.
NEED_A_COLON = ("weapon", "attack", "contacts", "senses", "spirits")


@dataclass
class Section:
    label: str
    # The label as printed, and what it has in brackets.
    heading: str = ""
    aside: str = ""
    tokens: list[Token] = field(default_factory=list)
    above_attributes: bool = False

    @property
    def text(self) -> str:
        return text_of(self.tokens)


def sections_of(tokens: Tokens) -> list[Section]:
    sections, unlabelled, at = [Section(HEAD)], HEAD, 0
    has_capitals = any(token.text[0].isupper() for token in tokens if token.kind == "word")
    while at < len(tokens):
        token, current = tokens[at], sections[-1]
        phrase, end = _phrase(tokens, at)
        if token is ATTRIBUTES_HERE:
            unlabelled = LOOSE
            sections.append(Section(LOOSE))
        elif current.label != "monitors" and _are_bare_monitors(tokens, at):
            sections.append(Section("monitors", tokens=[token]))
        elif phrase in LABELS:
            aside, start = _after_label(tokens, end)
            found = _Candidate(tokens, at, start, phrase, current, has_capitals)
            if found.is_label(above_attributes=unlabelled == HEAD):
                heading = text_of(tokens[at:end])
                sections.append(Section(_label(phrase, aside), heading, aside, [], unlabelled == HEAD))
                end = start
            else:
                current.tokens += tokens[at:end]
        elif token.text == "#" or (token.opens_line and current.tokens and current.label in LINES.values()):
            sections.append(Section(unlabelled, tokens=list(tokens[at:end])))
        else:
            current.tokens += tokens[at:end]
        at = end
    return sections


@dataclass
class _Candidate:
    """Words that are a label's, from `at`. What they would label begins at `start`."""

    tokens: Tokens
    at: int
    start: int
    phrase: str
    within: Section
    has_capitals: bool

    def is_label(self, *, above_attributes: bool) -> bool:
        first, before = self.tokens[self.at], token_at(self.tokens, self.at - 1)
        after = token_at(self.tokens, self.start)
        opens_line = first.opens_line or before.text in ("•", "#") or before is ATTRIBUTES_HERE
        if above_attributes and LABELS[self.phrase] in IN_TITLE:
            return False
        if self.tokens[self.start - 1].text in (":", "="):
            return opens_line or before.kind != "word" or first.text[0].isupper() or not self.has_capitals
        if opens_line and after.opens_line and before.text != "," and not self._ends_a_wrapped_item():
            return self.phrase in LISTS or before.text == "#" or _is_value(after) or self.phrase == "name"
        if self.phrase in TOTALS:
            return self._labels_a_total(opens_line=opens_line)
        if above_attributes or after.text in SEPARATORS or not after.text:
            return self.phrase == "metatype"
        if self.phrase in LINES:
            return opens_line and before.text != "," and self.within.label not in LISTS.values()
        return self._labels_a_list(opens_line=opens_line)

    def _ends_a_wrapped_item(self) -> bool:
        return self.has_capitals and self.tokens[self.at].text.islower() and bool(self.within.tokens)

    def _labels_a_total(self, *, opens_line: bool) -> bool:
        before, after = token_at(self.tokens, self.at - 1), token_at(self.tokens, self.start)
        if not _is_value(after):
            return False
        if self.within.label in HOLD_LABELS and (before.text in (",", ";", "•") or not self.within.tokens):
            return False
        in_a_list = self.within.label in LISTS.values() and self.within.label not in ("skills", "attributes")
        is_distinct = LABELS[self.phrase] not in ("armor", "force", "limits") and len(self.phrase) > 4
        return opens_line or is_distinct or not in_a_list or before.kind not in ("word", "mark")

    def _labels_a_list(self, *, opens_line: bool) -> bool:
        first, before = self.tokens[self.at], token_at(self.tokens, self.at - 1)
        after = token_at(self.tokens, self.start)
        if self.within.label in LISTS.values() and not self.within.tokens and not opens_line:
            return False
        if self.phrase in NEED_A_COLON:
            return False
        if self.phrase in ("note", "special", "knowledge") and not (opens_line and after.kind == "word"):
            return False
        if opens_line and before.text != ",":
            return first.text[0].isupper() or before.kind != "word" or not self.has_capitals
        if before.kind == "word" and (after.opens_line or after.kind != "word"):
            return False
        return first.text[0].isupper() or before.kind != "word" or not self.has_capitals


def _are_bare_monitors(tokens: Tokens, at: int) -> bool:
    """`Physical 11, Stun 10` needs no label."""
    if tokens[at].word != "physical":
        return False
    following = [each.word or each.kind for each in tokens[at + 1 : at + 7] if each.kind != "mark"]
    return following[:3] == ["number", "stun", "number"]


def _phrase(tokens: Tokens, at: int) -> tuple[str, int]:
    """The longest label, or name with a label in it, that begins here, and where it ends."""
    longest, spelled = ("", at + 1), ""
    for end in range(at, at + LONGEST_PHRASE):
        token = token_at(tokens, end)
        if token.kind != "word" and not (spelled and token.text in ("/", "&", "-", ".")):
            break
        spelled += token.word
        # `Armor` that ends a line does not join the next line's `Rating`, but a wrapped label is whole.
        if token.word and (spelled in LABELS or spelled in NOT_LABELS):
            starts_section = end > at and token.opens_line and token_at(tokens, end + 1).text == ":"
            if not (starts_section and spelled in NOT_LABELS):
                longest = spelled, end + 1
    return longest


def _after_label(tokens: Tokens, at: int) -> tuple[str, int]:
    """Past a label's bracket, as in `Skills (Dice Pools)`, and past its colon."""
    token, aside = token_at(tokens, at), ""
    has_colon = token_at(tokens, at + 1).text == ":"
    is_words = not re.search("[0-9]", token.text) and not FORCE.search(token.text)
    if token.kind == "bracket" and (has_colon or is_words):
        aside, at = token.inside, at + 1
    token, after = token_at(tokens, at), token_at(tokens, at + 1)
    is_joining_dash = (
        token.text in DASHES and after.spaced and not after.opens_line and after.kind == "number"
    )
    return aside, at + 1 if token.text in (":", "=", "|") or is_joining_dash else at


def _label(phrase: str, aside: str) -> str:
    label = LABELS[phrase]
    if label == "skills" and re.search("pool|dice", aside, re.IGNORECASE):
        return "pools"
    if label == "skills" and re.search("knowledge|language", aside, re.IGNORECASE):
        return "background"
    if label == "initiative" and re.match("astral|matrix|rigg|[av]r|hot|cold", aside, re.IGNORECASE):
        return "unplayed"
    return label


def _is_value(token: Token) -> bool:
    if token.kind == "word":
        return token.word in ("physical", "korperlich", "stun", "x") or bool(FORCE.fullmatch(token.text))
    return token.kind != "mark" or token.text in DASHES
