"""The stat key `sustained`, in which a sheet keeps its spells up from one fight to the next."""

import re

from bot.errors import Refusal
from bot.model.names import clean_name
from bot.rules.sr5.mechanics.magic.spell_effects import effect_of, sustained_spells
from bot.rules.sr5.mechanics.magic.sustaining import SUSTAINED_SPELL
from bot.rules.sr5.rows.actions import SpellRow
from bot.rules.sr5.rows.spellbook import read_spell, spell_row
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.effect import Effect

_WRITTEN = re.compile(r"(.+?)/([1-9][0-9]?)/([1-9][0-9]{0,2})(?:/(.+))?")


def travels(spell: SpellRow) -> bool:
    """A spell on a foe or on a place ends with its fight."""
    return spell.kind in ("helpful", "unlisted") and spell.duration == "sustained"


def sustained_items(who: Combatant) -> list[str]:
    """Each as its id, Force, hits and any subject but the caster: `armor/4/3/Sam`."""
    return [
        f"{upkeep.spell}/{upkeep.force}/{upkeep.power}" + (f"/{upkeep.place}" if upkeep.place else "")
        for upkeep in sustained_spells(who)
        if travels(spell_row(upkeep.spell)) and who.is_up
    ]


def with_sustained(who: Combatant, items: list[str]) -> tuple[Effect, ...]:
    """The combatant's effects, sustaining just these. `resume_spells` ties them to a fight."""
    dropped = {upkeep.casting for upkeep in sustained_spells(who)}
    effects = [effect for effect in who.effects if effect.casting not in dropped]
    for number, item in enumerate(items):
        if not (match := _WRITTEN.fullmatch(item)):
            raise Refusal("sustained lists each spell with its Force and hits, as in sustained=armor/4/3.")
        spell = spell_row(read_spell(match[1]))
        if not travels(spell) or spell.per_attribute:
            raise Refusal(f"{spell.name} cannot be kept up on a sheet. Use /cast.")
        upkeep = Effect(
            id=SUSTAINED_SPELL,
            name=spell.name,
            spell=spell.id,
            force=int(match[2]),
            power=int(match[3]),
            place=clean_name(match[4]) if match[4] else "",
            casting=f"sheet {number} {item}",
        )
        effects.append(upkeep)
        if spell.effect and not upkeep.place:
            effects.append(effect_of(spell, upkeep.power, upkeep.force, upkeep))
    return tuple(effects)
