"""Saved characters in play. Whatever step puts one into a fight or takes it out, its row follows."""

from msgspec.structs import replace

from bot.errors import NotYours, Refusal
from bot.model import requests
from bot.model.names import fold
from bot.model.people import Player
from bot.model.record import Note
from bot.resolver import characters, lending
from bot.store import characters as store
from bot.store import consents
from bot.store.characters import StoredCharacter
from bot.table import consent, npcs, write_backs
from bot.table.saved_characters import (
    busy,
    fight_of,
    holding,
    saved_characters_of,
)
from bot.table.sitting import Change, Sitting


async def join(sitting: Sitting, request: requests.JoinCombat) -> Change:
    sitting.state.require_encounter()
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
        raise Refusal(f"{player.name} has used no saved character here. /combat add makes them one.")
    # Before the character is looked up, since a refusal would list the others by name.
    if not await consent.may_borrow(sitting, player.id):
        return consent.ask(sitting, player, request)
    joining = await _joined(sitting, owned.find(request.character), player, request.vehicle)
    if caller.owns(player):
        return await consent.given_by_joining(sitting, joining)
    if await consent.is_given(sitting, player.id, caller.player):
        return joining
    told = Note(f"Brought in with Manage Server, which needs no consent. {write_backs.WAY_BACK}")
    return joining.noting(told, (player,))


async def allow(sitting: Sitting, press: requests.Press) -> Change:
    """The owner's consent, which is for the GM who asked and no other, completes the join."""
    asked, owner = await consent.question_of(sitting, press), sitting.call.player
    row = (await saved_characters_of(sitting)).find(asked.character)
    joining = await _joined(sitting, row, owner, asked.vehicle)
    return consent.answered(asked, joining).writing(consents.give(owner.id, asked.gm))


async def _joined(sitting: Sitting, row: StoredCharacter, owner: Player, vehicle: str | None) -> Change:
    if row.channel != sitting.call.channel and await fight_of(sitting, row):
        raise busy(sitting, row)
    character = characters.decode(row.saved)
    joining = Change(lending.join(sitting.state, row.id, character, owner, vehicle, sitting.context))
    is_own = sitting.context.caller.owns(owner)
    return joining.writing(store.activate(row, sitting.call.place)) if is_own else joining


async def joined_as_saved(sitting: Sitting, saving: Change, row: StoredCharacter) -> Change:
    """Bring in the character that this very step saves, if the fight can take them. They are saved anyway."""
    state, character = sitting.state, characters.decode(row.saved)
    is_welcome = lending.can_join(state, character) and not lending.has_namesake(state, character)
    if not is_welcome or await fight_of(sitting, row):
        return saving
    outcome = lending.join(state, row.id, character, sitting.call.player, None, sitting.context)
    joining = await consent.given_by_joining(sitting, Change(outcome, saving.writes))
    (card,) = saving.outcome.reports
    reports = (replace(card, offers=()), *joining.outcome.reports)
    # The step's first write has moved an older row on by one revision.
    revision = row.revision + 1 if await store.read(sitting.database, row.id) else 0
    lent = row._replace(
        channel=sitting.call.channel, lent=characters.encode(character.sheet), revision=revision
    )
    joining = replace(joining, outcome=replace(joining.outcome, reports=reports), lends=(row.id,))
    return joining.writing(store.update(lent))


async def add_from_template(sitting: Sitting, request: requests.AddCombatant) -> Change:
    """An NPC comes before a character of the same name."""
    own = [characters.decode(row.saved) for row in (await saved_characters_of(sitting)).rows]
    by_name = {(each.rules, fold(each.sheet.name)): each for each in (*own, *await npcs.templates(sitting))}
    return Change(lending.add_from_template(sitting.state, request, by_name.values(), sitting.context))


async def with_sheets_kept(sitting: Sitting, change: Change) -> Change:
    """Compares who is in the fight before and after, so joining, removal, the end and undo are one case."""
    if change.outcome.state.encounter is sitting.state.encounter:
        return change
    before, after = lending.borrowed(change.parting or sitting.state), lending.borrowed(change.outcome.state)
    is_written_back = False
    for character in before | after:
        was, now = ({who.id for who in each.get(character, ())} for each in (before, after))
        row = await store.read(sitting.database, character) if was != now else None
        if row is None or character in change.lends:
            continue
        saved = characters.decode(row.saved)
        if was and row.channel == sitting.call.channel and row.lent:
            leaving = (who for who in before[character] if who.id not in now)
            worn, lent = lending.given_back(saved, row.lent, leaving)
            if noting := await write_backs.noted(sitting, row, worn):
                change, is_written_back = change.writing(*noting), True
            row = holding(row, worn)
            row = row._replace(lent=characters.encode(lent)) if now else row._replace(channel=None, lent=None)
        elif not now - was or _was_only_a_copy(sitting, change, character):
            continue
        elif obstacle := await _obstacle(sitting, row, is_undo=change.depth is not None):
            change = change.noting(Note(f"{obstacle}, so this one is only a copy.", tone="warning"))
            continue
        else:
            saved, unnoting = await write_backs.undone(sitting, row, change.undid)
            change = change.writing(*unnoting)
            row = holding(row, saved)._replace(
                channel=sitting.call.channel, lent=characters.encode(saved.sheet)
            )
        change = change.writing(store.update(row))
    if is_written_back:
        note = Note(f"Saved sheets keep their damage, ammo and Edge. {write_backs.WAY_BACK}", detail=True)
        return change.noting(note)
    return change


def _was_only_a_copy(sitting: Sitting, change: Change, character: int) -> bool:
    """Whether a fight that is being reopened had lost this character before it ended."""
    is_reopened = bool(change.undid) and sitting.state.encounter is None
    return is_reopened and character not in sitting.channel.record.released


async def _obstacle(sitting: Sitting, row: StoredCharacter, *, is_undo: bool) -> str | None:
    """Why an undo cannot have a character back. A join has asked for consent already."""
    if await fight_of(sitting, row):
        if not is_undo:
            raise busy(sitting, row)
        return f"{row.name} has since joined another fight"
    if is_undo and not await consent.may_borrow(sitting, row.user):
        return f"{row.name}'s owner has not given this GM consent"
    return None
