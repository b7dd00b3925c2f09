"""Compiling, registering and decompiling sprites, giving them orders, and their powers."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import find
from bot.model.wording import counted, listed
from bot.rules.sr5.actions.matrix.hacking import require_breakable
from bot.rules.sr5.actions.matrix.procedure import Plan, Procedure, Result
from bot.rules.sr5.actions.matrix.threaded import require_technomancer, with_level
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.services import called_in_public, servant_of, set_services, swap_servant
from bot.rules.sr5.mechanics.effects import TURNS_A_MINUTE, add_effect
from bot.rules.sr5.mechanics.magic import servants
from bot.rules.sr5.mechanics.magic.magical_tests import drain_from_servant
from bot.rules.sr5.mechanics.magic.sustaining import SUSTAINED_STORM, keep_up, sustain
from bot.rules.sr5.mechanics.matrix.icons import change_presence, device_name
from bot.rules.sr5.mechanics.matrix.overwatch import pass_matrix_time
from bot.rules.sr5.mechanics.matrix.resonance import resist_fading, storm_damage
from bot.rules.sr5.rows.powers import MOST_SERVICES
from bot.rules.sr5.rows.resonance import SPRITES, ResonanceRow
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.matrix import Icon, device_rating
from bot.rules.sr5.state.powers import Servant

STORM, STORM_NOISE = "electron-storm", 2
# With so many net hits, the glitch of Gremlins is critical.
CRITICAL_NET = 4
TURNS_AN_HOUR = 60 * TURNS_A_MINUTE


def _sprites(who: Combatant) -> list[Servant]:
    return servants.servants_of(who, sprites=True)


def _opposed(plan: Plan, name: str, level: int, dice: int) -> Plan:
    """The sprite's dice are its own, and as secret as whoever the move is on."""
    icon = plan.move.icon or Icon(plan.actor)
    return replace(plan.with_moves(icon=icon, level=level, dice=dice, dice_of=name), limit=level)


def _fade(result: Result) -> None:
    is_physical = result.move.level > result.actor.rating("resonance")
    value = drain_from_servant(result.hits - result.net)
    resist_fading(result.fight, result.actor_id, value, physical=is_physical)


def _read_compile(fight: Fight, plan: Plan) -> Plan:
    require_technomancer(fight, plan)
    who, level = fight[plan.actor], with_level(fight, plan).move.level
    kind, _, typed_name = plan.move.value.partition(",")
    if not kind:
        raise Refusal(f"Say which sprite, as in value:fault. The types are {listed(SPRITES.rows)}.")
    row = SPRITES.find(kind)
    if loose := next((each for each in _sprites(who) if not each.bound), None):
        fight.forbid(
            f"{who.name} can have one unregistered sprite at a time, "
            f"and has {called_in_public(fight, loose)}. "
            "Let it go with /matrix action:dismiss sprite, or register it."
        )
    servants.require_room(fight)
    name = servants.name_for(fight, who, row.name, typed_name.strip())
    return _opposed(plan.with_moves(value=row.id), name, level, level)


def _compile(result: Result) -> None:
    fight, move, who = result.fight, result.move, result.actor
    if result.net > 0:
        called = not fight.encounter.between_fights
        sprite = Servant(
            name=move.dice_of,
            type=move.value,
            force=move.level,
            services=result.net,
            called=called,
            is_sprite=True,
        )
        swap_servant(fight, who.id, None, sprite)
        result.say(f"{who.name} compiles {sprite.name}{servants.owing(fight, who, sprite)}")
    else:
        result.say(f"No sprite forms for {who.name}", "warning")
    _fade(result)


def _own_sprite(fight: Fight, plan: Plan, among: list[Servant]) -> Servant:
    """The one that `value` names, or else the first."""
    require_technomancer(fight, plan)
    who = fight[plan.actor]
    if not among:
        raise Refusal(
            f"{who.name} has no sprite for {plan.row.name}. /matrix action:compile sprite makes one."
        )
    named = [(each.name, each) for each in among]
    return find(plan.move.value, named, f"sprite of {who.name}'s") if plan.move.value else among[0]


def _named_sprite(result: Result) -> Servant:
    return next(each for each in _sprites(result.actor) if each.name == result.move.value)


def _read_register(fight: Fight, plan: Plan) -> Plan:
    who = fight[plan.actor]
    sprite = _own_sprite(fight, plan, sorted(_sprites(who), key=lambda each: each.bound))
    servants.require_service_left(fight, sprite)
    if not sprite.bound and sum(each.bound for each in _sprites(who)) >= who.rating("charisma"):
        fight.forbid(
            f"{who.name} has as many registered sprites as their Charisma allows. Dismiss one first."
        )
    if fight.encounter.turn.number:
        fight.forbid("Registering takes an hour for each Level. Do it before initiative, or between fights.")
    return _opposed(plan.with_moves(value=sprite.name), sprite.name, sprite.force, 2 * sprite.force)


def _register(result: Result) -> None:
    fight, who, sprite = result.fight, result.actor, _named_sprite(result)
    if result.net > 0:
        registered = replace(sprite, bound=True, services=min(sprite.services + result.net, MOST_SERVICES))
        swap_servant(fight, who.id, sprite, registered)
        result.say(f"{who.name} registers {sprite.name}{servants.owing(fight, who, registered)}")
        for each in fight.everyone:
            if (each.summoner, each.name) == (who.id, sprite.name):
                change_presence(fight, each.id, overwatch=0, watched=None)
    else:
        result.say(f"{who.name} fails to register {sprite.name}", "plain")
    fight.note(secret=f"It takes {counted(sprite.force, 'hour')}.", about=who, detail=True)
    _fade(result)
    pass_matrix_time(fight, who.id, sprite.force * TURNS_AN_HOUR)


