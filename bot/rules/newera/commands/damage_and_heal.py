"""/damage and /heal: changes made outside any action."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import fold
from bot.model.requests import Damage, Heal
from bot.model.terms import spelled, total
from bot.model.wording import listed
from bot.rules.common.roster import controlled
from bot.rules.newera.engine.fight import Fight
from bot.rules.newera.mechanics.damage import armor_against, hurt, lower, report_health
from bot.rules.newera.mechanics.inflict import Hit, inflict
from bot.rules.newera.rows import ABILITIES, DAMAGE_TYPES, find_row, not_offered
from bot.rules.newera.state.formula import split_formula

DAMAGE_EXAMPLES = "Try amount:6, amount:2d6 burning or amount:2 strength. soak:true subtracts armor."


def damage(fight: Fight, request: Damage) -> None:
    formula, what = split_formula(request.amount)
    if formula is None or len(what) == 1:
        raise not_offered(f"damage like “{request.amount[:40]}”", DAMAGE_EXAMPLES)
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


def _ability_named(typed: str) -> str:
    return next((each for each in ABILITIES if fold(typed) in (each, each[:3])), "")
