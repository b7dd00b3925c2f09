"""Putting effects on, reading what they do, and ending them."""

from collections.abc import Callable, Collection, Iterator
from typing import Any

from msgspec.structs import replace

from bot.model.record import Tone
from bot.model.terms import Term
from bot.model.wording import counted, signed
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.magic.passive_powers import with_foci_switched
from bot.rules.sr5.rows.effects import EFFECTS, Scope, spaced
from bot.rules.sr5.state.combatant import ATTRIBUTES, Combatant
from bot.rules.sr5.state.effect import Effect
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.matrix import interface_of
from bot.rules.sr5.state.turns import PASS_COST

TURNS_A_MINUTE = 20
TIME_LEFT = {
    "phase-start": "until their next turn",
    "next-phase": "through their next turn",
    "this-phase": "this turn",
    "healed": "until healed",
}
CHANGE_TEXTS = {
    "initiative-bonus": "initiative {:+}",
    "initiative-dice": "{:+}d6",
    "pain-tolerance": "ignores {} boxes",
    "unreal-boxes": "{} unreal boxes",
    "movement-times": "movement ×{}",
    "movement-divided-by": "movement ÷{}",
    "movement-fixed": "{} m a round",
    "defense-dice": "defense {:+}",
    "surprise-dice": "Surprise {:+}",
    "sustaining-relief": "sustaining costs {} less",
}


def last_turn(encounter: Encounter, who: Combatant, turns: int) -> int:
    """The Combat Turn that ends a duration. The present one counts only if they still have a phase in it."""
    number = encounter.turn.number
    return number + turns - (number > 0 and has_phase_left(encounter, who))


def has_phase_left(encounter: Encounter, who: Combatant) -> bool:
    operator = encounter.operator(who)
    return (encounter.score(operator) or 0) > (PASS_COST if operator.initiative.acted else 0)


def add_effect(
    fight: Fight, combatant_id: int, effect_id: str, *, turns: int = 0, spot: str = "", **numbers: Any
) -> Effect:
    """The same effect does not stack: the worse numbers hold, and a second hit on one `spot` extends it."""
    who, row = fight[combatant_id], EFFECTS[effect_id]
    fields: dict[str, Any] = {
        "ends": row.ends,
        "dice": row.dice,
        "power": row.power,
        "once": row.once,
        "changes": row.changes,
    } | numbers
    effect = Effect(id=effect_id, **fields)
    if row.companion:
        own_end = EFFECTS[row.companion].ends
        ends = effect.ends if own_end == "removed" else own_end
        add_effect(
            fight,
            who.id,
            row.companion,
            turns=turns,
            spot=spot,
            side=effect.side,
            place=effect.place,
            ends=ends,
        )
        who, turns = fight[who.id], 0
    if turns:
        until = last_turn(fight.encounter, who, turns)
        effect = replace(effect, ends="turn", until=until, clocks=((spot, until),) if spot else ())
    elif effect.ends == "turn":
        effect = replace(effect, until=max(effect.until, fight.encounter.turn.number, 1))
    same = next((each for each in who.effects if _identity(each) == _identity(effect)), None)
    if same:
        effect = _worse_of(same, effect, turns)
    _set_effects(fight, who.id, (*(each for each in who.effects if each is not same), effect))
    return effect


def put_effect(fight: Fight, combatant_id: int, effect: Effect) -> None:
    """Just as it is, in place of any of the same name."""
    others = (each for each in fight[combatant_id].effects if _identity(each) != _identity(effect))
    _set_effects(fight, combatant_id, (*others, effect))


def end_effects(fight: Fight, combatant_id: int, ending: Callable[[Effect], bool]) -> list[Effect]:
    effects = fight[combatant_id].effects
    ended = list(filter(ending, effects))
    if ended:
        _set_effects(fight, combatant_id, tuple(effect for effect in effects if effect not in ended))
    return ended


