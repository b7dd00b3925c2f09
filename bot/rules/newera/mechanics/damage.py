"""Armor, hit points, life points and dying."""

from bot.model.record import Tone
from bot.model.terms import Term, nonzero
from bot.model.wording import counted
from bot.rules.newera.engine.fight import Fight
from bot.rules.newera.mechanics.checks import check, succeeds
from bot.rules.newera.mechanics.conditions import PRONE, afflict
from bot.rules.newera.rows import DamageTypeRow
from bot.rules.newera.state.combatant import Combatant

DYING_DIFFICULTY = 15
DYING_COST = 5


def armor_against(who: Combatant, damage_type: DamageTypeRow | None) -> tuple[Term, ...]:
    counts = damage_type.armor if damage_type else "all"
    return nonzero(
        Term("armor", -who.stat("armor") if counts != "none" else 0),
        Term("natural armor", -who.stat("natural-armor") if counts == "all" else 0),
    )


def hurt(fight: Fight, who_id: int, damage: int) -> None:
    who = fight[who_id]
    from_temp = min(damage, who.temp_hp)
    from_hp = min(damage - from_temp, who.hp)
    life = max(who.life - (damage - from_temp - from_hp), 0)
    fight.change(who_id, temp_hp=who.temp_hp - from_temp, hp=who.hp - from_hp, life=life)


def lower(fight: Fight, who_id: int, key: str, points: int) -> None:
    """Ability damage, or injury to max-hp. A score stops at 0, and maximum HP at 1."""
    who = fight[who_id]
    if points := min(points, who.stat(key) - (key == "max-hp")):
        who = fight.change(who_id, losses={**who.losses, key: who.losses.get(key, 0) + points})
        fight.change(who_id, hp=min(who.hp, who.stat("max-hp")))


def report_health(fight: Fight, before: Combatant) -> None:
    """Say where a change has left them. Whoever starts dying falls."""
    who = fight[before.id]
    fall_if_down(fight, who.id)
    tone: Tone = "plain" if who.status == before.status else "good" if who.status == "up" else "bad"
    numbers = "" if who.is_dead else f"{health_text(who)}."
    fight.note(f"{who.name} is {who.health}.", secret=numbers, about=who, tone=tone)


def fall_if_down(fight: Fight, who_id: int) -> None:
    if fight[who_id].is_dying and not fight[who_id].has(PRONE.id):
        afflict(fight, who_id, PRONE)


def health_text(who: Combatant) -> str:
    temp = f" + {who.temp_hp} temporary" if who.temp_hp else ""
    life = "" if who.stat("monster") else f", {counted(who.life, 'life point')}"
    return f"{who.hp}/{who.stat('max-hp')} HP{temp}{life}"


def cling_to_life(fight: Fight, who_id: int) -> None:
    """The start of a dying combatant's turn."""
    who = fight[who_id]
    if who.failed_ability:
        fight.note(f"With no {who.failed_ability.title()} left, {who.name} cannot wake.")
    elif succeeds(check(fight, who, "constitution", "resist", difficulty=DYING_DIFFICULTY)):
        fight.change(who_id, hp=1)
        fight.note(f"{who.name} wakes.", tone="good")
    if fight[who_id].is_dying:
        fight.change(who_id, life=max(who.life - DYING_COST, 0))
        fight.note(f"{who.name} loses {DYING_COST} life points.", tone="bad")
    report_health(fight, who)
