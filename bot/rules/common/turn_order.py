"""What the order of play has in common: who may move it on, and the frame of its tracker."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from bot.errors import NotYours, Refusal
from bot.model.encounter import BaseCombatant, BaseEncounter
from bot.model.people import Caller
from bot.model.record import Entry, Note, Offer, Report, Row
from bot.model.requests import NextPhase, Press
from bot.model.wording import listed
from bot.rules.common.roster import ADD_EXAMPLE

UP_NEXT = 3


def require_may_move_on(
    encounter: BaseEncounter[Any], caller: Caller, command: str = NextPhase.command
) -> None:
    """A player ends their own turn, and never answers for anyone else by it."""
    everyone = encounter.combatants
    actor = everyone.get(encounter.actor or 0)
    if not everyone:
        raise Refusal(f"Nobody is in the fight yet. {ADD_EXAMPLE}")
    if actor is None and not caller.is_gm:
        raise NotYours("Only the GM may start the next turn.")
    if actor and not caller.controls(actor.player):
        raise NotYours(f"It is {actor.name}'s turn. Only their player or the GM may end it.")
    asked = (everyone[prompt.subject] for prompt in encounter.prompts)
    if others := listed(each.name for each in asked if not caller.controls(each.player)):
        raise Refusal(f"{others} must still answer. The GM's {command} answers for them.")


def actions_left(simple_actions: int) -> str:
    if simple_actions > 1:
        return "2 Simple Actions or 1 Complex"
    return "1 Simple Action left" if simple_actions == 1 else "No actions left"


def turn_entries(row: Row, has: Iterable[str], actions: str, later: Sequence[BaseCombatant]) -> list[Entry]:
    """The body of a turn card: what the actor `has` beside their health, their actions, and who is next."""
    vitals = replace(row, name="", score="", details=" · ".join(filter(None, has)))
    up_next = listed(each.name for each in later[:UP_NEXT])
    ahead = [f"{actions}." if actions else "", f"Next: {up_next}." if up_next else ""]
    return [vitals, *(Note(text, detail=True) for text in ahead if text)]


def tracker_report(
    encounter: BaseEncounter[Any], when: str, entries: Sequence[Entry], move_on: Offer
) -> Report:
    everyone = encounter.combatants
    awaited = listed(everyone[prompt.subject].name for prompt in encounter.prompts)
    waiting = [Note(f"Waiting for {awaited}", tone="waiting")] if awaited else []
    empty = [] if everyone else [Note("Nobody yet. Join and Opposition… are on the opening card.")]
    return Report(
        title=when + (f": {everyone[encounter.actor].name}" if encounter.actor else ""),
        entries=(*empty, *entries, *waiting),
        offers=(move_on, Offer("Undo", Press("table", "undo")), Offer("My view", Press("table", "status"))),
    )
