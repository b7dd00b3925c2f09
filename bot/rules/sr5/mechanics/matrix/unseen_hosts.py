"""An unseen host and the IC that it has launched come into sight together."""

from msgspec.structs import replace

from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.matrix.icons import change_presence
from bot.rules.sr5.state.hosts import host_of


def show_host(fight: Fight, host_id: int | None) -> None:
    """If it is unseen."""
    if host_id is not None and host_id in fight.encounter.unseen:
        fight.flush_out(host_id)
        follow_unseen_hosts(fight)


def follow_unseen_hosts(fight: Fight) -> None:
    """Whichever of them was shown, the rest are. If the host was removed, its IC goes."""
    for ic in [each for each in fight.everyone if each.matrix.launched_unseen and not each.unseen]:
        if ic.matrix.host in fight.encounter.unseen:
            fight.flush_out(ic.matrix.host)
    whole = fight.encounter.with_unseen()
    for ic in (each for each in whole.combatants.values() if each.matrix.launched_unseen):
        host = host_of(whole, ic)
        if host is None and ic.id not in fight:
            others = {key: who for key, who in fight.encounter.unseen.items() if key != ic.id}
            fight.encounter = replace(fight.encounter, unseen=others)
        elif host and not host.unseen:
            if ic.unseen:
                fight.flush_out(ic.id)
            change_presence(fight, ic.id, launched_unseen=False, marks=host.matrix.marks)
