"""Plays a request among saved characters when there is no fight: the caller's own, or the party's."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import fold, matches, split_list
from bot.model.party_requests import PARTY, names_party
from bot.model.record import Note
from bot.model.requests import MatrixAction, Press, Request, RollDice
from bot.model.wording import listed
from bot.resolver import characters, lending
from bot.store import characters as store
from bot.store import parties
from bot.store.characters import StoredCharacter
from bot.table import consent, write_backs
from bot.table.party_members import Member, Party, outsider, party_of, presents
from bot.table.saved_characters import SavedCharacters, busy, holding, saved_characters_of
from bot.table.sitting import Change, Sitting


async def between_fights(sitting: Sitting, request: Request) -> Change | None:
    """None unless the request needs a sheet that no fight here holds, and the caller has one for it."""
    if sitting.state.encounter is not None:
        return await _beside_the_fight(sitting, request) if isinstance(request, RollDice | Press) else None
    if sitting.context.memo:
        return await _for_the_roller(sitting, request, lending.roller_of(sitting.context.memo))
    if not lending.needs_a_sheet(request):
        return None
    actor, target = getattr(request, "actor", None), getattr(request, "target", None)
    if isinstance(request, MatrixAction):
        # Its target is an icon, such as a gun, and does not say who acts.
        target = None
    party, cast = await cast_for(sitting, actor, target, lending.games_for(request))
    if not cast:
        return None
    change = await play_among(sitting, party, cast, request)
    if party and names_party(target):
        return with_absent_named(change, party.members)
    return change


async def _beside_the_fight(sitting: Sitting, request: RollDice | Press) -> Change | None:
    """Someone who is not in the channel's fight can still roll from their own sheet, and spend its Edge."""
    if isinstance(request, Press):
        roller = lending.roller_of(sitting.context.memo) if sitting.context.memo else None
        if roller is None or roller in sitting.state.require_encounter().combatants:
            return None
        return await _for_the_roller(sitting, request, roller)
    onlooker = lending.needs_a_sheet(request) and await rolling_beside_the_fight(sitting, request.actor)
    return await play_among(sitting, None, [onlooker], request) if onlooker else None


async def rolling_beside_the_fight(sitting: Sitting, typed: str | None) -> Member | None:
    """The caller's own character, where nobody in the fight is the one who is meant."""
    caller, everyone = sitting.context.caller, sitting.state.require_encounter().combatants.values()
    if typed:
        is_in_the_fight = bool(matches(typed, [(each.name, each.id) for each in everyone]))
    else:
        is_in_the_fight = any(caller.controls(each.player) for each in everyone)
    if is_in_the_fight:
        return None
    owned = await saved_characters_of(sitting)
    named = matches(typed, [(row.name, row) for row in owned.rows]) if typed else []
    row = named[0][1] if len(named) == 1 else None if typed else owned.active
    if row is None or not lending.can_join(sitting.state, characters.decode(row.saved)):
        return None
    return await outsider(sitting, row)


async def cast_for(
    sitting: Sitting, actor: str | None, target: str | None, games: tuple[str, ...] = ()
) -> tuple[Party | None, list[Member]]:
    """Those whom the caller may name here. Whoever acts when none is named comes first."""
    owned, party = await saved_characters_of(sitting, games=games), await party_of(sitting)
    if party is None or not party.includes_caller or not party.members:
        row = subject(owned, actor or target)
        return None, [await outsider(sitting, row)] if row else []
    by_id = {each.row.id: each for each in party.members}
    row = _own_subject(owned, party, actor or target)
    if row is None or row.id in by_id:
        first = by_id[row.id] if row else None
        return party, sorted(party.members, key=lambda each: (each is not first, each not in party.own))
    own = await outsider(sitting, row)
    if any(each.row.key == row.key or each.rules != own.rules for each in party.members):
        return None, [own]
    return party, [own, *party.members]


def _own_subject(owned: SavedCharacters, party: Party, typed: str | None) -> StoredCharacter | None:
    """A name that fits a member is the member's, before it is another of the caller's own."""
    name = next(iter(split_list(typed)), "")
    exact = [each for each in party.members if each.row.key == fold(name)]
    if not exact and (row := owned.exactly(name)):
        return row
    if (
        name
        and fold(name) != PARTY
        and not matches(name, [(each.name, each.row.id) for each in party.members])
    ):
        with suppress(Refusal):
            return subject(owned, name)
    # The caller's character in the party serves, even if they have since made another.
    is_serving = any(each.row == owned.active for each in party.own)
    return owned.active if is_serving or not (party.own or name) else None


async def _for_the_roller(sitting: Sitting, request: Request, roller: int | None) -> Change | None:
    party = await party_of(sitting) if roller else None
    if party and (cast := [each for each in party.members if each.row.id == roller]):
        return await play_among(sitting, party, cast, request)
    row = await store.read(sitting.database, roller) if roller else None
    if row is None or row.user != sitting.call.player.id:
        return None
    return await play_among(sitting, None, [await outsider(sitting, row)], request)


async def play_among(
    sitting: Sitting, party: Party | None, cast: Sequence[Member], request: Request
) -> Change:
    """Play as in a fight that held only these, and save each sheet that changes.

    A sheet is saved only at the revision that was read, so a step that loses a race changes nothing.
    """
    context = replace(sitting.context, caller=party.caller) if party else sitting.context
    played, outcome = lending.play_among(presents(cast), request, context)
    change = Change(outcome.with_state(sitting.state))
    changed = [each for each in cast if each.row.id in played]
    for each in changed:
        if each.fight:
            raise busy(sitting, each.row)
        change = change.writing(store.update(holding(each.row, played[each.row.id])))
    if party is None or not changed:
        return change
    others = [each for each in changed if not party.caller.owns(each.player)]
    for each in others:
        change = change.writing(*await write_backs.noted(sitting, each.row, played[each.row.id]))
    change = change.writing(parties.note_use(party.stored, context.now))
    return await _with_owners_told(sitting, party, others, change) if others else change


async def _with_owners_told(sitting: Sitting, party: Party, changed: list[Member], change: Change) -> Change:
    """The last card gets the owners' way back. Manage Server needs no consent, but is never unannounced."""
    *earlier, last = change.outcome.reports
    last = replace(last, offers=(*last.offers, write_backs.take_back_offer(sitting.call.step)))
    outcome = replace(change.outcome, reports=(*earlier, last))
    change = replace(change, outcome=outcome)
    if party.own or party.caller.owns(party.gm):
        return change
    unasked = await consent.never_given(sitting, [each.player for each in changed])
    note = Note("Done with Manage Server, which needs no consent.", detail=True)
    return change.noting(note, unasked) if unasked else change


def with_absent_named(change: Change, members: Sequence[Member]) -> Change:
    if absent := [each.name for each in members if each.fight]:
        return change.noting(Note(f"Left out, being in a fight: {listed(absent)}.", tone="warning"))
    return change


def subject(owned: SavedCharacters, typed: str | None) -> StoredCharacter | None:
    """The character that is named, else the active one, whose vehicle it may be."""
    if not owned.rows:
        return None
    name = next(iter(split_list(typed)), None)
    vehicles = characters.decode(owned.active.saved).sheet.vehicles if owned.active else {}
    if name and not owned.exactly(name) and matches(name, vehicles.items()):
        return owned.active
    return owned.find(name, "There is no fight in this channel: /combat start begins one.")
