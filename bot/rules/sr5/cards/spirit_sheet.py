"""What a sheet says of a spirit's or a sprite's nature, and of the powers that attack."""

from bot.model.wording import counted, signed
from bot.rules.sr5.engine.services import bond_of, servant_of
from bot.rules.sr5.mechanics.pools import skill_pool
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.innate import ASTRAL_COMBAT, innate_weapons
from bot.rules.sr5.state.matrix import device_rating

# `spirit_line` has these, so a spirit's sheet does not list them again.
SPIRIT_KEYS = ("spirit-force", "services", "immunity", "hardened")


def spirit_line(encounter: Encounter, spirit: Combatant) -> str:
    if spirit.traits.compiled:
        parts, ties = [f"Level {device_rating(spirit)}"], ("registered to", "compiled by")
    else:
        parts = [f"Force {spirit.force}", "astral" if spirit.plane == "astral" else "materialized"]
        ties = ("bound to", "summoned by")
    if spirit.summoner and (servant := servant_of(encounter, spirit)):
        bond = ties[0] if servant.bound else ties[1]
        parts.append(f"{bond} {encounter.combatants[spirit.summoner].name}")
    if "services" in spirit.stats:
        parts.append(f"owes {counted(spirit.stat('services'), bond_of(spirit).service)}")
    if hardened := spirit.stat("hardened"):
        kind = "Immunity to Normal Weapons" if spirit.stat("immunity") else "hardened armor"
        parts.append(f"{kind} {hardened}")
    return " · ".join(parts)


def power_attacks(who: Combatant) -> list[str]:
    """With the numbers of a body, and so only while they have one."""
    lines = []
    for weapon in innate_weapons(who) if who.plane != "astral" else ():
        if weapon.power != ASTRAL_COMBAT:
            harm = (
                f"{weapon.damage}, AP {signed(weapon.ap)}"
                if weapon.damage.value
                else f"toxin, Power {who.rating('magic')}"
            )
            lines.append(f"{weapon.name}: {skill_pool(who, weapon.skill, 'agility').total} dice, {harm}")
    return lines
