"""Reads dice as people type them: `12 - 2 wounds [5]`, `agility+pistols`, `4d6 k3`, `3#1d20+4 perception`.

Every piece that the grammar finds is applied or refused. Only words are left for the label.
"""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NoReturn, cast

from parsy import ParseError

from bot.dice import grammar
from bot.dice.grammar import Advantage, Die, Group, LimitMark, Operand, Operator, Words
from bot.dice.operators import applied
from bot.dice.printing import written_sum
from bot.dice.tree import (
    FIVE_OR_MORE,
    RULE_OF_SIX,
    Brackets,
    DiceTerm,
    Expression,
    Keep,
    Limit,
    Node,
    Part,
    Product,
    Stat,
    worth,
)
from bot.errors import Refusal

MAX_LENGTH = 300
MAX_SIDES = 1000
MAX_LIMIT = 1000
MAX_REPEATS = 20
MAX_TERMS = 20
MAX_LABEL = 100
D20 = 20
EXAMPLES = "Try 12, 12+2, agility+pistols, 2d6+3, 4d6kh3 or 3#1d20."

_LOOKALIKES = str.maketrans(
    {"−": "-", "–": "-", "—": "-", "＋": "+", "≥": ">=", "≤": "<="}
    | dict.fromkeys("\n\r\t", " ")
    | dict.fromkeys("\u200b\u200e\u200f\ufeff")
)
# The words that people put among the dice for what is an option of /roll.
_OPTIONS = {"threshold": "threshold", "dc": "threshold", "tn": "tn", "edge": "edge", "vs": "opposed"}
_UNKNOWN_LIMITS = ("force", "accuracy", "acc", "limit")


@lru_cache(maxsize=1024)
def parse_line(text: str) -> tuple[Expression, ...]:
    """The rolls of a line, which `;` separates."""
    if len(text) > MAX_LENGTH:
        raise Refusal(f"A roll may have at most {MAX_LENGTH} characters. {EXAMPLES}")
    text = text.translate(_LOOKALIKES).strip()
    # Checked first, since each bracket takes the parser a level deeper.
    if text.count("(") > MAX_TERMS:
        raise _too_many_terms()
    try:
        marked = grammar.line.parse(text)
    except ParseError as error:
        raise _unreadable(text, error.index) from None
    rolls = tuple(_Reader(typed).expression(text[start:end]) for (_, start), typed, (_, end) in marked)
    if sum(roll.repeats for roll in rolls) > MAX_REPEATS:
        raise Refusal(f"One command makes 1 to {MAX_REPEATS} rolls, as in 3#1d20 or 1d20; 2d6.")
    return rolls


def parse(text: str) -> Expression:
    """For where only one roll can stand."""
    first, *others = parse_line(text)
    if others:
        raise Refusal(f"“{others[0].source[:40]}” is a second roll, and only one fits here. Try 8 or 6+2.")
    return first


@dataclass
class _Slot:
    """An operand while the remarks are shared out, since one may belong to dice that came earlier."""

    joint: str
    term: "int | Stat | DiceTerm | list[_Slot]"
    text: str
    rounding: str = ""
    words: tuple[Words, ...] = ()


