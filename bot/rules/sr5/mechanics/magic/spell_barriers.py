"""Physical and Mana Barriers: whom they stop, and how they are worn down."""

from itertools import pairwise

from bot.geometry.paths import Path
from bot.geometry.squares import Square
from bot.model.terms import Pool, Term
from bot.rules.common.on_the_map.routes import Routes
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.effects import alter_effect
from bot.rules.sr5.mechanics.magic.planes import is_dual_natured
from bot.rules.sr5.mechanics.magic.spell_effects import is_in, stop_sustaining
from bot.rules.sr5.mechanics.magic.spell_sight import barriers_between
from bot.rules.sr5.mechanics.magic.sustaining import upkeep_of
from bot.rules.sr5.mechanics.soak import modified_armor
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.effect import Effect
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.field import Grenade, SpellArea
from bot.rules.sr5.state.strike import Blow

PHYSICAL, MANA = "behind-barrier", "behind-mana-barrier"


def standing_between(encounter: Encounter, one: Combatant, other: Combatant, kind: str) -> list[Effect]:
    """The upkeep of each, which holds its hits and its damage. A caster passes their own Mana Barrier."""
    found = filter(None, (upkeep_of(encounter, each) for each in barriers_between(one, other, kind)))
    return [each for each in found if kind == PHYSICAL or each.source != one.id]


def in_the_way(encounter: Encounter, who: Combatant, other: Combatant) -> list[Effect]:
    """Those that keep `who` from getting at the other."""
    return [each for kind in _stopped_by(who) for each in standing_between(encounter, who, other, kind)]


def _stopped_by(who: Combatant) -> list[str]:
    if who.plane == "astral":
        return [MANA]
    return [PHYSICAL, MANA] if is_dual_natured(who) else [PHYSICAL]


def shelters(encounter: Encounter, grenade: Grenade, target_id: int) -> list[Effect]:
    """A blast goes off on its thrower's side of a barrier, wherever it was aimed."""
    if not encounter.field.spell_areas:
        return []
    thrower = encounter.combatants.get(grenade.thrower) or Combatant(id=0, name="")
    return standing_between(encounter, thrower, encounter.combatants[target_id], PHYSICAL)


def structure_of(barrier: Effect) -> int:
    return barrier.power - barrier.boxes


def soak_pool(barrier: Effect, blow: Blow) -> Pool:
    return Pool(
        (Term("Structure", structure_of(barrier)), Term("armor", modified_armor(barrier.power, blow.ap)))
    )


def batter(fight: Fight, key: str, barrier: Effect, blow: Blow, net: int = 0) -> bool:
    """Whether it shatters. A barrier ignores Stun."""
    if blow.track != "P" or barrier.source is None:
        return False
    soaked = fight.test(key, barrier.source, "resist", soak_pool(barrier, blow), label=barrier.name).scored
    return wear_down(fight, barrier, blow.dv + net - soaked)


def wear_down(fight: Fight, barrier: Effect, boxes: int) -> bool:
    """Whether it shatters."""
    if boxes <= 0 or barrier.source is None:
        return False
    if boxes >= structure_of(barrier):
        stop_sustaining(fight, barrier.source, barrier)
        fight.note(f"The {barrier.name} shatters.", tone="bad")
        return True
    alter_effect(fight, barrier.source, barrier, boxes=barrier.boxes + boxes)
    fight.note(f"The {barrier.name} has Structure {structure_of(barrier) - boxes} left this round.")
    return False


def first_crossing(
    fight: Fight, who: Combatant, squares: tuple[Square, ...]
) -> tuple[SpellArea, Square] | None:
    """The first barrier that stops them on this way, and the last square before it."""
    kinds = [*_stopped_by(who), MANA] if fight.encounter.working_foci(who) else _stopped_by(who)
    walls = [
        area
        for area in fight.encounter.field.spell_areas
        if area.effect.id in kinds and (area.effect.id == PHYSICAL or area.effect.source != who.id)
    ]
    for here, there in pairwise(squares):
        for area in walls:
            if is_in(fight, area, here) != is_in(fight, area, there):
                return area, here
    return None


def short_of_barriers(fight: Fight, mover_id: int, path: Path, *, interrupting: bool) -> Path:
    """A move through one is refused. A dash that is paid for already ends at it."""
    who = fight[mover_id]
    if not (crossing := first_crossing(fight, who, tuple(path.squares))):
        return path
    area, last = crossing
    if interrupting:
        path = Routes(fight.encounter, mover_id).within(
            path, fight.encounter.ground.terrain.metres(path.squares[0], last)
        )
        fight.note(f"The {area.effect.name} stops {who.name} at {path.end}.", tone="bad")
    elif area.effect.id in _stopped_by(who):
        fight.forbid(
            f"The {area.effect.name} stops {who.name} at {last}. Go around it, or break or dispel it."
        )
    else:
        fight.forbid(
            f"The {area.effect.name} stops {who.name}'s active foci at {last}. "
            "/act action:deactivate focus lets them through."
        )
    return path
