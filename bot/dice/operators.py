"""What each operator does to dice. This is where other bots' dialects are reconciled."""

from dataclasses import replace

from bot.dice.grammar import Operator
from bot.dice.tree import LARGEST_RESULT, Clamp, Count, DiceTerm, Drop, Explode, Keep, Operation, Reroll
from bot.errors import Refusal

MAX_OPERATORS = 6

# By each word: what it makes, and whether it picks the highest dice.
BY_RANK: dict[str, tuple[type[Keep | Drop], bool]] = {
    **dict.fromkeys(("k", "kh", "keep", "keep highest"), (Keep, True)),
    **dict.fromkeys(("kl", "keep lowest"), (Keep, False)),
    **dict.fromkeys(("d", "dl", "pl", "drop", "drop lowest"), (Drop, False)),
    **dict.fromkeys(("dh", "ph", "drop highest"), (Drop, True)),
}
# By each word: the comparison that a bare number stands for.
EXPLODING = {"!": "=", "!!": "=", "e": "=", "x": "=", "xo": "=", "ie": ">="}
REROLLING = {"r": "<=", "ir": "<=", "ro": "=", "rr": "="}
COUNTING = {"": "=", "t": ">=", "tl": "<=", "cs": "="}
# Straight after the dice, as in Roll20 and rollem, these include their own number.
INCLUSIVE = {">": ">=", ">>": ">=", "<": "<=", "<<": "<="}


def applied(dice: DiceTerm, operator: Operator) -> DiceTerm:
    if operator.word in COUNTING:
        return _counted(dice, operator)
    if len(dice.operations) >= MAX_OPERATORS:
        raise _refusal(operator, f"is one too many: dice take {MAX_OPERATORS} operators", "4d6r1kh3")
    return replace(dice, operations=(*dice.operations, _operation(dice, operator)))


def _operation(dice: DiceTerm, operator: Operator) -> Operation:
    if operator.word in BY_RANK:
        return _by_rank(dice, operator)
    if operator.word in EXPLODING:
        return _explosion(dice, operator)
    if operator.word in REROLLING:
        return _reroll(dice, operator)
    if operator.compare or operator.number is None or not 1 <= operator.number <= dice.sides:
        raise _refusal(operator, f"needs a face of a d{dice.sides}", "4d6min2")
    return Clamp(operator.number, is_minimum=operator.word.startswith("mi"))


def _by_rank(dice: DiceTerm, operator: Operator) -> Keep | Drop:
    kind, highest = BY_RANK[operator.word]
    amount = 1 if operator.number is None else operator.number
    if operator.compare:
        raise _refusal(operator, "needs a number of dice, not a comparison", "4d6kh3")
    left = dice.count
    for earlier in dice.operations:
        if isinstance(earlier, Keep | Drop):
            left = earlier.amount if isinstance(earlier, Keep) else left - earlier.amount
    if not 1 <= amount <= (left if kind is Keep else left - 1):
        raise _refusal(operator, f"must keep between 1 and {left} of its dice", "4d6kh3")
    return kind(amount, highest)


def _explosion(dice: DiceTerm, operator: Operator) -> Explode:
    number = dice.sides if operator.number is None else operator.number
    if operator.word == "x" and not operator.compare and number != dice.sides:
        raise _refusal(operator, "could explode or multiply. Say which", "3d6!2 or 3d6*2")
    faces = _faces(operator.compare or EXPLODING[operator.word], number, dice.sides)
    # `3d6!7` has always been dice that never explode.
    if not faces and operator.word not in ("!", "e"):
        raise _refusal(operator, f"explodes no face of a d{dice.sides}", "3d6!")
    once = operator.word == "xo"
    if len(faces) == dice.sides and not once:
        raise _refusal(operator, "explodes on every face, so it would pass the limit of 1,000 dice", "3d6!")
    return Explode(faces, once=once, compounds=operator.word == "!!")


def _reroll(dice: DiceTerm, operator: Operator) -> Reroll:
    number = 1 if operator.number is None else operator.number
    faces = _faces(operator.compare or REROLLING[operator.word], number, dice.sides)
    if not 0 < len(faces) < dice.sides:
        raise _refusal(operator, f"must reroll some faces of a d{dice.sides}, but not all", "4d6r1")
    return Reroll(faces, once=operator.word in ("r", "ro"))


def _counted(dice: DiceTerm, operator: Operator) -> DiceTerm:
    if dice.counted:
        raise _refusal(operator, "counts hits a second time. Count once", "12d6>5")
    compare = operator.compare or COUNTING[operator.word]
    if not operator.word:
        compare = INCLUSIVE.get(compare, compare)
    compounds = any(isinstance(each, Explode) and each.compounds for each in dice.operations)
    faces = _faces(compare, operator.number or 0, LARGEST_RESULT - 1 if compounds else dice.sides)
    if not faces:
        raise _refusal(
            operator,
            f"counts single dice, and no d{dice.sides} shows that. To judge a total use threshold",
            "/roll dice:2d6+1 threshold:7",
        )
    return replace(dice, counted=Count(faces))


def _faces(compare: str, number: int, highest: int) -> range:
    first, last = {
        "=": (number, number),
        ">=": (number, highest),
        ">": (number + 1, highest),
        "<=": (1, number),
        "<": (1, number - 1),
    }[compare]
    return range(max(first, 1), min(last, highest) + 1)


def _refusal(operator: Operator, fault: str, example: str) -> Refusal:
    return Refusal(f"“{operator.text.strip()}” {fault}, as in {example}.")
