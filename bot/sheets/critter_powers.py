"""A critter's or a spirit's powers, by the names that the books print."""

import re

from bot.model.names import fold
from bot.rules.sr5.characters.powers import is_the_gms
from bot.rules.sr5.rows.powers import POWERS, SPIRITS, SpiritRow
from bot.rules.sr5.state.powers import Power
from bot.sheets.draft import Draft, tidy_name

LONGEST_SUBJECT = 24
SEVERITIES = ("mild", "moderate", "severe")
SUBJECTS = {
    "barghesthowls": "howls",
    "toxin": "toxins",
    "electrical": "electricity",
    "lightning": "electricity",
}
_PRINTED = re.compile(r"(?P<name>[^(\[:]++)(?:[(\[:](?P<inside>.*?)[)\]]?)?\.?")


def spirit_type(name: str) -> SpiritRow | None:
    return next(
        (row for row in SPIRITS for each in (row.name, *row.aliases) if fold(each) in fold(name)), None
    )


def is_natural_weapon(printed: str) -> bool:
    return fold(printed).startswith("naturalweapon")


def take_listed_power(draft: Draft, printed: str) -> bool:
    """From a character file, whose armor does not count Immunity. Whether all of it is played."""
    is_played = take_critter_power(draft, printed)
    if "normalweapon" in fold(printed) or fold(printed) == "materialization":
        draft.numbers["immunity"] = 1
        draft.numbers["hardened"] = 2 * (draft.numbers["essence"] or draft.numbers.get("magic", 0))
        return True
    return is_played


def take_critter_power(draft: Draft, printed: str) -> bool:
    """Whether all of it is played. One that is the GM's goes on the sheet too, and the caller lists it."""
    match = _PRINTED.fullmatch(printed.strip())
    row = POWERS.exactly(match["name"]) if match else None
    if match is None or row is None:
        return False
    parts = [part.strip() for part in re.split(r"[,;]| and ", match["inside"] or "")]
    subjects = [
        SUBJECTS.get(fold(part), part.lower()) for part in parts if part and fold(part) not in SEVERITIES
    ]
    if row.of:
        kind = spirit_type(f"{draft.name} {draft.metatype}")
        elements = [each for each in (*subjects, kind.id if kind else "") if each in row.of]
        if not elements:
            draft.assume(f"{row.name} names no element, so it is plain Physical damage")
        subjects = elements[:1]
    elif row.id not in ("immunity", "allergy") and row.use != "gm":
        subjects = []
    named = [tidy_name(re.sub(r"[()/0-9]", " ", each), LONGEST_SUBJECT).strip() for each in subjects]
    powers = [Power(row.id, each) for each in named or [""]]
    for power in powers:
        if "normalweapon" not in fold(power.of):
            draft.add("powers", str(power))
    if row.id == "materialization":
        draft.words["kind"] = "spirit"
    return not any(map(is_the_gms, powers))
