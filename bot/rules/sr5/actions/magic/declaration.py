"""A /cast once it is read: one declaration for each spell."""

from bot.errors import Refusal
from bot.geometry.squares import Square
from bot.model.names import split_list
from bot.model.requests import Cast
from bot.model.terms import total
from bot.rules.sr5.actions.attack.area import blasts
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.aiming import aim_blast
from bot.rules.sr5.mechanics.declaration import Declaration, declared_distance, declared_switches
from bot.rules.sr5.rows.actions import SpellRow
from bot.rules.sr5.rows.spellbook import find_spell
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.scene import Distance

MOST_SPELLS = 12


class CastDeclaration(Declaration, frozen=True, kw_only=True):
    spell: SpellRow
    force: int
    reagents: int | None
    # Each target's id, with its metres from the aim point. None named is the caster, unless it is hostile.
    targets: dict[int, int]
    # The middle of an area on the map, and the metres of those for whom the map does not answer.
    at: Square | None
    given_metres: dict[int, int]
    distance: Distance | None
    defense_modifier: int
    # None is what the standing orders of the target's side give.
    counterspelling: int | None
    # Tells the rolls of a second or later spell from those of the first.
    suffix: str = ""


def spells_named(caster: Combatant, request: Cast) -> list[SpellRow]:
    names = split_list(request.spell) or [request.spell]
    if len(names) > MOST_SPELLS:
        raise Refusal(f"One action casts {MOST_SPELLS} spells at most.")
    return [
        find_spell(caster.abilities.spells, name, request.attribute if _takes_it(name, names) else None)
        for name in names
    ]


def _takes_it(name: str, names: list[str]) -> bool:
    return len(names) == 1 or "attribute" in name.lower()


def read_cast(fight: Fight, caster: Combatant, request: Cast) -> list[CastDeclaration]:
    """As many targets as spells are one for each. Otherwise every spell takes all that are named."""
    spells, items = spells_named(caster, request), split_list(request.target)
    if request.at and not any(spell.area for spell in spells):
        raise Refusal(f"{spells[0].name} has one target, and no area to aim. Name them with target.")
    one_each = len(items) == len(spells) and "@" not in (request.target or "")
    return [
        _read(fight, request, spell, items[number] if one_each else request.target, number)
        for number, spell in enumerate(spells)
    ]


def _read(fight: Fight, request: Cast, spell: SpellRow, target: str | None, number: int) -> CastDeclaration:
    imposed = fight.exchange.imposed
    named = blasts.read_metres(fight.encounter, target) if target else {}
    if not (named or request.at or spell.is_hostile):
        named = dict.fromkeys(fight.exchange.actors, 0)
    at, given_metres = aim_blast(fight.encounter, request.at, target, named) if spell.area else (None, named)
    return CastDeclaration(
        spell=spell,
        at=at,
        given_metres=given_metres,
        switches=declared_switches(request.switches, imposed),
        modifier=request.modifier + total(imposed.jinks),
        pushes=request.edge and not number,
        force=request.spell_force,
        reagents=request.reagents,
        targets=named,
        distance=declared_distance(request.range, imposed),
        defense_modifier=request.defense_modifier,
        counterspelling=request.counterspelling,
        suffix=f" {number + 1}" if number else "",
    )
