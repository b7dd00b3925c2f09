"""/check and its buttons, which are played in the fight, or with no fight among the party."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.checks import CallCheck, KeptCheck
from bot.model.party_requests import names_party
from bot.model.record import Note
from bot.model.requests import Press
from bot.model.wording import listed
from bot.resolver import lending
from bot.resolver.resolve import resolve
from bot.table.between_fights import play_among, with_absent_named
from bot.table.party_members import EMPTY, party_of, require_party
from bot.table.sitting import Change, Sitting

NOBODY_TO_ASK = (
    "A check is for a fight or a party, and this channel has neither. Use /party start or /combat start."
)


async def call(sitting: Sitting, request: CallCheck) -> Change:
    party = await party_of(sitting)
    is_for_party = names_party(request.who) or names_party(request.vs)
    if sitting.state.encounter is not None:
        change, here = (
            Change(resolve(sitting.state, request, sitting.context)),
            lending.borrowed(sitting.state),
        )
        absent = [each.name for each in party.members if each.row.id not in here] if party else []
        if absent and is_for_party:
            return change.noting(
                Note(f"Left out, not being in this fight: {listed(absent)}.", tone="warning")
            )
        return change
    if party is None:
        raise Refusal(NOBODY_TO_ASK)
    party.require_gm("call for a check")
    if not party.members:
        raise Refusal(EMPTY)
    change = await play_among(sitting, party, party.members, request)
    if isinstance(check := change.outcome.memo, KeptCheck):
        awaited = {each.combatant for each in check.entrants if each.is_awaited}
        pings = tuple(dict.fromkeys(each.player for each in party.members if each.row.id in awaited))
        reports = tuple(replace(report, pings=pings) for report in change.outcome.reports)
        outcome = replace(change.outcome, reports=reports, memo=replace(check, between_fights=True))
        change = replace(change, outcome=outcome)
    return with_absent_named(change, party.members) if is_for_party else change


async def press(sitting: Sitting, check: KeptCheck, pressed: Press) -> Change:
    if not check.between_fights:
        return Change(resolve(sitting.state, pressed, sitting.context))
    party = await require_party(sitting)
    if not party.members:
        raise Refusal(EMPTY)
    return await play_among(sitting, party, party.members, pressed)


async def show_private_roll(sitting: Sitting, pressed: Press) -> Change:
    """Its card pings the GM."""
    if sitting.state.in_play:
        gms = sitting.channel.record.gms
    elif party := await party_of(sitting):
        gms = (party.gm,)
    else:
        gms = ()
    outcome = resolve(sitting.state, pressed, sitting.context)
    return Change(replace(outcome, reports=tuple(replace(each, pings=gms) for each in outcome.reports)))


async def see_private_roll(sitting: Sitting, pressed: Press) -> Change:
    """With no fight, the GM is the party's."""
    party = None if sitting.state.in_play else await party_of(sitting)
    context = replace(sitting.context, caller=party.caller) if party else sitting.context
    return Change(resolve(sitting.state, pressed, context))
