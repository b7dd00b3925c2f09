"""The implants that a hacker can reach, with the Device Rating of their grade."""

from xml.etree.ElementTree import Element

from bot.model.names import fold
from bot.rules.sr5.state.devices import CONTROL_RIG, CYBEREYES, SMARTLINK, WIRED_REFLEXES
from bot.rules.sr5.state.matrix import HIGHEST_RATING, USUAL_RATING
from bot.sheets.arithmetic import worked_out
from bot.sheets.draft import Draft
from bot.sheets.nodes import english, in_use, text

# By how Chummer's name begins.
IMPLANTS = {
    "cybereyes": CYBEREYES,
    "smartlink": SMARTLINK,
    "wiredreflexes": WIRED_REFLEXES,
    "movebywire": WIRED_REFLEXES,
    "controlrig": CONTROL_RIG,
}
GRADES = {"alpha": 3, "beta": 4, "delta": 5, "gamma": 6}
# Without these stats the rules would guess from the other numbers.
FLAGS = {CYBEREYES: "cybereyes", WIRED_REFLEXES: "wired-reflexes"}


def implant_in(node: Element) -> str | None:
    name = fold(english(node))
    if node.tag != "cyberware" or "booster" in name or "optimiz" in name:
        return None
    return next((implant for start, implant in IMPLANTS.items() if name.startswith(start)), None)


def take_implants(draft: Draft, character: Element) -> None:
    fitted = (each for holder in character.iterfind("cyberwares") for each in in_use(holder, "cyberware"))
    ratings = {implant: _device_rating(each) for each in fitted if (implant := implant_in(each))}
    draft.numbers |= {key: int(implant in ratings) for implant, key in FLAGS.items()}
    for implant, rating in ratings.items():
        if rating != USUAL_RATING:
            draft.add("devices", f"{implant}/{rating}")


def _device_rating(implant: Element) -> int:
    """An export states it, and translates the grade."""
    stated, grade = worked_out(text(implant, "devicerating")), fold(english(implant, "grade"))
    if stated and 0 < stated <= HIGHEST_RATING:
        return stated
    return next((rating for word, rating in GRADES.items() if word in grade), USUAL_RATING)
