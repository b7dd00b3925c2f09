"""Bringing the whole party into a fight."""

from msgspec.structs import replace

from bot.errors import NotYours, Refusal
from bot.model.party_requests import BringParty
from bot.model.record import Entry, Note, Report, Roll
from bot.model.requests import Press, StartCombat
from bot.model.step import Outcome
from bot.model.wording import listed
from bot.resolver import characters, lending
from bot.resolver.party import bring_offer
from bot.resolver.resolve import resolve
from bot.resolver.setup.opening import with_party_button
from bot.resolver.state import ChannelState
from bot.store import parties
from bot.table import consent, write_backs
from bot.table.party_members import EMPTY, Member, party_of, party_on_card, require_party
from bot.table.sitting import Change, Sitting


async def with_party_offered(sitting: Sitting, change: Change) -> Change:
    """The GM's first card, the opening one or My view, gets the button while a member could come in."""
    party = await party_of(sitting)
    if party is None or not any(
        not each.fight and lending.can_join(change.outcome.state, each.present.character)
        for each in party.members
    ):
        return change
    first, *others = change.outcome.reports
    first = with_party_button(first, bring_offer(party.stored.id))
    return replace(change, outcome=replace(change.outcome, reports=(first, *others)))


async def bring_button(sitting: Sitting, press: Press) -> Change:
    await party_on_card(sitting, press)
    return await bring(sitting, BringParty())


async def bring(sitting: Sitting, request: BringParty) -> Change:
    """Into the fight here, or into a new one. Whoever cannot come is named and left out."""
    party, opening = await require_party(sitting), Outcome(sitting.state)
    if not sitting.state.in_play:
        party.require_gm("start a fight for the party")
        sitting = replace(sitting, context=replace(sitting.context, caller=party.caller))
    elif not sitting.context.caller.is_gm:
        raise NotYours("Only the fight's GM may bring in the whole party. Join brings in your own character.")
    if not party.members:
        raise Refusal(EMPTY)
    if sitting.state.encounter is None:
        opening = resolve(sitting.state, StartCombat(party.members[0].rules), sitting.context)
    state, rolls = opening.state, list[Roll]()
    brought: list[Member] = []
    obstacles: list[str] = []
    for member in party.members:
        if member.row.id in lending.borrowed(state):
            continue
        if obstacle := await _obstacle(sitting, state, member):
            obstacles.append(obstacle)
            continue
        character = characters.decode(member.row.saved)
        joined = lending.join(state, member.row.id, character, member.player, None, sitting.context)
        state, rolls = joined.state, [*rolls, *joined.rolls]
        brought.append(member)
    if not brought:
        raise Refusal(" ".join(obstacles) or "The whole party is in this fight already.")
    entries: list[Entry] = [*rolls, *(Note(each, tone="warning") for each in obstacles)]
    unasked = await consent.never_given(sitting, [each.player for each in brought])
    if unasked:
        entries.append(Note(f"Brought in with Manage Server, which needs no consent. {write_backs.WAY_BACK}"))
    title = f"{listed(each.name for each in brought)} {'joins' if len(brought) == 1 else 'join'} the fight"
    card = Report(title=title, entries=tuple(entries), pings=unasked)
    outcome = Outcome(state, (*opening.reports, card), tuple(rolls))
    return Change(outcome, [parties.note_use(party.stored, sitting.context.now)])


async def _obstacle(sitting: Sitting, state: ChannelState, member: Member) -> str | None:
    character = member.present.character
    if member.fight:
        return f"{member.name} is in a fight in another channel, and stays there."
    if not lending.can_join(state, character):
        return f"{member.name} is a character of another game."
    if lending.has_namesake(state, character):
        return f"This fight has another {member.name} already."
    if not await consent.may_borrow(sitting, member.player.id):
        return f"{member.name}'s player has not given this GM consent, and can press Join."
    return None
