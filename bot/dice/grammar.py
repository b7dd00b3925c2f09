"""The grammar of a roll. It cuts the text into pieces; `notation` says what they mean.

    line     = roll (";" roll)*
    roll     = [title] [repeats] sum [comment]
    sum      = operand ((sign | times) operand)*
    operand  = (dice | number | name | "(" sum ")") remark*
    remark   = limit | advantage | operator+ | "[" words "]" | words

No rule reads a bracket twice, so time is in proportion to the text.
"""

import re
from dataclasses import dataclass

from parsy import Parser, eof, forward_declaration, regex, seq


@dataclass(frozen=True)
class Operator:
    """`kh3`, `!>=9` or `>5`. `text` is as typed, with the space before it."""

    text: str
    word: str
    compare: str
    number: int | None


@dataclass(frozen=True)
class LimitMark:
    text: str
    value: str


@dataclass(frozen=True)
class Advantage:
    text: str
    highest: bool


@dataclass(frozen=True)
class Words:
    text: str
    bracketed: bool = False


Remark = Operator | LimitMark | Advantage | Words


@dataclass(frozen=True)
class Die:
    count: "str | Group"
    sides: str


@dataclass(frozen=True)
class Pool:
    """`sr12`."""

    size: int


@dataclass(frozen=True)
class Group:
    rounding: str
    terms: "Sum"


@dataclass(frozen=True)
class Operand:
    joint: str  # The sign, or the times or divide, that stands before it.
    core: Die | Pool | Group | int | str
    remarks: tuple[Remark, ...]


Sum = tuple[Operand, ...]


@dataclass(frozen=True)
class Typed:
    """One roll of a line."""

    title: str
    repeats: int
    terms: Sum
    comment: str


def _token(pattern: str, *groups: int) -> Parser:
    return regex(pattern, re.IGNORECASE, groups if len(groups) > 1 else groups[0] if groups else 0)


LETTER = r"[^\W\d_]"
DIGITS = r"[0-9]{1,18}"
# A term ends before anything that could continue it, so a label's first letters are never an operator.
END = r"(?=$|[\s+\-#;*/×÷()\[\]]|[,:]\s)"
DICE_AHEAD = r"(?:[0-9]*[dw][0-9%]|sr[0-9])"
TERM_AHEAD = rf"\s*(?:[0-9]|\(\s*[-0-9]|{DICE_AHEAD})"
ATTRIBUTE = (
    r"(?:bod(?:y)?|agi(?:lity)?|rea(?:ction)?|str(?:ength)?|wil(?:l|lpower)?|log(?:ic)?|int(?:uition)?"
    r"|cha(?:risma)?|edge|mag(?:ic)?|res(?:onance)?|quickness|intelligence)\b"
)

# Operators

_KEEP = r"keep(?:\s+(?:highest|lowest))?|drop(?:\s+(?:highest|lowest))?|k[hl]?|d[hl]?|p[hl]"
_BY_FACE = r"min?|max?|ie|ir|r[or]?|tl?|cs|xo?|e"
_NUMBER = r"([0-9]{1,4})"
_COMPARE = r"(>=|<=|>(?!>)|<(?!<)|=)"


def _operator(pattern: str) -> Parser:
    """`pattern` has three groups: the word, the comparison and the number."""
    return _token(pattern, 0, 1, 2, 3).combine(
        lambda text, word, compare, number: Operator(
            text, " ".join(word.lower().split()), compare or "", int(number) if number else None
        )
    )