class _Reader:
    """Gives one roll's pieces their meaning."""

    def __init__(self, typed: grammar.Typed) -> None:
        self.typed = typed
        self.slots: list[_Slot] = []
        self.limits: list[tuple[_Slot, LimitMark]] = []
        self.loose: list[tuple[_Slot, Operator | Advantage]] = []  # They follow something that is not dice.
        self.hits_on_five = False
        self.explodes = False

    def expression(self, source: str) -> Expression:
        if not 1 <= self.typed.repeats <= MAX_REPEATS:
            raise Refusal(f"A roll repeats 1 to {MAX_REPEATS} times, as in 3#1d20.")
        top = self._sum(self.typed.terms)
        if len(self.slots) > MAX_TERMS:
            raise _too_many_terms()
        self._leading_sign(top)
        for slot, remark in self.loose:
            self._apply_loose(top, slot, remark)
        self._check_counting(top)
        limit = self._limit(top)
        self._check_words()
        label = self._label(top[-1])
        return Expression(
            _parts(top), source, self.typed.repeats, label, limit, self.hits_on_five, self.explodes
        )

    @property
    def _dice(self) -> list[tuple[_Slot, DiceTerm]]:
        return [(slot, slot.term) for slot in self.slots if isinstance(slot.term, DiceTerm)]

    def _sum(self, operands: grammar.Sum) -> list[_Slot]:
        return [self._operand(operand) for operand in operands]

    def _operand(self, operand: Operand) -> _Slot:
        slot = self._core(operand)
        if not isinstance(slot.term, list):
            self.slots.append(slot)
        for remark in operand.remarks:
            if isinstance(remark, Words):
                slot.words += (remark,)
            elif isinstance(remark, LimitMark):
                self.limits.append((slot, remark))
            elif isinstance(remark, Operator) and self._is_only_a_word(slot, remark):
                slot.words += (Words(remark.text),)
            elif isinstance(remark, Operator) and isinstance(slot.term, DiceTerm):
                _apply(slot, slot.term, remark)
            else:
                self.loose.append((slot, remark))
        return slot

    def _core(self, operand: Operand) -> _Slot:
        match operand.core:
            case Die(count=typed, sides=faces):
                count = self._dice_count(typed)
                sides = 100 if faces == "%" else int(faces)
                if count < 1 or not 1 <= sides <= MAX_SIDES:
                    raise Refusal(
                        f"“{count}d{faces}”: a roll takes 1 to 1,000 dice with 1 to {MAX_SIDES:,} sides. "
                        + EXAMPLES
                    )
                return _Slot(operand.joint, DiceTerm(count, sides), f"{count if typed else ''}d{faces}")
            case grammar.Pool(size=size):
                self.hits_on_five = True
                return _Slot(operand.joint, size, str(size))
            case Group(rounding=rounding, terms=terms):
                return _Slot(operand.joint, self._sum(terms), "", rounding)
            case int(number):
                return _Slot(operand.joint, number, str(number))
            case str(name):
                return _Slot(operand.joint, Stat(name), name.lower())

    def _dice_count(self, typed: str | Group) -> int:
        """The 14 of `(12+2)d6`."""
        if isinstance(typed, str):
            return int(typed or 1)
        size = Brackets(_parts(self._sum(typed.terms)), typed.rounding)

        def refuse(_: Stat | DiceTerm) -> NoReturn:
            raise Refusal(f"“({written_sum(size.parts)})” must be only numbers, as in (12+2)d6.")

        return worth(size, refuse)

    def _is_only_a_word(self, slot: _Slot, operator: Operator) -> bool:
        """`kh` or `e` after a space, where it could not be meant: on a pool, on one d20, or in mid-label."""
        if not (operator.text[0].isspace() and operator.word.isalpha() and operator.number is None):
            return False
        return bool(slot.words) or all(dice == DiceTerm(1, D20) for _, dice in self._dice)

    def _leading_sign(self, top: list[_Slot]) -> None:
        """Dice Maiden writes advantage as `+d20`, and disadvantage as `-d20`."""
        first = top[0]
        if not first.joint:
            return
        if not (isinstance(first.term, DiceTerm) and first.text.startswith("d")):
            raise Refusal(f"“{first.joint}{first.text}” has nothing before its sign. {EXAMPLES}")
        _give_advantage(first, first.term, Advantage(first.joint + first.text, first.joint == "+"))
        first.joint = ""

    def _apply_loose(self, top: list[_Slot], after: _Slot, remark: Operator | Advantage) -> None:
        """`1d20+5 adv` and `4d6+2 k3` can mean only one thing. `12!` is a pool's own."""
        typed, dice = remark.text.strip(), self._dice
        if isinstance(remark, Advantage):
            if not dice and any(isinstance(slot.term, Stat) for slot in self.slots):
                top[0].joint = "+"
                top.insert(0, _Slot("", DiceTerm(1, D20), "d20"))
                self.slots.insert(0, top[0])
            dice = [(slot, term) for slot, term in self._dice if term.sides == D20] or dice
            if len(dice) != 1:
                raise Refusal(f"“{typed}” needs one die to roll twice, as in 1d20+5 {typed}.")
            _give_advantage(*dice[0], remark)
        elif not dice:
            self._apply_to_pool(remark)
        elif not remark.word:
            raise Refusal(
                f"“{typed}” counts hits only straight after dice, as in 12d6>5. "
                "To judge a total use threshold, as in /roll dice:1d20+5 threshold:15."
            )
        elif len(dice) > 1 or not remark.text[0].isspace() or isinstance(after.term, list):
            raise Refusal(f"Put “{typed}” straight after the dice that it is for, as in 4d6kh3+2.")
        else:
            _apply(*dice[0], remark)

    def _apply_to_pool(self, operator: Operator) -> None:
        # The pool's size may be on a sheet, and neither operator that it takes depends on that.
        die = applied(DiceTerm(MAX_LIMIT, 6), operator)
        if die.counted == FIVE_OR_MORE:
            self.hits_on_five = True
        elif die.operations == (RULE_OF_SIX,):
            self.explodes = True
        else:
            raise Refusal(
                f"“{operator.text.strip()}” needs dice before it, as in 4d6kh3 or 12d6>4. "
                "A pool takes only ! and a limit, as in 12! [5]."
            )

    def _check_counting(self, top: list[_Slot]) -> None:
        """Six-sided dice that hit on 5 are a pool, and get its glitches and Edge."""
        for slot, dice in self._dice:
            if self.hits_on_five:
                raise Refusal(f"“{slot.text}” cannot be added to a pool. Add a number, as in sr12+2.")
            if dice.counted and top != [slot]:
                raise Refusal(
                    f"“{slot.text}” gives hits, so adding to it could mean dice or hits. "
                    "Add dice inside, as in (12+2)d6>5."
                )
            if dice.sides != 6 or top != [slot] or dice.operations not in ((), (RULE_OF_SIX,)):
                continue
            if dice.counted == FIVE_OR_MORE or (dice.operations and self.limits and not dice.counted):
                slot.term, slot.text = dice.count, str(dice.count)
                self.hits_on_five, self.explodes = True, bool(dice.operations)

    def _limit(self, top: list[_Slot]) -> Limit | None:
        gives_hits = all(
            top == [slot] and (dice.counted or dice == DiceTerm(dice.count, 6)) for slot, dice in self._dice
        )
        found: list[Limit] = []
        for slot, mark in self.limits:
            typed = mark.text.strip()
            if not gives_hits and mark.value.isalpha() and typed.lower() == f"[{mark.value}]":
                # On a sum, `[physical]` is a kind of damage.
                slot.words = (Words(mark.text, bracketed=True), *slot.words)
            elif not gives_hits:
                raise Refusal(f"“{typed}” limits hits, and these dice are summed. Try a pool, as in 12 [5].")
            elif found:
                raise Refusal(f"“{typed}” is a second limit. Give one, as in 12 [5].")
            elif mark.value.isalpha():
                found.append(cast(Limit, mark.value))
            elif 1 <= int(mark.value) <= MAX_LIMIT:
                found.append(int(mark.value))
            else:
                raise Refusal(f"“{typed}”: a limit is 1 to {MAX_LIMIT:,}, as in 12 [5], or else [none].")
        for words in (words for slot in self.slots for words in slot.words):
            if gives_hits and words.bracketed and _name([words]).lower() in _UNKNOWN_LIMITS:
                raise Refusal(f"I do not know the limit “{words.text.strip()}”. Try a number: 12 [5].")
        return found[0] if found else None

    def _check_words(self) -> None:
        """In `12 pistols + agility` the words may explain the 12 or add to it."""
        stat_seen = False
        for slot, following in zip(self.slots, [*self.slots[1:], None], strict=True):
            stat_seen = stat_seen or isinstance(slot.term, Stat)
            bare = _name([words for words in slot.words if not words.bracketed])
            if bare and not stat_seen and following and isinstance(following.term, Stat):
                unclear = f"{bare} {following.joint} {following.text}"
            elif "+" in bare and slot is not self.slots[0] and (stat_seen or self._names_a_term):
                unclear = bare
            else:
                continue
            raise Refusal(
                f"“{unclear[:60]}” could be a label or more dice. Name a term in brackets, "
                "as in 2 [aim] + agility, or leave the sign out of the label."
            )

    @property
    def _names_a_term(self) -> bool:
        return any(slot.words for slot in self.slots[:-1])

    def _label(self, last: _Slot) -> str:
        """The last words name the last term if other terms have names, and else the whole roll."""
        names_a_term = any(slot.words for slot in self.slots if slot is not last)
        naming = 1 if names_a_term else 0
        last.words, rest = last.words[:naming], last.words[naming:]
        label = ("".join(words.text for words in rest) + self.typed.comment).lstrip(",:").strip()
        label = f"{self.typed.title} {label.removeprefix('#').removeprefix('! ').strip()}".strip()
        if len(label) > MAX_LABEL:
            raise Refusal(f"A label may have at most {MAX_LABEL} characters, as in 12 perception.")
        return label


