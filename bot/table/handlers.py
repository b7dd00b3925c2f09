"""Checks who may make a request, and picks what plays it: the table itself, or the rules."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from msgspec.structs import replace

from bot.errors import NotYours, Stale
from bot.model import character_requests as saved
from bot.model import encounter_requests, map_requests, panels, party_requests, requests, setup_requests
from bot.model.checks import SEE, SHOW_GM, CallCheck, KeptCheck
from bot.model.gear import DeleteGear, ListGear, SaveGear
from bot.model.odds_requests import OddsQuestion
from bot.model.panels import shows_panel
from bot.model.recap_requests import ShowRecap
from bot.model.requests import Press, Request
from bot.model.setup_requests import AddOpposition
from bot.model.step import Memo, Retry
from bot.model.stored import unpack
from bot.model.wording import listed
from bot.resolver import party as party_view
from bot.resolver.resolve import resolve
from bot.resolver.setup.maps import picked_map
from bot.store import channels
from bot.table import (
    characters,
    checks,
    consent,
    details,
    ending,
    erasing,
    gear,
    gm,
    importing,
    lending,
    log,
    macros,
    maps,
    npcs,
    open_fights,
    party,
    party_fights,
    practice,
    prepared,
    recap,
    setup,
    skill_menu,
    user_data,
    waiting,
    write_backs,
)
from bot.table.between_fights import between_fights
from bot.table.completions import choices
from bot.table.sitting import Change, Sitting
from bot.table.threads import off_the_loop_if_crowded

__all__ = ["choices", "handle", "route"]

# The heaviest odds take most of a second, which other channels must not wait for.
_ODDS_THREAD = ThreadPoolExecutor(1, "odds")
HANDLERS: dict[type[Request], Callable[[Sitting, Any], Awaitable[Change]]] = {
    requests.ShowLog: log.show,
    CallCheck: checks.call,
    requests.JoinCombat: lending.join,
    ShowRecap: recap.show,
    maps.MapRead: maps.finish,
    saved.ImportCharacter: importing.read,
    importing.ImportRead: importing.finish,
    saved.SavePreview: importing.save_preview,
    saved.CreateCharacter: characters.create,
    saved.SetCharacter: characters.change,
    saved.ListCharacters: characters.show_all,
    saved.ShowCharacter: characters.show,
    saved.UseCharacter: characters.use,
    saved.ExportCharacter: characters.export,
    saved.DeleteCharacter: characters.delete,
    saved.RecallCharacter: characters.recall,
    saved.RevertCharacter: write_backs.revert,
    saved.ManageConsent: consent.manage,
    SaveGear: gear.save,
    ListGear: gear.show_all,
    DeleteGear: gear.delete,
    encounter_requests.SaveEncounter: prepared.save,
    encounter_requests.LoadEncounter: prepared.load,
    encounter_requests.DeleteEncounter: prepared.delete,
    encounter_requests.RestoreEncounter: prepared.restore,
    encounter_requests.ListEncounters: prepared.show_all,
    saved.SaveMacro: macros.save,
    saved.ListMacros: macros.show_all,
    saved.DeleteMacro: macros.delete,
    saved.AskAboutData: user_data.answer,
    party_requests.StartParty: party.start,
    party_requests.JoinParty: party.join,
    party_requests.LeaveParty: party.leave,
    party_requests.ShowParty: party.show,
    party_requests.EndParty: party.end,
    party_requests.Rest: party.recover,
    party_requests.Refresh: party.recover,
    party_requests.BringParty: party_fights.bring,
}
# By verb, the buttons of the scope `table` that one function plays.
BUTTONS: dict[str, Callable[[Sitting, Press], Awaitable[Change]]] = {
    "undo": gm.undo_button,
    details.DETAILS: details.show,
    party_view.JOIN: party.join_button,
    party_view.BRING: party_fights.bring_button,
    party.END_IDLEST: party.end_by_button,
    setup_requests.PRACTICE: practice.start,
    consent.ALLOW: lending.allow,
    consent.DECLINE: consent.decline,
    write_backs.REVERT: write_backs.revert_button,
    write_backs.TAKE_BACK: write_backs.take_back_button,
    open_fights.CLOSE: open_fights.close_by_button,
}


async def handle(sitting: Sitting, request: Request) -> Change:
    change = await route(sitting, request)
    if change.outcome.state.lessons is not None:
        return practice.with_opposition_played(sitting, change)
    if change.outcome.state.in_play and not sitting.state.in_play:
        await open_fights.require_room(sitting)
    return await lending.with_sheets_kept(sitting, change)


async def route(sitting: Sitting, request: Request) -> Change:
    _check_permission(sitting, request)
    practice.require_under_way(sitting, request)
    if gear.may_name_one(request):
        sitting = await gear.with_own_weapons(sitting)
    if isinstance(request, saved.CharacterRequest) and request.npc and type(request) in npcs.HANDLERS:
        return await npcs.HANDLERS[type(request)](sitting, request)
    if handler := HANDLERS.get(type(request)):
        return await handler(sitting, request)
    match request:
        case requests.Undo():
            return await gm.undo(sitting)
        case requests.StartCombat():
            return await party_fights.with_party_offered(sitting, await _resolve(sitting, request))
        case requests.EndCombat():
            return await ending.end_fight(sitting, request)
        case AddOpposition():
            return await setup.add_opposition(sitting, request, route)
        case requests.ChangeGm():
            change = gm.change_gms(sitting, request)
            if request.player and not request.remove:
                return await consent.with_owners_told(sitting, request.player, change)
            return change
        case requests.AddCombatant(template=str()):
            return await lending.add_from_template(sitting, request)
        case saved.RunMacro():
            return await route(sitting, await macros.request_of(sitting, request))
        case Press(scope="table"):
            return await _press(sitting, request)
        case Press(scope="memo"):
            return await _press_memo(sitting, request)
    return await _resolve(sitting, request)


async def _resolve(sitting: Sitting, request: Request) -> Change:
    alone = await between_fights(sitting, request)
    if alone:
        return alone
    resolving = partial(resolve, sitting.state, request, sitting.context)
    if isinstance(request, OddsQuestion):
        return Change(await asyncio.get_running_loop().run_in_executor(_ODDS_THREAD, resolving))
    if shows_panel(request) or isinstance(request, map_requests.MapRequest):
        # Not the odds' thread, or a pick would wait for another table's heaviest question.
        return Change(await asyncio.to_thread(resolving))
    return Change(await off_the_loop_if_crowded(sitting.state, resolving))


def _check_permission(sitting: Sitting, request: Request) -> None:
    if sitting.context.caller.is_gm or not sitting.state.in_play:
        return
    gms = listed((each.name for each in sitting.channel.record.gms), "or") or "a member with Manage Server"
    if request.gm_only:
        raise NotYours(f"Only the GM may use {request.command}. Ask {gms}.")
    if getattr(request, "force", False):
        raise NotYours(f"Only the GM may use force. Ask {gms}.")


async def _press(sitting: Sitting, press: Press) -> Change:
    if handler := BUTTONS.get(press.verb):
        return await handler(sitting, press)
    match press.verb:
        case waiting.WAITING:
            return waiting.show(sitting)
        case "status":
            view = await route(sitting, requests.ShowStatus())
            if sitting.context.caller.is_gm:
                view = await party_fights.with_party_offered(sitting, view)
            return await details.with_recent_cards(sitting, view)
        case "join":
            return await setup.join_at_once(sitting, route)
        case panels.SHOW | panels.DO if party_view.is_party_panel(press):
            return await party.press_panel(sitting, press, route)
        case panels.SHOW | panels.DO:
            return await setup.press_panel(sitting, press, route)
        case setup_requests.TYPE_OWN | setup_requests.TYPE_NPC:
            return await setup.press_form(sitting, press, route)
        case map_requests.PICK_MAP:
            return await route(sitting, picked_map(press))
        case setup_requests.HELP:
            return await route(sitting, requests.ShowHelp(press.option or None))
        case setup_requests.START:
            return await route(sitting, requests.StartCombat())
        case setup_requests.PASTE:
            return await route(sitting, importing.pasted(press))
        case skill_menu.ROLL_SKILL:
            return await route(sitting, await skill_menu.request_of(sitting, press))
        case consent.WITHDRAW:
            return await consent.withdraw(sitting, press.ref)
        case erasing.ERASE:
            return await erasing.erase(sitting)
    raise Stale("I do not know that button any more.")


async def _press_memo(sitting: Sitting, press: Press) -> Change:
    stored = await channels.read_memo(sitting.database, sitting.call.channel, press.ref, sitting.context.now)
    if stored is None:
        raise Stale("That button was used already, or is more than a week old.")
    memo = unpack(stored, Memo)
    if isinstance(memo, Retry):
        request = unpack(memo.requests[int(press.option)], Request)
        change = await route(sitting, request)
        return change.writing(channels.delete_memo(memo.id))
    sitting = replace(sitting, context=replace(sitting.context, memo=memo))
    if isinstance(memo, KeptCheck):
        return await checks.press(sitting, memo, press)
    if press.verb == SHOW_GM:
        return await checks.show_private_roll(sitting, press)
    if press.verb == SEE:
        return await checks.see_private_roll(sitting, press)
    return await _resolve(sitting, press)
