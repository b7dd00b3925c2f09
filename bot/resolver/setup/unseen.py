"""Unseen…: the GM shows and hides NPCs, and acts for those that are unseen."""

from typing import Any

from bot.model.encounter import BaseEncounter
from bot.model.record import Note
from bot.model.requests import SetCombatant
from bot.resolver.setup.lobby import Lobby
from bot.rules.common.panels.acting import actions_opener
from bot.rules.common.panels.menus import Item
from bot.rules.common.panels.panel import Action, Panel
from bot.rules.common.roster import name_choices


def unseen_page(lobby: Lobby, panel: Panel) -> None:
    lobby.require_gm("show or hide NPCs")
    whole: BaseEncounter[Any] = lobby.encounter.with_unseen()
    unseen = [who for who in whole.combatants.values() if who.unseen]
    seen = [who for who in whole.combatants.values() if not (who.unseen or who.player)]
    panel.title = "Unseen NPCs"
    panel.stamp = repr((lobby.fight, [who.id for who in unseen])).encode()
    panel.say(Note("Players know nothing of an unseen NPC until it attacks or you show it."))
    for key, verb, among, stats in (("s", "Show", unseen, "unseen=no"), ("h", "Hide", seen, "unseen")):
        actions = (
            Action(f"{verb} {each.value}", SetCombatant(name=each.value, stats=stats), each.detail)
            for each in name_choices(whole, among)
        )
        panel.action_menu(key, f"{verb}…", actions)
    if actor := panel.pick("a", "Act as", [Item(str(who.id), who.name) for who in unseen]):
        panel.button(actions_opener(int(actor)))
        panel.action("Show all", SetCombatant(name=",".join(who.name for who in unseen), stats="unseen=no"))
