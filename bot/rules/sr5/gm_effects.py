"""/effect: the rules' own effects and toxins, or any that the GM makes up."""

import re
from typing import Any, get_args

from bot.errors import Refusal
from bot.model.durations import read_seconds
from bot.model.names import clean_name, find, fold, listed
from bot.model.requests import AddEffect, RemoveEffect
from bot.rules.common.roster import controlled
from bot.rules.sr5.attack.inflict import afflict
from bot.rules.sr5.combatant import Combatant, Side, part_of
from bot.rules.sr5.effects import end_effects
from bot.rules.sr5.fight import Fight
from bot.rules.sr5.harm import poison
from bot.rules.sr5.monitors import next_overflow_turn
from bot.rules.sr5.rows.effects import EFFECTS, EffectRow, Scope
from bot.rules.sr5.rows.gear import TOXINS

MAX_EFFECTS = 30
SECONDS_A_TURN = 3
SCOPES: dict[str, Scope] = {
    each.replace("-", " "): each for each in get_args(Scope) if each != "their-defense"
}
PLURAL_SCOPES: dict[str, Scope] = {
    "actions": "action",
    "attacks": "attack",
    "melee": "melee-attack",
    "ranged": "ranged-attack",
    "defence": "defense",
}
ENDINGS: dict[str, dict[str, Any]] = {
    "next action": {"once": True, "ends": "removed"},
    "next roll": {"once": True, "ends": "removed"},
    "this turn": {"ends": "turn"},
    "next phase": {"ends": "next-phase"},
    "until next phase": {"ends": "phase-start"},
    "until removed": {"ends": "removed"},
}


def addable() -> list[EffectRow]:
    return [row for row in EFFECTS if not row.inflicted_only]


def add(fight: Fight, request: AddEffect) -> None:
    name, targets = (
        clean_name(request.name, "name for an effect"),
        controlled(fight.encounter, request.target, fight.caller),
    )
    sided = re.fullmatch(r"(.+?)\s*\((left|right)\)", name, re.IGNORECASE)
    row = next(
        (
            row
            for row in addable()
            if fold(sided[1] if sided else name) in map(fold, (row.name, *row.aliases))
        ),
        None,
    )
    toxin = next((each for each in TOXINS if fold(each.name) == fold(name)), None)
    turns, numbers = _read_duration(request.duration)
    if request.scope or request.modifier:
        scope = (
            find(request.scope, [*SCOPES.items(), *PLURAL_SCOPES.items()], "scope") if request.scope else None
        )
        numbers |= {"dice": request.modifier or 0, "scope": scope or (row and row.scope) or "action"}
    for target in targets:
        if len(target.effects) >= MAX_EFFECTS:
            raise Refusal(f"A combatant can have at most {MAX_EFFECTS} effects. /effect remove makes room.")
        if toxin:
            poison(fight, target.id, toxin)
        elif row:
            side: Side = (
                "left"
                if (sided and sided[2].lower() == "left") or (not sided and target.has(row.id))
                else "right"
            )
            afflict(
                fight,
                target.id,
                row,
                side,
                row.initiative,
                turns,
                **_own_numbers(fight, target, row) | numbers,
            )
        else:
            afflict(fight, target.id, EFFECTS["custom"], "", 0, turns, name=name, **numbers)
    known = toxin or row
    fight.report(f"{known.name if known else name} on {listed(each.name for each in targets)}")


def remove(fight: Fight, request: RemoveEffect) -> None:
    targets = controlled(fight.encounter, request.target, fight.caller)
    titles = [(effect.title, effect.title) for target in targets for effect in target.effects]
    title = find(request.name, titles, f"effect on {listed(each.name for each in targets)}")
    companions = {row.companion for row in EFFECTS if row.name == title}
    for target in targets:
        end_effects(fight, target.id, lambda effect: effect.title == title or effect.id in companions)
    fight.report(f"{title} ends on {listed(each.name for each in targets)}")


def _own_numbers(fight: Fight, target: Combatant, row: EffectRow) -> dict[str, Any]:
    """What an effect would get from the attack that inflicts it."""
    if row.id == "full-defense":
        return {"dice": target.rating("willpower")}
    return {"until": next_overflow_turn(fight, target)} if row.tick == "dying" else {}


def _read_duration(typed: str | None) -> tuple[int, dict[str, Any]]:
    """The Combat Turns that it lasts, or else how it ends."""
    text = " ".join((typed or "").lower().split())
    if not text:
        return 0, {}
    if match := re.fullmatch(r"([1-9][0-9]{0,4}) ?(?:t|(?:combat )?turns?|rounds?)?", text):
        return int(match[1]), {}
    if text[0].isdigit() and (seconds := read_seconds(text)):
        return part_of(seconds, SECONDS_A_TURN), {}
    return 0, dict(find(text, ENDINGS.items(), "duration", "Or give a length, such as 2 turns or 1 minute."))