def _apply(slot: _Slot, dice: DiceTerm, operator: Operator) -> None:
    slot.term = applied(dice, operator)
    slot.text += operator.text.lower()


def _give_advantage(slot: _Slot, dice: DiceTerm, advantage: Advantage) -> None:
    if dice.count != 1 or any(isinstance(each, Keep) for each in dice.operations):
        raise Refusal(f"“{advantage.text.strip()}” needs one die to roll twice, as in 1d20+5 adv.")
    slot.term = replace(dice, count=2, operations=(*dice.operations, Keep(1, advantage.highest)))
    slot.text = f"2{slot.text.removeprefix('1')}{'kh1' if advantage.highest else 'kl1'}"


def _parts(slots: list[_Slot]) -> tuple[Part, ...]:
    """Times and divide bind tighter than a sign."""
    parts: list[Part] = []
    for slot in slots:
        term: Node
        if isinstance(slot.term, list):
            term = Brackets(_parts(slot.term), slot.rounding)
            text = f"{slot.rounding}({written_sum(term.parts)})"
        else:
            term, text = slot.term, slot.text
        name = _name(list(slot.words))
        if slot.joint in ("", "+", "-"):
            parts.append(Part(-1 if slot.joint == "-" else 1, term, text, name))
        else:
            left = parts.pop()
            product = Product(left.term, slot.joint, term)
            parts.append(
                Part(left.sign, product, left.text + slot.joint + text, f"{left.name} {name}".strip())
            )
    return tuple(parts)


def _name(words: list[Words]) -> str:
    return " ".join(each.text.strip(" [],:") for each in words)


def _too_many_terms() -> Refusal:
    return Refusal(f"A roll may have at most {MAX_TERMS} terms. {EXAMPLES}")


def _unreadable(text: str, index: int) -> Refusal:
    """Points at the word in which the parser stopped, or at the last if it ran out of text."""
    words = list(re.finditer(r"\S+", text))
    word = next((each[0] for each in words if each.end() > index), words[-1][0] if words else "")
    if option := _OPTIONS.get(word.lower().rstrip(".:=0123456789")):
        return Refusal(
            f"“{word[:40]}” is not part of the dice. Give it as an option: /roll dice:12 {option}:3."
        )
    way_out = (
        " If it is part of a label, put # before the label." if words and index >= words[0].end() else ""
    )
    return Refusal(f"I cannot read “{word[:40]}” as dice. {EXAMPLES}{way_out}")
