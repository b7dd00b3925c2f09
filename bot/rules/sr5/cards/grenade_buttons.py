"""The buttons of a grenade that lies waiting. They work for as long as it does, in anyone's phase."""

from collections.abc import Iterable, Iterator

from bot.errors import NotYours, Refusal, Stale
from bot.model.record import Note, Offer
from bot.model.requests import Act, Press
from bot.rules.common.roster import find_combatant, require_control
from bot.rules.sr5.actions.attack.area.blasts import lies_waiting, live, nearest_grenade
from bot.rules.sr5.actions.attack.area.grenades import REACTIONS, fuse_text, reaction_label, reaction_problem
from bot.rules.sr5.actions.attack.resolution.allies import played_by
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.exchange.runner import begin
from bot.rules.sr5.rows.actions import ACTS, ActRow
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Exchange, Grenade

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


def warnings(fight: Fight, who: Combatant) -> list[Note]:
    return [
        Note(f"{each.metres[who.id]} m from a {each.name} that {fuse_text(each)}.", tone="warning")
        for each in fight.encounter.field.grenades
        if lies_waiting(each) and who.id in each.metres
    ]


def press(fight: Fight, pressed: Press) -> None:
    act_id, _, grenade_id = pressed.option.partition("/")
    grenade = live(fight, grenade_id)
    if grenade is None or act_id not in [row.id for row in REACTIONS]:
        raise Stale("That grenade has gone off, or was undone.")
    row = ACTS[act_id]
    if pressed.actor:
        who = find_combatant(fight.encounter, pressed.actor)
        require_control(fight.caller, who)
    elif able := played_by(fight.caller, _able(fight, grenade, row, fight.everyone)):
        who = able[0]
    elif near := played_by(fight.caller, [fight[each] for each in grenade.metres]):
        problem = reaction_problem(fight, near[0].id, grenade, row)
        raise Refusal(problem or f"Another grenade is nearer to {near[0].name}. Use the buttons on its card.")
    else:
        raise NotYours("That is for someone near the grenade, and you play nobody who is.")
    begin(fight, [who.id], Act(action=row.id))


def _offers(fight: Fight, grenade: Grenade, among: list[Combatant]) -> Iterator[Offer]:
    for row in REACTIONS if lies_waiting(grenade) else ():
        if able := _able(fight, grenade, row, among):
            yield Offer(
                reaction_label(row),
                Press("fight", REACT, option=f"{row.id}/{grenade.id}"),
                tuple(each.name for each in able),
                veiled=all(map(fight.encounter.hides, able)),
            )


def _able(fight: Fight, grenade: Grenade, row: ActRow, among: Iterable[Combatant]) -> list[Combatant]:
    """The actor comes first, and then the nearest."""
    able = [
        who
        for who in among
        if nearest_grenade(fight.encounter, who.id) == grenade
        and not reaction_problem(fight, who.id, grenade, row)
    ]
    return sorted(able, key=lambda who: (who.id != fight.encounter.actor, grenade.metres[who.id]))
