"""The page on which a hacker sees their deck, and changes it with one pick."""

from collections.abc import Iterator
from itertools import combinations

from bot.model.requests import MatrixAction
from bot.rules.common.legality import is_legal
from bot.rules.common.panels.address import opener
from bot.rules.common.panels.menus import Item
from bot.rules.common.panels.panel import Action, Panel
from bot.rules.sr5.actions.matrix.planning import plan
from bot.rules.sr5.cards.matrix_view import persona_entries
from bot.rules.sr5.panel import matrix
from bot.rules.sr5.panel.actor import Actor
from bot.rules.sr5.rows.base import spelled_out
from bot.rules.sr5.rows.matrix import MATRIX_ATTRIBUTES, PROGRAMS
from bot.rules.sr5.rows.matrix_actions import MATRIX_ACTIONS
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.matrix import (
    INTERFACE_NAMES,
    Interface,
    dealt_attribute,
    is_technomancer,
    program_slots,
)

DECK_PAGE, DECK_LINK, PERSONA_LINK = "deck", "Deck…", "Persona…"
FREE_SLOT = Item("-", "A free program slot")
MODES: dict[Interface, str] = {
    "ar": "Your body can act, on its own initiative.",
    "cold": "3d6 initiative. Your body is limp, and biofeedback is Stun.",
    "hot": "4d6 initiative and +2 dice. Your body is limp, and biofeedback is Physical.",
}


def suits(actor: Actor) -> bool:
    return matrix.suits(actor) and not actor.who.traits.virtual


def link_label(who: Combatant) -> str:
    return PERSONA_LINK if is_technomancer(who) else DECK_LINK


def fill(actor: Actor, panel: Panel) -> None:
    who = actor.who
    panel.title = f"{who.name}'s {'living persona' if is_technomancer(who) else 'deck'}"
    panel.say(*persona_entries(actor.fight, who))
    panel.afterwards = (opener(link_label(who), DECK_PAGE, who.id), *panel.afterwards)
    panel.action_menu("m", "Mode or silent running… (Simple)", _legal(actor, _modes(actor)))
    panel.action_menu("a", "Swap attributes… (Free)", _legal(actor, _swaps(actor)))
    slots = [Item(each, f"In place of {PROGRAMS[each].name}") for each in who.matrix.programs]
    if len(slots) < program_slots(who):
        slots.insert(0, FREE_SLOT)
    slots = [each for each in slots if any(_legal(actor, _loads(actor, each.value)))]
    if slot := panel.pick("o", "Program slot", slots):
        panel.action_menu("p", "Load a program… (Free)", _legal(actor, _loads(actor, slot)))


def _legal(actor: Actor, actions: Iterator[Action]) -> Iterator[Action]:
    trial = actor.fight.scratch()
    return (each for each in actions if is_legal(plan, trial, actor.who.id, each.request))


def _taking(actor: Actor, label: str, action_id: str, value: str, detail: str = "") -> Action:
    request = MatrixAction(action=MATRIX_ACTIONS[action_id].name, actor=actor.who.name, value=value)
    return Action(label, request, detail)


def _modes(actor: Actor) -> Iterator[Action]:
    for mode, name in INTERFACE_NAMES.items():
        yield _taking(actor, f"Switch to {name}", "switch-interface-mode", name, MODES[mode])
    if actor.who.stat("silent"):
        yield _taking(actor, "Stop running silent", "run-silent", "off", "Anyone can spot you.")
    else:
        yield _taking(actor, "Run silent", "run-silent", "on", "You must be found, and lose 2 dice.")


def _swaps(actor: Actor) -> Iterator[Action]:
    """Each is labelled with what it leaves."""
    dealt = {spelled_out(key): dealt_attribute(actor.who, key) for key in MATRIX_ATTRIBUTES}
    for one, other in combinations(dealt, 2):
        if dealt[one] != dealt[other]:
            label = f"{one} {dealt[other]}, {other} {dealt[one]}"
            yield _taking(
                actor, label, "reconfigure", f"{one}, {other}", f"Now {dealt[one]} and {dealt[other]}"
            )


def _loads(actor: Actor, slot: str) -> Iterator[Action]:
    old = PROGRAMS.rows.get(slot)
    if old:
        yield _taking(actor, f"Unload {old.name}", "reconfigure", old.name, "It leaves the slot free.")
    for new in (each for each in PROGRAMS if each.id not in actor.who.matrix.programs):
        value = f"{old.name}, {new.name}" if old else new.name
        yield _taking(actor, f"Load {new.name}", "reconfigure", value, new.summary)
