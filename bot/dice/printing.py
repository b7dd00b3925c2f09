"""Says how a roll was read: in notation for a card's title, and in words for its small print."""

from bot.dice.tree import Clamp, DiceTerm, Drop, Explode, Expression, Keep, Operation, Part, Reroll


def written(expression: Expression) -> str:
    text = written_sum(expression.parts) + ("!" if expression.explodes else "")
    return text if expression.limit is None else f"{text} [{expression.limit}]"


def written_sum(parts: tuple[Part, ...]) -> str:
    """`12+2`, or with room for names `6 aim + 5 rifle`."""
    gap = " " if any(part.name for part in parts) else ""
    pieces = (f"{'+' if part.sign > 0 else '−'}{gap}{part.text} {part.name}".strip() for part in parts)
    return gap.join(pieces).removeprefix("+").strip()


def reading(expression: Expression) -> str:
    """What the operators did, or nothing if there were none."""
    readings = [_dice_in_words(dice) for dice in expression.dice if dice.operations or dice.counted]
    if expression.hits_on_five or expression.explodes:
        readings.append("a pool, " + ("explode on 6, " if expression.explodes else "") + "hits on 5 or more")
    return f"Read as {'; '.join(readings)}." if readings else ""


def _dice_in_words(dice: DiceTerm) -> str:
    steps = [_operation_in_words(operation, dice.sides) for operation in dice.operations]
    if dice.counted:
        steps.append(f"hits on {_faces_in_words(dice.counted.on, dice.sides)}")
    return ", ".join([f"{dice.count}d{dice.sides}", *steps])


def _operation_in_words(operation: Operation, sides: int) -> str:
    match operation:
        case Keep() | Drop():
            verb = "keep" if isinstance(operation, Keep) else "drop"
            return f"{verb} the {'highest' if operation.highest else 'lowest'} {operation.amount}"
        case Explode():
            how = "explode once" if operation.once else "compound" if operation.compounds else "explode"
            return f"{how} on {_faces_in_words(operation.on, sides)}"
        case Reroll():
            return (
                f"reroll {_faces_in_words(operation.on, sides)} {'once' if operation.once else 'each time'}"
            )
        case Clamp():
            return f"each at {'least' if operation.is_minimum else 'most'} {operation.face}"


def _faces_in_words(faces: range, sides: int) -> str:
    if not faces:
        return "no face"
    if faces[0] == faces[-1]:
        return str(faces[0])
    return f"{faces[0]} or more" if faces[-1] >= sides else f"{faces[-1]} or less"