def _read_decompile(fight: Fight, plan: Plan) -> Plan:
    require_technomancer(fight, plan)
    sprite = fight[plan.icons[0].who]
    if len(plan.icons) > 1 or not sprite.traits.compiled or sprite.has("banished"):
        raise Refusal(f"{plan.row.name} takes one sprite that is still in the fight.")
    entry, level = servant_of(fight.encounter, sprite), device_rating(sprite)
    owners = fight[sprite.summoner].rating("resonance") if sprite.summoner and entry and entry.bound else 0
    return _opposed(plan, sprite.name, level, level + owners)


def _decompile(result: Result) -> None:
    fight, name, sprite = result.fight, result.actor.name, result.target
    if result.net <= 0:
        result.say(f"{name} fails to decompile {sprite.name}", "plain")
    elif (left := sprite.stat("services") - result.net) > 0:
        set_services(fight, sprite.id, left)
        result.say(f"{name} takes {counted(result.net, 'task')} from {sprite.name}")
    else:
        set_services(fight, sprite.id, 0)
        add_effect(fight, sprite.id, "banished", name="Decompiled")
        result.say(f"{name} decompiles {sprite.name}, which goes when its turn comes")
    _fade(result)


def _read_call(fight: Fight, plan: Plan) -> Plan:
    sprite = _own_sprite(fight, plan, [each for each in _sprites(fight[plan.actor]) if not each.called])
    servants.require_service_left(fight, sprite)
    servants.require_room(fight)
    return plan.with_moves(value=sprite.name)


def _read_command(fight: Fight, plan: Plan) -> Plan:
    sprite = _own_sprite(fight, plan, sorted(_sprites(fight[plan.actor]), key=lambda each: not each.called))
    servants.require_service_left(fight, sprite)
    return plan.with_moves(value=sprite.name)


def _read_dismissal(fight: Fight, plan: Plan) -> Plan:
    among = sorted(_sprites(fight[plan.actor]), key=lambda each: (each.bound, not each.called))
    return plan.with_moves(value=_own_sprite(fight, plan, among).name)


def _ordering(order: Callable[[Fight, Combatant, Servant], str]) -> Callable[[Result], None]:
    return lambda result: result.say(
        f"{result.actor.name} {order(result.fight, result.actor, _named_sprite(result))}", "plain"
    )


def _require_power(fight: Fight, plan: Plan) -> None:
    who, row = fight[plan.actor], plan.row
    assert isinstance(row, ResonanceRow)
    if not who.traits.compiled or who.metatype not in ("", row.power_of):
        raise Refusal(
            f"{row.name} is the power of a {row.power_of} sprite, and {who.name} is none. Name one with as."
        )


def _read_storm(fight: Fight, plan: Plan) -> Plan:
    _require_power(fight, plan)
    for icon in plan.icons:
        storms = ((each.source, each.weapon) for each in fight[icon.who].effects if each.id == STORM)
        if (plan.actor, icon.device) in storms:
            raise Refusal(f"That {plan.row.name} strikes again on each turn. Take another action.")
    return require_breakable(fight, plan)


def _storm(result: Result) -> None:
    fight, icon = result.fight, result.icon
    upkeep = sustain(fight, result.actor_id, SUSTAINED_STORM, result.row.name, place=result.target_name)
    noise = {} if icon.device else {"noise": STORM_NOISE}
    keep_up(fight, upkeep, icon.who, STORM, weapon=icon.device, changes=noise)
    storm_damage(fight, result.key, result.actor, icon)


def _read_gremlins(fight: Fight, plan: Plan) -> Plan:
    _require_power(fight, plan)
    for target in (fight[icon.who] for icon in plan.icons):
        if target.traits.virtual:
            fight.forbid(f"{plan.row.name} works on a device, and {target.name} is only in the Matrix.")
    return plan


def _gremlins(result: Result) -> None:
    fight = result.fight
    is_critical = result.net >= CRITICAL_NET
    glitch = "a critical glitch" if is_critical else "a glitch"
    result.say(f"{device_name(fight.encounter, result.icon)} suffers {glitch}")
    if result.target.traits.passive:
        fight.note("What goes wrong is the GM's call.")
    else:
        add_effect(
            fight, result.icon.who, "grave-accident" if is_critical else "accident", name=result.row.name
        )
        fight.note(f"It falls on {result.target.name}'s next action.")


def _names(_: Fight, who: Combatant, __: Icon | None) -> list[str]:
    return [each.name for each in _sprites(who)]


PROCEDURES = {
    "compile-sprite": Procedure(
        _compile, _read_compile, _compile, values=lambda *_: [each.name for each in SPRITES]
    ),
    "register-sprite": Procedure(_register, _read_register, _register, values=_names),
    "decompile-sprite": Procedure(_decompile, _read_decompile, _decompile),
    "call-sprite": Procedure(_ordering(servants.call_servant), _read_call, values=_names),
    "command-sprite": Procedure(_ordering(servants.command_servant), _read_command, values=_names),
    "dismiss-sprite": Procedure(_ordering(servants.dismiss_servant), _read_dismissal, values=_names),
    STORM: Procedure(_storm, _read_storm),
    "gremlins": Procedure(_gremlins, _read_gremlins),
}
