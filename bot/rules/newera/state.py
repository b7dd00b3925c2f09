"""A NewEra encounter."""

from bot.model.encounter import BaseCombatant, BaseEncounter


class Encounter(BaseEncounter[BaseCombatant], frozen=True, kw_only=True, tag="newera"):
    pass
