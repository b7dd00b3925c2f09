"""A host's alert, and the IC that it launches."""

from msgspec.structs import replace

from bot.model.encounter import MAX_COMBATANTS
from bot.model.names import fold, numbered_apart
from bot.rules.common.roster import groups
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.cleanup import forget
from bot.rules.sr5.mechanics.matrix.icons import change_presence
from bot.rules.sr5.mechanics.matrix.unseen_hosts import show_host
from bot.rules.sr5.rows.ic import IC
from bot.rules.sr5.rows.matrix import MATRIX_ATTRIBUTES
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.hosts import PATROL, ic_of
from bot.rules.sr5.state.matrix import Presence, device_rating, matrix_attribute


def launch_ic(fight: Fight) -> None:
    """As a round starts, before initiative is rolled. What was destroyed is cleared away first."""
    for host in [each for each in fight.encounter.unseen.values() if each.unseen and each.traits.runs_ic]:
        has_guests = any(each.matrix.host == host.id and each.is_up for each in fight.everyone)
        if has_guests and next_ic(fight.encounter, host):
            show_host(fight, host.id)
        else:
            _launch_unseen(fight, host)
    for host in [each for each in fight.everyone if each.traits.runs_ic]:
        for wreck in (each for each in ic_of(fight.encounter, host) if not each.is_up):
            forget(fight, wreck.id)
        # The unseen begin their own round after this one, and by then their hosts have launched.
        if not host.unseen:
            launch_next(fight, host)


def _launch_unseen(fight: Fight, host: Combatant) -> None:
    """Its IC is unseen too, and only the GM is told."""
    whole = Fight(fight.encounter.with_unseen(), fight.context)
    if ic := launch_next(whole, host):
        lurking = change_presence(whole, ic.id, launched_unseen=True)
        fight.encounter = fight.encounter.hiding([lurking], {})
    if whole.entries:
        whole.report(f"Unseen: {host.name}", private=True, veiled=True, to_gm=True)
        fight.reports += whole.reports


def next_ic(encounter: Encounter, host: Combatant) -> str | None:
    """The first on its list that is not running, if it would launch one now."""
    running = [each for each in ic_of(encounter.with_unseen(), host) if each.is_up]
    if len(running) >= device_rating(host):
        return None
    wanted = host.matrix.ic if host.matrix.alerted else (PATROL,) if host.stat("patrolled") else ()
    return next((each for each in wanted if all(each not in ic.matrix.ic for ic in running)), None)


def launch_next(fight: Fight, host: Combatant) -> Combatant | None:
    if not (type_id := next_ic(fight.encounter, host)):
        return None
    if len(fight.encounter.with_unseen().combatants) >= MAX_COMBATANTS:
        fight.note(
            f"The fight has no room for {host.name}'s next IC. /combat remove makes some.", tone="warning"
        )
        return None
    ic = Combatant(
        id=fight.context.ids.next(),
        name=free_name(fight.encounter, IC[type_id].name),
        kind="ic",
        player=host.player,
        side=host.side,
        revealed=host.revealed,
        matrix=Presence(host=host.id, ic=(type_id,), marks=host.matrix.marks),
    )
    fight.put(with_attributes_of(host, ic, device_rating(host)))
    fight.note(f"{host.name} launches {ic.name}.", tone="warning")
    return fight[ic.id]


def free_name(encounter: Encounter, name: str) -> str:
    taken = {
        fold(each) for each in (*(who.name for who in encounter.combatants.values()), *groups(encounter))
    }
    return numbered_apart(name, taken)


def with_attributes_of(source: Combatant, program: Combatant, rating: int) -> Combatant:
    """IC with its host's four attributes as they are now, or an agent with its deck's."""
    shared: dict[str, int] = {key: matrix_attribute(source, key) for key in MATRIX_ATTRIBUTES}
    return replace(program, stats=program.stats | shared | {"device-rating": rating})
