"""Conditions: how they land, read, wear off and are treated."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.model.wording import counted, signed
from bot.rules.newera.engine.fight import Fight
from bot.rules.newera.mechanics.hands import drop
from bot.rules.newera.rows import ActRow
from bot.rules.newera.state.combatant import Combatant, Condition

PRONE = Condition(id="prone")


def afflict(fight: Fight, who_id: int, new: Condition) -> None:
    """A condition that they have already grows or lasts longer; it never lands twice."""
    who, row = fight[who_id], new.row
    new = replace(
        new, side=new.side if row.paired else "", fresh=bool(new.rounds) and fight.encounter.has_turn(who_id)
    )
    old = next(
        (each for each in who.conditions if (each.identity, each.side) == (new.identity, new.side)), None
    )
    if old:
        level = old.level + new.level if row.adds else max(old.level, new.level)
        longer = old if not old.rounds or 0 < new.rounds < old.rounds else new
        new = replace(
            new,
            level=level,
            rounds=longer.rounds,
            fresh=longer.fresh,
            permanent=old.permanent or new.permanent,
        )
    new = replace(new, level=min(new.level, row.most))
    who = fight.change(who_id, conditions=(*(each for each in who.conditions if each is not old), new))
    if new.modifier and fight.encounter.hides(who):
        public = described(who, new, hidden=True)
        fight.note(f"{who.name}: {public}.", secret=f"{signed(new.modifier)}.", about=who, tone="bad")
    else:
        fight.note(f"{who.name}: {described(who, new)}.", tone="bad")
    if row.drop:
        drop(fight, who_id, new.side)
    if row.fells and not who.has(PRONE.id):
        afflict(fight, who_id, PRONE)
    if fight.encounter.has_turn(who_id):
        pay_stagger(fight, who_id)


def pay_stagger(fight: Fight, who_id: int) -> None:
    who = fight[who_id]
    if not who.is_dead and (lost := min(who.level("staggered"), who.frames)):
        fight.change(who_id, frames=who.frames - lost)
        fight.note(f"Staggered: {who.name} loses {counted(lost, 'frame')}.", tone="warning")
        ease(fight, who_id, "staggered", lost)


def ease(fight: Fight, who_id: int, condition_id: str, levels: int) -> None:
    end(fight, who_id, lambda each: each.id == condition_id and each.level <= levels)
    eased = (
        replace(each, level=each.level - levels) if each.id == condition_id else each
        for each in fight[who_id].conditions
    )
    who = fight.change(who_id, conditions=tuple(eased))
    for each in who.conditions:
        if each.id == condition_id:
            left = described(who, each, hidden=fight.encounter.hides(who))
            fight.note(f"{who.name} is down to {left}.", tone="good")


def end(fight: Fight, who_id: int, ends: Callable[[Condition], bool]) -> None:
    who = fight[who_id]
    for each in filter(ends, who.conditions):
        fight.note(f"{each.title}{f' ({each.side})' if each.side else ''} ends for {who.name}.", tone="good")
    fight.change(who_id, conditions=tuple(each for each in who.conditions if not ends(each)))


def count_down(fight: Fight, who_id: int) -> None:
    end(fight, who_id, lambda each: each.rounds == 1 and not each.fresh)
    older = (
        replace(each, rounds=each.rounds - (not each.fresh), fresh=False) if each.rounds else each
        for each in fight[who_id].conditions
    )
    fight.change(who_id, conditions=tuple(older))


def treatable(who: Combatant, act: ActRow) -> list[Condition]:
    return [
        each
        for each in who.conditions
        if not each.permanent and (act.includes or act.id) in (*each.row.ended_by, *each.row.eased_by)
    ]


def treat(fight: Fight, who_id: int, act: ActRow) -> None:
    for each in treatable(fight[who_id], act):
        if act.id in each.row.eased_by:
            ease(fight, who_id, each.id, 1)
        else:
            end(fight, who_id, each.__eq__)


def described(who: Combatant, condition: Condition, *, hidden: bool = False) -> str:
    """`Bleeding 2`, `Blinded 1 (left)` or `Slowed (3 rounds)`. A `hidden` NPC's has no modifier."""
    row = condition.row
    level = f" {who.level(row.id)}" if row.most > 1 or (row.paired and row.modifiers) else ""
    parts = (
        condition.side,
        " ".join(
            filter(
                None,
                [signed(condition.modifier) if condition.modifier and not hidden else "", condition.scope],
            )
        ),
        row.gist,
        counted(condition.rounds, "round") if condition.rounds else "",
        "permanent" if condition.permanent else "",
    )
    details = ", ".join(filter(None, parts))
    return condition.title + level + (f" ({details})" if details else "")


def condition_labels(who: Combatant, *, hidden: bool) -> list[str]:
    if who.is_dead:
        return []
    losses = [
        f"{'injury' if key == 'max-hp' else f'{key.title()} damage'} {lost}"
        for key, lost in who.losses.items()
    ]
    dropped = [f"dropped {each.name}" for each in who.weapons if each.dropped]
    unaware = ["unaware"] if who.stat("unaware") else []
    return [*(described(who, each, hidden=hidden) for each in who.conditions), *losses, *dropped, *unaware]
