"""The d20 check, with every modifier, advantage and disadvantage that bears on it."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.model.record import Roll, RollKind
from bot.model.terms import Pool, Term
from bot.rules.newera.engine.fight import Fight
from bot.rules.newera.rows import CHECKS, SkillRow
from bot.rules.newera.state.combatant import SIDES, Combatant

D20 = 20
EVERY_CHECK = "checks"
SCOPES_OF_KIND = {"attack": "attacks", "defense": "reactions"}
SCOPES = (EVERY_CHECK, *SCOPES_OF_KIND.values(), "saves", *(row.id for row in CHECKS))


@dataclass(frozen=True)
class Situation:
    """What the moment adds to a check. Each advantage and disadvantage is given by its cause."""

    terms: tuple[Term, ...] = ()
    advantages: tuple[str, ...] = ()
    disadvantages: tuple[str, ...] = ()

    @classmethod
    def typed(cls, modifier: int, switches: tuple[str, ...]) -> "Situation":
        return cls(
            (Term("modifier", modifier),),
            ("situation",) if "advantage" in switches else (),
            ("situation",) if "disadvantage" in switches else (),
        )

    def __add__(self, other: "Situation") -> "Situation":
        return Situation(
            self.terms + other.terms,
            self.advantages + other.advantages,
            self.disadvantages + other.disadvantages,
        )


NOTHING_SPECIAL = Situation()


def check(
    fight: Fight,
    who: Combatant,
    skill_id: str,
    kind: RollKind,
    situation: Situation = NOTHING_SPECIAL,
    *,
    difficulty: int | None = None,
    label: str = "",
) -> Roll:
    skill = CHECKS[skill_id]
    situation += _from_conditions(who, skill, kind)
    level = () if skill.id in skill.abilities else (Term(skill.name, who.stat(skill.id)),)
    abilities = tuple(Term(each.title(), who.modifier(each)) for each in skill.abilities)
    pool = Pool(level + abilities).plus(*situation.terms)
    lean = bool(situation.advantages) - bool(situation.disadvantages)
    faces = sorted(fight.context.dice.draw(1 + abs(lean), D20), reverse=lean > 0)
    return fight.record(
        Roll(
            kind=kind,
            by=who.name,
            who=who.id,
            label=label or f"{skill.name} {'save' if skill.save else 'check'}",
            pool=pool,
            size=len(faces),
            faces=tuple(faces[:1]),
            dropped=tuple(faces[1:]),
            total=faces[0] + pool.total,
            threshold=difficulty,
            formula="d20",
            edge=_lean_text(situation),
        )
    )


def succeeds(roll: Roll) -> bool:
    return (roll.total or 0) >= (roll.threshold or 0)


def sure_to_fail(who: Combatant, skill_id: str) -> str:
    """The condition, had on both sides, that makes this check fail without a roll."""
    failing = (
        each for each in who.conditions if skill_id in each.row.modifiers and who.level(each.id) == len(SIDES)
    )
    return next((f"{each.title} {len(SIDES)}" for each in failing), "")


def _from_conditions(who: Combatant, skill: SkillRow, kind: RollKind) -> Situation:
    scopes = {EVERY_CHECK, skill.id, *skill.abilities, SCOPES_OF_KIND.get(kind), skill.save and "saves"}

    def covers(named: Iterable[str]) -> bool:
        return not scopes.isdisjoint(named)

    found = NOTHING_SPECIAL
    # Both eyes are two conditions but one penalty.
    for each in {each.identity: each for each in who.conditions}.values():
        row, cause, own = each.row, each.title.lower(), (each.scope,) if each.scope else ()
        modifier = row.modifiers.get(skill.id, 0) + (each.modifier if covers(own or (EVERY_CHECK,)) else 0)
        found += Situation(
            (Term(cause, modifier),),
            (cause,) if row.advantage and covers(own or row.advantage) else (),
            (cause,) if row.disadvantage and covers(own or row.disadvantage) else (),
        )
    return found


def _lean_text(situation: Situation) -> str:
    if situation.advantages and situation.disadvantages:
        return "advantage and disadvantage cancel"
    lean = "advantage" if situation.advantages else "disadvantage"
    causes = situation.advantages or situation.disadvantages
    named = ", ".join(cause for cause in causes if cause not in (lean, "situation"))
    return f"{lean} ({named})" if named else lean if causes else ""
