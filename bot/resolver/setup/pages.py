"""Answers a press on a set-up panel."""

from bot.model.record import Note, Report
from bot.model.requests import EndCombat, Press, Request
from bot.resolver.setup.joining import join_page
from bot.resolver.setup.lobby import Lobby
from bot.resolver.setup.maps import edit_map_page
from bot.resolver.setup.opposition import SIGHT_MENU, TEMPLATE_MENU, opposition_page
from bot.resolver.setup.prepared import prepared_page
from bot.resolver.setup.scene import scene_page
from bot.resolver.setup.unseen import unseen_page
from bot.rules.common.panels.address import Address
from bot.rules.common.panels.pages import answer
from bot.rules.common.panels.panel import Panel


def _end_page(lobby: Lobby, panel: Panel) -> None:
    lobby.require_gm("end the fight")
    panel.title = "End the fight?"
    panel.stamp = str(lobby.fight).encode()
    panel.say(Note("You can take it back for a day, if nothing has moved on."))
    panel.action("End the fight", EndCombat(), "danger")


PAGES = {
    "join": join_page,
    "opposition": opposition_page,
    "scene": scene_page,
    "unseen": unseen_page,
    "prepared": prepared_page,
    "map": edit_map_page,
    "end": _end_page,
}


def pressed(lobby: Lobby, press: Press) -> tuple[Report, Request | None]:
    """The panel as it now is, and the request to play if an action was taken."""
    answered = answer(PAGES, lobby, press)
    return (answered, None) if isinstance(answered, Report) else (answered.closed, answered.request)


def reopened(lobby: Lobby, press: Press) -> Report:
    """The page that the press was on, with the same template picked, so that Add again adds more of them."""
    was = Address.of(press)
    kept = {key: codes for key, codes in was.picks.items() if key in (TEMPLATE_MENU, SIGHT_MENU)}
    return pressed(lobby, Address("table", was.page, picks=kept).press())[0]
