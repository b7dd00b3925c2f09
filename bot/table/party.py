"""/party: starting, joining, leaving and showing it, and its rest."""

from msgspec.structs import replace

from bot.errors import NotYours, Refusal, Stale
from bot.model import party_requests as requests
from bot.model.names import find
from bot.model.record import Entry, Note, Offer, Report
from bot.model.requests import Press
from bot.model.step import RefusalWithButtons, retry_offers
from bot.model.wording import listed
from bot.resolver import party as party_view
from bot.store import characters as store
from bot.store import consents, parties
from bot.store.parties import MAX_MEMBERS, StoredParty
from bot.table import consent
from bot.table.between_fights import play_among, with_absent_named
from bot.table.party_members import (
    EMPTY,
    Member,
    Party,
    outsider,
    party_of,
    party_on_card,
    presents,
    require_party,
)
from bot.table.saved_characters import saved_characters_of
from bot.table.setup import Route
from bot.table.sitting import Change, Sitting

MOST_PARTIES = 25
END_IDLEST = "party-end"
# As many as a refusal's card has room for.
OFFERED_CHARACTERS = 5


async def start(sitting: Sitting, request: requests.StartParty) -> Change:
    call = sitting.call
    if standing := await party_of(sitting):
        raise Refusal(
            f"This channel has a party, and {standing.gm.name} is the GM. "
            "/party join joins it, and its GM ends it with /party end."
        )
    if len(own := await parties.run_by(sitting.database, call.player.id)) >= MOST_PARTIES:
        # The button is for a party whose channel is gone.
        button = Offer("End the idlest", Press("table", END_IDLEST, own[0].id), style="danger")
        text = f"You can run {MOST_PARTIES} parties. End one with /party end, or end the one unused longest."
        raise RefusalWithButtons(text, (button,))
    party = Party(StoredParty(call.step, call.home, call.server, call.player), [], sitting.context.caller)
    note = Note("Players, press Join to bring your saved character. Its threads share this party.")
    card = _card(party, [], "A party gathers", note)
    return sitting.reply(card).writing(parties.insert(party.stored, sitting.context.now))


async def join(sitting: Sitting, request: requests.JoinParty) -> Change:
    party, player = await require_party(sitting), sitting.call.player
    joining = await outsider(sitting, (await saved_characters_of(sitting)).find(request.character))
    _require_welcome(party, joining)
    members = [*party.members, Member(joining.row, player, joining.fight)]
    change = sitting.reply(_card(party, members, f"{joining.name} joins the party")).writing(
        parties.add_member(party.stored, joining.row.id, player),
        parties.note_use(party.stored, sitting.context.now),
        store.activate(joining.row, sitting.call.place),
    )
    if await consent.is_given(sitting, player.id, party.gm):
        return change
    note = Note("/character consent withdraws that.", detail=True)
    return change.noting(note).writing(consents.give(player.id, party.gm))


def _require_welcome(party: Party, joining: Member) -> None:
    for each in party.members:
        if each.row.id == joining.row.id:
            raise Refusal(f"{each.name} is in the party already. Name a character to add another.")
        if each.row.key == joining.row.key:
            raise Refusal(f"The party has a {each.name} already. /character set rename:… renames yours.")
        if each.rules != joining.rules:
            raise Refusal(
                f"{joining.name} is a character of another game than the party's. "
                "Name another with /party join character:…."
            )
    if len(party.members) >= MAX_MEMBERS:
        raise Refusal(f"A party holds {MAX_MEMBERS} characters. /party leave makes room.")


async def join_button(sitting: Sitting, press: Press) -> Change:
    """With the active character. Someone who has several and none active is asked which."""
    await party_on_card(sitting, press)
    owned = await saved_characters_of(sitting)
    if owned.active or not owned.rows:
        joining = await join(sitting, requests.JoinParty())
        (card,) = joining.outcome.reports
        return replace(joining, outcome=replace(joining.outcome, reports=(replace(card, replaces=True),)))
    memo, offers = retry_offers(
        sitting.call.step, {row.name: requests.JoinParty(row.name) for row in owned.rows[:OFFERED_CHARACTERS]}
    )
    note = Note("/party join character:… takes any of yours.", detail=True)
    asking = sitting.reply(Report(title="Who joins the party?", entries=(note,), offers=offers, private=True))
    return replace(asking, outcome=replace(asking.outcome, memo=memo))


