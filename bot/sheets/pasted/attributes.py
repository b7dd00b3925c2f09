"""Puts a block's attributes on the draft."""

import re

from bot.errors import Refusal
from bot.model.wording import listed
from bot.sheets.containers import ACCEPTED
from bot.sheets.draft import Draft
from bot.sheets.pasted.bands import CORE, EXAMPLE
from bot.sheets.pasted.numbers import number_of
from bot.sheets.pasted.tokens import Tokens, text_of

NOT_ON_A_SHEET = ("depth",)


def require_core(values: dict[str, Tokens]) -> None:
    if missing := [key.title() for key in CORE if key not in values]:
        lacking = "row of attributes" if len(missing) > 4 else listed(missing)
        raise Refusal(
            f"That is no stat block that I can read: it has no {lacking}. "
            f"The attributes look like {EXAMPLE}, or Body 4, Agility 4 and so on. {ACCEPTED}"
        )


def take_attributes(draft: Draft, values: dict[str, Tokens], force: int | None) -> None:
    for key, tokens in values.items():
        printed = text_of(tokens)
        value = None if key in NOT_ON_A_SHEET else _value(draft, key, tokens, force)
        if value is None and key in CORE:
            raise Refusal(
                f"I cannot read “{printed[:40]}” as that stat block's {key.title()}. "
                "Write a number, as in 4 or 4 (6), or a formula, as in F+2."
            )
        if value is None:
            if printed.strip("-—0"):
                draft.skip(f"{key.title()} {printed}")
        elif key in CORE:
            draft.attribute(key, value)
        else:
            draft.numbers[key] = value
    if "edge" not in draft.numbers and "professional-rating" not in draft.numbers:
        draft.numbers["edge"] = 0
        draft.assume("It gives no Edge and no Professional Rating, so Edge is 0")


def _value(draft: Draft, key: str, tokens: Tokens, force: int | None) -> int | None:
    printed = text_of(tokens)
    if pair := re.fullmatch(r"([0-9]{1,2}) ?/ ?([0-9]{1,2})", printed):
        higher = max(int(pair[1]), int(pair[2]))
        draft.assume(f"{key.title()} {printed} is {higher}")
        return higher
    last = tokens[-1]
    if len(tokens) == 1 or last.kind not in ("bracket", "word") or tokens[-2].kind == "mark":
        return number_of(printed, force)
    base = number_of(text_of(tokens[:-1]), force) if len(tokens) < 10 else None
    if base is None:
        return None
    if re.fullmatch(r"\+ ?[0-9]{1,2}", last.inside) and key == "body":
        draft.put("soak-dice", int(last.inside[1:]))
        draft.assume(f"Body {printed} is Body {base}, with {last.inside} dice to resist damage")
        return base
    if re.fullmatch(r"[+-][0-9]{1,2}", last.inside):
        draft.assume(f"{key.title()} {printed} is {base + int(last.inside)}")
        return base + int(last.inside)
    raised = number_of(last.inside, force) if "/" not in last.inside else None
    # A lower number in square brackets is a wiki's footnote.
    if raised is not None and (raised >= base or last.text.startswith("(")):
        return raised
    draft.skip(f"{key.title()} {printed}: the {last.text}")
    return base
