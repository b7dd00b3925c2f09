"""The powers that /act takes, and getting out of their grip."""

import re
from collections.abc import Callable

from bot.errors import Refusal
from bot.model.names import find
from bot.model.terms import Term
from bot.model.wording import counted
from bot.rules.sr5.actions.acts.context import ActContext
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.positions import positions_in
from bot.rules.sr5.engine.services import GUARDED, GUARDED_UNASKED, GUARDED_WHEN_ASKED, is_saved_by_guard
from bot.rules.sr5.mechanics.aiming import require_sight
from bot.rules.sr5.mechanics.budget import take_action
from bot.rules.sr5.mechanics.effects import (
    TURNS_A_MINUTE,
    add_effect,
    alter_effect,
    end_effects,
    remove_effect,
)
from bot.rules.sr5.mechanics.magic.magical_tests import background_terms
from bot.rules.sr5.mechanics.magic.planes import require_same_plane
from bot.rules.sr5.mechanics.magic.power_upkeep import require_room_to_sustain
from bot.rules.sr5.mechanics.magic.service import do_a_favor
from bot.rules.sr5.mechanics.magic.sustaining import SUSTAINED_POWER, keep_up, sustain
from bot.rules.sr5.mechanics.pools import attribute_pool, resist_test
from bot.rules.sr5.rows.powers import POWERS, PowerRow
from bot.rules.sr5.state.combatant import Combatant

CRITICAL_ACCIDENT = 4
HOWL_METRES = 15
# What the holder rolls with Magic against an escape, by the effect that holds.
GRIPS = {"engulfed": "body", "stuck-fast": "willpower"}


def use(context: ActContext) -> None:
    fight, row = context.fight, POWERS[context.row.id]
    if not context.actor.power(row.id):
        fight.forbid(
            f'{context.actor.name} lacks the power {row.name}. /combat set stats:"powers=…" lists theirs.'
        )
    targets = _targets(context, row)
    if row.sustained:
        require_room_to_sustain(fight, context.actor)
    if not row.is_hostile:
        do_a_favor(fight, context.actor_id, row.name)
    hits = _roll(context, row) if row.test else 0
    take_action(fight, context.actor_id, row.cost, attack=row.is_hostile)
    context.paid = True
    for target in targets:
        net = hits - _resistance(context, row, target) if row.test else 0
        if row.test and net <= 0:
            fight.verdict(f"{target.name} resists {context.actor.name}'s {row.name}", "good")
        else:
            fight.verdict(
                RESULTS[row.id](context, fight[target.id], net), "bad" if row.is_hostile else "good"
            )


def _roll(context: ActContext, row: PowerRow) -> int:
    pool = attribute_pool(context.actor, "magic", row.test)
    return context.test(pool.plus(*background_terms(context.fight.encounter, context.actor)), None).scored


def _targets(context: ActContext, row: PowerRow) -> list[Combatant]:
    fight, user = context.fight, context.actor
    if row.targets == "earshot":
        return _in_earshot(context)
    targets = context.targets or [user]
    most = user.rating("magic") if row.targets in ("others", "subjects") else 1
    if len(targets) > max(most, 1):
        fight.forbid(f"{row.name} takes {'one target' if most == 1 else 'as many targets as Magic'} at most.")
    for target in targets:
        if row.is_hostile and target.id == user.id:
            raise Refusal(f"{user.name} cannot turn {row.name} on themselves.")
        if target.status == "dead" or ("willpower" in row.resisted_by and not target.traits.alive):
            fight.forbid(f"{row.name} does nothing to {target.name}, who is not alive.")
        require_same_plane(fight, user, target)
        require_sight(fight, user.id, fight.encounter.square_of(target.id), target.name, None)
    return targets


def _in_earshot(context: ActContext) -> list[Combatant]:
    fight, user = context.fight, context.actor
    positions, reach = positions_in(fight.encounter), HOWL_METRES * user.rating("magic")
    for target in context.targets:
        require_same_plane(fight, user, target, mana=False)
    hearers = [
        each
        for each in context.targets or fight.everyone
        if each.id != user.id
        and each.is_up
        and each.traits.alive
        and each.plane != "astral"
        and not each.power("immunity", "howls")
        and (positions.distance(user.id, each.id).metres or 0) <= reach
    ]
    if not hearers:
        raise Refusal("Nobody whom the howl could paralyze is in earshot.")
    return hearers


def _resistance(context: ActContext, row: PowerRow, target: Combatant) -> int:
    pool = attribute_pool(context.fight.operator(target.id), *row.resisted_by)
    if row.targets == "earshot":
        pool = pool.plus(Term("sound damping", target.stat("sound-damping")))
    key = f"{row.id} {context.actor_id}>{target.id}"
    return resist_test(context.fight, key, target.id, pool, "resistance").scored


def _sustain_on(context: ActContext, target: Combatant, effect_id: str, **numbers: object) -> None:
    """It takes the place of the same power from the same user, which would not add to it."""
    fight, user_id = context.fight, context.actor_id
    end_effects(fight, target.id, lambda each: (each.id, each.source) == (effect_id, user_id))
    upkeep = sustain(fight, user_id, SUSTAINED_POWER, context.row.name)
    keep_up(fight, upkeep, target.id, effect_id, **numbers)


