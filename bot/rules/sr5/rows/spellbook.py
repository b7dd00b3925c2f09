"""Every spell that can be cast: the listed ones, their forms for each attribute, and a sheet's own."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import clean_name, find, fold, nearest, plain_minus
from bot.rules.common.tables import RuleTable
from bot.rules.sr5.rows.actions import SPELLS, SpellRow

SPELL_ATTRIBUTES = ("body", "agility", "reaction", "strength", "willpower", "logic", "intuition", "charisma")
_UNLISTED = re.compile(r"(.+?)\s*\(F\s*([+-]\s*[0-9]{1,2})?(?: (instant|permanent))?\)", re.IGNORECASE)


def _form(row: SpellRow, attribute: str) -> SpellRow:
    """Increase Agility, from Increase Attribute."""
    resisted_by = f"{attribute}+{row.resisted_by}" if row.resisted_by else ""
    return replace(
        row,
        id=row.id.replace("attribute", attribute),
        name=f"{row.verb} {attribute.title()}",
        aliases=(),
        whole_names=(f"{row.verb} {attribute[:3]}",),
        per_attribute=0,
        per_hit={attribute: row.per_attribute},
        resisted_by=resisted_by,
    )


# By the id of the spell that takes an attribute, then by the attribute.
FORMS = {
    row.id: {attribute: _form(row, attribute) for attribute in SPELL_ATTRIBUTES}
    for row in SPELLS
    if row.per_attribute
}
CASTABLE = RuleTable(
    SPELLS.what, [*SPELLS, *(form for forms in FORMS.values() for form in forms.values())], SPELLS.file
)


def unlisted(name: str, drain: int, duration: str = "sustained") -> str:
    """As a sheet holds a spell that has no row: `Detect Life (F-3)`."""
    return f"{name} (F{drain:+d}{'' if duration == 'sustained' else f' {duration}'})"


def read_spell(typed: str) -> str:
    """One item of the `spells` stat, as it is stored."""
    if match := _UNLISTED.fullmatch(plain_minus(typed)):
        if row := CASTABLE.exactly(match[1]):
            return row.id
        drain = int((match[2] or "0").replace(" ", ""))
        return unlisted(clean_name(match[1], "spell's name"), drain, (match[3] or "sustained").lower())
    return CASTABLE.find(typed, "Give any other spell with its Drain, as in Detect Life (F-3).").id


def spell_row(stored: str) -> SpellRow:
    if row := CASTABLE.rows.get(stored) or CASTABLE.exactly(stored):
        return row
    match = _UNLISTED.fullmatch(stored)
    assert match, "a stored spell is a row's id, or was written by `unlisted`"
    return SpellRow(
        id=stored,
        name=match[1],
        kind="unlisted",
        category="",
        drain=int(match[2]),
        duration="sustained" if not match[3] else "instant" if match[3] == "instant" else "permanent",
    )


def known_spells(stored: Sequence[str]) -> list[SpellRow]:
    """A sheet that lists none knows all. Increase Attribute stands for each of its forms."""
    rows = map(spell_row, stored) if stored else SPELLS
    forms = (form for row in rows for form in (FORMS[row.id].values() if row.id in FORMS else [row]))
    return list({form.id: form for form in forms}.values())


def find_spell(stored: Sequence[str], typed: str, attribute: str | None = None) -> SpellRow:
    """Part of a name means one of the sheet's own, if it fits no listed spell."""
    own = [(row.name, row) for row in map(spell_row, stored) if row.kind == "unlisted"]
    row = next((row for name, row in own if fold(name) == fold(typed)), None) or CASTABLE.match(typed)
    if row is None:
        hint = "" if nearest(typed, (each.name for each in SPELLS)) else "Any other must be on the sheet."
        row = find(typed, [*CASTABLE.named, *own], SPELLS.what, hint)
    if row.id in FORMS:
        if not attribute:
            raise Refusal(f"{row.name} needs to know which, as in attribute:agility.")
        return find(attribute, FORMS[row.id].items(), "attribute")
    if (
        attribute
        and find(attribute, [(each, each) for each in SPELL_ATTRIBUTES], "attribute") not in row.per_hit
    ):
        raise Refusal(f"{row.name} does not take that attribute. Leave out attribute.")
    return row
