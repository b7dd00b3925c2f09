"""The pool and the limit of a typed test."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.dice.tree import DiceTerm, Expression, Part, Stat, worth
from bot.errors import Refusal
from bot.model.names import fold, matches, words
from bot.model.terms import Pool, Term
from bot.rules.sr5.mechanics.magic.concealment import concealment_of
from bot.rules.sr5.mechanics.pools import ACTION, attribute_pool, conditions, skill_pool, specializations_for
from bot.rules.sr5.mechanics.usual_attack import usual_weapon
from bot.rules.sr5.mechanics.vehicles.control import vehicle_of
from bot.rules.sr5.mechanics.vehicles.drone_turns import embodied
from bot.rules.sr5.mechanics.vehicles.gunnery import gunnery_limit, gunnery_pool
from bot.rules.sr5.mechanics.vehicles.rolls import Task, VehicleRoll, control_terms, vehicle_roll
from bot.rules.sr5.rows.base import spelled_out
from bot.rules.sr5.rows.effects import Scope
from bot.rules.sr5.rows.skills import AttributeTestRow, SkillRow
from bot.rules.sr5.skills.names import meaning
from bot.rules.sr5.state.combatant import SHEET_LIMITS, Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.skills import NATIVE, Knowledge
from bot.rules.sr5.state.weapon import UNARMED

SPECIALIZATION_DICE = 2
MACHINE_TASKS: dict[str, Task] = {"perception": "sensors", "sneaking": "stealth"}
GUNNERY = "gunnery"
DEFAULTING = -1
BY_EAR = frozenset({"hearing", "listen", "listening", "audio"})
Skill = SkillRow | Knowledge


class CannotRoll(Refusal):
    """The test is a real one, but not for this sheet. `reason` follows the roller's name."""

    def __init__(self, who: Combatant, reason: str, way_out: str) -> None:
        super().__init__(f"{who.name} {reason}. {way_out}")
        self.reason = reason


@dataclass(frozen=True)
class SheetTest:
    pool: Pool
    limit: int | None = None
    skill: int | None = None  # its rating, which is the most that teamwork can add
    scopes: frozenset[Scope] = frozenset()
    remarks: tuple[str, ...] = ()  # what could not be applied


def read_test(
    expression: Expression, encounter: Encounter, who: Combatant | None, opponents: Collection[int] = ()
) -> SheetTest:
    """A pool by names gets wounds and effects, and its skill's limit. One in numbers is rolled as typed."""
    limit = _typed_limit(expression, who)
    if size := expression.plain_d6 or expression.exploding_d6:
        return SheetTest(Pool((Term("", size),)), limit)
    if who is None or not expression.stats:
        return SheetTest(Pool(tuple(_term_of(part, None) for part in expression.parts)), limit)
    named = [meaning(stat, who) for stat in expression.stats]
    skills = [each for each in named if isinstance(each, Skill)]
    by_machine = None
    if len(named) == 1 and skills and _is_added(expression):
        roller, by_machine = encounter.operator(who), _with_a_machine(encounter, who, skills[0])
        pool = _skill_alone(expression, roller, skills[0], by_machine)
    else:
        roller, pool = who, _summed(expression, who, skills)
        if len(skills) == 1 and (machine := _machine_for(encounter, who, skills[0])):
            pool = pool.plus(*control_terms(encounter, machine))
    for each in skills:
        _require_rollable(roller, each)
    said = [text for text in (*(part.name for part in expression.parts), expression.label) if text]
    remarks = []
    if len(skills) == 1:
        if specialization := _specialization(roller, skills[0], said):
            is_counted = by_machine and by_machine.specialized
            pool = pool.plus(Term(specialization, 0 if is_counted else SPECIALIZATION_DICE))
        elif expression.label.startswith("("):
            remarks.append(f"No specialization on the sheet fits {expression.label}.")
        if expression.limit is None:
            limit = _usual_limit(encounter, who, skills[0])
    if any(isinstance(each, SkillRow) and each.id == "perception" for each in skills):
        concealed = [each for each in encounter.combatants.values() if each.has("concealed")]
        sought = [each for each in concealed if each.id in opponents or _is_named(each, said)]
        pool = pool.plus(concealment_of(sought))
        if not sought and (foe := next((each for each in concealed if each.team != who.team), None)):
            remarks.append(f'Concealment counts if you name whom you seek: dice:"perception # {foe.name}".')
    scopes = frozenset[Scope]({"soak"}) if "armor" in named else _scopes(skills, said)
    state = conditions(encounter, who, scopes, ignoring=["wounds", "sustaining"] if "soak" in scopes else [])
    rating = max((_rating(roller, each) for each in skills), default=None)
    return SheetTest(pool.plus(*state), limit, rating, scopes, tuple(remarks))


