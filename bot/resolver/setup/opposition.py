"""Opposition…: the GM adds NPCs, a squad at a time."""

from collections import Counter
from collections.abc import Iterator
from string import ascii_uppercase

from msgspec.structs import replace

from bot.model.names import MAX_NAME, fold
from bot.model.record import Note, Offer
from bot.model.requests import AddCombatant, Press
from bot.model.setup_requests import TYPE_NPC, AddOpposition
from bot.model.wording import listed
from bot.resolver.setup.lobby import Lobby
from bot.rules.common.panels.menus import Item
from bot.rules.common.panels.panel import Panel
from bot.rules.common.setup import ReadyMade

TEMPLATE_MENU = "t"
SQUAD_SIZES = (1, 2, 3, 4, 6)
# Room for a letter and a number after a name.
LONGEST_NAME = MAX_NAME - 5


def opposition_page(lobby: Lobby, panel: Panel) -> None:
    lobby.require_gm("add opposition")
    panel.title = "Add opposition"
    panel.stamp = repr((lobby.fight, max(lobby.encounter.combatants, default=0))).encode()
    if present := listed(_present(lobby)):
        panel.say(Note(f"In the fight: {present}."))

    templates = lobby.setup.opposition
    saved = {f"saved {each.id}": each for each in lobby.saved}
    items = [Item(row.id, row.name, row.summary, "Ready-made") for row in templates]
    items += (Item(key, each.name, each.summary, "Your characters") for key, each in saved.items())
    picked = panel.pick(TEMPLATE_MENU, "Who", items, default=lobby.setup.usual_opposition)
    if picked in saved:
        name = saved[picked].name
        rank_and_file, specialists = AddCombatant(name=name[:LONGEST_NAME], template=name), []
    else:
        row: ReadyMade = templates[picked]
        panel.say(Note(row.numbers(), detail=True))
        rank_and_file, specialists = row.addition(), row.specialists()

    variants = [Item(variant.id, variant.name, variant.summary) for variant, _ in specialists]
    wanted = panel.pick_several("v", "Make one of them a…", variants)
    chosen = [addition for variant, addition in specialists if variant.id in wanted]
    for size in SQUAD_SIZES:
        if size >= len(chosen):
            others = size - len(chosen)
            squad = [replace(rank_and_file, count=others)] if others else []
            panel.action(f"Add {size}", AddOpposition(tuple(_named_apart(lobby, squad + chosen))), "primary")
    panel.button(Offer("Type stats…", Press("table", TYPE_NPC)))


def _present(lobby: Lobby) -> list[str]:
    squads = Counter(who.group or who.name for who in lobby.encounter.combatants.values() if not who.player)
    return [f"{name} ×{size}" if size > 1 else name for name, size in squads.items()]


def _named_apart(lobby: Lobby, additions: list[AddCombatant]) -> Iterator[AddCombatant]:
    """Each squad is a group of its own, as Guard and then Guard B, since it may be of another template."""
    taken = {fold(name) for who in lobby.encounter.combatants.values() for name in (who.name, who.group)}
    for addition in additions:
        names = (addition.name, *(f"{addition.name} {letter}" for letter in ascii_uppercase[1:]))
        name = next((each for each in names if not taken & {fold(each), fold(f"{each}1")}), addition.name)
        taken.add(fold(name))
        yield replace(addition, name=name)
