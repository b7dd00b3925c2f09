"""Amendments: an exchange resolved again with one thing changed, and the difference applied.

It is run twice from its before-image, once as it was and once as amended. The first run shows
what it changed; if any of that has changed again since, the amendment is refused.
"""

from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from bot.dice.source import Faces
from bot.errors import Refusal, Stale
from bot.model.people import REFEREE
from bot.model.requests import Damage
from bot.model.step import Context, Ids
from bot.rules.common.prompts import prompts_of
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.exchange.amend_map import merged_placement, terrain_then
from bot.rules.sr5.exchange.runner import run, store
from bot.rules.sr5.mechanics.cleanup import tidy
from bot.rules.sr5.state.abilities import Abilities
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.exchange import Exchange
from bot.rules.sr5.state.matrix import Presence
from bot.rules.sr5.state.turns import Initiative, ThisTurn

S = TypeVar("S", bound=Struct)

# What moves on in ordinary play without making an attack's result any less open to correction.
BOOKKEEPING = frozenset({
    "budget", "defenses", "recoil", "aims", "distances", "edge_left", "declared_edge", "delay", "moved",
    "unaware", "aimed_with", "trails", "countered",
})  # fmt: skip
# These only gather fields, each of which changes by itself and so is merged by itself.
GROUPS = (Abilities, Initiative, Presence, ThisTurn)
CHANGES = {
    "physical": "damage", "stun": "damage", "weapons": "weapon",
    "rolled": "initiative", "effects": "effects", "cover": "cover", "own": "device", "marks": "marks",
}  # fmt: skip


class _NoNewDice:
    def draw(self, count: int, sides: int = 6) -> Faces:
        if count > 0:
            raise Refusal("Too late: the fight has moved on since that roll. The GM can undo back to it.")
        return ()

    def tiebreak(self) -> int:
        return 0


def find_exchange(fight: Fight, exchange_id: int) -> Exchange:
    if exchange := fight.encounter.exchange(exchange_id):
        return exchange
    raise Stale("That action was undone, or lies too far back to be changed.")


def why_closed(encounter: Encounter, exchange: Exchange) -> str:
    if exchange.before.turn.number != encounter.turn.number:
        return "Too late: a new round has begun since that roll."
    return "Too late: someone who was part of that has left the fight." if exchange.sealed else ""


def amend(fight: Fight, exchange: Exchange, amended: Exchange) -> None:
    if reason := why_closed(fight.encounter, exchange):
        raise Refusal(reason)
    context = replace(fight.context, caller=REFEREE)
    replayed = _replay(fight.encounter, exchange, replace(context, dice=_NoNewDice(), ids=Ids()))
    if _under_way(replayed.news[exchange.id]) != _under_way(exchange):
        raise Refusal("An earlier attack on that target waits for an answer. Settle that first.")
    as_played, redone = replayed.encounter, _replay(fight.encounter, amended, context)
    result = redone.news[exchange.id]
    # A strike that has yet to land could still drop its target.
    at_risk = {each.target for each in result.strikes} - {each.target for each in exchange.strikes}
    for actor in _acted_since(fight, exchange):
        if as_played.combatants[actor].is_up and (actor in at_risk or not redone[actor].is_up):
            raise Refusal(f"Too late: {fight[actor].name} has acted since. The GM can undo back to it.")
    for now in fight.everyone:
        was = exchange.before.combatants.get(now.id, now)
        fight.put(_merged(was, as_played.combatants[now.id], redone[now.id], now, f"{now.name}'s"))
    # Whoever the amended result brings into sight, as a trace that now succeeds does.
    for shown in [each for each in redone.everyone if each.id in fight.encounter.unseen]:
        fight.encounter = fight.encounter.showing([shown.id])
        if shown.id not in as_played.combatants:
            fight.put(shown)
    fight.update(
        field=_merged(
            exchange.before.field, as_played.field, redone.encounter.field, fight.encounter.field, "the"
        )
    )
    fight.update(placement=merged_placement(fight.encounter, as_played.placement, redone.encounter.placement))
    said = len(fight.entries)
    tidy(fight)
    result = replace(result, entries=(*result.entries, *fight.entries[said:]))
    del fight.entries[said:]
    store(fight, result, prompts_of(redone.encounter, exchange.id))
    fight.news[exchange.id] = result
    as_rolled = set(exchange.rolls)
    fight.rolls += [roll for roll in result.rolls if roll not in as_rolled]


def _under_way(exchange: Exchange) -> list[tuple[str, str]]:
    return [(strike.key, strike.stage) for strike in exchange.strikes]


def _acted_since(fight: Fight, exchange: Exchange) -> list[int]:
    later = (each for each in fight.encounter.exchanges if each.id > exchange.id)
    deeds = (each for each in later if not isinstance(each.request, Damage))
    return [actor for each in deeds for actor in each.actors if actor in fight]


def _replay(now: Encounter, exchange: Exchange, context: Context) -> Fight:
    image = exchange.before
    then = replace(
        now,
        combatants=now.combatants | image.combatants,
        field=image.field,
        scene=image.scene,
        turn=image.turn,
        actor=image.actor,
        map=terrain_then(now, image),
        placement=image.placement if now.map else now.placement,
    )
    fight = Fight(then, context)
    fight.replaying = True
    run(fight, exchange, from_start=True)
    return fight


def _merged(before: S, as_played: S, redone: S, now: S, whose: str) -> S:
    if before == as_played == redone:
        return now
    was, played, wanted = asdict(before), asdict(as_played), asdict(redone)
    changes: dict[str, Any] = {}
    for name, current in asdict(now).items():
        if isinstance(current, GROUPS):
            changes[name] = _merged(was[name], played[name], wanted[name], current, whose)
        elif current == played[name]:
            changes[name] = wanted[name]
        elif name not in BOOKKEEPING and not was[name] == played[name] == wanted[name]:
            what = CHANGES.get(name, "state" if whose != "the" else name)
            raise Refusal(
                f"Too late: {whose} {what} changed again after that action. The GM can undo back to it."
            )
        elif type(current) is int:
            changes[name] = max(current + wanted[name] - played[name], 0) if name in BOOKKEEPING else current
    return replace(now, **changes)
