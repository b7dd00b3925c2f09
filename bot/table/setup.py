"""The opening card's panels and forms, which need the caller's saved characters."""

from collections.abc import Awaitable, Callable

from msgspec.structs import replace

from bot.errors import Stale
from bot.model.character_requests import CreateCharacter
from bot.model.panels import PANEL_KEY
from bot.model.record import Note, Report
from bot.model.requests import AddCombatant, JoinCombat, Press, Request
from bot.model.setup_requests import AddOpposition
from bot.model.step import Outcome, retry_offers
from bot.resolver import characters, lending
from bot.resolver.rulesets import Encounter, ruleset_of
from bot.resolver.setup import opening, pages, short_form
from bot.resolver.setup.lobby import Lobby, SavedChoice
from bot.store import prepared
from bot.table.saved_characters import saved_characters_of
from bot.table.sitting import Change, Sitting

Route = Callable[[Sitting, Request], Awaitable[Change]]


async def press_panel(sitting: Sitting, press: Press, route: Route) -> Change:
    panel, request = pages.pressed(await _lobby(sitting), press)
    if request is None:
        return sitting.reply(panel)
    change = await route(sitting, request)
    if isinstance(request, AddOpposition):
        # It stays open, for the next squad.
        panel = pages.reopened(await _lobby(_after(sitting, change)), press)
    if isinstance(request, AddCombatant):
        return _joined(sitting, request, change)
    return _headed(panel, change)


async def join_at_once(sitting: Sitting, route: Route) -> Change:
    """With the caller's active character. Without one, they are asked who they play."""
    active = (await saved_characters_of(sitting)).active
    if active and characters.rules_of(active.saved) == sitting.state.rules:
        return await route(sitting, JoinCombat())
    return await press_panel(sitting, opening.WHO_DO_YOU_PLAY, route)


async def press_form(sitting: Sitting, press: Press, route: Route) -> Change:
    encounter, caller = _encounter(sitting), sitting.context.caller
    if not press.fields:
        return Change(Outcome(sitting.state, form=short_form.form(encounter, press, caller)))
    request = short_form.addition(press, caller)
    change = await route(sitting, request)
    return _joined(sitting, request, change) if request.player else change


async def add_opposition(sitting: Sitting, request: AddOpposition, route: Route) -> Change:
    total = Outcome(sitting.state)
    for addition in request.additions:
        added = (await route(_after(sitting, Change(total)), addition)).outcome
        # No command was typed, so there are no options to keep from the channel.
        reports = (replace(report, discreet=False) for report in added.reports)
        total = Outcome(added.state, (*total.reports, *reports), total.rolls + added.rolls)
    return Change(total)


def _joined(sitting: Sitting, request: AddCombatant, change: Change) -> Change:
    """Close the panel, with a button that saves this character if the game saves any."""
    closed = Report(title=f"✓ You play {request.name}", key=PANEL_KEY, private=True, replaces=True)
    if ruleset_of(_encounter(sitting)).characters is None:
        return _headed(closed, change)
    keep = CreateCharacter(name=request.name, stats=request.stats, weapons=request.weapons)
    memo, offers = retry_offers(sitting.call.step, {f"Keep {request.name}": keep})
    note = Note("For this fight only. Keep saves a fresh copy as your own character, for later ones.")
    change = replace(change, outcome=replace(change.outcome, memo=memo))
    return _headed(replace(closed, entries=(note,), offers=offers), change)


def _headed(panel: Report, change: Change) -> Change:
    return replace(change, outcome=replace(change.outcome, reports=(panel, *change.outcome.reports)))


def _after(sitting: Sitting, change: Change) -> Sitting:
    return replace(sitting, channel=replace(sitting.channel, state=change.outcome.state))


def _encounter(sitting: Sitting) -> Encounter:
    if sitting.state.encounter is None:
        raise Stale("That button belongs to a fight that has ended. /combat start begins another.")
    return sitting.state.encounter


async def _prepared(sitting: Sitting, kind: prepared.Kind) -> dict[str, str]:
    rows = await prepared.owned_by(sitting.database, sitting.call.player.id, kind)
    return {row.name: row.summary for row in rows if row.rules == sitting.state.rules}


async def _lobby(sitting: Sitting) -> Lobby:
    encounter, owned = _encounter(sitting), await saved_characters_of(sitting)
    saved = [
        SavedChoice(row.id, row.name, characters.summary(character), row == owned.active)
        for row in owned.rows
        if lending.can_join(sitting.state, character := characters.decode(row.saved))
    ]
    npcs, encounters = await _prepared(sitting, "npc"), await _prepared(sitting, "encounter")
    return Lobby(encounter, sitting.context.caller, sitting.channel.record.fight, saved, npcs, encounters)
