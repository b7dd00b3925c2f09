"""The requests that are answered without the channel's lock. None of them is a step."""

from bot.model import character_requests as saved
from bot.model import requests
from bot.model.chase_requests import ShowChase
from bot.model.encounter_requests import ListEncounters
from bot.model.gear import ListGear
from bot.model.map_requests import ShowMap
from bot.model.odds_requests import OddsQuestion
from bot.model.panels import shows_panel
from bot.model.party_requests import ShowParty
from bot.model.recap_requests import ShowRecap
from bot.model.requests import Press, Request
from bot.model.setup_requests import HELP
from bot.model.step import Memo, Retry
from bot.model.stored import unpack
from bot.model.waiting import WAITING
from bot.store import channels
from bot.store.database import Database
from bot.table import details, erasing, open_fights
from bot.table.sitting import Call

QUESTIONS = (
    ListGear,
    OddsQuestion,
    ShowChase,
    ShowParty,
    ShowMap,
    ShowRecap,
    ListEncounters,
    requests.ShowHelp,
    requests.ShowLog,
    requests.ShowRule,
    requests.ShowStatus,
    saved.AskAboutData,
    saved.ExportCharacter,
    saved.ListCharacters,
    saved.ListMacros,
    saved.ShowCharacter,
)
# The last two lock other channels, and two of them that held a lock each could wait on each other for ever.
BUTTONS = ("status", WAITING, HELP, details.DETAILS, erasing.ERASE, open_fights.CLOSE)


def needs_no_lock(request: Request) -> bool:
    if isinstance(request, Press):
        return shows_panel(request) or (request.scope == "table" and request.verb in BUTTONS)
    return isinstance(request, QUESTIONS)


def is_slow(request: Request) -> bool:
    """Whether it waits its turn behind the same user's others."""
    match request:
        case OddsQuestion() | requests.ShowLog(file=str()) | saved.AskAboutData(verb="export"):
            return True
    return isinstance(request, Press) and request.verb == erasing.ERASE


async def behind_button(database: Database, call: Call, request: Request, now: float) -> Request:
    """The question that a button for more advice asks, which uses up no button. Else the request."""
    if not isinstance(request, Press) or (request.scope, request.verb) != ("memo", "retry"):
        return request
    stored = await channels.read_memo(database, call.channel, request.ref, now)
    memo = unpack(stored, Memo) if stored else None
    if not isinstance(memo, Retry):
        return request
    asked = unpack(memo.requests[int(request.option)], Request)
    return asked if isinstance(asked, QUESTIONS) else request
