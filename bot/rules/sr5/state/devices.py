"""The gear that is in the Matrix with no set-up, and whether it works."""

from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.effect import Effect
from bot.rules.sr5.state.matrix import BRICKED, OFFLINE, device_has

WIRELESS_OFF, ANTENNA_DOWN = "wireless-off", "antenna-down"
CYBEREYES, SMARTLINK, WIRED_REFLEXES, CONTROL_RIG = "cybereyes", "smartlink", "wired reflexes", "control rig"
# The stat `smartlink` of one that is in the eyes.
IMPLANTED = 2
FULL_ESSENCE = 6


def guns_of(who: Combatant) -> list[str]:
    """Those in hand come first."""
    weapons = sorted(who.weapons, key=lambda each: each not in who.held)
    return [each.name for each in weapons if each.kind == "gun" and not each.destroyed]


def implants_of(who: Combatant) -> list[str]:
    """A sheet seldom lists them, so they are told from its numbers unless it says yes or no."""
    if not (who.traits.has_icon and who.traits.alive):
        return []
    is_gifted = who.stat("magic") or who.stat("resonance")
    may_have_any = not is_gifted or who.stat("essence") < FULL_ESSENCE or who.stat("smartlink") == IMPLANTED
    has = {
        CYBEREYES: who.stats.get("cybereyes", may_have_any),
        SMARTLINK: who.stat("smartlink"),
        WIRED_REFLEXES: who.stats.get("wired-reflexes", not is_gifted) and who.stat("initiative-dice") > 1,
        CONTROL_RIG: who.stat("control-rig"),
    }
    return [name for name, has_it in has.items() if has_it]


def gear_of(who: Combatant) -> list[str]:
    return [*guns_of(who), *implants_of(who)] if who.traits.has_icon else []


def is_out(who: Combatant, name: str = "") -> bool:
    """Bricked or rebooting. With no name, their deck or commlink, or the machine that they are."""
    return bool(who.effects) and (device_has(who, name, BRICKED) or device_has(who, name, OFFLINE))


def is_shut_down(who: Combatant) -> bool:
    return is_out(who) and who.traits.piloted


def has_no_signal(who: Combatant) -> bool:
    return bool(who.effects) and (who.has(WIRELESS_OFF) or who.has(ANTENNA_DOWN))


def outage(who: Combatant, name: str) -> list[Effect]:
    """What they suffer while that device is out. Its name tells this blindness from a wound's."""
    if name == CYBEREYES:
        return [
            Effect(id="blinded", name="blinded", side="left", source_weapon=name),
            Effect(id="blinded", name="blinded", side="right", source_weapon=name),
        ]
    if name == WIRED_REFLEXES and (rating := who.stat("initiative-dice") - 1):
        lost = {"initiative-dice": -rating, "reaction": -min(rating, who.stat("reaction") - 1)}
        return [Effect(id="reflexes-out", source_weapon=name, changes=lost)]
    return []
