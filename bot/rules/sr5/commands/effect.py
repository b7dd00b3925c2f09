"""/effect: the rules' own effects and toxins, or any that the GM makes up."""

import re
from typing import Any, get_args

from bot.errors import Refusal
from bot.model.durations import read_seconds
from bot.model.names import clean_name, find, fold, nearest
from bot.model.requests import AddEffect, RemoveEffect
from bot.model.wording import listed
from bot.rules.common.limits import require_room_for_effect
from bot.rules.common.roster import controlled
from bot.rules.sr5.actions.attack.resolution.inflict import afflict
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics import drugs
from bot.rules.sr5.mechanics.effects import end_effects, secret_modifiers
from bot.rules.sr5.mechanics.toxins import poison
from bot.rules.sr5.rows.drugs import DRUGS
from bot.rules.sr5.rows.effects import EFFECTS, EffectRow, Scope, spaced
from bot.rules.sr5.rows.gear import TOXINS, ToxinRow
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.effect import Side
from bot.rules.sr5.state.rounding import part_of

CUSTOM = EFFECTS["custom"]
# These have a scope, and still make sense without a modifier.
UNSIZED = (CUSTOM.id, "full-defense")
# Any other toxin or drug that is given numbers is the GM's own effect of that name.
NEVER_MADE_UP = ("narcoject", "neuro-stun")
SECONDS_A_TURN = 3
SCOPES: dict[str, Scope] = {spaced(each): each for each in get_args(Scope) if each != "their-defense"}
PLURAL_SCOPES: dict[str, Scope] = {
    "actions": "action",
    "attacks": "attack",
    "melee": "melee-attack",
    "ranged": "ranged-attack",
    "defence": "defense",
    "defenses": "defense",
    "everything": "all",
    "damage resistance": "soak",
}
ENDINGS: dict[str, dict[str, Any]] = {
    "next action": {"once": True, "ends": "removed"},
    "next roll": {"once": True, "ends": "removed"},
    "this round": {"ends": "turn"},
    "next turn": {"ends": "next-phase"},
    "until next turn": {"ends": "phase-start"},
    "until removed": {"ends": "removed"},
}
# The books' words, in which a Turn is a round. They are understood, but not suggested.
BOOK_ENDINGS = {
    "this turn": "this round",
    "end of turn": "this round",
    "end of round": "this round",
    "next phase": "next turn",
    "until next phase": "until next turn",
}


def addable() -> list[EffectRow]:
    return [row for row in EFFECTS if not row.comes_from]


def addable_toxins() -> list[ToxinRow]:
    """A critter's has no Power of its own."""
    return [row for row in TOXINS if row.power]


def add(fight: Fight, request: AddEffect) -> None:
    name = clean_name(request.name, "name for an effect")
    targets = controlled(fight.encounter, request.target, fight.caller)
    for target in targets:
        require_room_for_effect(target.name, len(target.effects))
    has_own_numbers = bool(request.modifier or request.scope or request.duration)
    toxin = next((each for each in addable_toxins() if fold(name) in map(fold, each.spellings)), None)
    if toxin and has_own_numbers and toxin.id in NEVER_MADE_UP:
        raise Refusal(f"{toxin.name} has its own numbers. Leave out modifier, scope and duration.")
    if toxin and not has_own_numbers:
        for target in targets:
            poison(fight, target.id, toxin)
        name = toxin.name
    elif not has_own_numbers and (dose := drugs.dose_named(name)):
        for target in targets:
            drugs.take(fight, target.id, dose)
        name = str(dose)
    else:
        name = _add_effect(fight, request, name, targets)
    discreet = bool(request.modifier) and any(map(fight.encounter.hides, targets))
    fight.report(f"{name} on {listed(each.name for each in targets)}", discreet=discreet)


def remove(fight: Fight, request: RemoveEffect) -> None:
    targets = controlled(fight.encounter, request.target, fight.caller)
    whose, present = listed(each.name for each in targets), [e for each in targets for e in each.effects]
    if not present:
        raise Refusal(f"There is no effect on {whose} to remove. /combat status shows who has one.")
    named = [(effect.title, effect.title) for effect in present]
    named += [(name, e.title) for e in present if e.id != CUSTOM.id for name in EFFECTS[e.id].spellings]
    row, side = _known(request.name)
    title = find(row.name if row and side else request.name, named, f"effect on {whose}")
    companions = {EFFECTS[effect.id].companion for effect in present if effect.title == title}
    ended = [
        end_effects(
            fight, each.id, lambda e: (e.title == title or e.id in companions) and side in ("", e.side)
        )
        for each in targets
    ]
    if not any(ended):
        raise Refusal(f"{title} is on the other side. Leave out {side}.")
    fight.report(f"{title} ends on {listed(t.name for t, gone in zip(targets, ended, strict=True) if gone)}")


