"""What a location or a damage type adds to the damage."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot.model.wording import signed
from bot.rules.newera.engine.fight import Fight
from bot.rules.newera.mechanics.checks import check, succeeds
from bot.rules.newera.mechanics.conditions import afflict
from bot.rules.newera.mechanics.damage import lower
from bot.rules.newera.mechanics.hands import drop
from bot.rules.newera.rows import CONDITIONS, Effect, HarmRow
from bot.rules.newera.state.combatant import Condition, Side
from bot.rules.newera.state.formula import read_formula


@dataclass(frozen=True)
class Hit:
    target: int
    # After armor.
    dealt: int
    type: str
    # The attack's, which a save must reach.
    total: int = 0
    critical: bool = False
    side: Side = ""


def inflict(fight: Fight, hit: Hit, row: HarmRow) -> None:
    critical = row.critical if hit.critical else ()
    # What the critical line inflicts anyway lands once, and with no save.
    ordinary = [effect for effect in row.hit if replace(effect, save=False) not in critical]
    for effect in (*ordinary, *critical):
        applies = hit.dealt >= max(effect.at_least, effect.per) and (
            not effect.types or hit.type in effect.types
        )
        if applies and not fight[hit.target].is_dead and not (effect.save and _saves(fight, hit)):
            _apply(fight, hit, effect)


def _saves(fight: Fight, hit: Hit) -> bool:
    who = fight[hit.target]
    saved = succeeds(check(fight, who, "endurance", "resist", difficulty=hit.total))
    fight.note(f"{who.name} {'makes' if saved else 'fails'} the save.")
    return saved


def _apply(fight: Fight, hit: Hit, effect: Effect) -> None:
    who = fight[hit.target]
    name = CONDITIONS[effect.condition].name if effect.condition else "injury"

    def rolled(formula: str, label: str) -> int:
        return fight.amount(who, read_formula(formula), "test", label)

    size = hit.dealt // effect.per if effect.per else rolled(effect.injury or effect.level, name)
    if effect.condition:
        rounds = rolled(effect.rounds, f"rounds of {name}") if effect.rounds else 0
        afflict(fight, who.id, Condition(id=effect.condition, level=size, side=hit.side, rounds=rounds))
    elif effect.drop:
        drop(fight, who.id, hit.side if effect.drop == "hand" else "")
    elif effect.ability:
        lower(fight, who.id, effect.ability, size)
        now = fight[who.id]
        fight.note(
            f"{who.name} takes {size} {effect.ability.title()} damage.",
            secret=f"Score {now.stat(effect.ability)}, modifier {signed(now.modifier(effect.ability))}.",
            about=who,
            tone="bad",
        )
    else:
        injury = min(size, hit.dealt)
        lower(fight, who.id, "max-hp", injury)
        fight.note(f"{injury} of the damage is injury, which lowers maximum HP.", tone="bad")
