"""/effect: conditions given and ended outside any action."""

import re

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import clean_name, find, fold
from bot.model.requests import AddEffect, RemoveEffect
from bot.model.wording import listed
from bot.rules.common.limits import require_room_for_effect
from bot.rules.common.roster import controlled
from bot.rules.newera.engine.fight import Fight
from bot.rules.newera.mechanics import conditions
from bot.rules.newera.mechanics.checks import SCOPES
from bot.rules.newera.rows import CONDITIONS
from bot.rules.newera.state.combatant import SIDES, Combatant, Condition

CUSTOM = "custom"
ADDABLE = [row for row in CONDITIONS if row.id != CUSTOM]
ENDLESS = ("until removed", "permanent")
SCOPE_NAMES = [*((each, each) for each in SCOPES), ("all", SCOPES[0]), ("actions", SCOPES[0])]
_CONDITION = re.compile(r"(.+?)(?: \(?(?:(left|right)|([0-9]{1,2}))\)?)?", re.IGNORECASE)


def add_effect(fight: Fight, request: AddEffect) -> None:
    targets, condition = controlled(fight.encounter, request.target, fight.caller), _read_condition(request)
    for who in targets:
        require_room_for_effect(who.name, len(who.conditions))
        for each in _for_each_side(who, condition):
            conditions.afflict(fight, who.id, each)
    discreet = bool(condition.modifier) and any(map(fight.encounter.hides, targets))
    fight.report(f"{condition.title} on {listed(who.name for who in targets)}", discreet=discreet)


def remove_effect(fight: Fight, request: RemoveEffect) -> None:
    targets = controlled(fight.encounter, request.target, fight.caller)
    names = listed(who.name for who in targets)
    if fold(request.name) == "dying":
        raise Refusal("Dying ends with a hit point: try /heal, or /act action:stabilize.")
    named: list[tuple[str, tuple[str, str]]] = []
    for who in targets:
        for each in who.conditions:
            named += [
                (each.title, (each.title, "")),
                (each.name or each.id, (each.title, "")),
                (f"{each.title} {who.level(each.id)}", (each.title, "")),
            ]
            if each.side:
                named.append((f"{each.title} {each.side}", (each.title, each.side)))
    title, side = find(request.name, named, f"effect on {names}")
    for who in targets:
        conditions.end(fight, who.id, lambda each: each.title == title and side in ("", each.side))
    fight.report(f"{title} ends on {names}")


def _read_condition(request: AddEffect) -> Condition:
    """`Bleeding 2`, `Blinded left`, or any name. For a condition with levels, `modifier` is the level."""
    name = clean_name(request.name, "name for an effect")
    if fold(name) == "dying":
        raise Refusal('Dying is being at 0 HP: try /damage, or /combat set with stats:"hp=0".')
    parts = _CONDITION.fullmatch(name)
    assert parts, "the pattern fits any name"
    row = next((row for row in ADDABLE if fold(parts[1]) in map(fold, row.spellings)), None)
    rounds, permanent = _read_duration(request.duration)
    scope = find(request.scope, SCOPE_NAMES, "NewEra scope") if request.scope else ""
    condition = Condition(
        id=CUSTOM, name=name, rounds=rounds, permanent=permanent, modifier=request.modifier or 0, scope=scope
    )
    if row is None:
        return condition
    most, level = len(SIDES) if row.paired else row.most, int(parts[3] or 1)
    if most > 1 and condition.modifier > 0:
        level, condition = condition.modifier, replace(condition, modifier=0)
    if level < 1 or (level > most and not row.adds):
        raise Refusal(f"{row.name} has {f'a level from 1 to {most}' if most > 1 else 'no levels'}.")
    side = next((each for each in SIDES if each == fold(parts[2] or "")), "")
    return replace(condition, id=row.id, name="", level=level, side=side)


def _for_each_side(who: Combatant, condition: Condition) -> list[Condition]:
    """Without a side, a paired condition takes the unhurt one, or the hurt one to make it permanent."""
    if not condition.row.paired:
        return [condition]
    ranked = sorted(SIDES, key=lambda side: who.has(condition.id, side) != condition.permanent)
    sides = [condition.side] if condition.side else ranked[: condition.level]
    return [replace(condition, level=1, side=side) for side in sides]


def _read_duration(typed: str | None) -> tuple[int, bool]:
    """Its rounds, or 0 for no end; and whether it is beyond treatment."""
    text = (typed or ENDLESS[0]).strip().lower()
    if match := re.fullmatch(r"([1-9][0-9]{0,3}) ?(?:r|t|rounds?|turns?)?", text):
        return int(match[1]), False
    ending = find(
        text, [(each, each) for each in ENDLESS], "NewEra duration", "Or give rounds, as in 3 rounds."
    )
    return 0, ending == "permanent"
