"""Cuts a section into its items. Commas are easy; a line break may end an item or wrap it."""

from collections.abc import Callable
from typing import NamedTuple

from bot.sheets.pasted.tokens import SEPARATORS, Token, Tokens, lines_of, text_of, token_at
from bot.sheets.pasted.vocabulary import MAKERS
from bot.sheets.pasted.weapon_fields import has_weapon_numbers

LONGEST_ITEM = 600
# No name has more tokens than this.
NAME_TOKENS = 8
# What follows one of these belongs to the item before it.
WITH = ("w", "with", "mit", "loaded")
# A line that ends in one of these goes on.
JOINERS = frozenset("-/:+&([")
# The words that may follow a skill's rating.
AFTER_RATING = ("dice", "pool", "wurfel")


class Item(NamedTuple):
    tokens: Tokens
    # A line such as `Tactics: hides, then shoots`, whose label means nothing here.
    is_remark: bool = False

    @property
    def text(self) -> str:
        return text_of(self.tokens)


def items_of(tokens: Tokens, is_known: Callable[[str], bool], *, rated: bool = False) -> list[Item]:
    """`is_known` tells a whole name. In a `rated` list, such as the skills, a number ends an item."""
    items: list[Item] = []
    running: list[Token] = []
    for line in lines_of(tokens):
        is_weapon = _is_weapon_line(line)
        if is_weapon or _has_unknown_label(line, is_known):
            items += _Cutter(running, is_known, rated).items()
            # A weapon's numbers may stand on the line under its name.
            if is_weapon and items and has_weapon_numbers(text_of(line), at_start=True):
                line = [*items.pop().tokens[: NAME_TOKENS + 1], Token("mark", ":"), *line]
            items.append(Item([each for each in line if each.text not in ("•", "#")], not is_weapon))
            running = []
        else:
            running += line
    return items + _Cutter(running, is_known, rated).items()


def is_weapon_bracket(token: Token) -> bool:
    return token.kind == "bracket" and len(token.text) < LONGEST_ITEM and has_weapon_numbers(token.inside)


def _is_weapon_line(line: Tokens) -> bool:
    """`Ares Predator V: Acc 5, DV 8P, AP -1`, with no brackets to keep its commas in."""
    if any(each.text == "[" or is_weapon_bracket(each) for each in line):
        return False
    text = text_of(line)
    return len(text) < LONGEST_ITEM and has_weapon_numbers(text)


def _has_unknown_label(line: Tokens, is_known: Callable[[str], bool]) -> bool:
    opening = [each for each in line[:5] if each.text not in ("•", "#")]
    colon = next((at for at, each in enumerate(opening) if each.text == ":"), 0)
    if not colon or any(each.kind != "word" for each in opening[:colon]):
        return False
    return not is_known(text_of(opening[:colon])) and not any(map(is_weapon_bracket, line))


