"""Saved characters in play. Whatever step puts one into a fight or takes it out, its row follows."""

from msgspec.structs import replace

from bot.errors import NotYours, Refusal
from bot.model import requests
from bot.model.names import matches, split_list
from bot.model.record import Note
from bot.model.requests import Request
from bot.resolver import characters, lending
from bot.store import characters as store
from bot.store.characters import StoredCharacter
from bot.table.saved_characters import (
    SavedCharacters,
    as_it_stands,
    busy,
    fight_of,
    holding,
    saved_characters_of,
)
from bot.table.sitting import Change, Sitting


async def join(sitting: Sitting, request: requests.JoinCombat) -> Change:
    lending.require_joinable(sitting.state)
    caller = sitting.context.caller
    player = request.player or caller.player
    if not caller.controls(player):
        raise NotYours(
            "Only the GM may bring in someone else's character. Leave out player to bring your own."
        )
    owned = await saved_characters_of(sitting, player.id)
    if not owned.rows and caller.owns(player):
        raise Refusal(
            "You have no saved character. Bring one with /character import, or for this fight only: "
            '/combat add name:Ghost stats:"agility=5 pistols=4 armor=12" weapons:"Ares Predator V".'
        )
    if not owned.rows:
        raise Refusal(
            f"{player.name} has used no saved character in this server. /combat add makes them one."
        )
    row = owned.find(request.character)
    if row.channel != sitting.call.channel and await fight_of(sitting, row):
        raise busy(sitting, row)
    character = characters.decode(row.saved)
    outcome = lending.join(sitting.state, row.id, character, player, request.vehicle, sitting.context)
    return Change(outcome, [store.activate(row, sitting.call.place)] if caller.owns(player) else [])


async def add_from_template(sitting: Sitting, request: requests.AddCombatant) -> Change:
    own = (characters.decode(row.saved) for row in (await saved_characters_of(sitting)).rows)
    return Change(lending.add_from_template(sitting.state, request, own, sitting.context))


async def with_sheets_kept(sitting: Sitting, change: Change) -> Change:
    """Compares who is in the fight before and after, so joining, removal, the end and undo are one case."""
    if change.outcome.state.encounter is sitting.state.encounter:
        return change
    before, after = lending.borrowed(sitting.state), lending.borrowed(change.outcome.state)
    for character in before | after:
        was, now = ({who.id for who in each.get(character, ())} for each in (before, after))
        row = await store.read(sitting.database, character) if was != now else None
        if row is None:
            continue
        saved = characters.decode(row.saved)
        if was and row.channel == sitting.call.channel and row.lent:
            leaving = (who for who in before[character] if who.id not in now)
            worn, lent = lending.given_back(saved, row.lent, leaving)
            row = holding(row, worn)
            row = row._replace(lent=characters.encode(lent)) if now else row._replace(channel=None, lent=None)
        elif not now - was:
            continue
        elif not await fight_of(sitting, row):
            row = row._replace(channel=sitting.call.channel, lent=characters.encode(saved.sheet))
        elif change.depth is None:
            raise busy(sitting, row)
        else:
            change = _noted(change, f"{row.name} has since joined another fight, so this one is only a copy.")
            continue
        change = replace(change, writes=[*change.writes, store.update(row)])
    return change


async def between_fights(sitting: Sitting, request: Request) -> Change | None:
    """Play the request for one of the caller's saved characters, if there is no fight and it needs one."""
    if sitting.state.encounter is not None:
        return None
    if sitting.context.memo:
        roller = lending.roller_of(sitting.context.memo)
        owned = await saved_characters_of(sitting) if roller else SavedCharacters([], [])
        row = next((each for each in owned.rows if each.id == roller), None)
    else:
        owned = (
            await saved_characters_of(sitting) if lending.needs_a_sheet(request) else SavedCharacters([], [])
        )
        row = subject(owned, getattr(request, "actor", None) or getattr(request, "target", None))
    if row is None:
        return None
    fight = await fight_of(sitting, row)
    character = as_it_stands(row, fight)
    played, outcome = lending.play_alone(row.id, character, request, sitting.context)
    if played == character:
        return Change(outcome.with_state(sitting.state))
    if fight:
        raise busy(sitting, row)
    return Change(outcome.with_state(sitting.state), [store.update(holding(row, played))])


def subject(owned: SavedCharacters, typed: str | None) -> StoredCharacter | None:
    """The character that is named, else the active one, whose vehicle it may be."""
    if not owned.rows:
        return None
    name = next(iter(split_list(typed)), None)
    vehicles = characters.decode(owned.active.saved).sheet.vehicles if owned.active else {}
    if name and not owned.exactly(name) and matches(name, vehicles.items()):
        return owned.active
    return owned.find(name, "There is no fight in this channel: /combat start begins one.")


def _noted(change: Change, text: str) -> Change:
    first, *others = change.outcome.reports
    reports = (replace(first, entries=(*first.entries, Note(text, tone="warning"))), *others)
    return replace(change, outcome=replace(change.outcome, reports=reports))
