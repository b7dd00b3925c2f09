"""Whom a page acts for, and the choices that autocomplete would give them."""

from dataclasses import dataclass

import msgspec

from bot.model.choices import Typing
from bot.rules.common.panels.acting import actions_opener, items_of
from bot.rules.common.panels.menus import Item
from bot.rules.common.panels.panel import Panel
from bot.rules.common.panels.setup_openers import NotInTheFight
from bot.rules.sr5.actions.attack.resolution.allies import played_by
from bot.rules.sr5.autocomplete.choices import choices
from bot.rules.sr5.autocomplete.probe import CompletionProbe
from bot.rules.sr5.cards.action_buttons import end_turn_offer
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.state.combatant import Combatant


@dataclass(frozen=True)
class Actor:
    fight: Fight
    who: Combatant

    @property
    def has_the_turn(self) -> bool:
        return self.fight.operator(self.who.id).id == self.fight.encounter.actor

    def legal(self, command: str, option: str, **others: str | None) -> list[Item]:
        """What autocomplete offers for this option, given the `others`. `switches` stands for `with`."""
        return items_of(choices(self.fight, self._typing(command, option, others)))

    def probe(self, command: str, **others: str | None) -> CompletionProbe:
        return CompletionProbe(self.fight, self._typing(command, "", others))

    def _typing(self, command: str, option: str, others: dict[str, str | None]) -> Typing:
        filled = {"with" if key == "switches" else key: value for key, value in others.items() if value}
        typed = f"{filled['with']}," if option == "with" and "with" in filled else ""
        return Typing(command, option, typed, filled | {"as": self.who.name})


def own_combatants(fight: Fight) -> list[Combatant]:
    """Whoever has the turn comes first, then people who are up."""
    own = played_by(fight.caller, fight.everyone)
    if not own:
        raise NotInTheFight
    return sorted(own, key=lambda each: (each.id != fight.encounter.actor, not each.is_up, each.is_retainer))


def actor_of(fight: Fight, panel: Panel, *, may_change: bool = False) -> Actor:
    """The page's combatant if the presser plays it, else their own. `may_change` adds a menu of the rest."""
    own = own_combatants(fight)
    who = next((each for each in own if each.id == panel.ref), own[0])
    if may_change and len(own) > 1:
        items = [Item(str(each.id), f"As {each.name}", group=each.team.capitalize()) for each in own]
        who = fight[int(panel.pick("y", "Act as", items, str(who.id)))]
    # Whatever they do shows in one of these, so a second tap finds another stamp.
    own_exchanges = [each.id for each in fight.encounter.kept if who.id in each.actors]
    panel.stamp = msgspec.json.encode((fight.encounter.turn, who, fight.operator(who.id), own_exchanges[-1:]))
    actor = Actor(fight, who)
    panel.afterwards = (actions_opener(who.id), *([end_turn_offer(fight)] if actor.has_the_turn else []))
    return actor
