"""Opposition…: the GM adds NPCs, a squad at a time."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from bot.model.names import fold
from bot.model.record import Note, Offer
from bot.model.requests import AddCombatant, Press
from bot.model.setup_requests import TYPE_NPC, AddOpposition
from bot.model.wording import listed
from bot.resolver.setup.lobby import Lobby
from bot.rules.common.panels.menus import Item
from bot.rules.common.panels.panel import Panel
from bot.rules.common.panels.squads import LONGEST_UNLETTERED, SQUAD_SIZES, lettered_apart
from bot.rules.common.setup import ReadyMade
from bot.rules.common.tables import RuleRow

TEMPLATE_MENU, SIGHT_MENU = "t", "u"
CREATURE, HOST = "a creature", "a host"
SPIRIT_FORCES = range(1, 25)
SIGHTS = (Item("seen", "In plain sight"), Item("unseen", "Unseen", "Only you know, until they attack"))


def opposition_page(lobby: Lobby, panel: Panel) -> None:
    lobby.require_gm("add opposition")
    panel.title = "Add opposition"
    panel.stamp = repr((lobby.fight, max(lobby.encounter.with_unseen().combatants, default=0))).encode()
    if present := listed(_present(lobby)):
        panel.say(Note(f"In the fight: {present}."))

    templates = lobby.setup.opposition
    saved = {f"saved {each.id}": each for each in lobby.saved}
    items = [Item(row.id, row.name, row.summary, "Ready-made") for row in templates]
    if lobby.setup.creatures:
        items.append(Item(CREATURE, "Critter or spirit…", group="Ready-made"))
    if lobby.setup.hosts:
        items.append(Item(HOST, "Matrix host…", group="Ready-made"))
    items += (Item(key, each.name, each.summary, "Your characters") for key, each in saved.items())
    npcs = {f"npc {name}": name for name in lobby.npcs}
    items += (Item(key, name, lobby.npcs[name], "Your NPCs") for key, name in npcs.items())
    picked = panel.pick(TEMPLATE_MENU, "Who", items, default=lobby.setup.usual_opposition)
    if picked == HOST:
        _offer_hosts(lobby, panel)
        return
    specialists: list[tuple[RuleRow, AddCombatant]]
    if picked in saved or picked in npcs:
        name = npcs.get(picked) or saved[picked].name
        rank_and_file, specialists = AddCombatant(name=name[:LONGEST_UNLETTERED], template=name), []
    elif picked == CREATURE:
        rank_and_file, specialists = _pick_creature(lobby, panel), []
    else:
        row: ReadyMade = templates[picked]
        panel.say(Note(row.numbers(), detail=True))
        rank_and_file, specialists = row.addition(), row.specialists()

    variants = [Item(variant.id, variant.name, variant.summary) for variant, _ in specialists]
    wanted = panel.pick_several("v", "Make one of them a…", variants)
    chosen = [addition for variant, addition in specialists if variant.id in wanted]
    is_unseen = panel.pick(SIGHT_MENU, "Seen or unseen", SIGHTS) == "unseen"
    for size in SQUAD_SIZES:
        if size >= len(chosen):
            others = size - len(chosen)
            squad = [replace(rank_and_file, count=others)] if others else []
            additions = [replace(each, unseen=is_unseen) for each in squad + chosen]
            panel.action(f"Add {size}", AddOpposition(tuple(_named_apart(lobby, additions))), "primary")
    panel.button(Offer("Type stats…", Press("table", TYPE_NPC)))
    if lobby.prepared:
        panel.link("Prepared…", "prepared")


def _pick_creature(lobby: Lobby, panel: Panel) -> AddCombatant:
    rows = {row.id: row for row in lobby.setup.creatures}
    row = rows[panel.pick("c", "Which", [Item(key, each.name, each.summary) for key, each in rows.items()])]
    panel.say(Note(row.numbers(), detail=True))
    addition = row.addition()
    if addition.spirit_force is None:
        return addition
    called = row.force_name()
    forces = [Item(str(each), f"{called} {each}") for each in SPIRIT_FORCES]
    return replace(addition, spirit_force=int(panel.pick("f", called, forces, str(addition.spirit_force))))


def _offer_hosts(lobby: Lobby, panel: Panel) -> None:
    rows = {row.id: row for row in lobby.setup.hosts}
    row = rows[panel.pick("h", "Which", [Item(key, each.name, each.summary) for key, each in rows.items()])]
    panel.say(Note(row.summary), Note(row.numbers(), detail=True))
    (host,) = _named_apart(lobby, [row.addition()])
    devices = {each.name: each for each in row.devices(host.name)}
    wanted = panel.pick_several("d", "Devices slaved to it…", [Item(name) for name in devices])
    slaves = _named_apart(lobby, [devices[name] for name in wanted]) if wanted else ()
    panel.action("Add host", AddOpposition((host, *slaves)), "primary")
    panel.button(Offer("Type stats…", Press("table", TYPE_NPC)))


def _present(lobby: Lobby) -> list[str]:
    npcs = (who for who in lobby.encounter.with_unseen().combatants.values() if not who.player)
    squads = Counter((who.group or who.name) + (" (unseen)" if who.unseen else "") for who in npcs)
    return [f"{name} ×{size}" if size > 1 else name for name, size in squads.items()]


def _named_apart(lobby: Lobby, additions: list[AddCombatant]) -> Iterator[AddCombatant]:
    """Each squad is a group of its own, as Guard and then Guard B, since it may be of another template."""
    # A squad in plain sight must not be lettered after one that is not.
    known = lobby.encounter.with_unseen() if additions[0].unseen else lobby.encounter
    taken = {fold(name) for who in known.combatants.values() for name in (who.name, who.group)}
    for addition in additions:
        name = lettered_apart(addition.name, taken)
        taken.add(fold(name))
        yield replace(addition, name=name)
