"""What armor makes of a blow, worked out before any die is rolled."""

from msgspec import Struct

from bot.model.terms import Pool, Term, nonzero
from bot.rules.sr5.mechanics.effects import effect_terms
from bot.rules.sr5.mechanics.magic.immunities import hardened_against
from bot.rules.sr5.mechanics.magic.planes import has_a_body, in_the_flesh
from bot.rules.sr5.mechanics.toxins import toxin_pool
from bot.rules.sr5.rows.gear import Vector
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.damage_code import Track
from bot.rules.sr5.state.rounding import part_of
from bot.rules.sr5.state.strike import Blow

PROTECTION = {"electricity": "nonconductivity", "fire": "fire-resistance", "cold": "insulation"}
BREATHED: tuple[Vector, ...] = ("inhalation",)


class Soak(Struct, frozen=True):
    """With `stopped_by` there is no roll and no damage. `armor` is after AP."""

    pool: Pool
    track: Track
    armor: int
    free_hits: int = 0
    stopped_by: str = ""


def modified_armor(armor: int, ap: int) -> int:
    """Positive AP does nothing for the unarmored."""
    return max(armor + ap, 0) if armor else 0


def shrugs_off(target: Combatant, blow: Blow) -> bool:
    """What takes no Stun is still hurt by electricity, as Physical damage."""
    return blow.track == "S" and blow.element != "electricity" and not target.traits.takes_stun


def _astral_soak(target: Combatant, blow: Blow) -> Soak:
    attribute = "willpower" if target.plane == "astral" else "body"
    armor = modified_armor(target.stat("mystic-armor"), blow.ap)
    pool = Pool((Term(attribute.title(), target.rating(attribute)), *nonzero(Term("Mystic Armor", armor))))
    return Soak(pool, blow.track, armor)


def plan_soak(target: Combatant, blow: Blow) -> Soak:
    if target.traits.virtual:
        return Soak(Pool(), blow.track, 0, stopped_by="it is only in the Matrix")
    if blow.astral:
        return _astral_soak(target, blow)
    if target.plane == "astral":
        if not has_a_body(target):
            return Soak(Pool(), blow.track, 0, stopped_by="it is on the astral plane")
        target = in_the_flesh(target)
    if blow.inhaled:
        breathes = target.traits.has_metabolism and not target.stat("chemical-seal")
        return Soak(
            toxin_pool(target, BREATHED),
            blow.track,
            0,
            stopped_by="" if breathes else "nothing is breathed in",
        )
    protection = target.stat(PROTECTION[blow.element]) if blow.element in PROTECTION else 0
    hardened = 0 if blow.body_only else hardened_against(target, blow)
    worn = target.ordinary_armor + protection + hardened + blow.hull
    armor = 0 if blow.body_only else modified_armor(worn, blow.ap)
    hardened = modified_armor(hardened, blow.ap)
    pool = Pool((Term("Body", target.rating("body")), *nonzero(Term("armor", armor))))
    pool = pool.plus(Term("soak dice", target.stat("soak-dice")), *effect_terms(target, {"soak"}))
    if shrugs_off(target, blow):
        return Soak(pool, "P", armor, stopped_by="Stun does nothing to a machine")
    track = blow.track if target.traits.takes_stun else "P"
    if target.traits.vehicle_armor:
        return Soak(pool, track, armor, stopped_by="the armor stops it" if blow.dv < armor else "")
    if hardened:
        stopped_by = "the armor stops it" if blow.dv < hardened else ""
        return Soak(pool, track, armor, part_of(hardened, 2), stopped_by)
    blunted = blow.dv < armor and target.traits.takes_stun
    return Soak(pool, "S" if blunted else track, armor)


def boxes_by_track(blow: Blow, soak: Soak, hits: int) -> dict[Track, int]:
    """The damage left after these soak hits."""
    boxes = 0 if soak.stopped_by else max(blow.dv - hits - soak.free_hits, 0)
    if blow.cap is not None:
        boxes = min(boxes, blow.cap)
    if not blow.splits:
        return {soak.track: boxes}
    return {"P": boxes // 2 if blow.dv >= soak.armor else 0, "S": part_of(boxes, 2)}
