"""A deck, a commlink, a program or a complex form, as a stat block prints it."""

import re

from bot.model.names import fold
from bot.rules.sr5.characters.matrix_stats import DECKS
from bot.rules.sr5.rows.matrix import MATRIX_ATTRIBUTES
from bot.sheets.draft import Draft, MatrixDevice
from bot.sheets.matrix import fading_in, take_form, take_program
from bot.sheets.pasted.tokens import parts_of

DECK_MODELS = {
    "erikamcd1": "4321", "microdecksummit": "4331", "azteca200": "5432", "hermeschariot": "5442",
    "novatechnavigator": "6543", "renrakutsurugi": "6553", "sonyciy720": "7654", "shiawasecyber5": "8765",
    "fairlightexcalibur": "9876",
}  # fmt: skip
COMMLINK_MODELS = {
    "metalink": 1, "sonyemperor": 2, "renrakusensei": 3, "erikaelite": 4, "hermesikon": 5, "transysavalon": 6,
    "fairlightcaliban": 7,
}  # fmt: skip
_LABELS = {
    "rating": "device rating|gerätestufe|rating|stufe|dr",
    "attack": "attack|atk|att",
    "sleaze": "sleaze|slz",
    "data-processing": r"data processing|data proc\.?|dp",
    "firewall": "firewall|fwl|fw",
}
_NUMBER = {
    key: re.compile(rf"\b(?:{labels}):? ?([0-9]{{1,2}})\b", re.IGNORECASE) for key, labels in _LABELS.items()
}
_ARRAY = re.compile(
    r"(?:\b(?:attribute array|array|asdf):? ?)?\b([0-9])[ /,]+([0-9])[ /,]+([0-9])[ /,]+([0-9])\b",
    re.IGNORECASE,
)
_SLOTS = re.compile(r"\bprog(?:rams?)?\b\.?:? ?[0-9]*", re.IGNORECASE)
_BRACKETS = re.compile(r"[()\[\]]|\bw/|\bwith\b|\brunning\b", re.IGNORECASE)


def take_printed_device(draft: Draft, printed: str) -> bool:
    """Whether it is a deck or a commlink whose numbers are known. What else it holds is listed."""
    name = _BRACKETS.split(printed)[0]
    is_deck = bool(re.search(r"(?i)\b(?:cyber)?deck\b", name))
    array = next((each for model, each in DECK_MODELS.items() if model in fold(name)), "")
    usual = next((each for model, each in COMMLINK_MODELS.items() if model in fold(name)), 0)
    if not (is_deck or array or usual or re.search(r"(?i)\b[ck]omm?link(?: rating)?[ 0-9]*$", name)):
        return False
    stated = {key: int(found[1]) for key, label in _NUMBER.items() if (found := label.search(printed))}
    rest = printed[len(name) :]
    for label in _NUMBER.values():
        rest = label.sub("", rest, count=1)
    if found := _ARRAY.search(rest):
        array = "".join(found.groups())
    rating = stated.pop("rating", 0)
    attributes = dict(zip(MATRIX_ATTRIBUTES, map(int, array), strict=False)) | stated
    dealt = "".join(sorted(map(str, attributes.values()), reverse=True))
    device = MatrixDevice(name.strip(), rating or DECKS.get(dealt, usual), attributes)
    if not device.rating or (is_deck and not device.is_deck):
        return False
    if array and not stated:
        draft.assume(f"{device.name} deals {'/'.join(array)} to Attack, Sleaze, Data Processing and Firewall")
    draft.devices.append(device)
    for part in parts_of(_BRACKETS.sub(",", _SLOTS.sub(",", _ARRAY.sub(",", rest)))):
        if fold(part) and not (device.is_deck and take_program(draft, part)):
            draft.skip(f"In {device.name}: {part}")
    return True


def take_printed_form(draft: Draft, printed: str) -> None:
    """Its Fading may follow it, as in `Editor (L-1)` or `Editor FV: L-1`."""
    match = re.fullmatch(r"(.+?) (?:[(\[]|FV: ?)(L[^)\]]{0,6})[)\]]?", printed)
    if match and (fading := fading_in(match[2])) is not None:
        take_form(draft, match[1], fading)
    else:
        take_form(draft, printed)
