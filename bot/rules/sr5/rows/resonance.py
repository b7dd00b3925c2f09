"""Complex forms, the types of sprite, and what is done to a sprite or by one."""

import re
from typing import Annotated, Literal

from bot.model.names import clean_name, fold, plain_minus
from bot.model.wording import signed
from bot.rules.common.row_fields import Prose, refers_to
from bot.rules.common.tables import RuleRow
from bot.rules.sr5.rows.base import EffectId, Skill, figures, spelled_out, table
from bot.rules.sr5.rows.matrix import MATRIX_ATTRIBUTES, MatrixAttribute
from bot.rules.sr5.rows.matrix_actions import MatrixRow, Mental

Duration = Literal["instant", "sustained", "permanent"]
# The row that threads a form which is on a sheet and in no table.
OTHER_FORM = "other-form"
_UNLISTED = re.compile(r"(.+?)\s*\(L\s*([+-]\s*[0-9]{1,2})?(?: (instant|permanent))?\)", re.IGNORECASE)


class SpriteRow(RuleRow, frozen=True, kw_only=True):
    # Added to its Level.
    adds: dict[MatrixAttribute, int]

    def numbers(self) -> str:
        return figures(
            *(f"{spelled_out(key)} L{signed(adds) if adds else ''}" for key, adds in self.adds.items())
        )


class ResonanceRow(MatrixRow, frozen=True, kw_only=True):
    """It takes a technomancer, unless it is a sprite's power."""

    minor: bool = True
    attribute: Mental = "resonance"
    apart: bool = True
    # Its Level is at most so many times Resonance. With 0, no Level is chosen.
    most_level: int = 0
    # The type of sprite whose power it is.
    power_of: Annotated[str, refers_to("type of sprite")] = ""


class FormRow(ResonanceRow, frozen=True, kw_only=True):
    skill: Skill | None = "software"
    level: Prose = "its Level"
    most_level: int = 3
    # Added to the Level for its Fading.
    fading: int = 0
    duration: Duration = "instant"
    # What it leaves on its target.
    effect: EffectId = ""
    # It is learned and threaded for one Matrix attribute.
    per_attribute: bool = False

    def numbers(self) -> str:
        fading = "" if self.id == OTHER_FORM else f"Fading L{signed(self.fading)}"
        return figures(super().numbers(), fading, "" if self.duration == "instant" else self.duration)


SPRITES = table("sprites", SpriteRow, "type of sprite")
SPRITE_ACTIONS = table("sprite_actions", ResonanceRow, "sprite action")
FORMS = table("complex_forms", FormRow, "complex form")


def attribute_in(name: str) -> str:
    """The one that ends a name such as Diffusion of Firewall, if any does."""
    return next((key for key in MATRIX_ATTRIBUTES if fold(name).endswith(fold(key))), "")


def unlisted_form(name: str, fading: int, duration: str = "sustained") -> str:
    """As a sheet holds a form that has no row: `Redundancy (L+0)`."""
    return f"{name} (L{fading:+d}{'' if duration == 'sustained' else f' {duration}'})"


def read_form(typed: str) -> str:
    """One item of the `complex-forms` stat, as it is stored: `editor`, or `diffusion/firewall`."""
    match = _UNLISTED.fullmatch(plain_minus(typed))
    if match and not FORMS.exactly(match[1]):
        fading = int((match[2] or "0").replace(" ", ""))
        return unlisted_form(clean_name(match[1], "form's name"), fading, (match[3] or "sustained").lower())
    name = match[1] if match else typed
    row = FORMS.find(name, "Give any other form with its Fading, as in Redundancy (L+0).")
    return f"{row.id}/{attribute_in(name)}" if row.per_attribute and attribute_in(name) else row.id


def form_row(stored: str) -> FormRow:
    """One that no table has is a row with its own name, Fading and duration."""
    if not (match := _UNLISTED.fullmatch(stored)):
        return FORMS[stored.partition("/")[0]]
    duration: Duration = "sustained" if not match[3] else "instant" if match[3] == "instant" else "permanent"
    effect = FORMS[OTHER_FORM].effect
    return FormRow(id=OTHER_FORM, name=match[1], fading=int(match[2]), duration=duration, effect=effect)


def form_name(stored: str) -> str:
    row = form_row(stored)
    if row.id == OTHER_FORM:
        return stored
    return f"{row.name} of {spelled_out(attribute_in(stored))}" if "/" in stored else row.name
