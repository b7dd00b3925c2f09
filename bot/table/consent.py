"""Who may bring a user's saved characters into a fight: asking, allowing, listing and withdrawing."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.errors import NotYours, Refusal, Stale
from bot.model.character_requests import ManageConsent
from bot.model.people import Player
from bot.model.record import Note, Offer, Report, Section
from bot.model.requests import JoinCombat, Press
from bot.model.step import Memo, Outcome
from bot.model.stored import unpack
from bot.resolver import lending
from bot.store import channels, consents, parties
from bot.store import characters as store
from bot.store.database import Statement
from bot.table import write_backs
from bot.table.channel import decode_record
from bot.table.saved_characters import fight_of, saved_characters_of
from bot.table.sitting import Change, Sitting

ALLOW, DECLINE, WITHDRAW = "allow", "decline", "withdraw"
# As many as one card has room for buttons.
LISTED = 25


class ConsentAsked(Memo, frozen=True, kw_only=True):
    gm: Player
    owner: Player
    fight: int
    character: str | None = None
    vehicle: str | None = None


async def is_given(sitting: Sitting, owner: int, gm: Player) -> bool:
    return owner == gm.id or any(
        each.id == gm.id for each in await consents.given_by(sitting.database, owner)
    )


async def never_given(sitting: Sitting, owners: Iterable[Player]) -> tuple[Player, ...]:
    """Those of these who have not given the caller consent."""
    caller = sitting.call.player
    return tuple([each for each in dict.fromkeys(owners) if not await is_given(sitting, each.id, caller)])


async def may_borrow(sitting: Sitting, owner: int) -> bool:
    return sitting.call.manager or await is_given(sitting, owner, sitting.call.player)


def ask(sitting: Sitting, owner: Player, request: JoinCombat) -> Change:
    """The owner is pinged once in a fight, however often they are asked."""
    call, record = sitting.call, sitting.channel.record
    memo = ConsentAsked(
        id=call.step,
        gm=call.player,
        owner=owner,
        fight=record.fight,
        character=request.character,
        vehicle=request.vehicle,
    )
    pings = () if any(each.id == owner.id for each in record.asked) else (owner,)
    wanted = " and ".join(filter(None, (request.character or "your active character", request.vehicle)))
    report = Report(
        title=f"Waiting for consent by {owner.name}",
        entries=(
            Note(f"{call.player.name} is the GM, and asks to bring in {wanted}."),
            Note(
                "Allow lets this GM bring in your saved characters, now and later. A fight's damage, ammo "
                "and Edge go back to the sheet. /character consent withdraws it.",
                detail=True,
            ),
        ),
        offers=(
            Offer("Allow", Press("table", ALLOW, call.step), style="primary"),
            Offer("Decline", Press("table", DECLINE, call.step)),
        ),
        tone="waiting",
        key=f"consent {call.step}",
        pings=pings,
    )
    asked = replace(record, asked=record.asked + pings)
    return Change(Outcome(sitting.state, (report,), memo=memo), record=asked)


async def question_of(sitting: Sitting, press: Press) -> ConsentAsked:
    """The question under a pressed button, if it is the presser's to answer and still stands."""
    record = sitting.channel.record
    stored = await channels.read_memo(sitting.database, sitting.call.channel, press.ref, sitting.context.now)
    asked = unpack(stored, Memo) if stored else None
    if not isinstance(asked, ConsentAsked):
        raise Stale("That was answered already, or is more than a week old. /combat join brings you in.")
    if asked.owner.id != sitting.call.player.id:
        raise NotYours(f"Only {asked.owner.name} can answer that.")
    if sitting.state.encounter is None or asked.fight != record.fight or not record.has_gm(asked.gm.id):
        raise Stale("That fight has ended, or has another GM now.")
    return asked


