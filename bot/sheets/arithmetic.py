"""The numbers and small formulas that sheets print. Nothing here is ever run as code."""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping
from fractions import Fraction

from bot.model.names import plain_minus

LONGEST_FORMULA = 60
NONE = ("", "-", "—", "none")
_OPERATORS: dict[type[ast.operator], Callable[[Fraction, Fraction], Fraction]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


def worked_out(text: str, names: Mapping[str, int] | None = None) -> int | None:
    """`-2`, `4,70`, `({STR}+2)` or `F x 2`, rounded up. A dash is 0, and None is what cannot be read."""
    formula = re.sub(r"[{}\s]", "", plain_minus(text)).lower()
    if formula in NONE:
        return 0
    if len(formula) > LONGEST_FORMULA:
        return None
    formula = re.sub(r"(?<=[0-9f)])[x×](?=[0-9f(])", "*", formula).replace(",", ".")
    if not re.fullmatch(r"[a-z0-9.+*/()-]+", formula) or re.search("[0-9][a-z]", formula):
        return None
    try:
        tree = ast.parse(re.sub(r"(?<![0-9.])0+(?=[0-9])", "", formula), mode="eval")
        return math.ceil(_value(tree.body, names or {}))
    except (SyntaxError, ValueError, KeyError, ZeroDivisionError):
        return None


def augmented(text: str) -> str:
    """Of `5 (7)`, the value in brackets."""
    match = re.fullmatch(r"([^()\[]*+)[(\[]\s*+([+-]?[0-9]++)\s*+[)\]]", text.strip())
    return match[2] if match and not match[1].endswith(tuple("+*/x×-")) else text


def _value(node: ast.expr, names: Mapping[str, int]) -> Fraction:
    match node:
        case ast.Constant(value=int() | float() as number):
            return Fraction(str(number))
        case ast.Name(id=name):
            return Fraction(names[name])
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return -_value(operand, names)
        case ast.UnaryOp(op=ast.UAdd(), operand=operand):
            return _value(operand, names)
        case ast.BinOp(left=left, op=op, right=right):
            return _OPERATORS[type(op)](_value(left, names), _value(right, names))
    raise ValueError(node)
