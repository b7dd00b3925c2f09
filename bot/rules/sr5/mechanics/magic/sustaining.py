"""Sustained spells, complex forms and powers.

The source bears an upkeep: an effect that stands for the casting. Whatever the casting keeps up, on anyone,
has the same `casting`, and mechanics/lasting.py ends it when the upkeep is gone.
"""

from typing import Any
from zlib import crc32

from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.effects import add_effect
from bot.rules.sr5.rows.effects import EFFECTS
from bot.rules.sr5.rows.spellbook import spell_row
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.effect import Effect
from bot.rules.sr5.state.encounter import Encounter

SUSTAINED_SPELL, SUSTAINED_POWER = "sustained-spell", "sustained-power"
SUSTAINED_FORM, SUSTAINED_STORM = "sustained-form", "sustained-storm"
DICE_A_SPELL = 2


def sustain(
    fight: Fight, source_id: int, upkeep_id: str, name: str, *, suffix: str = "", **numbers: Any
) -> Effect:
    """Begin to sustain something, and return the upkeep. `suffix` tells apart two of one exchange."""
    casting = f"{fight.exchange.id} {source_id} {name}{suffix}"
    return add_effect(fight, source_id, upkeep_id, name=name, source=source_id, casting=casting, **numbers)


def keep_up(fight: Fight, upkeep: Effect, bearer_id: int, effect_id: str, **numbers: Any) -> Effect:
    """Put on an effect that lasts while the upkeep does."""
    return add_effect(fight, bearer_id, effect_id, source=upkeep.source, casting=upkeep.casting, **numbers)


def upkeeps(who: Combatant) -> list[Effect]:
    return [effect for effect in who.effects if EFFECTS[effect.id].upkeep]


def tag_of(upkeep: Effect) -> str:
    """Short enough for a button's id, whatever the spell is called."""
    return f"{crc32(upkeep.casting.encode()):x}"


def upkeep_of(encounter: Encounter, effect: Effect) -> Effect | None:
    source = encounter.combatants.get(effect.source or 0)
    return (
        next((each for each in upkeeps(source) if each.casting == effect.casting), None) if source else None
    )


def kept_up_by(encounter: Encounter, upkeep: Effect) -> list[tuple[Combatant, Effect]]:
    """Each effect of this casting, with its bearer."""
    return [
        (who, effect)
        for who in encounter.combatants.values()
        for effect in who.effects
        if effect.casting == upkeep.casting and not EFFECTS[effect.id].upkeep
    ]


def sustaining_penalty(encounter: Encounter, who: Combatant) -> int:
    """For the spells and complex forms begun here, and any that the `sustaining` stat counts besides."""
    spells = who.stat("sustaining")
    if not who.effects:
        return -DICE_A_SPELL * spells
    spells += len(_costly_spells(encounter, who))
    return -max(DICE_A_SPELL - who.change_to("sustaining-relief"), 0) * spells


def _costly_spells(encounter: Encounter, who: Combatant) -> list[Effect]:
    """Each sustaining focus, and then Focused Concentration, carries the strongest spell that it can."""
    spells = [effect for effect in who.effects if effect.id in (SUSTAINED_SPELL, SUSTAINED_FORM)]
    if not spells:
        return spells
    carriers = [
        (each.subject, each.force) for each in encounter.working_foci(who) if each.kind == "sustaining"
    ]
    for category, most in (*carriers, ("", who.stat("focused-concentration"))):
        fitting = [e for e in spells if e.force <= most and category in ("", _category(e))]
        if fitting:
            spells.remove(max(fitting, key=lambda effect: effect.force))
    return spells


def _category(upkeep: Effect) -> str:
    return spell_row(upkeep.spell).category if upkeep.spell else ""