def answered(asked: ConsentAsked, change: Change) -> Change:
    """The change's card takes the place of the question."""
    first, *others = change.outcome.reports
    reports = (replace(first, key=f"consent {asked.id}", replaces=True), *others)
    closed = replace(change, outcome=replace(change.outcome, reports=reports))
    return closed.writing(channels.delete_memo(asked.id))


async def decline(sitting: Sitting, press: Press) -> Change:
    asked = await question_of(sitting, press)
    note = Note("/combat add can make them a combatant for this fight alone.")
    return answered(asked, sitting.reply(Report(title=f"Declined by {asked.owner.name}", entries=(note,))))


async def given_by_joining(sitting: Sitting, joining: Change) -> Change:
    """To the fight's GMs of this moment. One who is added later has to ask."""
    player = sitting.call.player
    new = [gm for gm in sitting.channel.record.gms if not await is_given(sitting, player.id, gm)]
    if not new:
        return joining
    note = Note("This GM may now bring in your characters. /character consent withdraws that.", detail=True)
    return joining.noting(note).writing(*(consents.give(player.id, gm) for gm in new))


async def with_owners_told(sitting: Sitting, gm: Player, adding: Change) -> Change:
    """A new GM runs the saved characters that are in the fight, so owners who never allowed it are told."""
    players = {
        who.player.id: who.player
        for combatants in lending.borrowed(sitting.state).values()
        for who in combatants
        if who.player and who.player.id != sitting.call.player.id
    }
    unasked = tuple([each for each in players.values() if not await is_given(sitting, each.id, gm)])
    if not unasked:
        return adding
    note = Note(
        "They can run the saved characters in this fight, but must ask to bring one into another. "
        "/combat remove takes yours out.",
        detail=True,
    )
    return adding.noting(note, unasked)


async def manage(sitting: Sitting, request: ManageConsent) -> Change:
    if request.withdraw:
        return await withdraw(sitting, request.withdraw.id)
    gms = await consents.given_by(sitting.database, sitting.call.player.id)
    names = tuple(gm.name for gm in gms[:LISTED])
    if len(gms) > LISTED:
        names += (f"and {len(gms) - LISTED} earlier ones, whom the withdraw option can name",)
    report = Report(
        title="Who may bring in your characters",
        entries=(
            Section("GMs", names) if gms else Note("No GM may without asking you."),
            Note("A member with Manage Server needs no consent there, but you are told.", detail=True),
        ),
        offers=tuple(
            Offer(f"Withdraw from {gm.name}", Press("table", WITHDRAW, gm.id)) for gm in gms[:LISTED]
        ),
        private=True,
    )
    return sitting.reply(report)


async def withdraw(sitting: Sitting, gm: int) -> Change:
    """Also frees the caller's characters from that GM's fights and parties, whoever let them in."""
    user = sitting.call.player.id
    had_it = any(each.id == gm for each in await consents.given_by(sitting.database, user))
    notes = [Note("That GM must ask before bringing in a character of yours.")]
    freeing: list[Statement] = []
    for row in (await saved_characters_of(sitting)).rows:
        fight = await fight_of(sitting, row)
        if fight and await _is_run_by(sitting, row, gm):
            freeing += await write_backs.recalled(sitting, row, fight)
            notes.append(Note(f"{row.name} has left their fight, which keeps a copy. {write_backs.WAY_BACK}"))
    if left := [each for each in await parties.joined_by(sitting.database, user) if each.gm.id == gm]:
        freeing += (parties.remove_user(each, user) for each in left)
        notes.append(Note("Your characters have left that GM's party."))
    if not had_it and not freeing:
        raise Refusal("That GM does not have your consent. /character consent lists those who do.")
    report = Report(title="Consent is withdrawn", entries=tuple(notes), private=True)
    return sitting.reply(report).writing(consents.withdraw(user, gm), *freeing)


async def _is_run_by(sitting: Sitting, row: store.StoredCharacter, gm: int) -> bool:
    stored = await channels.read_record(sitting.database, row.channel or 0)
    return stored is not None and decode_record(stored).has_gm(gm)
