"""A check or save that the GM calls for. It costs no frames."""

import re

from msgspec.structs import replace

from bot.dice.notation import parse
from bot.dice.tree import Brackets, DiceTerm, Keep, Product
from bot.errors import Refusal
from bot.model.requests import Act, RollDice
from bot.model.wording import listed
from bot.rules.common.roster import find_actors
from bot.rules.newera.engine.fight import Fight
from bot.rules.newera.mechanics.checks import D20, Situation, check, succeeds, sure_to_fail
from bot.rules.newera.mechanics.options import BY_EAR, PERCEPTION, read_switches
from bot.rules.newera.rows import CHECKS, SkillRow, find_row, not_offered
from bot.rules.newera.state.combatant import Combatant

A_CHECK = "A check is one skill or ability, as in dice:1d20+perception+2."
D20_SWITCHES = {
    DiceTerm(1, D20): (),
    DiceTerm(2, D20, (Keep(1),)): ("advantage",),
    DiceTerm(2, D20, (Keep(1, highest=False),)): ("disadvantage",),
}


def by_act(fight: Fight, actors: list[Combatant], skill: SkillRow, request: Act) -> None:
    """`/act action:perception value:15`."""
    typed = (request.value or "").strip()
    if typed and not re.fullmatch(r"[0-9]{1,2}", typed):
        raise Refusal("value is the check's difficulty, from 0 to 99, as in value:15.")
    switches = read_switches(request.switches, perceiving=skill.id == PERCEPTION)
    if BY_EAR in switches:
        actors = [
            replace(who, conditions=tuple(each for each in who.conditions if not each.row.of_sight))
            for who in actors
        ]
    _roll(fight, actors, skill, Situation.typed(request.modifier, switches), int(typed) if typed else None)


def by_roll(fight: Fight, request: RollDice) -> None:
    """`/roll dice:perception+2` or `dice:2d20kh1+strength`."""
    expression = parse(request.dice)
    names = [stat.name for stat in expression.stats]
    dice = expression.dice or [DiceTerm(1, D20)]
    if (
        (len(names), len(dice), expression.repeats) != (1, 1, 1)
        or dice[0] not in D20_SWITCHES
        or expression.limit is not None
        or any(isinstance(part.term, Brackets | Product) for part in expression.parts)
        or any(part.sign < 0 and not isinstance(part.term, int) for part in expression.parts)
    ):
        raise not_offered("such roll", A_CHECK)
    bonus = sum(part.sign * part.term for part in expression.parts if isinstance(part.term, int))
    situation = Situation.typed(request.modifier + bonus, D20_SWITCHES[dice[0]])
    actors = find_actors(fight.encounter, request.actor, fight.caller)
    _roll(fight, actors, find_row(names[0], CHECKS), situation, request.threshold, private=request.private)


def _roll(
    fight: Fight,
    actors: list[Combatant],
    skill: SkillRow,
    situation: Situation,
    difficulty: int | None,
    *,
    private: bool = False,
) -> None:
    for who in actors:
        if cause := sure_to_fail(who, skill.id):
            fight.verdict(f"{who.name} fails without a roll: {cause}", "bad")
            continue
        roll = check(fight, who, skill.id, "test", situation, difficulty=difficulty)
        if difficulty is None:
            fight.verdict(f"{who.name} rolls {roll.total}")
        elif succeeds(roll):
            fight.verdict(f"{who.name} succeeds", "good")
        else:
            fight.verdict(f"{who.name} fails", "bad")
    fight.report(f"{listed(who.name for who in actors)}: {skill.name}", private=private)