def _fear(context: ActContext, target: Combatant, net: int) -> str:
    add_effect(context.fight, target.id, "terrified", turns=net, power=net, source=context.actor_id)
    return f"{target.name} flees from {context.actor.name} for {counted(net, 'round')}"


def _confusion(context: ActContext, target: Combatant, net: int) -> str:
    _sustain_on(context, target, "bewildered", dice=-net, name=context.row.name)
    return f"{target.name} is confused: −{net} on actions"


def _influence(context: ActContext, target: Combatant, _: int) -> str:
    add_effect(context.fight, target.id, "influenced", source=context.actor_id)
    context.fight.note("How far they follow it is the GM's call. /effect remove ends it.", detail=True)
    suggestion = f": {context.declared.value}" if context.declared.value else ""
    return f"{target.name} takes {context.actor.name}'s suggestion{suggestion}"


def _concealment(context: ActContext, target: Combatant, _: int) -> str:
    _sustain_on(context, target, "concealed", power=context.actor.rating("magic"))
    return f"{target.name} is concealed"


def _accident(context: ActContext, target: Combatant, net: int) -> str:
    if is_saved_by_guard(context.fight, target, "Accident"):
        return f"Nothing befalls {target.name}"
    is_grave = net >= CRITICAL_ACCIDENT
    add_effect(context.fight, target.id, "grave-accident" if is_grave else "accident")
    return f"{target.name}'s next action will be a {'critical glitch' if is_grave else 'glitch'}"


def _guard(context: ActContext, target: Combatant, _: int) -> str:
    """A player is asked before each service is spent. An NPC answers at once."""
    user = context.actor
    usual = "ask" if user.player and "services" in user.stats else "always"
    asks = context.value_among(("ask", "always"), usual) == "ask"
    end_effects(context.fight, target.id, lambda each: each.id in GUARDED and each.source == user.id)
    _sustain_on(context, target, GUARDED_WHEN_ASKED if asks else GUARDED_UNASKED)
    return f"{target.name} is guarded against glitches" + (": press Guard when one comes" if asks else "")


def _movement(context: ActContext, target: Combatant, _: int) -> str:
    user, typed = context.actor, context.declared.value
    usual = "faster" if target.team == user.team else "slower"
    match = re.fullmatch(r"\s*([a-z]*)[\s×]*([0-9]{1,2})?\s*", (typed or usual).lower())
    factor = int(match[2] or user.rating("magic")) if match else 0
    if not match or not 1 <= factor <= user.rating("magic"):
        raise Refusal('Movement takes faster or slower, and a factor up to Magic, as in value:"slower 2".')
    keys = [("faster", "movement-times"), ("slower", "movement-divided-by")]
    key = find(match[1] or usual, keys, "value of Movement")
    _sustain_on(context, target, "altered-pace", changes={key: factor})
    if target.id != user.id:
        context.fight.note("Whether this is its own terrain is the GM's call.", detail=True)
    return f"{target.name} moves {'faster' if key == 'movement-times' else 'slower'}"


def _binding(context: ActContext, target: Combatant, _: int) -> str:
    add_effect(context.fight, target.id, "stuck-fast", source=context.actor_id)
    return f"{target.name} is stuck fast"


def _howl(context: ActContext, target: Combatant, net: int) -> str:
    """A second howl counts only where it is worse."""
    fight, lasts = context.fight, context.actor.rating("magic") + net
    earlier = target.effect("howl-struck")
    lost = max(net, -earlier.changes["agility"] if earlier else 0)
    changes = {"agility": -lost, "reaction": -lost}
    effect = add_effect(fight, target.id, "howl-struck", turns=lasts, changes=changes)
    if fight[target.id].rating("agility") and fight[target.id].rating("reaction"):
        return f"{target.name} loses {lost} Agility and Reaction"
    paralysis = add_effect(fight, target.id, "paralyzed", turns=lasts * TURNS_A_MINUTE)
    alter_effect(fight, target.id, effect, until=paralysis.until)
    return f"{target.name} is paralyzed"


# What each power does to one target, given the net hits. It returns the verdict.
RESULTS: dict[str, Callable[[ActContext, Combatant, int], str]] = {
    "fear": _fear,
    "confusion": _confusion,
    "influence": _influence,
    "concealment": _concealment,
    "accident": _accident,
    "guard": _guard,
    "movement": _movement,
    "binding": _binding,
    "paralyzing-howl": _howl,
}


def spot(fight: Fight, targets: list[Combatant]) -> None:
    for target in targets:
        if remove_effect(fight, target.id, "concealed"):
            fight.note(f"{target.name} is seen, and no longer concealed.")


def is_gripped(who: Combatant) -> bool:
    return any(effect.id in GRIPS for effect in who.effects)


def struggle_free(context: ActContext) -> None:
    fight, who = context.fight, context.actor
    grip = next((each for each in who.effects if each.id in GRIPS), None)
    if grip is None or grip.source is None:
        raise Refusal(f"No power holds {who.name}.")
    holder = fight[grip.source]
    hits = context.test(attribute_pool(who, "strength", "body"), None).scored
    pool = attribute_pool(holder, "magic", GRIPS[grip.id])
    if hits > resist_test(fight, f"grip on {who.id}", holder.id, pool, "grip").scored:
        end_effects(fight, who.id, lambda each: each == grip)
        context.did(f"struggles free of {holder.name}", well=True)
    else:
        context.did(f"is still held by {holder.name}", well=False)