counting = _operator(rf"\s*()(>>|<<|>=|<=|>|<|=)\s*{_NUMBER}")
exploding = _operator(rf"\s*(!!?)(?:{_COMPARE}?{_NUMBER})?")
with_number = _operator(rf"\s*({_KEEP}|{_BY_FACE})(?:\s*{_COMPARE})?(?:\s+(?=[0-9]+{END}))?{_NUMBER}")
without_number = _operator(rf"({_KEEP}|ie|xo?|e|r)()()")
# After a space, letters with no number are an operator only if they are the whole word: `dex` is a label.
whole_word = _operator(rf"\s+((?:keep|drop)\s+(?:highest|lowest)|k[hl]?|d[hl]|i?e|x)()(){END}")
spaced = _token(r"(?=\s)")
joined = _token(r"(?!\s)") >> (counting | exploding | with_number | without_number)
end = _token(END)
joined_operators = joined.at_least(1) << end
# `2d6 ! fire` is Dice Maiden's comment, and `2d6 x 2` is a product.
not_operator = _token(rf"(?!\s+!\s+(?!(?:{_KEEP}|{_BY_FACE})[0-9<>=]){LETTER}|\s+x\s)")
spaced_operators = (spaced >> not_operator) >> (
    seq(counting | exploding | with_number, joined.many()).combine(lambda first, rest: [first, *rest]) << end
    | whole_word.times(1)
)

# Words

# What no word of a label may hold or be, since it would look applied when it was not.
_HOLDS_NOTATION = (
    r"(?<![^\W_])[0-9]*[dw][0-9%]|(?<![^\W_])[0-9]+d[f%]|(?<![^\W_])sr[0-9]{2}"
    rf"|[*/×÷^%<>=]\s*[0-9]|![0-9]|(?<!{LETTER})-[0-9]|-[0-9](?![0-9])"
)
_IS_NOTATION = (
    rf"(?:{_KEEP}|{_BY_FACE}|km|i?rg|ra|p|f|b|cf|df|sf|ms|ds|l)[0-9]|[0-9]+x(?!{LETTER})"
    r"|(?:lim|limit|threshold|tn|dc|edge|vs\.?|target number|reroll|explode|times|plus|minus)[\s:=]*[0-9]"
)
_ADVANTAGE = rf"(?:(?:with|at)\s+)?(?:(adv(?:antage)?)|dis(?:adv(?:antage)?)?)(?!\s+of\b){END}"
_CHARACTER = r"(?:(?![-*/×÷]\s+[0-9])[^\s;#\[\]()+])"
_WORD = rf"(?!{_IS_NOTATION}|{_ADVANTAGE})(?!{_CHARACTER}*?(?:{_HOLDS_NOTATION})){_CHARACTER}++"
# Combatants are named like `R2`, so after a first word a capital and a number is a name, unless it is a die.
_COMBATANT = r"(?![dw](?:[468]|1[02]|20|100)\b)(?-i:[A-Z])[0-9]{1,2}(?![^\s,.])"
_NOT_ADVANTAGE = r"(?:no|without|take|taking)\s+(?:dis)?advantage\b"
_ASIDE = rf"\((?=\s*{LETTER})(?:\s*{_WORD})+\s*\)|:-?[()]"
# As the whole of a label, these ask for something to be done to the dice.
_OPERATOR_IN_WORDS = (
    r"(?:exploding|explod(?:es?|ing)\s+sixes|re-?roll\s+(?:ones|twos)"
    r"|(?:take\s+(?:the\s+)?)?(?:highest|lowest)|ea|[lw]\s+[0-9]+)\s*(?:$|[;#])"
)
_FIRST_WORD = (
    rf"(?![-0-9.,]++(?!{LETTER}|%)|[*/×÷^x]\s|[*/×÷^]$|{_OPERATOR_IN_WORDS})"
    rf"(?:{_NOT_ADVANTAGE}|{_ASIDE}|{_WORD})"
)
# A dash between words is punctuation, unless a term follows it.
_DASH = rf"-(?=\s*(?!{DICE_AHEAD}|{ATTRIBUTE}){LETTER})"
_NEXT_WORD = rf"\s*(?:{_NOT_ADVANTAGE}|{_ASIDE}|{_COMBATANT}|{_DASH}|(?!-|x\s+[0-9]){_WORD})"
# `12 agility + pistols` says where the 12 came from.
_POOL_EXPLAINED = rf"{ATTRIBUTE}(?:\s*\+\s*(?!{DICE_AHEAD}){LETTER}+)+"
_NOT_COMMENT = r"(?!!\s)"

