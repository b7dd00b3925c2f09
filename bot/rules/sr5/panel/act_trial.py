"""Which of an act's menus would make a difference, found by rehearsing it."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.requests import Act
from bot.rules.sr5.actions.on_the_road import imposed_on
from bot.rules.sr5.exchange.runner import PLAYS
from bot.rules.sr5.odds.rehearsal import Rehearsal, rehearse
from bot.rules.sr5.odds.typical import hide_npcs
from bot.rules.sr5.panel.actor import Actor


class ActTrial:
    """Played in the fight as the presser may know it. Where it cannot tell, the menu stays."""

    def __init__(self, actor: Actor) -> None:
        known = actor.fight.scratch()
        hide_npcs(known, known.everyone)
        self._encounter, self._actor_id = known.encounter, actor.who.id

    def rolls_nothing(self, request: Act) -> bool:
        return self._without_dice(request) is not None

    def ignores(self, request: Act, targets: Iterable[str]) -> bool:
        """Whether it goes the same way with any of these as its target."""
        usual = self._without_dice(request)
        others = (self._without_dice(replace(request, target=each)) for each in targets)
        return usual is not None and all(each and _outcome(each) == _outcome(usual) for each in others)

    def _without_dice(self, request: Act) -> Rehearsal | None:
        imposed = imposed_on(self._encounter, [self._actor_id], request, None)
        rehearsal = rehearse(self._encounter, self._actor_id, request, imposed)
        try:
            PLAYS[Act](rehearsal, request)
        except Refusal:
            return None
        has_a_test = any(roll.hits is not None for roll in rehearsal.rolls)
        return None if has_a_test or rehearsal.declared else rehearsal


def _outcome(rehearsal: Rehearsal) -> tuple[object, ...]:
    encounter = rehearsal.encounter
    return encounter.combatants, encounter.field, encounter.placement, rehearsal.entries
