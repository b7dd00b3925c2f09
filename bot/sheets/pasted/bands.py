"""Finds the attributes among a block's tokens, whatever their layout.

A band is some headings and then as many values: a whole row, half of one, or `Body: 4` alone.
"""

from typing import NamedTuple

from bot.errors import Refusal
from bot.model.names import fold
from bot.sheets.pasted.numbers import FORCE
from bot.sheets.pasted.tokens import DASHES, SEPARATORS, Token, Tokens, text_of, token_at, tokens_of
from bot.sheets.pasted.vocabulary import ATTRIBUTES, TOTALS

CORE = ("body", "agility", "reaction", "strength", "willpower", "logic", "intuition", "charisma")
EXAMPLE = "B A R S W L I C ESS 4 4 3 (4) 4 3 2 3 2 6"
# So many headings together can be nothing but the row of attributes.
ROW = 6
# So many attributes together are no accident of prose.
CLUSTER = 3
LONGEST_NAME = 5
# Stands where the attributes were.
ATTRIBUTES_HERE = Token("attributes", "", opens_line=True, spaced=True)


class Band(NamedTuple):
    start: int
    end: int
    values: dict[str, Tokens]
    # Its columns that are no attributes, as labelled lines.
    others: str = ""


class Found(NamedTuple):
    values: dict[str, Tokens]
    rest: list[Token]
    # Whether a second block follows, which is left out of `rest`.
    has_more: bool


def find_attributes(tokens: Tokens) -> Found:
    tokens = _with_plain_essence(tokens)
    clusters = _clusters(tokens)
    values: dict[str, Tokens] = {}
    taken, end = [], len(tokens)
    for band in (band for each in clusters if _size(each) >= CLUSTER for band in each):
        if "body" in band.values and set(CORE) <= set(values):
            end = band.start
            break
        if not set(band.values) & set(values):
            values |= band.values
            taken.append(band)
    for band in (band for each in clusters if _size(each) < CLUSTER for band in each):
        if band.end <= end and _stands_alone(tokens, band) and not set(band.values) & set(values):
            values |= band.values
            taken.append(band)
    rest: list[Token] = []
    at = 0
    for band in sorted(taken, key=lambda band: band.start):
        rest += tokens[at : band.start]
        if set(band.values) & set(CORE):
            rest += [ATTRIBUTES_HERE, *tokens_of(band.others)]
        else:
            rest.append(Token("mark", "•", opens_line=True, spaced=True))
        at = band.end
    return Found(values, [*rest, *tokens[at:end]], has_more=end < len(tokens))


def _with_plain_essence(tokens: Tokens) -> Tokens:
    """E is Edge, unless the block spells Edge out and has no other Essence."""
    spelled = {ATTRIBUTES.get(each.word) for each in tokens if len(each.word) > 1 and each.text[0].isupper()}
    if "edge" not in spelled or "essence" in spelled:
        return tokens
    return [each._replace(text="ESS") if each.text == "E" else each for each in tokens]


def _size(cluster: list[Band]) -> int:
    return sum(len(band.values) for band in cluster)


def _stands_alone(tokens: Tokens, band: Band) -> bool:
    """`Edge 3` on a line is an attribute. `Improved Agility 3` and `Knowledge: Magic 3` are not."""
    heading, before = tokens[band.start], token_at(tokens, band.start - 1)
    if len(heading.text) == 1:
        return heading.opens_line and token_at(tokens, band.end).opens_line
    if before.kind == "word" and not heading.opens_line:
        return False
    has_colon = tokens[band.start + 1].text in (":", "=")
    opens = before.text == "•" or (heading.opens_line and before.text != ",")
    return has_colon or opens or bool(set(band.values) & {"edge", "essence"})


def _clusters(tokens: Tokens) -> list[list[Band]]:
    """The bands, grouped where only marks lie between them."""
    clusters: list[list[Band]] = []
    at, adjoins = 0, False
    while at < len(tokens):
        if tokens[at].word not in ATTRIBUTES:
            adjoins = adjoins and tokens[at].kind == "mark"
            at += 1
            continue
        headings, end = _headings(tokens, at)
        band = _band(tokens, headings, end)
        if band and adjoins:
            clusters[-1].append(band)
        elif band:
            clusters.append([band])
        at, adjoins = band.end if band else end, band is not None
    return clusters


def _headings(tokens: Tokens, at: int) -> tuple[list[int], int]:
    """Where each heading of a run is, and where the run ends."""
    headings: list[int] = []
    while True:
        token = token_at(tokens, at)
        if token.word in ATTRIBUTES or (len(headings) >= ROW and token.word in TOTALS):
            headings.append(at)
        elif token.text not in (",", ";", "|", "/") and fold(token.inside) not in ATTRIBUTES:
            return headings, at
        at += 1