words = _token(rf"[,:]?\s++{_NOT_COMMENT}(?:{_POOL_EXPLAINED}|{_FIRST_WORD})(?:{_NEXT_WORD})*+").map(Words)
bracketed_words = _token(rf"\s*\[(?=\s*{LETTER})(?:\s*{_WORD})+\s*\]").map(
    lambda text: Words(text, bracketed=True)
)

# Remarks

_LIMIT_WORD = r"(?:limit|lim|accuracy|acc)[\s:=]*"
_LIMIT_VALUE = r"([0-9]{1,18}|physical|mental|social|astral|none)"
limit = (
    _token(rf"\s*\[\s*(?:{_LIMIT_WORD})?{_LIMIT_VALUE}(?:\s+limit)?\s*\]", 0, 1)
    | _token(rf"\s+(?:(?:limit|lim)[\s:=]*|l(?=[0-9])){_LIMIT_VALUE}{END}", 0, 1)
).combine(lambda text, value: LimitMark(text, value.lower()))
advantage = _token(rf"\s*{_ADVANTAGE}", 0, 1).combine(lambda text, best: Advantage(text, bool(best)))
remark = (
    (limit | advantage).times(1) | spaced_operators | joined_operators | (bracketed_words | words).times(1)
)
# Most terms have no remark, and one look ahead saves trying each kind.
remarks = (_token(r"(?!\s*(?:$|[-+;)#]))") >> remark).many()

# Terms

terms = forward_declaration()
sides = _token(rf"[dw]({DIGITS}|%)", 1)
group = seq(_token(r"(floor|ceil|)\(\s*", 1).map(str.lower), terms << _token(r"\s*\)")).combine(Group)
core = (
    seq(_token(r"[0-9]{0,18}"), sides).combine(Die)
    | _token(r"sr\s?([0-9]{1,4})(?![0-9])", 1).map(int).map(Pool)
    | _token(DIGITS).map(int)
    | seq(group, sides.optional()).combine(lambda inner, faces: Die(inner, faces) if faces else inner)
    | _token(rf"{LETTER}++(?:[-_'’]{LETTER}++)*(?![0-9%])")
)
sign = _token(r"\s*([+-](?:\s*-)?)\s*", 1).map(lambda signs: "-" if signs.count("-") == 1 else "+")
times = (
    _token(rf"\s*(//|[*/×÷])(?={TERM_AHEAD}|\s*\(|\s)\s*", 1)
    | _token(r"(//|[*/×÷])", 1)
    | _token(rf"\s+(x)\s+(?={TERM_AHEAD})", 1)
).map(lambda symbol: {"//": "//", "/": "/", "÷": "/"}.get(symbol, "×"))


def _operand(joint: Parser) -> Parser:
    return seq(joint, core, remarks).combine(
        lambda before, term, runs: Operand(before, term, tuple(each for run in runs for each in run))
    )


terms.become(
    seq(_operand(_token(r"[+-]?")), _operand(sign | times).many()).combine(lambda first, rest: (first, *rest))
)

# Rolls

# Another bot's command, pasted along with its dice.
command = _token(r"\s*(?:[/!.](?:roll|r)\s+)?")
title = _token(rf"\(({LETTER}[^()+\-*/0-9]*)\)\s+(?={TERM_AHEAD})", 1)
# `3 # agility+pistols` is three rolls, but `12 # sneaking` is one with a label.
_LABEL_AHEAD = rf"\s+#\s*(?!{DICE_AHEAD}|[^;]*\b{ATTRIBUTE}){LETTER}"
repeats = _token(rf"({DIGITS})(?:(?!{_LABEL_AHEAD})\s*#\s*|\s+(?=[0-9]+[dw][0-9%]))", 1).map(int)
comment = _token(rf"\s*(?:#|(?<=\s)!(?=\s))(?:[^;]|;(?!{TERM_AHEAD}))*")
roll = seq(title.optional(""), repeats.optional(1), terms, comment.optional("")).combine(Typed)
# `mark` gives each roll's place in the text, which is one line by now.
line = command >> roll.mark().sep_by(_token(r"\s*;\s*"), min=1) << _token(r"[\s;]*") << eof
