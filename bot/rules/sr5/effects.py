"""Putting effects on, reading what they do, and ending them."""

from collections.abc import Callable, Collection, Iterator
from typing import Any

from msgspec.structs import replace

from bot.model.names import counted
from bot.model.terms import Term
from bot.rules.sr5.combatant import Combatant, Effect
from bot.rules.sr5.fight import Fight
from bot.rules.sr5.rows.effects import EFFECTS, Ban, Scope
from bot.rules.sr5.state import Encounter

TURNS_A_MINUTE = 20
TIME_LEFT = {
    "phase-start": "until their next phase",
    "next-phase": "through their next phase",
    "this-phase": "this phase",
    "healed": "until healed",
}


def last_turn(encounter: Encounter, who: Combatant, turns: int) -> int:
    """The Combat Turn that ends a duration. The present one counts only if they still have a phase in it."""
    number = encounter.turn.number
    return number + turns - (number > 0 and has_phase_left(encounter, who))


def has_phase_left(encounter: Encounter, who: Combatant) -> bool:
    operator = encounter.operator(who)
    return (encounter.score(operator) or 0) > (10 if operator.acted else 0)


def add_effect(fight: Fight, combatant_id: int, effect_id: str, *, turns: int = 0, **numbers: Any) -> Effect:
    """The same effect does not stack: the worse numbers hold, and a second hit on one place extends it."""
    who, row = fight[combatant_id], EFFECTS[effect_id]
    fields: dict[str, Any] = {
        "ends": row.ends,
        "dice": row.dice,
        "power": row.power,
        "once": row.once,
    } | numbers
    effect = Effect(id=effect_id, **fields)
    if row.companion:
        add_effect(fight, who.id, row.companion, turns=turns, side=effect.side, place=effect.place)
        who, turns = fight[who.id], 0
    if turns:
        effect = replace(effect, ends="turn", until=last_turn(fight.encounter, who, turns))
    elif effect.ends == "turn":
        effect = replace(effect, until=max(fight.encounter.turn.number, 1))
    same = next((each for each in who.effects if _identity(each) == _identity(effect)), None)
    if same and same.ends == effect.ends == "turn":
        extended = same.until + turns if same.place == effect.place != "" else 0
        effect = replace(effect, until=max(effect.until, same.until, extended))
    if same and same.dice < min(effect.dice, 0) and effect.against is None and not effect.name:
        effect = replace(effect, dice=same.dice)
    fight.change(who.id, effects=(*(each for each in who.effects if each is not same), effect))
    return effect


def end_effects(fight: Fight, combatant_id: int, ending: Callable[[Effect], bool]) -> list[Effect]:
    effects = fight[combatant_id].effects
    ended = [effect for effect in effects if ending(effect)]
    if ended:
        fight.change(combatant_id, effects=tuple(effect for effect in effects if effect not in ended))
    return ended


def remove_effect(fight: Fight, combatant_id: int, *effect_ids: str) -> list[Effect]:
    return end_effects(fight, combatant_id, lambda effect: effect.id in effect_ids)


def alter_effect(fight: Fight, combatant_id: int, effect: Effect, **fields: Any) -> None:
    effects = (replace(each, **fields) if each == effect else each for each in fight[combatant_id].effects)
    fight.change(combatant_id, effects=tuple(effects))


def fall_prone(fight: Fight, combatant_id: int) -> None:
    if not fight[combatant_id].is_machine and not fight[combatant_id].has("prone"):
        add_effect(fight, combatant_id, "prone")


def effect_terms(who: Combatant, scopes: Collection[Scope], against: int | None = None) -> list[Term]:
    terms: dict[tuple[str, str], Term] = {}
    for effect, dice in _applying(who, scopes, against):
        key = effect.id, effect.name
        if key in terms:
            dice = dice + terms[key].value if EFFECTS[effect.id].stacks else min(dice, terms[key].value)
        terms[key] = Term(effect.name or effect.title.lower(), dice)
    return list(terms.values())


def use_up(fight: Fight, combatant_id: int, scopes: Collection[Scope], against: int | None = None) -> None:
    """End the one-roll effects that a roll of these scopes has just used."""
    used = [effect for effect, _ in _applying(fight[combatant_id], scopes, against) if effect.once]
    end_effects(fight, combatant_id, used.__contains__)


def banned_by(who: Combatant, ban: Ban) -> Effect | None:
    for effect in who.effects:
        row = EFFECTS[effect.id]
        if ban in row.bans or (ban in row.both_bans and on_both_sides(who, effect.id)):
            return effect
    return None


def hurt_hand(who: Combatant, *, off_hand: bool) -> Effect | None:
    """What keeps that hand from being used. The main hand is the right."""
    side = "left" if off_hand else "right"
    return next((e for e in who.effects if "hand" in EFFECTS[e.id].bans and e.side == side), None)


def on_both_sides(who: Combatant, effect_id: str) -> bool:
    return {effect.side for effect in who.effects if effect.id == effect_id} >= {"left", "right"}


def described(encounter: Encounter, effect: Effect) -> str:
    """`winded (3 Turns)`."""
    details = [
        effect.side,
        f"{effect.dice:+d}".replace("-", "−") if effect.dice and effect.id != "full-defense" else "",
    ]
    if effect.ends == "turn":
        left = effect.until - max(encounter.turn.number, 1) + 1
        minutes = left > 3 * TURNS_A_MINUTE
        details.append(
            f"{left // TURNS_A_MINUTE} min" if minutes else counted(left, "Turn") if left > 1 else "this Turn"
        )
    elif effect.until:
        details.append(f"acts as Turn {effect.until} ends")
    else:
        details.append("next roll" if effect.once else TIME_LEFT.get(effect.ends, ""))
    said = ", ".join(filter(None, details))
    return (effect.name or effect.title.lower()) + (f" ({said})" if said else "")


def _identity(effect: Effect) -> tuple[object, ...]:
    return effect.id, effect.name.casefold(), effect.side, effect.against


def _applying(who: Combatant, scopes: Collection[Scope], against: int | None) -> Iterator[tuple[Effect, int]]:
    for effect in who.effects:
        if effect.against not in (None, against):
            continue
        row = EFFECTS[effect.id]
        modifiers = row.both if row.both and on_both_sides(who, effect.id) else row.modifiers
        if effect.dice and (scope := effect.scope or row.scope):
            modifiers = {scope: effect.dice}
        if dice := sum(dice for scope, dice in modifiers.items() if scope in scopes):
            yield effect, dice