def _is_named(who: Combatant, said: list[str]) -> bool:
    text = f" {' '.join(words(' '.join(said)))} "
    return any(f" {' '.join(words(name))} " in text for name in (who.name, who.group) if name)


def only_skill(expression: Expression, who: Combatant | None) -> SkillRow | None:
    skills = [named for stat in expression.stats if isinstance(named := meaning(stat, who), SkillRow)]
    return skills[0] if len(skills) == 1 else None


def specializations_in(who: Combatant, skill: Skill, *, bare: bool = False) -> list[str]:
    spellings = skill.spellings if isinstance(skill, SkillRow) else [skill.name]
    return specializations_for(who, spellings, bare=bare)


def needs_a_sheet(expression: Expression) -> Refusal:
    return Refusal(
        f"“[{expression.limit}]” needs a Shadowrun 5 sheet to look it up on. Give its number, as in 12 [5]."
    )


def _is_added(expression: Expression) -> bool:
    """Whether a name stands by itself in the sum, and not in a product or after a minus."""
    return any(isinstance(part.term, Stat) and part.sign > 0 for part in expression.parts)


def _machine_for(encounter: Encounter, who: Combatant, skill: Skill) -> Combatant | None:
    """A piloting skill is for the vehicle that they work. Gunnery, sensing and sneaking are a machine's."""
    if not isinstance(skill, SkillRow):
        return None
    if skill.limit == "handling":
        return vehicle_of(encounter, who)
    if skill.id == GUNNERY or skill.id in MACHINE_TASKS:
        machine = embodied(encounter, who)
        return machine if machine.traits.piloted else None
    return None


def _with_a_machine(encounter: Encounter, who: Combatant, skill: Skill) -> VehicleRoll | None:
    if not isinstance(skill, SkillRow) or not (machine := _machine_for(encounter, who, skill)):
        return None
    if skill.id == GUNNERY:
        weapon = usual_weapon(machine)
        pool = gunnery_pool(encounter, machine, weapon, None, passive=False)
        limit = gunnery_limit(encounter, machine, weapon.accuracy or None, passive=False)
        return VehicleRoll(encounter.operator(machine), pool, limit, relief=0)
    if skill.id in MACHINE_TASKS:
        return vehicle_roll(encounter, machine, MACHINE_TASKS[skill.id])
    return vehicle_roll(encounter, machine, skill=skill.id)


def _skill_alone(
    expression: Expression, who: Combatant, skill: Skill, by_machine: VehicleRoll | None
) -> Pool:
    if by_machine:
        pool = by_machine.pool
    elif isinstance(skill, SkillRow):
        pool = skill_pool(who, skill.id, skill.attribute)
    else:
        pool = Pool((Term(skill.name, skill.rating), *attribute_pool(who, skill.attribute).base))
    numbers = (_term_of(part, who) for part in expression.parts if not isinstance(part.term, Stat))
    return Pool((*pool.base, *numbers), pool.modifiers)


