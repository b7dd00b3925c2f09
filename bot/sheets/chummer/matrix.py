"""A Chummer character's decks, commlinks, programs and complex forms."""

import re
from collections import Counter
from xml.etree.ElementTree import Element

from bot.model.names import fold
from bot.rules.sr5.rows.matrix import MATRIX_ATTRIBUTES, PROGRAMS
from bot.sheets.arithmetic import worked_out
from bot.sheets.chummer.rigging import CONSOLES, gear_at_hand
from bot.sheets.chummer.sorcery import DURATIONS
from bot.sheets.draft import Draft, MatrixDevice
from bot.sheets.matrix import fading_in, form_named, settle_matrix_gear, take_form, take_program
from bot.sheets.nodes import english, equipped, flag, is_equipped, items, text

DEVICES = ("Cyberdecks", "Commlinks", CONSOLES)
# Chummer keeps it as a commlink, whose numbers are formulas of the attributes.
LIVING_PERSONA = "Living Persona"
# An old save gives these no bonus of their own.
DONGLES = {"Attack Dongle": "attack", "Stealth Dongle": "sleaze"}


def take_matrix(draft: Draft, character: Element, *, totals: bool) -> None:
    """After the console, whose rating is the rigger's. `totals` says that a device's bonuses are counted."""
    draft.devices += filter(None, (_device_in(each, totals) for each in _devices_of(character)))
    for gear in _programs_of(character):
        rating = worked_out(text(gear, "rating")) or 0
        take_program(draft, english(gear), is_loaded=is_equipped(gear), rating=rating)
    settle_matrix_gear(draft)
    for form in items(character, "complexforms/complexform"):
        _take_form(draft, form)


def matrix_gear_read(character: Element) -> set[Element]:
    """What `take_matrix` has applied or listed."""
    devices = [each for each in _devices_of(character) if _device_in(each, totals=True)]
    fitted = (part for device in devices for part in _fitted_to(device) if any(_added_by(part).values()))
    personas = (each for each in character.iter("gear") if english(each) == LIVING_PERSONA)
    return {*devices, *fitted, *personas, *_programs_of(character)}


def _take_form(draft: Draft, form: Element) -> None:
    printed, chosen, fading = english(form), english(form, "extra"), fading_in(english(form, "fv"))
    # `Diffusion of [Matrix Attribute]` is a form for each attribute.
    name = re.sub(r"\[[^\[\]]*\]", chosen.replace("\\", ""), printed) if chosen else printed
    if (row := form_named(name)) and fading not in (None, row.fading):
        draft.assume(f"{row.name} has the Fading L{row.fading:+d}. The file says L{fading:+d}")
    take_form(draft, name, fading, DURATIONS.get(english(form, "duration")[:1].upper(), ""))


def _devices_of(character: Element) -> list[Element]:
    return [each for each in gear_at_hand(character) if english(each, "category") in DEVICES]


def _programs_of(character: Element) -> list[Element]:
    """A drone's own are not its owner's, but those on a console in the van are."""
    aboard = set(character.iterfind("vehicles//gear"))
    aboard -= {each for device in _devices_of(character) for each in device.iter("gear")}
    return [each for each in character.iter("gear") if each not in aboard and _is_program(each)]


def _is_program(gear: Element) -> bool:
    return (
        english(gear, "category").endswith(("Programs", "Software"))
        and PROGRAMS.exactly(english(gear)) is not None
    )


def _device_in(gear: Element, totals: bool) -> MatrixDevice | None:
    if english(gear) == LIVING_PERSONA:
        return None
    rating = _by_rating(gear, text(gear, "devicerating"))
    printed = [text(gear, _tag(key)) for key in MATRIX_ATTRIBUTES]
    array = text(gear, "attributearray").split(",")
    if len(array) == len(printed) and any(each in ("", "0") for each in printed):
        printed = array
    numbers = [_by_rating(gear, each) for each in printed]
    if not rating or None in numbers:
        return None
    attributes = Counter[str]({key: each or 0 for key, each in zip(MATRIX_ATTRIBUTES, numbers, strict=True)})
    if not totals:
        attributes.update(key for key in MATRIX_ATTRIBUTES if _tag(key) == fold(text(gear, "overclocked")))
        for part in _fitted_to(gear):
            attributes.update(_added_by(part))
    return MatrixDevice(
        english(gear),
        rating,
        dict(+attributes),
        is_active=flag(gear, "active"),
        is_console=english(gear, "category") == CONSOLES,
        slots=_by_rating(gear, text(gear, "programlimit")) or 0,
        damage=_by_rating(gear, text(gear, "matrixcmfilled")) or 0,
    )


def _fitted_to(device: Element) -> list[Element]:
    return equipped(device, "children/gear")


def _added_by(part: Element) -> dict[str, int]:
    """What a dongle or a modification adds to the device that it is fitted to."""
    added: dict[str, int] = {
        key: _by_rating(part, text(part, f"mod{_tag(key)}")) or 0 for key in MATRIX_ATTRIBUTES
    }
    if (raised := DONGLES.get(english(part))) and not added[raised]:
        added[raised] = _by_rating(part, "rating") or 0
    return added


def _by_rating(gear: Element, formula: str) -> int | None:
    return worked_out(formula, {"rating": worked_out(text(gear, "rating")) or 0})


def _tag(attribute: str) -> str:
    return attribute.replace("-", "")