def _band(tokens: Tokens, headings: list[int], at: int) -> Band | None:
    slashed = len(headings) > 1 and tokens[headings[-1] - 1].text == "/"
    if token_at(tokens, at).text in (":", "=") or (len(headings) == 1 and _is_joining_dash(tokens, at)):
        at += 1
    name_end = _row_name_end(tokens, at) if len(headings) >= ROW else at
    others = [f"Name: {text_of(tokens[at:name_end])}"] if name_end > at else []
    values, end = _values(tokens, name_end, len(headings), slashed=slashed)
    if len(values) != len(headings):
        # A title may end in a heading, as Guard A does.
        bodies = [index for index, each in enumerate(headings) if ATTRIBUTES.get(tokens[each].word) == "body"]
        headings = (
            headings[-1:] if len(values) == 1 and len(headings) < ROW else headings[max(bodies or [0]) :]
        )
    if len(values) != len(headings):
        if len(headings) >= ROW:
            raise _mismatch(tokens, headings, values, end)
        return None
    by_key: dict[str, Tokens] = {}
    for heading, value in zip((tokens[each] for each in headings), values, strict=True):
        key = _key(heading, value, by_key)
        if key and key not in by_key:
            by_key[key] = value
        else:
            others.append(f"{heading.text}: {text_of(value)}")
    return Band(headings[0], end, by_key, "\n".join(others))


def _mismatch(tokens: Tokens, headings: list[int], values: list[Tokens], end: int) -> Refusal:
    row = text_of(tokens[headings[0] : end + 1])[:150]
    return Refusal(
        f"That stat block has {len(headings)} attribute headings and {len(values)} values under them, "
        f"in “{row}”. It needs one value for each, as in {EXAMPLE}."
    )


def _key(heading: Token, value: Tokens, earlier: dict[str, Tokens]) -> str | None:
    """R and E each stand for two attributes."""
    if heading.word == "r" and "reaction" in earlier:
        return "resonance"
    if heading.word == "e" and ("edge" in earlier or "." in value[0].text):
        return "essence"
    return ATTRIBUTES.get(heading.word)


def _is_joining_dash(tokens: Tokens, at: int) -> bool:
    """As in `Body - 4`."""
    return token_at(tokens, at).text in DASHES and token_at(tokens, at + 1).kind == "number"


def _row_name_end(tokens: Tokens, at: int) -> int:
    """A row of values may begin with its owner's name."""
    for end in range(at, at + LONGEST_NAME):
        if _is_operand(token_at(tokens, end)):
            return end
    return at


def _values(tokens: Tokens, at: int, wanted: int, *, slashed: bool) -> tuple[list[Tokens], int]:
    """A row's values are all read, so that one too many is noticed."""
    values: list[Tokens] = []
    while len(values) < wanted or wanted >= ROW:
        start = at
        while token_at(tokens, start).text in (SEPARATORS - {"•", "#"}) | {"/"}:
            start += 1
        first = token_at(tokens, start)
        is_down_the_page = len(values) > 1 and values[1][0].opens_line
        if len(values) >= wanted and first.opens_line and not is_down_the_page:
            break
        if not _is_operand(first) and first.text not in DASHES:
            break
        at = start + 1 if first.text in DASHES else _value_end(tokens, start, slashed=slashed)
        values.append(tokens[start:at])
    return values, at


def _is_operand(token: Token) -> bool:
    return token.kind in ("number", "dice") or _has_force(token)


def _has_force(token: Token) -> bool:
    if token.kind == "bracket":
        return (
            len(token.text) < 20
            and not FORCE.sub("", token.text).strip("()[]0123456789+-/× ")
            and bool(FORCE.search(token.text))
        )
    return bool(FORCE.fullmatch(token.text))


def _value_end(tokens: Tokens, start: int, *, slashed: bool) -> int:
    at, is_formula = start + 1, _has_force(tokens[start])
    while True:
        token, after = token_at(tokens, at), token_at(tokens, at + 1)
        if token.text in ("+", "-", "×", "/") and _is_operand(after) and not (slashed and token.text == "/"):
            # Between spaces a dash may be the next value, which is none.
            if token.text == "-" and token.spaced and not (is_formula and after.kind == "number"):
                return at
            at += 2
        elif (token.kind == "bracket" and not (token.spaced and _has_force(token))) or _is_suffix(token):
            at += 1
        else:
            return at


def _is_suffix(token: Token) -> bool:
    """The H of 12H, or a footnote's letter."""
    return len(token.word) == 1 and not token.spaced and token.word not in ATTRIBUTES
