"""Scene…: the GM sets the conditions that every attack is made in."""

from typing import Any

from bot.errors import Stale
from bot.model.record import Note
from bot.model.requests import SetScene
from bot.resolver.setup.lobby import Lobby
from bot.rules.common.panels.menus import Item
from bot.rules.common.panels.panel import Panel


def scene_page(lobby: Lobby, panel: Panel) -> None:
    lobby.require_gm("set the scene")
    if lobby.setup.scene is None:
        raise Stale("This game has no scene to set.")
    conditions = lobby.setup.scene(lobby.encounter)
    panel.title = "Set the scene"
    panel.stamp = repr((lobby.fight, [each.present for each in conditions])).encode()
    panel.say(Note("It holds for every attack, until you change it."))
    # Only what differs is sent, since a range wipes those that attackers remember.
    changes: dict[str, Any] = {}
    for number, condition in enumerate(conditions):
        items = [Item(value, label) for value, label in condition.labels.items()]
        picked = panel.pick(str(number), condition.option.title(), items, default=condition.present)
        if picked != condition.present:
            changes[condition.option] = picked
    panel.action("Set the scene", SetScene(**changes), "primary")
