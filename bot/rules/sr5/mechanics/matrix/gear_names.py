"""What people call a combatant's guns and implants."""

from bot.model.names import fold
from bot.rules.sr5.rows.gear import WEAPONS
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.devices import (
    CONTROL_RIG,
    CYBEREYES,
    SMARTLINK,
    WIRED_REFLEXES,
    guns_of,
    implants_of,
)

# Each means the gun in hand, or else the first.
GUN_WORDS = ("gun", "weapon", "firearm", "smartgun")
IMPLANT_WORDS = {
    CYBEREYES: ("eyes", "eye", "cybereye", "optics"),
    SMARTLINK: (),
    WIRED_REFLEXES: ("wires", "reflexes"),
    CONTROL_RIG: ("rig",),
}
_ALIASES = {row.name: row.aliases for row in WEAPONS}


def gear_names(who: Combatant) -> list[tuple[str, str]]:
    """Each spelling of each piece, with its name."""
    if not who.traits.has_icon:
        return []
    guns = guns_of(who)
    named = [(spelling, gun) for gun in guns for spelling in (gun, *_ALIASES.get(gun, ()))]
    # A word such as “pistol” means the first gun of that class.
    general = dict.fromkeys(GUN_WORDS, guns[0]) if guns else {}
    for weapon in filter(None, map(who.weapon, guns)):
        for word in (weapon.category, *weapon.category.split("-")[1:]):
            general.setdefault(word, weapon.name)
    taken = {fold(spelling) for spelling, _ in named}
    named += [(word, gun) for word, gun in general.items() if fold(word) not in taken]
    return named + [(word, name) for name in implants_of(who) for word in (name, *IMPLANT_WORDS[name])]
