"""The buttons of a grenade that lies waiting. They work for as long as it does, in anyone's phase."""

from collections.abc import Iterable, Iterator

from bot.model.record import Note, Offer
from bot.model.requests import Press
from bot.rules.sr5.actions.attack.area.blasts import lies_waiting, nearest_grenade
from bot.rules.sr5.actions.attack.area.grenades import REACTIONS, fuse_text, reaction_label, reaction_problem
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.positions import positions_in
from bot.rules.sr5.rows.actions import ActRow
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.exchange import Exchange
from bot.rules.sr5.state.field import Grenade

REACT = "grenade"


def card_offers(fight: Fight, exchange: Exchange) -> Iterator[Offer]:
    """For the grenade that this exchange threw, or moved someone about."""
    found = exchange.before.field.grenades
    own = [
        each
        for each in fight.encounter.field.grenades
        if each not in found and int(each.id.partition(".")[0]) <= exchange.id
    ]
    return _offers(fight, own[-1], fight.everyone) if own else iter(())


def offers(fight: Fight, who: Combatant) -> Iterator[Offer]:
    """For the grenade that is nearest to them."""
    if grenade := nearest_grenade(fight.encounter, who.id):
        yield from _offers(fight, grenade, [who])


def warnings(fight: Fight, who: Combatant) -> Iterator[Note]:
    for grenade in filter(lies_waiting, fight.encounter.field.grenades):
        if (away := positions_in(fight.encounter).from_blast(grenade).get(who.id)) is not None:
            yield Note(f"{away} m from a {grenade.name} that {fuse_text(grenade)}.", tone="warning")


def _offers(fight: Fight, grenade: Grenade, among: list[Combatant]) -> Iterator[Offer]:
    for row in REACTIONS if lies_waiting(grenade) else ():
        if able := able_to_react(fight, grenade, row, among):
            yield Offer(
                reaction_label(row),
                Press("fight", REACT, option=f"{row.id}/{grenade.id}"),
                tuple(each.name for each in able),
                veiled=all(map(fight.encounter.hides, able)),
            )


def able_to_react(fight: Fight, grenade: Grenade, row: ActRow, among: Iterable[Combatant]) -> list[Combatant]:
    """The actor comes first, and then the nearest."""
    able = [
        who
        for who in among
        if nearest_grenade(fight.encounter, who.id) == grenade
        and not reaction_problem(fight, who.id, grenade, row)
    ]
    metres = positions_in(fight.encounter).from_blast(grenade)
    return sorted(able, key=lambda who: (who.id != fight.encounter.actor, metres[who.id]))
