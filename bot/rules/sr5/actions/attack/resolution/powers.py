"""What a power adds to a hit: Engulf's hold, a toxin, and an aura that strikes back."""

from bot.model.terms import Term
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.damage import announce, ignite, wound
from bot.rules.sr5.mechanics.magic.sustaining import SUSTAINED_POWER, keep_up, sustain
from bot.rules.sr5.mechanics.monitors import keep_from_regenerating
from bot.rules.sr5.mechanics.toxins import poison
from bot.rules.sr5.rows.gear import TOXINS
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.innate import element_of
from bot.rules.sr5.state.strike import Blow, Strike

HEAD = ("eye", "ear", "jaw", "neck")


def after_a_hit(fight: Fight, strike: Strike, before: Combatant, boxes: int) -> None:
    """`before` is the target as the blow found them."""
    attacker, target = fight[strike.attacker], fight[strike.target]
    if strike.location in HEAD and not strike.blow.magical:
        keep_from_regenerating(fight, before)
    if target.status != "dead":
        if strike.power == "engulf" and attacker.is_up:
            _engulf(fight, strike)
        elif strike.power == "noxious-breath" or (strike.power == "venom" and boxes):
            poison(fight, target.id, TOXINS[strike.power], stronger=attacker.rating("magic"))
    aura = before.power("energy-aura")
    if aura and strike.kind == "melee" and not strike.blow.astral:
        magic = before.rating("magic")
        blow = Blow(
            parts=(Term("Energy Aura", 2 * magic),), ap=-magic, element=element_of(aura), magical=True
        )
        taken = wound(fight, f"{strike.key} aura", attacker.id, blow)
        announce(
            fight, attacker, taken, f"{target.name}'s aura hits {attacker.name} for {taken}", target.name
        )


def _engulf(fight: Fight, strike: Strike) -> None:
    upkeep = sustain(fight, strike.attacker, SUSTAINED_POWER, strike.weapon)
    keep_up(fight, upkeep, strike.target, "engulfed")
    fight.note(f"{fight[strike.target].name} is engulfed, and held until they struggle free.", tone="bad")
    if strike.blow.element == "fire" and not fight[strike.target].has("burning"):
        ignite(fight, strike.target)