def end_effect(fight: Fight, combatant_id: int, effect: Effect) -> bool:
    """That very one, and no other of its row. Returns whether they still had it."""
    return bool(end_effects(fight, combatant_id, lambda each: each == effect))


def remove_effect(fight: Fight, combatant_id: int, *effect_ids: str) -> list[Effect]:
    return end_effects(fight, combatant_id, lambda effect: effect.id in effect_ids)


def alter_effect(fight: Fight, combatant_id: int, effect: Effect, **fields: Any) -> None:
    effects = (replace(each, **fields) if each == effect else each for each in fight[combatant_id].effects)
    _set_effects(fight, combatant_id, tuple(effects))


def _set_effects(fight: Fight, combatant_id: int, effects: tuple[Effect, ...]) -> None:
    before = fight[combatant_id]
    after = fight.change(combatant_id, effects=effects)
    has_crossed = before.plane != after.plane or interface_of(before) != interface_of(after)
    if before.is_changed or after.is_changed or has_crossed:
        follow_initiative(fight, before)
        if after.physical or after.stun:
            _follow_monitor_sizes(fight, before)


def _follow_monitor_sizes(fight: Fight, before: Combatant) -> None:
    """A change to Body or Willpower resizes a monitor under the boxes that are marked on it."""
    who = fight[before.id]
    if who.status != before.status:
        state = "up again" if who.is_up else who.status
        tone: Tone = "good" if who.is_up else "bad"
        fight.note(f"{who.name} is {state}: their condition monitor has changed size.", tone=tone)
        if who.abilities.foci and not who.is_up:
            fight.put(with_foci_switched(who, who.abilities.foci, to_off=True))
    if who.has_one_monitor or who.physical_boxes == before.physical_boxes:
        return
    if who.physical <= who.physical_boxes:
        remove_effect(fight, who.id, "dying")
    elif who.physical <= before.physical_boxes and who.status == "down":
        add_effect(fight, who.id, "dying", until=next_overflow_turn(fight, who))


def next_overflow_turn(fight: Fight, who: Combatant) -> int:
    return fight.encounter.turn.number + max(who.stat("body"), 1) * TURNS_A_MINUTE


def follow_initiative(fight: Fight, before: Combatant) -> None:
    """A change to initiative applies at once: the dice gained or lost are rolled, and added or taken off."""
    who = fight[before.id]
    if who.initiative.rolled is None or not who.is_up:
        return
    points, dice = who.initiative_base - before.initiative_base, who.initiative_dice - before.initiative_dice
    if dice and not who.initiative.blitzes == fight.encounter.turn.number > 0:
        label = "initiative gained" if dice > 0 else "initiative lost"
        rolled = fight.sum_dice(f"{label} {who.id}", who.id, abs(dice), label, "initiative")
        points += rolled if dice > 0 else -rolled
    if points:
        fight.change_initiative(who.id, rolled=who.initiative.rolled + points)
        fight.note(f"{who.name}'s initiative is now {fight.score(who.id)}.", detail=True)


def fall_prone(fight: Fight, combatant_id: int) -> None:
    if fight[combatant_id].traits.on_foot and not fight[combatant_id].has("prone"):
        add_effect(fight, combatant_id, "prone")


def effect_terms(
    who: Combatant,
    scopes: Collection[Scope],
    against: int | None = None,
    weapon: str = "",
    ignoring: Collection[str] = (),
) -> list[Term]:
    if not who.effects:
        return []
    terms: dict[tuple[str, str], Term] = {}
    for effect, dice in _applying(who, scopes, against):
        if effect.weapon not in ("", weapon) or effect.id in ignoring:
            continue
        key = effect.id, effect.name or effect.title.lower()
        if key in terms:
            dice = dice + terms[key].value if EFFECTS[effect.id].stacks else min(dice, terms[key].value)
        terms[key] = Term(effect.name or effect.title.lower(), dice)
    return list(terms.values())


