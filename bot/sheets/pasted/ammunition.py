"""Loads a pasted gun. The books print DV and AP with the load counted in, and most notes without it."""

import re

from bot.rules.sr5.rows.gear import AMMO, AmmoRow
from bot.rules.sr5.state.weapon import Weapon
from bot.sheets.arithmetic import augmented, worked_out
from bot.sheets.arms import Printed, ammo_named
from bot.sheets.draft import Draft
from bot.sheets.pasted.vocabulary import in_english

_AROUND_THE_NAME = re.compile(
    r"[0-9]++ ?x?|\b(?:of|x|loaded|spare|clips?|mags?|magazines?|shots|Schuss)\b|^Ammo:?|[()]", re.IGNORECASE
)


def ammo_in(part: str) -> AmmoRow | None:
    """`30 rounds of APDS` is APDS."""
    ammo = ammo_named(in_english(_AROUND_THE_NAME.sub("", part).strip()))
    return AMMO[ammo] if ammo else None


def load(draft: Draft, printed: Printed, ammo: AmmoRow, catalogue: Weapon | None) -> None:
    printed.loaded = ammo.name
    code = re.fullmatch(r"([0-9]{1,2})([PSKG])(\(\w\))?", printed.damage)
    ap = worked_out(augmented(printed.ap))
    # A code marked (f) has its flechettes counted by the rules themselves.
    if not code or ap is None or code[3] == "(f)" or not (ammo.dv or ammo.ap):
        return
    value, is_stun = int(code[1]), code[2] in "SG"
    if ammo.stun:
        is_counted = is_stun
    elif catalogue:
        is_counted = (value, ap) != (catalogue.damage.value, catalogue.ap)
    else:
        # No gun that takes special rounds has a positive AP of its own.
        is_counted = ap - ammo.ap <= 0 and (ammo.ap < 0 or ap > 0)
    if not is_counted:
        draft.assume(f"{printed.name} is loaded with {ammo.name}, on top of its printed DV and AP")
        return
    own_ap = ap - ammo.ap
    if ammo.replaces_ap:
        own_ap = catalogue.ap if catalogue else 0
    printed.damage, printed.ap = (
        f"{max(value - ammo.dv, 0)}{'P' if ammo.stun else code[2] + (code[3] or '')}",
        str(own_ap),
    )
    draft.assume(f"{printed.name} is loaded with {ammo.name}, which its printed DV and AP include")
