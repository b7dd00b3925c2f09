"""Requests that only the opening card's panels and /help make."""

from bot.model.requests import AddCombatant, Request

# The verbs of the table's buttons that open a form, to type a character of one's own or an NPC.
TYPE_OWN, TYPE_NPC = "type-own", "type-npc"
PASTE = "paste"
HELP, PRACTICE, START = "help", "practice", "start"


class AddOpposition(Request, frozen=True):
    """A squad and its specialists, in one step."""

    command = "/combat add"
    gm_only = True

    additions: tuple[AddCombatant, ...]
