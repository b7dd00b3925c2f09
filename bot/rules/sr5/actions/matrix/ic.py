"""IC's one action: whom it goes for, and what a hit does."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import fold
from bot.model.terms import Pool, Term
from bot.model.wording import counted
from bot.rules.sr5.actions.matrix.hacking import crash_program
from bot.rules.sr5.actions.matrix.procedure import Plan, Procedure, Result
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.effects import put_effect
from bot.rules.sr5.mechanics.matrix.damage import attack_dv, link_lock, matrix_damage, reboot
from bot.rules.sr5.mechanics.matrix.icons import change_presence, own_rating, why_dark
from bot.rules.sr5.mechanics.matrix.marks import add_marks, placed_marks
from bot.rules.sr5.mechanics.matrix.spotting import set_spotted, spots
from bot.rules.sr5.mechanics.matrix.tracing import locate
from bot.rules.sr5.rows.base import spelled_out
from bot.rules.sr5.rows.ic import IC, IcRow
from bot.rules.sr5.rows.matrix_actions import MATRIX_ACTIONS, MatrixRow
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.effect import Effect
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.hosts import PATROL, host_of
from bot.rules.sr5.state.matrix import LINK_LOCKED, Icon, device_rating, has_deck, running_programs

IC_ATTACK, PERCEPTION = MATRIX_ACTIONS["ic-attack"], MATRIX_ACTIONS["matrix-perception"]
DEGRADED = "degraded"


def type_of(ic: Combatant) -> IcRow | None:
    """IC that the GM added with no `ic` goes by its name."""
    return IC[ic.matrix.ic[0]] if ic.matrix.ic else IC.match(ic.name.rstrip("0123456789 "))


def is_its_own_action(ic: Combatant, typed: str) -> bool:
    """Its type's name stands for its attack, and so does Matrix Perception for Patrol."""
    own = type_of(ic)
    if own is None:
        return False
    return fold(typed) in map(fold, own.spellings) or (
        own.id == PATROL and MATRIX_ACTIONS.match(typed) is PERCEPTION
    )


def intruders(encounter: Encounter, ic: Combatant) -> list[Combatant]:
    """The foes in its host, the obvious target first. IC with no host goes for any hacker."""
    patrols = type_of(ic) is IC[PATROL]

    def is_within_reach(who: Combatant) -> bool:
        return (
            who.matrix.host == ic.matrix.host if ic.matrix.host else has_deck(who) and not who.traits.passive
        )

    def rank(who: Combatant) -> tuple[bool, bool, int]:
        return (
            spots(encounter, ic, Icon(who.id)) == patrols,
            who.traits.virtual,
            -placed_marks(ic, Icon(who.id)),
        )

    foes = (each for each in encounter.combatants.values() if each.team != ic.team and each.is_up)
    return sorted(
        (who for who in foes if is_within_reach(who) and not why_dark(encounter, Icon(who.id))), key=rank
    )


def _read_attack(fight: Fight, plan: Plan) -> Plan:
    ic = fight[plan.actor]
    if not ic.traits.is_ic:
        raise Refusal(f"That is for IC, and {ic.name} is none. A decker attacks with Data Spike.")
    if not (row := type_of(ic)):
        raise Refusal(f'Say what type {ic.name} is, as in /combat set stats:"ic=killer".')
    host = host_of(fight.encounter, ic)
    if not plan.icons:
        if not (found := intruders(fight.encounter, ic)):
            where = f"No intruder is in {host.name}" if host else f"{ic.name} finds no hacker"
            raise Refusal(f"{where}. End its turn, or name a target.")
        plan = replace(
            plan.with_moves(icon=Icon(found[0].id)), request=replace(plan.request, target=found[0].name)
        )
    for icon in plan.icons:
        if host and fight[icon.who].matrix.host != host.id:
            fight.forbid(
                f"IC stays in its host, and {fight[icon.who].name} is not in {host.name}. "
                f"The stat host puts them there."
            )
    pool = Pool((Term("twice its rating", 2 * device_rating(ic)),))
    # Its card would otherwise name it twice.
    titled = replace(row, name=PERCEPTION.name if row.searches else "Attack")
    return replace(plan.with_moves(action=row.id), row=titled, has_test=True, pool=pool)


