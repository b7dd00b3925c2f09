"""Placing and erasing marks, and attacks on a deck."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import find, fold
from bot.model.terms import Term
from bot.model.wording import counted, listed
from bot.rules.common.roster import find_combatant
from bot.rules.sr5.actions.matrix.checks import require_marks
from bot.rules.sr5.actions.matrix.procedure import Plan, Procedure, Result
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.effects import follow_initiative
from bot.rules.sr5.mechanics.matrix.damage import attack_dv, matrix_damage
from bot.rules.sr5.mechanics.matrix.icons import change_presence, find_icon, icon_name, owns
from bot.rules.sr5.mechanics.matrix.marks import add_marks, markers_of, marks_on, placed_marks, set_marks
from bot.rules.sr5.mechanics.matrix.names import read_grid
from bot.rules.sr5.mechanics.matrix.noise import LOCAL_GRID, PUBLIC_GRID
from bot.rules.sr5.rows.matrix import PROGRAMS
from bot.rules.sr5.state.matrix import MOST_MARKS, Icon, MatrixMove, running_programs

LOCAL_GRID_DICE, GLOBAL_GRID_DICE = 4, 6
DAMAGE, NO_DAMAGE = "damage", "no damage"
_DAMAGE_WORDS = [
    *((word, DAMAGE) for word in (DAMAGE, "yes")),
    *((word, NO_DAMAGE) for word in (NO_DAMAGE, "no", "none", "mark only")),
]


def _read_marking(fight: Fight, plan: Plan) -> Plan:
    move, row = plan.move, plan.row
    if move.icon is None:
        return _onto_a_grid(plan)
    if move.value and row.limit != "attack":
        raise Refusal(f"{row.name} takes a target or a grid, but not both. Leave out value.")
    return plan.with_moves(value=find(move.value or DAMAGE, _DAMAGE_WORDS, "value of Brute Force"))


def _onto_a_grid(plan: Plan) -> Plan:
    if not plan.move.value or plan.request.marks:
        raise Refusal(f"{plan.row.name} needs a target, as in target:Camera, or else a grid: value:local.")
    grid = read_grid(plan.move.value)
    if grid == PUBLIC_GRID:
        raise Refusal("The public grid is open to all. Use /matrix action:grid hop value:public.")
    dice = LOCAL_GRID_DICE if grid == LOCAL_GRID else GLOBAL_GRID_DICE
    return plan.with_moves(value=grid, dice=dice, dice_of="The grid")


def hop(result: Result) -> None:
    change_presence(result.fight, result.actor_id, grid=result.move.value)
    result.say(f"{result.actor.name} is on the {result.move.value} grid")


def _mark(result: Result) -> None:
    fight = result.fight
    _, *masters = add_marks(fight, result.actor_id, result.icon, result.move.marks)
    held = counted(placed_marks(result.actor, result.icon), "mark")
    result.say(f"{result.actor.name} has {held} on {result.target_name}")
    for master in masters:
        fight.note(f"That marks its master too, {icon_name(fight.encounter, master)}.")


def _hack_on_the_fly(result: Result) -> None:
    if result.move.icon is None:
        hop(result)
        return
    _mark(result)
    if facts := result.net // 2:
        asked = f"{counted(facts, 'fact')} about {result.target_name}"
        result.fight.note(f"{result.actor.name} may ask the GM for {asked}.")


def _brute_force(result: Result) -> None:
    if result.move.icon is None:
        hop(result)
        return
    _mark(result)
    if result.move.value == DAMAGE and result.net >= 2 and not result.target.traits.unbreakable:
        dv = [Term("half the net hits", result.net // 2)]
        matrix_damage(result.fight, result.key, result.icon, dv, attacker=result.actor)


def require_breakable(fight: Fight, plan: Plan) -> Plan:
    for target in (fight[icon.who] for icon in plan.icons):
        if target.traits.unbreakable:
            fight.forbid(f"{target.name} is a host, and cannot be damaged. Mark it, or attack its IC.")
    return plan


def _data_spike(result: Result) -> None:
    dv = attack_dv(result.fight.encounter, result.actor, result.icon, result.net)
    matrix_damage(result.fight, result.key, result.icon, dv, attacker=result.actor)


def _read_crash(_: Fight, plan: Plan) -> Plan:
    """Whether the target runs it is not asked, since a refusal would tell."""
    return plan.with_moves(value=PROGRAMS.find(plan.move.value).id) if plan.move.value else plan


def crash_program(fight: Fight, combatant_id: int, program_id: str) -> None:
    before = fight[combatant_id]
    change_presence(fight, combatant_id, crashed=(*before.matrix.crashed, program_id))
    fight.verdict(f"{before.name}'s {PROGRAMS[program_id].name} crashes, until a reboot", "good")
    follow_initiative(fight, before)


def _crash(result: Result) -> None:
    wanted = result.move.value
    programs = [] if result.icon.device else [each.id for each in running_programs(result.target)]
    if found := next((each for each in programs if wanted in ("", each)), None):
        crash_program(result.fight, result.target.id, found)
    else:
        result.say(
            f"{result.target_name} is not running {PROGRAMS[wanted].name if wanted else 'any program'}",
            "plain",
        )


def _read_erase(fight: Fight, plan: Plan) -> Plan:
    return replace(plan, moves=tuple(_erasing(fight, plan, move) for move in plan.moves))


def _erasing(fight: Fight, plan: Plan, move: MatrixMove) -> MatrixMove:
    """A target who has marked the actor, with nobody else named, means that very mark."""
    encounter = fight.encounter
    who = fight[plan.actor]
    bearer = move.icon or Icon(plan.actor)
    if not move.value and not bearer.device and placed_marks(fight[bearer.who], Icon(who.id)):
        return replace(move, icon=Icon(who.id), against=bearer)
    require_marks(fight, who, bearer, MOST_MARKS, plan.row.name)
    placers = [each for each in markers_of(encounter, bearer) if each.id != who.id]
    name = icon_name(encounter, bearer)
    if move.value:
        named = find_combatant(encounter, move.value)
        if named not in placers:
            raise Refusal(f"{named.name} has no mark on {name} for {who.name} to erase.")
        placers = [named]
    if not placers:
        raise Refusal(f"Nobody else has a mark on {name}.")
    if len(placers) > 1:
        names = listed((each.name for each in placers), "or")
        raise Refusal(f"Say whose mark, as in value:{placers[0].name}. It could be that of {names}.")
    return replace(move, against=Icon(placers[0].id))


def _erase(result: Result) -> None:
    assert result.move.against
    placer = result.fight[result.move.against.who]
    left = max(placed_marks(placer, result.icon) - result.move.marks, 0)
    set_marks(result.fight, placer.id, result.icon, left)
    result.say(
        f"{placer.name} has {counted(left, 'mark') if left else 'no mark'} left on {result.target_name}"
    )


def _read_invitation(fight: Fight, plan: Plan) -> Plan:
    """The target is the guest. It is the actor's own icon that is marked."""
    who, guest = fight[plan.actor], Icon(plan.icons[0].who)
    typed = plan.move.value
    icon = find_icon(fight.encounter, typed) if typed and fold(typed) != "me" else Icon(who.id)
    if not owns(fight.encounter, who, icon):
        fight.forbid(f"Only its owner invites marks on {icon_name(fight.encounter, icon)}.")
    if marks_on(fight.encounter, fight[guest.who], icon) >= MOST_MARKS:
        raise Refusal(f"{fight[guest.who].name} has every mark on that already.")
    return plan.with_moves(icon=icon, against=guest)


def _invite(result: Result) -> None:
    assert result.move.against
    guest = result.fight[result.move.against.who]
    count = min(placed_marks(guest, result.icon) + result.move.marks, MOST_MARKS)
    set_marks(result.fight, guest.id, result.icon, count)
    result.say(f"{guest.name} has {counted(count, 'mark')} on {result.target_name}")


GRIDS = [LOCAL_GRID, "global"]
PROCEDURES = {
    "hack-on-the-fly": Procedure(
        _hack_on_the_fly, _read_marking, values=lambda _, __, icon: [] if icon else GRIDS
    ),
    "brute-force": Procedure(
        _brute_force, _read_marking, values=lambda _, __, icon: [NO_DAMAGE] if icon else GRIDS
    ),
    "data-spike": Procedure(_data_spike, require_breakable),
    "crash-program": Procedure(_crash, _read_crash, values=lambda *_: [each.name for each in PROGRAMS]),
    "erase-mark": Procedure(
        _erase,
        _read_erase,
        values=lambda fight, who, icon: [
            each.name for each in markers_of(fight.encounter, icon or Icon(who.id))
        ],
    ),
    "invite-mark": Procedure(_invite, _read_invitation),
}
