"""Join: a player's ways into the fight."""

from msgspec.structs import replace

from bot.model.character import UNSTATED_RULES
from bot.model.character_requests import CreateCharacter
from bot.model.names import fold
from bot.model.record import Note, Offer
from bot.model.requests import JoinCombat, Press
from bot.model.setup_requests import PASTE, TYPE_OWN
from bot.model.wording import listed
from bot.resolver.setup.lobby import Lobby
from bot.rules.common.panels.panel import Action, Panel
from bot.rules.common.setup import ReadyMade


def join_page(lobby: Lobby, panel: Panel) -> None:
    everyone = lobby.encounter.combatants.values()
    own = [who for who in everyone if lobby.caller.owns(who.player)]
    panel.title = "Who do you play?"
    panel.stamp = repr((lobby.fight, [who.id for who in own])).encode()
    if own:
        panel.say(Note(f"You play {listed(who.name for who in own)} already. This brings in one more."))

    saved = [each for each in lobby.saved if all(who.character != each.id for who in everyone)]
    panel.action_menu(
        "s",
        "One of your saved characters…",
        (Action(each.name, JoinCombat(character=each.name), each.summary) for each in saved),
    )
    for each in saved:
        if each.is_active:
            panel.action(f"Play {each.name}", JoinCombat(character=each.name), "primary")

    taken = {fold(who.name) for who in everyone}
    rows: list[ReadyMade] = list(lobby.setup.player_characters)
    panel.action_menu(
        "r",
        f"A {lobby.setup.player_characters.what}…",
        (
            Action(row.name, replace(row.addition(), player=lobby.caller.player), row.summary)
            for row in rows
            if fold(row.name) not in taken
        ),
    )
    panel.say(Note("Pick one and you are in, or bring your own."))
    panel.button(Offer("Short form…", Press("table", TYPE_OWN)))
    # Stat blocks and other programs' files are read for one game only.
    if lobby.encounter.rules == UNSTATED_RULES:
        panel.button(Offer("Paste a stat block…", Press("table", PASTE, option="join")))
        panel.say(Note("/character import reads a Chummer or Foundry file.", detail=True))
    unsaved = {who.name for who in own} - {each.name for each in lobby.saved}
    for row in rows:
        if row.name in unsaved:
            kept = CreateCharacter(name=row.name, stats=row.stats, weapons=",".join(row.weapons))
            panel.action(f"Keep {row.name}", kept)