class _Cutter:
    def __init__(self, tokens: Tokens, is_known: Callable[[str], bool], rated: bool) -> None:
        self.tokens, self.is_known, self.rated = tokens, is_known, rated
        self.start = 0
        self.line_has_comma = False
        # Past the `w/` of a weapon that has a line to itself.
        self.in_accessories = False

    def items(self) -> list[Item]:
        found = []
        for at, token in enumerate(self.tokens):
            if at - self.start < 2:
                self.in_accessories = False
            elif token.word in WITH and is_weapon_bracket(self.tokens[at - 1]):
                self.in_accessories = self.tokens[self.start].opens_line or self.start < 2
            if token.text in SEPARATORS and not self._joins(at):
                found.append(self.tokens[self.start : at])
                self.start = at + 1
            elif at == self.start and token.word in ("and", "und"):
                self.start += 1
            elif at > self.start and self._begins_item(at):
                found.append(self.tokens[self.start : at])
                self.start = at + 1 if token.word in ("or", "and", "und") or token.text == "&" else at
            self.line_has_comma = token.text in (",", ";") or (self.line_has_comma and not token.opens_line)
        found.append(self.tokens[self.start :])
        return [Item(each) for each in found if any(token.kind != "mark" for token in each)]

    def _joins(self, at: int) -> bool:
        """A separator before `w/`, among a weapon's accessories, or between a name and its number."""
        after = token_at(self.tokens, at + 1)
        if self.in_accessories and self.tokens[at].text == "," and not self._weapon_follows(at + 1):
            return True
        return after.word in WITH or (self.tokens[at].text == "|" and after.kind == "number")

    def _begins_item(self, at: int) -> bool:
        token, before = self.tokens[at], self.tokens[at - 1]
        if token.word in WITH or before.word in WITH or before.text in SEPARATORS:
            return False
        follows_numbers = before.kind in ("number", "bracket", "dice")
        if token.word in ("or", "and", "und") or token.text == "&":
            return follows_numbers
        if token.kind == "number":
            return not self.rated and self._is_count(at)
        if token.kind != "word":
            return False
        if is_weapon_bracket(before):
            return token.word != "x"
        if self.rated:
            ends_rating = before.kind == "number" or (follows_numbers and token.text[0].isupper())
            if ends_rating and token.spaced and token.word not in (*AFTER_RATING, "f"):
                return True
        if token.opens_line and self.in_accessories and not token.text.islower():
            return True
        if not token.opens_line:
            # In `w/ (20x) Gel Rounds` the bracket begins a name.
            if self.in_accessories and not self._weapon_follows(at):
                return False
            return before.kind == "bracket" and token.text.istitle() and token.word != "focus"
        if follows_numbers or before.text == ".":
            return not (before.kind == "bracket" and token.word == "focus")
        return before.text not in JOINERS and not self._is_wrapped(at)

    def _is_wrapped(self, at: int) -> bool:
        """Whether the words on each side of this line break are one name."""
        if self._is_known_across(at):
            return True
        above, below = self._name_before(at), text_of(self.tokens[at : self._name_end(at)])
        if self.is_known(above):
            return False
        if self.tokens[at].text.islower() and self.line_has_comma:
            return True
        if not self._weapon_follows(at):
            return self.line_has_comma and not self.is_known(below)
        before_name = token_at(self.tokens, self.start - 1)
        began_mid_line = not self.tokens[self.start].opens_line and before_name.text not in SEPARATORS
        is_model = len(below) < 3 or below[0].islower()
        in_weapon_list = is_weapon_bracket(before_name) or is_weapon_bracket(
            token_at(self.tokens, self.start - 2)
        )
        has_maker = self.tokens[self.start].word in MAKERS
        return is_model or has_maker or (began_mid_line and in_weapon_list and not self.is_known(below))

    def _is_count(self, at: int) -> bool:
        """Whether this number begins an item, as in `2 knives`, and is no rating of the one before."""
        token, before, after = self.tokens[at], self.tokens[at - 1], token_at(self.tokens, at + 1)
        if after.kind != "word" or after.opens_line:
            return False
        if token.opens_line or is_weapon_bracket(before):
            return not self._is_known_across(at)
        return before.kind == "bracket" and after.text.islower() and after.word not in (*WITH, "and", "x")

    def _is_known_across(self, at: int) -> bool:
        """Whether a name that is known only as a whole runs across this point."""
        if at - self.start > NAME_TOKENS:
            return False
        end = self._name_end(at)
        whole, below = text_of(self.tokens[self.start : end]), text_of(self.tokens[at:end])
        if not self.is_known(whole) or self.is_known(below):
            return False
        return self.rated or self.tokens[at].text.islower() or not self.is_known(self._name_before(at))

    def _name_before(self, at: int) -> str:
        return text_of(self.tokens[max(self.start, at - NAME_TOKENS) : at])

    def _name_end(self, at: int) -> int:
        for end in range(at + 1, at + NAME_TOKENS):
            token = token_at(self.tokens, end)
            is_rating = token.kind == "number" and self.rated
            if token.opens_line or token.kind == "bracket" or token.text in SEPARATORS or is_rating:
                return end
        return at + NAME_TOKENS

    def _weapon_follows(self, at: int) -> bool:
        return is_weapon_bracket(token_at(self.tokens, self._name_end(at)))
