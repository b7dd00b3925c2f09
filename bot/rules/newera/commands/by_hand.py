"""/damage, /heal and /effect: changes made outside any action."""

import re

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import clean_name, find, fold
from bot.model.requests import AddEffect, Damage, Heal, RemoveEffect
from bot.model.terms import spelled, total
from bot.model.wording import listed
from bot.rules.common.roster import controlled
from bot.rules.newera.engine.fight import Fight
from bot.rules.newera.mechanics import conditions
from bot.rules.newera.mechanics.checks import SCOPES
from bot.rules.newera.mechanics.damage import armor_against, hurt, lower, report_health
from bot.rules.newera.mechanics.inflict import Hit, inflict
from bot.rules.newera.mechanics.options import refuse_shadowrun_options
from bot.rules.newera.rows import ABILITIES, CONDITIONS, DAMAGE_TYPES, find_row, not_offered
from bot.rules.newera.state.combatant import SIDES, Combatant, Condition
from bot.rules.newera.state.formula import split_formula

MAX_CONDITIONS = 30
CUSTOM = "custom"
ADDABLE = [row for row in CONDITIONS if row.id != CUSTOM]
ENDLESS = ("until removed", "permanent")
SCOPE_NAMES = [*((each, each) for each in SCOPES), ("all", SCOPES[0]), ("actions", SCOPES[0])]
_CONDITION = re.compile(r"(.+?)(?: \(?(?:(left|right)|([0-9]{1,2}))\)?)?", re.IGNORECASE)


def damage(fight: Fight, request: Damage) -> None:
    refuse_shadowrun_options(request)
    formula, what = split_formula(request.amount)
    if formula is None or len(what) == 1 or request.modifier:
        raise not_offered(
            "soak roll to modify" if request.modifier else f"damage like “{request.amount[:40]}”",
            "Try amount:6, amount:2d6 burning or amount:2 strength. soak:true subtracts armor.",
        )
    ability = _ability_named(what)
    damage_type = find_row(what, DAMAGE_TYPES) if what and not ability else None
    victims = controlled(fight.encounter, request.target, fight.caller)
    rolled = fight.amount(victims[0], formula, "damage", "damage")
    name = ability.title() or (damage_type.id if damage_type else "")
    for who in victims:
        armor = armor_against(who, damage_type) if request.soak and not ability else ()
        dealt = max(rolled + total(armor), 0)
        if armor:
            fight.note(secret=f"{rolled} {spelled(armor)} = {dealt}.", about=who, detail=True)
        if ability:
            lower(fight, who.id, ability, dealt)
        else:
            hurt(fight, who.id, dealt)
        if damage_type:
            inflict(fight, Hit(who.id, dealt, damage_type.id), damage_type)
        report_health(fight, who)
        fight.verdict(" ".join(filter(None, [f"{who.name} takes {dealt}", name, "damage"])), "bad")
    fight.report(f"Damage to {listed(who.name for who in victims)}")


def heal(fight: Fight, request: Heal) -> None:
    formula, what = split_formula(request.amount)
    ability, what = _ability_named(what), fold(what)
    if not (ability or what in ("", "hp", "life") if formula else what == "all"):
        raise not_offered(
            f"healing like “{request.amount[:40]}”", "Try amount:5, 2d6, 5 life, 2 strength or all."
        )
    patients = controlled(fight.encounter, request.target, fight.caller)
    points = fight.amount(patients[0], formula, "test", "healing") if formula else 0
    for who in patients:
        if who.is_dead and (formula or not fight.caller.is_gm):
            raise Refusal(f"{who.name} is dead. Only the GM can change that, with amount:all or /combat set.")
        if formula is None:
            whole = replace(who, losses={})
            fight.put(replace(whole, hp=whole.stat("max-hp"), life=whole.stat("max-life")))
        elif ability:
            losses = {key: lost - points if key == ability else lost for key, lost in who.losses.items()}
            fight.change(who.id, losses={key: lost for key, lost in losses.items() if lost > 0})
        else:
            track = what or "hp"
            fight.change(who.id, **{track: min(getattr(who, track) + points, who.stat(f"max-{track}"))})
        report_health(fight, who)
    fight.report(f"Healing for {listed(who.name for who in patients)}", tone="good")


def add_effect(fight: Fight, request: AddEffect) -> None:
    targets, condition = controlled(fight.encounter, request.target, fight.caller), _read_condition(request)
    for who in targets:
        if len(who.conditions) >= MAX_CONDITIONS:
            raise Refusal(
                f"{who.name} has {MAX_CONDITIONS} effects, which is the most. /effect remove makes room."
            )
        for each in _for_each_side(who, condition):
            conditions.afflict(fight, who.id, each)
    fight.report(f"{condition.title} on {listed(who.name for who in targets)}")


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
                (f"{each.title} {who.level(each.id)}", (each.title, "")),
            ]
            if each.side:
                named.append((f"{each.title} {each.side}", (each.title, each.side)))
    title, side = find(request.name, named, f"effect on {names}")
    for who in targets:
        conditions.end(fight, who.id, lambda each: each.title == title and side in ("", each.side))
    fight.report(f"{title} ends on {names}")


def _ability_named(typed: str) -> str:
    return next((each for each in ABILITIES if fold(typed) in (each, each[:3])), "")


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