def acting(encounter: Encounter, who: Combatant) -> Combatant:
    """Whoever rolls for this combatant, with its effects beside their own. In VR they leave the body's."""
    operator = encounter.operator(who)
    if operator.effects and interface_of(operator) != "ar":
        felt = tuple(each for each in operator.effects if not EFFECTS[each.id].of_the_body)
        operator = replace(operator, effects=felt)
    if operator.id == who.id or not who.effects:
        return operator
    return replace(operator, effects=operator.effects + who.effects)


def use_up(fight: Fight, combatant_id: int, scopes: Collection[Scope], against: int | None = None) -> None:
    """End the one-roll effects that a roll of these scopes has just used."""
    for who in (fight[combatant_id], fight.operator(combatant_id)):
        if who.effects and (used := [each for each, _ in _applying(who, scopes, against) if each.once]):
            end_effects(fight, who.id, used.__contains__)
    if "intimidation" in scopes and (found := trick_shot_for(fight.encounter, fight[combatant_id], against)):
        shooter, shot = found
        end_effects(fight, shooter.id, lambda effect: effect == shot)


def trick_shot_for(
    encounter: Encounter, who: Combatant, against: int | None
) -> tuple[Combatant, Effect] | None:
    """The best Trick Shot of their own side, and its shooter. With nobody named, it is taken to fit."""
    shots = [
        (shooter, effect)
        for shooter in encounter.combatants.values()
        for effect in shooter.effects
        if effect.id == "trick-shot"
        and shooter.team == who.team
        and effect.against != who.id
        and (against is None or effect.against in (None, against))
    ]
    return max(shots, key=lambda found: found[1].dice, default=None)


def hurt_hand(who: Combatant, *, off_hand: bool) -> Effect | None:
    """What keeps that hand from being used. The main hand is the right."""
    side = "left" if off_hand else "right"
    return next((e for e in who.effects if "hand" in EFFECTS[e.id].bans and e.side == side), None)


def sound_hands(who: Combatant) -> int:
    return sum(not hurt_hand(who, off_hand=side) for side in (False, True))


def on_both_sides(who: Combatant, effect_id: str) -> bool:
    return {effect.side for effect in who.effects if effect.id == effect_id} >= {"left", "right"}


def secret_modifiers(encounter: Encounter, who: Combatant) -> list[str]:
    """In full, the effects whose numbers players do not see."""
    secret = (each for each in who.effects if has_secret_dice(encounter, who, each))
    return [described(encounter, who, each, for_gm=True) for each in secret]


def has_secret_dice(encounter: Encounter, who: Combatant, effect: Effect) -> bool:
    """A modifier that the GM typed for a hidden NPC, which alone has a scope of its own."""
    return bool(effect.dice and effect.scope) and encounter.hides(who)


def on_whom(encounter: Encounter, upkeep: Effect) -> str:
    """`on Ann`, or `on Ann's gun`. Nothing for a subject who is unseen."""
    names = (who.name for who in encounter.unseen.values())
    is_unseen = any(upkeep.place == name or upkeep.place.startswith(f"{name}'s ") for name in names)
    return f"on {upkeep.place}" if upkeep.place and not is_unseen else ""


def described(encounter: Encounter, who: Combatant, effect: Effect, *, for_gm: bool = False) -> str:
    """`winded (3 rounds)`."""
    is_secret = not for_gm and has_secret_dice(encounter, who, effect)
    dice = signed(effect.dice) if effect.dice and effect.id != "full-defense" and not is_secret else ""
    is_cast = effect.spell or EFFECTS[effect.id].upkeep
    details = [
        effect.side,
        effect.weapon,
        on_whom(encounter, effect) if is_cast else "",
        f"{dice} {spaced(effect.scope)}" if dice and effect.scope else dice,
        EFFECTS[effect.id].power_text.format(effect.power),
    ]
    if for_gm or not encounter.hides(who):
        details += [_change_text(key, change) for key, change in _felt(who, effect).items()]
    if effect.ends == "turn":
        details.append(_time_left(encounter, who, effect))
    elif effect.turns_left:
        # How long a drug lasts may follow from Body.
        is_hidden = effect.drug and not for_gm and encounter.hides(who)
        details.append("" if is_hidden else length_text(effect.turns_left))
    elif effect.until and is_cast:
        details.append(f"through round {effect.until}")
    elif effect.until:
        details.append(f"acts as round {effect.until} ends")
    elif EFFECTS[effect.id].one_action:
        details.append("next action")
    else:
        details.append("next roll" if effect.once else TIME_LEFT.get(effect.ends, ""))
    said = ", ".join(filter(None, details))
    prefix = "sustaining " if EFFECTS[effect.id].upkeep else ""
    return prefix + (effect.name or effect.title.lower()) + (f" ({said})" if said else "")