def _add_effect(fight: Fight, request: AddEffect, name: str, targets: list[Combatant]) -> str:
    """Returns the effect's name as the rules spell it."""
    row, named_side = _known(name)
    if row and row.minor and request.modifier and not row.scope:
        row = None
    if row and row.comes_from:
        if not request.modifier:
            raise Refusal(f"{row.name} comes from {row.comes_from}. Or give a modifier to make your own.")
        row = None
    turns, numbers = _read_duration(request.duration)
    numbers |= _read_modifier(request, row or CUSTOM)
    if row and row.tick == "slow-death" and request.duration:
        raise Refusal(f"{row.name} runs until it is treated. Leave out duration.")
    for target in targets:
        if row is None:
            _put_on(fight, target, CUSTOM, "", turns, numbers | {"name": name})
        else:
            hurt_right = any((e.id, e.side) == (row.id, "right") for e in target.effects)
            side = named_side or ("left" if hurt_right else "right")
            own = {"dice": target.rating("willpower")} if row.id == "full-defense" else {}
            _put_on(fight, target, row, side if row.paired else "", turns, own | numbers)
        if request.modifier and (secret := secret_modifiers(fight.encounter, fight[target.id])):
            fight.note(secret=f"For the GM: {', '.join(secret)}.", about=target, detail=True)
    if row is None and not request.modifier:
        close = nearest(name, (each.name for each in (*addable(), *addable_toxins(), *DRUGS)))
        meant = f" The rules' own: {listed(close, 'or')}." if close else ""
        fight.note(f"It has no modifier, so it is only a reminder.{meant}", detail=True)
    return row.name if row else name


def _put_on(
    fight: Fight, target: Combatant, row: EffectRow, side: Side, turns: int, numbers: dict[str, Any]
) -> None:
    if turns or numbers:
        # Typed numbers replace those that it had, even milder ones.
        title = fold(numbers.get("name", row.name))
        end_effects(fight, target.id, lambda e: (e.id, fold(e.title), e.side) == (row.id, title, side))
    afflict(fight, target.id, row, side, row.initiative, turns, **numbers)


def _known(typed: str) -> tuple[EffectRow | None, Side]:
    """The rules' effect of exactly this name, which for a paired one may begin or end with a side."""
    for row in EFFECTS:
        for side in get_args(Side) if row.paired else ("",):
            if any(fold(typed) in (side + fold(name), fold(name) + side) for name in row.spellings):
                return row, side
    return None, ""


def _read_modifier(request: AddEffect, row: EffectRow) -> dict[str, Any]:
    if not request.modifier:
        sized_by_a_roll = row.scope and not (row.dice or row.modifiers) and row.id not in UNSIZED
        if request.scope or sized_by_a_roll:
            raise Refusal("Say how many dice it gives or takes, as in modifier:-2.")
        return {}
    scopes = [*SCOPES.items(), *PLURAL_SCOPES.items()]
    scope = find(request.scope, scopes, "scope") if request.scope else row.scope or "action"
    return {"dice": request.modifier, "scope": scope}


def _read_duration(typed: str | None) -> tuple[int, dict[str, Any]]:
    """The Combat Turns that it lasts, or else how it ends."""
    text = " ".join((typed or "").lower().split())
    if not text:
        return 0, {}
    if match := re.fullmatch(r"([1-9][0-9]{0,4}) ?(?:t|(?:combat )?turns?|rounds?)?", text):
        return int(match[1]), {}
    if text[0].isdigit() and (seconds := read_seconds(text)):
        return part_of(seconds, SECONDS_A_TURN), {}
    names = [*((name, name) for name in ENDINGS), *BOOK_ENDINGS.items()]
    return 0, dict(ENDINGS[find(text, names, "duration", "Or give a length, such as 2 rounds or 1 minute.")])
