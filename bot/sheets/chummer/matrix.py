"""A Chummer character's decks, commlinks, programs and complex forms."""

import re
from xml.etree.ElementTree import Element

from bot.rules.sr5.rows.matrix import MATRIX_ATTRIBUTES, PROGRAMS
from bot.sheets.arithmetic import worked_out
from bot.sheets.chummer.rigging import CONSOLES
from bot.sheets.chummer.sorcery import DURATIONS
from bot.sheets.draft import Draft, MatrixDevice
from bot.sheets.matrix import fading_in, settle_matrix_gear, take_form, take_program
from bot.sheets.nodes import english, flag, in_use, is_equipped, items, text

DEVICES = ("Cyberdecks", "Commlinks", CONSOLES)
# Chummer keeps it as a commlink, whose numbers are formulas of the attributes.
LIVING_PERSONA = "Living Persona"
# Where the devices are that a character has on them.
CARRIED = ("gears", "cyberwares", "armors")


def take_matrix(draft: Draft, character: Element) -> None:
    """After the console, whose rating is the rigger's."""
    carried = (
        each for path in CARRIED for holder in character.iterfind(path) for each in in_use(holder, "gear")
    )
    draft.devices += filter(None, map(_device_in, carried))
    for gear in filter(_is_program, character.iter("gear")):
        rating = worked_out(text(gear, "rating")) or 0
        take_program(draft, english(gear), is_loaded=is_equipped(gear), rating=rating)
    settle_matrix_gear(draft)
    for form in items(character, "complexforms/complexform"):
        printed, chosen = english(form), english(form, "extra")
        # `Diffusion of [Matrix Attribute]` is a form for each attribute.
        name = re.sub(r"\[[^\[\]]*\]", chosen.replace("\\", ""), printed) if chosen else printed
        duration = DURATIONS.get(english(form, "duration")[:1].upper(), "")
        take_form(draft, name, fading_in(english(form, "fv")), duration)


def is_matrix_gear(gear: Element, *, is_carried: bool) -> bool:
    """Whether `take_matrix` has applied it or listed it."""
    if english(gear) == LIVING_PERSONA or _is_program(gear):
        return True
    return is_carried and _device_in(gear) is not None


def _is_program(gear: Element) -> bool:
    return (
        english(gear, "category").endswith(("Programs", "Software"))
        and PROGRAMS.exactly(english(gear)) is not None
    )


def _device_in(gear: Element) -> MatrixDevice | None:
    category = english(gear, "category")
    if category not in DEVICES or english(gear) == LIVING_PERSONA:
        return None
    own = {"rating": worked_out(text(gear, "rating")) or 0}
    rating = worked_out(text(gear, "devicerating"), own)
    printed = [text(gear, key.replace("-", "")) for key in MATRIX_ATTRIBUTES]
    array = text(gear, "attributearray").split(",")
    if len(array) == len(printed) and any(each in ("", "0") for each in printed):
        printed = array
    numbers = [worked_out(each or "0", own) for each in printed]
    if not rating or None in numbers:
        return None
    attributes: dict[str, int] = {
        key: number for key, number in zip(MATRIX_ATTRIBUTES, numbers, strict=True) if number
    }
    return MatrixDevice(english(gear), rating, attributes, flag(gear, "active"), category == CONSOLES)