def _hit(result: Result) -> None:
    row = IC[result.move.action]
    if placed_marks(result.actor, result.icon) < row.with_marks:
        needed = counted(row.with_marks, "mark")
        result.say(
            f"{result.actor.name} hits {result.target_name}, but does nothing without {needed}", "plain"
        )
    else:
        HITS[row.hit](result, row)


def _lower(result: Result, row: IcRow) -> None:
    fight, who, key = result.fight, result.target, row.lowers
    assert key
    if result.icon.device or not own_rating(fight.encounter, result.icon, key):
        matrix_damage(fight, result.key, result.icon, [Term("net hits", result.net)], attacker=result.actor)
        return
    lost = earlier.changes if (earlier := who.effect(DEGRADED)) else {}
    result.say(f"{who.name} loses 1 {spelled_out(key)}, until a reboot", "bad")
    put_effect(fight, who.id, Effect(id=DEGRADED, changes=lost | {key: lost.get(key, 0) - 1}))


def _damage(result: Result, row: IcRow) -> None:
    fight, ic = result.fight, result.actor
    dv = attack_dv(fight.encounter, ic, result.icon, result.net)
    matrix_damage(fight, result.key, result.icon, dv, attacker=ic, feedback=row.biofeedback, locks=row.locks)


def _crash(result: Result, _: IcRow) -> None:
    """The pick is kept as an answer, so that Edge on a roll does not pick again."""
    fight, question = result.fight, f"{result.key} program"
    programs = [] if result.icon.device else [each.id for each in running_programs(result.target)]
    if not programs:
        result.say(f"{result.target_name} is running no program to crash", "plain")
        return
    kept = fight.answered(question)
    (picked,) = kept or fight.answer(question, [programs[fight.context.dice.tiebreak() % len(programs)]])
    crash_program(fight, result.target.id, picked)


def _mark(result: Result, _: IcRow) -> None:
    add_marks(result.fight, result.actor_id, result.icon)
    held = counted(placed_marks(result.actor, result.icon), "mark")
    result.say(f"{_host_or_ic(result).name} has {held} on {result.target_name}", "bad")


def _reboot(result: Result, _: IcRow) -> None:
    result.say(f"{result.target_name} is forced to reboot, and loses every mark", "bad")
    reboot(result.fight, result.key, result.icon)


def _trap(result: Result, row: IcRow) -> None:
    if result.target.has(LINK_LOCKED):
        _mark(result, row)
    else:
        result.say(f"{result.actor.name} catches {result.target_name}", "bad")
        link_lock(result.fight, result.target.id, result.actor_id)


def _locate(result: Result, _: IcRow) -> None:
    result.say(locate(result.fight, _host_or_ic(result), result.icon), "bad")


def _spot(result: Result, _: IcRow) -> None:
    fight, host = result.fight, _host_or_ic(result)
    set_spotted(fight, result.actor_id, result.icon.who, is_spotted=True)
    result.say(f"{result.actor.name} spots {result.target_name}", "bad")
    if host.traits.runs_ic and not host.matrix.alerted:
        change_presence(fight, host.id, alerted=True)
        fight.note(f"{host.name} is alerted.", detail=True)


def _host_or_ic(result: Result) -> Combatant:
    return host_of(result.fight.encounter, result.actor) or result.actor


def check_program(fight: Fight, who: Combatant, row: MatrixRow) -> None:
    """What a host and its IC cannot do."""
    if row.apart:
        return
    if who.traits.runs_ic:
        fight.forbid(f"{who.name} takes no turns. Once it is alerted, it launches IC as each round starts.")
    if who.traits.is_ic and row not in (IC_ATTACK, PERCEPTION) and row.cost != "interrupt":
        fight.forbid("IC only attacks and looks. Use /matrix action:attack, or action:matrix perception.")


HITS: dict[str, Callable[[Result, IcRow], None]] = {
    "lower": _lower,
    "damage": _damage,
    "crash": _crash,
    "mark": _mark,
    "reboot": _reboot,
    "trap": _trap,
    "locate": _locate,
    "spot": _spot,
}
PROCEDURES = {IC_ATTACK.id: Procedure(_hit, _read_attack)}