async def leave(sitting: Sitting, request: requests.LeaveParty) -> Change:
    party = await require_party(sitting)
    leaving = party.own
    if request.character:
        leaving = [find(request.character, [(each.name, each) for each in party.members], "party member")]
        if not party.caller.controls(leaving[0].player):
            raise NotYours(f"Only {leaving[0].player.name} or the GM may take {leaving[0].name} out.")
    if not leaving:
        raise Refusal("You have no character in the party. Its GM takes one out by naming the character.")
    staying = [each for each in party.members if each not in leaving]
    title = f"{listed(each.name for each in leaving)} {'leaves' if len(leaving) == 1 else 'leave'} the party"
    note = Note("The GM keeps your consent until /character consent withdraws it.", detail=True)
    card = _card(party, staying, title, note)
    return sitting.reply(card).writing(
        *(parties.remove_member(party.stored, each.row.id) for each in leaving)
    )


async def show(sitting: Sitting, request: requests.ShowParty) -> Change:
    party = await require_party(sitting)
    notes = () if party.members else (Note("Nobody has joined yet."),)
    return sitting.reply(_card(party, party.members, "The party", *notes))


async def end(sitting: Sitting, request: requests.EndParty) -> Change:
    party = await require_party(sitting)
    party.require_gm("end the party")
    note = Note("The characters stay saved, and a fight that is on goes on.")
    report = Report(title="The party is disbanded", entries=(note,), key=party_view.PARTY_KEY)
    return sitting.reply(report).writing(*parties.delete(party.stored))


async def end_by_button(sitting: Sitting, press: Press) -> Change:
    for party in await parties.run_by(sitting.database, sitting.call.player.id):
        if party.id == press.ref:
            ended = Report(title="That party is ended. Try again", private=True, replaces=True)
            return sitting.reply(ended).writing(*parties.delete(party))
    raise Stale("That party has ended, or is not yours.")


async def recover(sitting: Sitting, request: requests.Rest | requests.Refresh) -> Change:
    party = await require_party(sitting)
    if isinstance(request, requests.Refresh):
        party.require_gm("refresh the party")
    elif not party.includes_caller:
        raise NotYours("Only the party's members and its GM may have it rest. /party join brings you in.")
    meant = party.members if party.caller.is_gm else party.own
    if not meant:
        raise Refusal(EMPTY)
    party_view.require_recovery(meant[0].rules)
    if all(each.fight for each in meant):
        raise Refusal(f"{_in_a_fight(meant)} Wait until it has ended.")
    change = await play_among(sitting, party, party.members, request)
    return (
        change if request.who and not requests.names_party(request.who) else with_absent_named(change, meant)
    )


def _in_a_fight(members: list[Member]) -> str:
    return f"{listed(each.name for each in members)} {'is' if len(members) == 1 else 'are'} in a fight."


async def press_panel(sitting: Sitting, press: Press, route: Route) -> Change:
    party = await party_on_card(sitting, press)
    if not party.includes_caller:
        raise NotYours("That is for the party's members and its GM. Press Join first.")
    if sitting.state.encounter is not None:
        raise Refusal("This is for between fights. While there is one here, use Actions… on its cards.")
    if not party.members:
        raise Refusal(EMPTY)
    if all(each.fight for each in party.members):
        raise Refusal(f"{_in_a_fight(party.members)} Wait until it has ended.")
    answer = party_view.panel(presents(party.members), press, replace(sitting.context, caller=party.caller))
    if isinstance(answer, Report):
        return sitting.reply(answer)
    change = await route(sitting, answer.request)
    return replace(change, outcome=replace(change.outcome, reports=(answer.closed, *change.outcome.reports)))


def _card(party: Party, members: list[Member], title: str, *notes: Entry) -> Report:
    return party_view.card(party.stored.id, party.gm, presents(members), title, *notes)