def _summed(expression: Expression, who: Combatant, skills: list[Skill]) -> Pool:
    terms: list[Term] = []
    for part in expression.parts:
        named = meaning(part.term, who) if isinstance(part.term, Stat) and part.sign > 0 else None
        if isinstance(named, AttributeTestRow):
            terms += attribute_pool(who, *named.attributes).base
        else:
            terms.append(_term_of(part, who))
    active = dict.fromkeys(each.id for each in skills if isinstance(each, SkillRow))
    return Pool(tuple(terms)).plus(
        Term("defaulting", 0 if all(map(who.rating, active)) else DEFAULTING),
        *(Term("bonus", who.abilities.skill_dice.get(each, 0)) for each in active),
    )


def _term_of(part: Part, who: Combatant | None) -> Term:
    def rating(leaf: Stat | DiceTerm) -> int:
        if isinstance(leaf, DiceTerm) or who is None:
            raise Refusal(f"“{part.text}” is not a number of dice. Try 8 or 6+2.")
        named = meaning(leaf, who)
        if isinstance(named, AttributeTestRow):
            return attribute_pool(who, *named.attributes).total
        if isinstance(named, str):
            return who.armor if named == "armor" else who.rating(named)
        return _rating(who, named)

    dice = part.sign * worth(part.term, rating)
    if isinstance(part.term, Stat):
        named = meaning(part.term, who)
        return Term(spelled_out(named) if isinstance(named, str) else _name_in_a_pool(named), dice)
    return Term(part.name or ("" if isinstance(part.term, int) else part.text), dice)


def _name_in_a_pool(named: Skill | AttributeTestRow) -> str:
    return named.name if isinstance(named, Knowledge) else spelled_out(named.id)


def _rating(who: Combatant, skill: Skill) -> int:
    return skill.rating if isinstance(skill, Knowledge) else who.rating(skill.id)


def _require_rollable(who: Combatant, skill: Skill) -> None:
    if isinstance(skill, Knowledge):
        if skill.rating == NATIVE:
            raise CannotRoll(who, f"speaks {skill.name} as a native", "That takes no test.")
    elif not (skill.defaults or who.rating(skill.id) or who.traits.piloted):
        raise CannotRoll(
            who,
            f"has no {skill.name}, which cannot be defaulted",
            f"Put it on the sheet with {skill.id}=1, or roll a number that the GM allows, as in dice:4.",
        )


def _specialization(who: Combatant, skill: Skill, said: list[str]) -> str | None:
    """A label names one by its whole name. In brackets, its start is enough."""
    if not _rating(who, skill):
        return None
    own = specializations_in(who, skill, bare=True)
    for text in said:
        bracketed, closed, _ = text.partition(")")
        if text.startswith("(") and closed and (found := matches(bracketed, zip(own, own, strict=True))):
            return found[0][0]
        for each in own:
            if fold(each).removesuffix("s") == fold(text).removesuffix("s"):
                return each
    return None


def _scopes(skills: list[Skill], said: list[str]) -> frozenset[Scope]:
    scopes = {each.scope for each in skills if isinstance(each, SkillRow) and each.scope}
    if "sight" in scopes and not BY_EAR.isdisjoint(words(" ".join(said))):
        scopes = scopes - {"sight"} | {"hearing"}
    return ACTION | scopes


def _typed_limit(expression: Expression, who: Combatant | None) -> int | None:
    if not expression.sheet_limit:
        return expression.limit if isinstance(expression.limit, int) else None
    if who is None:
        raise needs_a_sheet(expression)
    return who.limit(expression.sheet_limit)


def _usual_limit(encounter: Encounter, who: Combatant, skill: Skill) -> int | None:
    roller = encounter.operator(who)
    if isinstance(skill, Knowledge):
        return roller.mental_limit
    if (by_machine := _with_a_machine(encounter, who, skill)) and by_machine.limit:
        return by_machine.limit
    if skill.limit in SHEET_LIMITS:
        return roller.limit(skill.limit)
    if skill.limit == "accuracy":
        weapon = next((each for each in who.held if each.skill == skill.id), UNARMED)
        return weapon.accuracy or roller.physical_limit
    return None
