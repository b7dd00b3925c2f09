"""A number as a stat block prints it: plain, augmented in brackets, or a formula of a spirit's Force."""

import re

from bot.errors import Refusal
from bot.sheets.arithmetic import LONGEST_FORMULA, augmented, worked_out

BRACKETED = r"[0-9]{1,2}(?![0-9])(?: ?[(\[][0-9]{1,2}[)\]])?"
FORCE = re.compile(r"(?<![^\W\d])(?:Force|Kraftstufe|KS|F)(?![^\W\d])", re.IGNORECASE)


def number_of(printed: str, force: int | None = None) -> int | None:
    """None is what cannot be read."""
    if not printed.strip() or len(printed) > LONGEST_FORMULA:
        return None
    if not FORCE.search(printed):
        return worked_out(augmented(printed))
    formula = FORCE.sub("F", printed).translate(str.maketrans("[]÷", "()/"))
    formula = re.sub(r"(?<=[0-9])(?=F)", "*", formula)
    if worked_out(formula, {"f": 1}) is not None and not force:
        raise Refusal("That stat block depends on a spirit's Force. Import it again with spirit-force:6.")
    return worked_out(formula, {"f": force or 1})
