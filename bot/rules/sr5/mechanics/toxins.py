"""A dose of a toxin: what keeps it out, the test against it, and what it does."""

from collections.abc import Collection

from bot.model.terms import Pool, Term
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.effects import TURNS_A_MINUTE, add_effect, alter_effect, described, put_effect
from bot.rules.sr5.mechanics.monitors import suffer
from bot.rules.sr5.mechanics.pools import attribute_pool
from bot.rules.sr5.rows.gear import ToxinRow, Vector
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.effect import Effect

AFTER_EFFECT_TURNS = 10 * TURNS_A_MINUTE
RETCHING_TURNS = 3
DWARF_DICE = 2


def why_unharmed(who: Combatant, toxin: ToxinRow, vectors: Collection[Vector]) -> str:
    """Nothing, if the toxin gets into them by any of these ways."""
    if who.status == "dead":
        return f"{toxin.name} does nothing to the dead."
    if not who.traits.has_metabolism:
        return f"{toxin.name} does nothing to {'a machine' if who.is_equipment else who.name}."
    if who.power("immunity", "toxins"):
        return f"{who.name} is immune to the {toxin.name}."
    if who.stat("chemical-seal") and "injection" not in vectors:
        return f"{who.name}'s chemical seal keeps out the {toxin.name}."
    if who.stat("gas-mask") and set(vectors) == {"inhalation"}:
        return f"{who.name}'s gas mask keeps out the {toxin.name}."
    return ""


def poison(
    fight: Fight,
    target_id: int,
    toxin: ToxinRow,
    *,
    stronger: int = 0,
    faster: int = 0,
    vector: Vector | None = None,
) -> None:
    """With no `vector`, it comes by the toxin's own."""
    target = fight[target_id]
    if reason := why_unharmed(target, toxin, (vector,) if vector else toxin.vectors):
        fight.note(reason)
        return
    due = max(fight.encounter.turn.number, 1) + max(toxin.speed - faster, 0)
    power = toxin.power + stronger
    doses = (each for each in target.effects if each.id == "poisoned" and each.toxin_id == toxin.id)
    if dose := next(doses, None):
        power = max(dose.power, power) + 1
        alter_effect(fight, target_id, dose, power=power, until=min(due, dose.until))
        fight.note(f"{target.name} gets another dose of {toxin.name} (Power {power}).")
        return
    add_effect(
        fight, target_id, "poisoned", name=toxin.name, toxin=toxin.id, power=power, until=due, vector=vector
    )
    fight.note(f"{target.name} is dosed with {toxin.name} (Power {power}), which acts as round {due} ends.")


def toxin_pool(who: Combatant, vectors: Collection[Vector], penetration: int = 0) -> Pool:
    gear = who.stat("chemical-protection") + (who.stat("respirator") if "inhalation" in vectors else 0)
    return attribute_pool(who, "body", "willpower").plus(
        Term("protection", max(gear - penetration, 0)),
        Term("dwarf", DWARF_DICE if who.metatype == "dwarf" else 0),
        Term("Natural Immunity", who.stat("toxin-dice")),
    )


def resist_toxin(
    fight: Fight, combatant_id: int, toxin: ToxinRow, power: int, vector: Vector | None = None
) -> None:
    who = fight[combatant_id]
    pool = toxin_pool(who, (vector,) if vector else toxin.vectors, toxin.penetration)
    power -= fight.test("toxin", who.id, "resist", pool, label=f"{toxin.name} resistance").scored
    if power <= 0:
        fight.note(f"{who.name} shakes off the {toxin.name}.", tone="good")
        return
    if toxin.track:
        suffer(fight, who.id, power, toxin.track, toxin.name)
    # These count their own rounds down, as a drug does, and so outlast the fight.
    effects = [Effect(id=each, turns_left=AFTER_EFFECT_TURNS) for each in toxin.effects]
    for effect in effects:
        put_effect(fight, who.id, effect)
    if "nausea" in toxin.effects and power > who.rating("willpower"):
        # It acts as a round ends, so its time starts with the next.
        until = fight.encounter.turn.number + RETCHING_TURNS
        effects.append(add_effect(fight, who.id, "retching", until=until, ends="turn"))
    if effects and fight[who.id].is_up:
        said = ", ".join(described(fight.encounter, fight[who.id], each) for each in effects)
        fight.note(f"{who.name}: {said}.", tone="bad")
