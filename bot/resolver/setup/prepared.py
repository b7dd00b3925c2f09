"""Prepared…: the GM loads a saved encounter."""

from bot.model.encounter_requests import LoadEncounter
from bot.model.record import Note
from bot.resolver.setup.lobby import Lobby
from bot.rules.common.panels.panel import Action, Panel


def prepared_page(lobby: Lobby, panel: Panel) -> None:
    lobby.require_gm("load an encounter")
    panel.title = "Load an encounter"
    panel.stamp = repr((lobby.fight, max(lobby.encounter.with_unseen().combatants, default=0))).encode()
    panel.say(Note("Pick one, and its NPCs join this fight. /encounter save keeps another."))
    actions = (
        Action(name, LoadEncounter(name, typed=False), summary) for name, summary in lobby.prepared.items()
    )
    panel.action_menu("e", "One of your encounters…", actions)
