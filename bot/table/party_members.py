"""The channel's party as it stands, and any saved characters gathered to play a request among."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.errors import NotYours, Refusal, Stale
from bot.model.people import Caller, Player
from bot.model.requests import Press
from bot.resolver import characters
from bot.resolver.lending import Present
from bot.resolver.state import ChannelState
from bot.store import characters as store
from bot.store import parties
from bot.store.characters import StoredCharacter
from bot.store.parties import StoredParty
from bot.table.saved_characters import as_it_stands, fight_of
from bot.table.sitting import Sitting

NO_PARTY = "There is no party in this channel. Its GM starts one with /party start."
EMPTY = "Nobody has joined the party yet. Players press Join on its card, or use /party join."


@dataclass(frozen=True)
class Member:
    """A saved character, as it was read for this step."""

    row: StoredCharacter
    player: Player
    fight: ChannelState | None  # the one that it is in, here or elsewhere
    in_party: bool = True

    @property
    def name(self) -> str:
        return self.row.name

    @property
    def rules(self) -> str:
        return characters.decode(self.row.saved).rules

    @property
    def present(self) -> Present:
        character = as_it_stands(self.row, self.fight)
        return Present(self.row.id, character, self.player, self.in_party and self.fight is None)


@dataclass(frozen=True)
class Party:
    stored: StoredParty
    members: list[Member]
    # Whoever is asking. Its GM and members with Manage Server count as GM.
    caller: Caller

    @property
    def gm(self) -> Player:
        return self.stored.gm

    @property
    def own(self) -> list[Member]:
        return [each for each in self.members if self.caller.owns(each.player)]

    @property
    def includes_caller(self) -> bool:
        return self.caller.is_gm or bool(self.own)

    def require_gm(self, deed: str) -> None:
        if not self.caller.is_gm:
            raise NotYours(f"Only the party's GM may {deed}. Ask {self.gm.name}.")


async def party_of(sitting: Sitting) -> Party | None:
    call = sitting.call
    stored = await parties.in_channel(sitting.database, call.home)
    if stored is None:
        return None
    members = [
        Member(row, each.player, await fight_of(sitting, row))
        for each in await parties.members(sitting.database, stored.id)
        if (row := await store.read(sitting.database, each.character))
    ]
    return Party(stored, members, Caller(call.player, call.manager or call.player.id == stored.gm.id))


async def require_party(sitting: Sitting) -> Party:
    party = await party_of(sitting)
    if party is None:
        raise Refusal(NO_PARTY)
    return party


async def party_on_card(sitting: Sitting, press: Press) -> Party:
    """An old card's Join must not give consent to a later party's GM."""
    party = await party_of(sitting)
    if party is None or party.stored.id != press.ref:
        raise Stale(
            "That button belongs to a party that has ended. /party show has the one that is here now."
        )
    return party


async def outsider(sitting: Sitting, row: StoredCharacter) -> Member:
    """A character of the caller's that is not in the party."""
    return Member(row, sitting.call.player, await fight_of(sitting, row), in_party=False)


def presents(members: Iterable[Member]) -> list[Present]:
    return [each.present for each in members]