def _felt(who: Combatant, effect: Effect) -> dict[str, int]:
    """Its changes. A gain to an attribute is what the cap leaves after the effects before it."""
    changes = {key: change for key, change in effect.changes.items() if change}
    raised = [key for key, change in changes.items() if change > 0 and key in ATTRIBUTES]
    if not raised or effect not in who.effects:
        return changes
    earlier = who.effects[: who.effects.index(effect)]
    before, after = replace(who, effects=earlier), replace(who, effects=(*earlier, effect))
    return changes | {key: after.change_to(key) - before.change_to(key) for key in raised}


def _change_text(key: str, change: int) -> str:
    return CHANGE_TEXTS[key].format(change) if key in CHANGE_TEXTS else f"{spaced(key)} {signed(change)}"


def _time_left(encounter: Encounter, who: Combatant, effect: Effect) -> str:
    """Counted as `last_turn` counts, so that a duration of 3 reads as 3 when it begins."""
    if effect.until <= max(encounter.turn.number, 1):
        return "this round"
    return length_text(effect.until - last_turn(encounter, who, 0))


def length_text(turns: int) -> str:
    minutes = turns // TURNS_A_MINUTE
    if minutes > 120:
        return f"{round(minutes / 60)} hours"
    return f"{minutes} min" if turns > 3 * TURNS_A_MINUTE else counted(turns, "round")


def _worse_of(old: Effect, new: Effect, turns: int) -> Effect:
    if old.ends == new.ends == "turn":
        clocks = dict(old.clocks)
        for spot, until in new.clocks:
            # An effect that was stored without clocks knows only its last place.
            running = clocks.get(spot, old.until if old.place == new.place and not clocks else None)
            clocks[spot] = until if running is None else max(until, running + turns)
        new = replace(new, until=max(new.until, old.until, *clocks.values()), clocks=tuple(clocks.items()))
    elif old.ends == "removed" and new.ends in ("removed", "turn"):
        # It has no end to put off, and one that ticks keeps its clock.
        new = replace(new, ends=old.ends, until=old.until)
    if new.against is None and not new.name and old.dice < min(new.dice, 0):
        new = replace(new, dice=old.dice)
    return replace(new, power=max(old.power, new.power)) if EFFECTS[new.id].keeps_power else new


def _identity(effect: Effect) -> tuple[object, ...]:
    return effect.id, effect.name.casefold(), effect.side, effect.against, effect.weapon, effect.casting


def _applying(who: Combatant, scopes: Collection[Scope], against: int | None) -> Iterator[tuple[Effect, int]]:
    for effect in who.effects:
        # A Trick Shot serves a whole side, so it is found by `trick_shot_for`.
        if effect.against not in (None, against) or effect.id == "trick-shot":
            continue
        row = EFFECTS[effect.id]
        modifiers = row.both if row.both and on_both_sides(who, effect.id) else row.modifiers
        if row.when_prone is not None and who.has("prone"):
            modifiers = row.when_prone
        if effect.dice and (scope := effect.scope or row.scope):
            modifiers = {scope: effect.dice}
        if dice := sum(dice for scope, dice in modifiers.items() if scope in scopes):
            yield effect, dice
