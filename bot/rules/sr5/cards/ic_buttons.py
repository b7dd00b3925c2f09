"""The one control that runs IC from its turn card."""

from bot.model.encounter import Option
from bot.model.record import Offer
from bot.model.requests import Press
from bot.rules.sr5.actions.matrix.ic import intruders, type_of
from bot.rules.sr5.cards.action_buttons import MENU_TARGETS
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.matrix.spotting import spots
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.matrix import Icon

RUN_IC = "ic"
# In place of a target's id: it looks for whoever is hiding.
LOOK = "look"


def ic_offers(fight: Fight, ic: Combatant) -> list[Offer]:
    """A button for the obvious target, and a menu if there are others."""
    row, found = type_of(ic), intruders(fight.encounter, ic)
    if not (row and found) or ic.budget.simple:
        return []

    def press(target: object = "") -> Press:
        return Press("fight", RUN_IC, ic.id, f"{fight.encounter.turn.phase}/{target}")

    targets = [each for each in found if row.searches or spots(fight.encounter, ic, Icon(each.id))]
    if not targets:
        return [Offer("Look for intruders", press(LOOK), (ic.name,), style="primary")]
    verb, (first, *others) = "Scan" if row.searches else "Attack", targets
    button = Offer(f"{verb} {first.name}", press(first.id), (ic.name,), style="primary")
    options = tuple(Option(str(each.id), each.name) for each in others[:MENU_TARGETS])
    return [button, Offer("Someone else…", press(), (ic.name,), options=options)] if others else [button]
