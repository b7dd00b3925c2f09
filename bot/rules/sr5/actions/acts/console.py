"""Ordering drones, and working a rigger command console."""

from bot.errors import Refusal
from bot.model.names import clean_name, find
from bot.model.wording import counted, listed
from bot.rules.sr5.actions.acts.context import ActContext
from bot.rules.sr5.actions.acts.rigging import is_theirs, person_acting
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.effects import add_effect, remove_effect
from bot.rules.sr5.mechanics.matrix.icons import why_dark
from bot.rules.sr5.mechanics.matrix.interface import hot_sim
from bot.rules.sr5.mechanics.pools import skill_pool
from bot.rules.sr5.mechanics.vehicles import autosofts
from bot.rules.sr5.mechanics.vehicles.control import control_of
from bot.rules.sr5.mechanics.vehicles.handover import change_rigging, hand_over
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.matrix import Icon, matrix_attribute

LONGEST_ORDER = 80
NOISE_CANCELLED = "noise-cancelled"


def command_drones(context: ActContext) -> None:
    """Targets that are theirs get the order, and any other is whom to attack."""
    fight, who = context.fight, person_acting(context)
    named = [
        each for each in context.targets if each.traits.piloted and is_theirs(fight.encounter, who, each)
    ]
    foes = [each for each in context.targets if each not in named]
    if dark := why_dark(fight.encounter, Icon(who.id)):
        fight.forbid(dark)
    drones = named or _listening(fight, who)
    if not drones:
        raise Refusal(
            f"{who.name} has no drone that could take an order. Bring one in with /combat join vehicle:…, "
            f"or make one theirs with the stat owner={who.name}."
        )
    for drone in drones:
        _require_listening(fight, who, drone)
    _require_one_message(fight, who, drones)
    said = context.declared.value and clean_name(
        context.declared.value.replace(",", ";"), "order", LONGEST_ORDER
    )
    orders = " ".join(
        [said or ("attack" if foes else "act on your own"), listed(each.name for each in foes)]
    ).strip()
    context.pay()
    for number, drone in enumerate(drones):
        hand_over(fight, drone.id, None, owner=who.id)
        change_rigging(fight, drone.id, orders=orders, quarry=foes[number % len(foes)].id if foes else None)
    fight.verdict(f"{who.name} orders {listed(each.name for each in drones)}: {orders}")


def cancel_noise(context: ActContext) -> None:
    fight, who = context.fight, _at_a_console(context)
    pool = skill_pool(who, "electronic-warfare", "logic").plus(hot_sim(who))
    hits = context.test(pool, matrix_attribute(who, "data-processing")).scored
    if hits:
        remove_effect(fight, who.id, NOISE_CANCELLED)
        until = max(fight.encounter.turn.number, 1)
        add_effect(
            fight, who.id, NOISE_CANCELLED, ends="turn", until=until, changes={"noise-reduction": hits}
        )
    context.did(f"cancels {hits} noise this round" if hits else "cancels no noise", well=bool(hits))


def split_console(context: ActContext) -> None:
    fight, who = context.fight, _at_a_console(context)
    counts = sharing_values(who)
    if not context.declared.value:
        raise Refusal(f"{context.row.name} needs the number of autosofts to share, as in value:{counts[-1]}.")
    sharing = find(context.declared.value, [(each, int(each)) for each in counts], "number of autosofts")
    who = fight.change(who.id, stats=who.stats | {"sharing": sharing})
    shared = counted(len(autosofts.shared_by(fight.encounter, who)), "autosoft")
    context.did("resets the console")
    fight.note(
        secret=f"It shares {shared}, and reduces noise by {autosofts.noise_reduction(fight.encounter, who)}.",
        about=who,
    )


def sharing_values(who: Combatant) -> list[str]:
    return [str(each) for each in range(autosofts.console_rating(who) + 1)]


def _at_a_console(context: ActContext) -> Combatant:
    who = person_acting(context)
    if not autosofts.console_rating(who):
        raise Refusal(f"{context.row.name} needs a rigger command console. The stat console=3 gives one.")
    if dark := why_dark(context.fight.encounter, Icon(who.id)):
        context.fight.forbid(dark)
    return who


def _listening(fight: Fight, who: Combatant) -> list[Combatant]:
    """All that one order reaches: a console's slaves, or with no console every drone of theirs."""
    encounter = fight.encounter
    drones = (each for each in fight.everyone if each.traits.operated == "remotely")
    own = [each for each in drones if is_theirs(encounter, who, each) and not _why_deaf(fight, who, each)]
    slaves = autosofts.slaved_machines(encounter, who)
    return [each for each in own if each in slaves] or own


def _why_deaf(fight: Fight, who: Combatant, drone: Combatant) -> str:
    control, holder = control_of(fight.encounter, drone), fight.operator(drone.id)
    if control == "jumped-in":
        return (
            f"{holder.name} is jumped into {drone.name}, so its Pilot is off. /act action:jump out wakes it."
        )
    if control != "pilot" and holder.id != who.id:
        return f"{holder.name} controls {drone.name}, and must let go of it first."
    if drone.has("antenna-down"):
        return f"{drone.name} has lost its antenna, and takes no orders. /effect remove mends it."
    return why_dark(fight.encounter, Icon(drone.id))


def _require_listening(fight: Fight, who: Combatant, drone: Combatant) -> None:
    if deaf := _why_deaf(fight, who, drone):
        raise Refusal(deaf)


def _require_one_message(fight: Fight, who: Combatant, drones: list[Combatant]) -> None:
    """Any device whose rating is given slaves drones, as a console does."""
    room = autosofts.SLAVES_A_RATING * (autosofts.console_rating(who) or who.stat("device-rating"))
    if len(drones) <= max(room, 1):
        return
    if room:
        fight.forbid(
            f"{who.name}'s console cannot slave that many: 3 a point of its rating. Name fewer drones."
        )
    else:
        fight.forbid(
            f"{who.name} has no console, so an order reaches one drone. "
            f"Name it, as in target:{drones[0].name}, or give them a console with the stat console=3."
        )


PROCEDURES = {"command-drones": command_drones, "cancel-noise": cancel_noise, "split-console": split_console}
