"""Reads a /matrix, refuses what is not allowed, and works out its pool. It rolls and changes nothing."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import split_list
from bot.model.requests import MatrixAction
from bot.model.terms import Pool, Term, nonzero, total
from bot.rules.sr5.actions.matrix import checks, ic
from bot.rules.sr5.actions.matrix.catalogue import PROCEDURES, ROWS
from bot.rules.sr5.actions.matrix.procedure import Plan
from bot.rules.sr5.actions.matrix.restating import restated
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.matrix.icons import find_icon
from bot.rules.sr5.mechanics.matrix.interface import hot_sim
from bot.rules.sr5.mechanics.matrix.names import is_a_grid, read_metres
from bot.rules.sr5.mechanics.matrix.noise import connection_terms
from bot.rules.sr5.mechanics.pools import ACTION, conditions, skill_pool
from bot.rules.sr5.rows.base import spelled_out
from bot.rules.sr5.rows.matrix_actions import MATRIX_SWITCHES, MatrixRow, MatrixSwitchRow
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.hosts import is_cabled_by_host
from bot.rules.sr5.state.matrix import Icon, MatrixMove, matrix_attribute, persona_rating, running_programs

SILENT_DICE = -2
DICE_FOR_MARKS = {1: 0, 2: -4, 3: -10}
CABLE = "cable"


def plan(fight: Fight, actor_id: int, request: MatrixAction) -> Plan:
    who = fight[actor_id]
    request = restated(fight.encounter, who, request)
    is_ic_attack = who.traits.is_ic and ic.is_its_own_action(who, request.action)
    row = ic.IC_ATTACK if is_ic_attack else ROWS.find(request.action)
    ic.check_program(fight, who, row)
    switches = list(dict.fromkeys(MATRIX_SWITCHES.find(each).id for each in split_list(request.switches)))
    checks.check_actor(fight, who, row, cabled=CABLE in switches)
    if row.several_marks:
        request = _with_a_grid_as_value(fight, request)
    checks.check_options(row, request)
    blank = MatrixMove(
        action=row.id,
        marks=request.marks or 1,
        level=request.level or 0,
        value=" ".join((request.value or "").split()),
        cabled=CABLE in switches,
    )
    planned = Plan(
        row=row,
        actor=actor_id,
        request=request,
        moves=tuple(_move_on(fight, who, icon, blank) for icon in _icons(fight, who, row, request.target)),
        cost=row.cost,
        marks_needed=row.marks,
        has_test=bool(row.skill),
    )
    if read := PROCEDURES[row.id].read:
        planned = read(fight, planned)
        row = planned.row
    checks.check_targets(fight, planned)
    if not planned.has_test:
        if planned.request.edge:
            raise Refusal(f"{row.name} has no roll here for Edge to help. Leave out edge.")
        return planned
    if not planned.pool.base:
        checks.check_skill(fight, who, row)
        planned = replace(planned, pool=_base_pool(who, row).plus(*planned.pool.modifiers))
    modifiers = _modifiers(fight, planned, [MATRIX_SWITCHES[each] for each in switches])
    limit = _limit(who, row) if planned.limit is None else planned.limit
    return replace(planned, pool=planned.pool.plus(*modifiers), limit=limit)


def _with_a_grid_as_value(fight: Fight, request: MatrixAction) -> MatrixAction:
    """A grid that is typed as the target has no icon, and is read from `value`."""
    if request.target and not request.value and is_a_grid(fight.encounter, request.target):
        return replace(request, target=None, value=request.target)
    return request


def _move_on(fight: Fight, who: Combatant, icon: Icon | None, blank: MatrixMove) -> MatrixMove:
    is_slave = icon is not None and is_cabled_by_host(fight.encounter, who, icon)
    return replace(blank, icon=icon, cabled=blank.cabled or is_slave)


def _icons(fight: Fight, who: Combatant, row: MatrixRow, typed: str | None) -> list[Icon | None]:
    icons = list(dict.fromkeys(find_icon(fight.encounter, each) for each in split_list(typed)))
    if not icons:
        if row.target == "needed":
            raise Refusal(f"{row.name} needs a target, as in target:Camera.")
        return [Icon(who.id) if row.target == "own" else None]
    if len(icons) > 2 or (len(icons) == 2 and not row.skill):
        raise Refusal(f"{row.name} takes one target{', or two with Fork' if row.skill else ''}.")
    if len(icons) == 2 and not any(each.forks for each in running_programs(who)):
        fight.forbid(
            f"Two targets take the Fork program, and {who.name} is not running it. "
            "Name one, or load it with /matrix action:reconfigure value:fork."
        )
    return [*icons]


def _base_pool(who: Combatant, row: MatrixRow) -> Pool:
    assert row.skill
    if who.traits.rated:
        return Pool(
            tuple(Term(spelled_out(key), persona_rating(who, key)) for key in (row.skill, row.attribute))
        )
    return skill_pool(who, row.skill, row.attribute)


def _modifiers(fight: Fight, planned: Plan, switches: list[MatrixSwitchRow]) -> list[Term]:
    row, who, move = planned.row, fight[planned.actor], planned.move
    terms = []
    if not row.apart:
        terms.append(hot_sim(who))
        terms.append(Term("running silent", SILENT_DICE if who.stat("silent") else 0))
    if not (row.local or all(each.cabled for each in planned.moves)):
        terms += _connection(fight, planned, [each for each in switches if each.wireless])
    if row.several_marks:
        terms.append(Term("marks at once", DICE_FOR_MARKS[move.marks]))
    terms += (Term("specialization", each.dice) for each in switches if not each.wireless)
    terms += conditions(fight.encounter, who, ACTION)
    return [*terms, Term("modifier", planned.request.modifier)]


def _connection(fight: Fight, planned: Plan, switches: list[MatrixSwitchRow]) -> tuple[Term, ...]:
    """To the harder target. A switch says no more than a stat that gives the same penalty."""
    who, typed = fight[planned.actor], planned.request.range
    metres = read_metres(typed) if typed else None
    targets: list[Combatant | None] = [fight[each.who] for each in planned.icons] or [None]
    terms = min((connection_terms(fight.encounter, who, each, metres) for each in targets), key=total)
    return tuple(
        dict.fromkeys((*terms, *nonzero(*(Term(each.name.lower(), each.dice) for each in switches))))
    )


def _limit(who: Combatant, row: MatrixRow) -> int | None:
    if row.limit is None:
        return None
    if row.limit == "mental":
        return who.mental_limit
    return matrix_attribute(who, row.limit) + sum(
        each.limit for each in running_programs(who) if each.id == row.helped_by
    )
