"""Checks who may make a request, and picks what plays it: the table itself, or the rules."""

from dataclasses import replace

from bot.errors import NotYours, Stale
from bot.model import requests
from bot.model.choices import Choice, Typing
from bot.model.names import listed
from bot.model.requests import Press, Request
from bot.model.step import Memo, Retry
from bot.model.stored import unpack
from bot.resolver import views
from bot.resolver.resolve import resolve
from bot.store import channels
from bot.table import gm, log
from bot.table.sitting import Change, Sitting


async def handle(sitting: Sitting, request: Request) -> Change:
    _check_permission(sitting, request)
    match request:
        case requests.Undo() | Press(scope="table", verb="undo"):
            return await gm.undo(sitting)
        case requests.ShowLog():
            return await log.show(sitting, request)
        case requests.EndCombat():
            return await log.with_summary(sitting, Change(resolve(sitting.state, request, sitting.context)))
        case requests.ChangeGm():
            return gm.change_gms(sitting, request)
        case Press(scope="table", verb=gm.DETAILS):
            return await gm.details(sitting, request)
        case Press(scope="table", verb="status"):
            return await handle(sitting, requests.ShowStatus())
        case Press(scope="memo"):
            return await _press_memo(sitting, request)
    return Change(resolve(sitting.state, request, sitting.context))


async def choices(sitting: Sitting, typing: Typing) -> list[Choice]:
    return views.choices(sitting.state, typing, sitting.context.caller)


def _check_permission(sitting: Sitting, request: Request) -> None:
    if sitting.context.caller.is_gm or not sitting.state.in_play:
        return
    gms = listed((each.name for each in sitting.channel.record.gms), "or")
    if request.gm_only:
        raise NotYours(f"Only the GM may use {request.command}. Ask {gms}.")
    if getattr(request, "force", False):
        raise NotYours(f"Only the GM may use force. Ask {gms}.")


async def _press_memo(sitting: Sitting, press: Press) -> Change:
    stored = await channels.read_memo(sitting.database, sitting.call.channel, press.ref, sitting.context.now)
    if stored is None:
        raise Stale("That button was used already, or is more than a week old.")
    memo = unpack(stored, Memo)
    if isinstance(memo, Retry):
        change = await handle(sitting, unpack(memo.requests[int(press.option)], Request))
        return replace(change, writes=[*change.writes, channels.delete_memo(memo.id)])
    return Change(resolve(sitting.state, press, replace(sitting.context, memo=memo)))
