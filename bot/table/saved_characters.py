"""One user's saved characters: finding one, seeing whether it is in a fight, and storing it."""

from dataclasses import dataclass
from functools import cached_property

from bot.errors import Refusal
from bot.model.character import Character
from bot.model.character_requests import RecallCharacter
from bot.model.names import find, fold
from bot.model.step import RefusalWithWayOut
from bot.model.wording import listed
from bot.resolver import characters, lending
from bot.resolver.state import ChannelState
from bot.store import channels
from bot.store import characters as store
from bot.store.characters import StoredCharacter
from bot.store.faults import StorageFault
from bot.table.channel import decode_state
from bot.table.sitting import Sitting

# Where releases up to 0.2.0 noted a character as used in a direct message.
ANY_DIRECT_MESSAGE = 0
GET_ONE = "Bring one with /character import, or type one in with /character create."


@dataclass(frozen=True)
class SavedCharacters:
    rows: list[StoredCharacter]
    used: list[int]  # the ids of those used in this server, the latest first
    games: tuple[str, ...] = ()  # those in which a character is wanted, if that is known

    @cached_property
    def active(self) -> StoredCharacter | None:
        """Each game has its own. Only a user with no character of the wanted games gets another's."""
        return self._latest(self.of_games(self.games) or self.rows)

    def of_games(self, games: tuple[str, ...]) -> list[StoredCharacter]:
        return [row for row in self.rows if games and characters.rules_of(row.saved) in games]

    def active_in_each_game(self) -> list[StoredCharacter]:
        games = dict.fromkeys(characters.rules_of(row.saved) for row in self.rows)
        return [row for rules in games if (row := self._latest(self.of_games((rules,))))]

    def _latest(self, rows: list[StoredCharacter]) -> StoredCharacter | None:
        """In a server where none has been used yet, a user's only character serves."""
        by_id = {row.id: row for row in rows}
        latest = next((by_id[each] for each in self.used if each in by_id), None)
        return latest or (rows[0] if len(rows) == 1 else None)

    def find(self, typed: str | None, hint: str = "") -> StoredCharacter:
        if not self.rows:
            raise Refusal(f"You have no saved character. {GET_ONE}")
        if typed:
            return find(typed, [(row.name, row) for row in self.rows], "saved character of yours", hint)
        if self.active is None:
            names = listed((row.name for row in self.of_games(self.games) or self.rows), "or")
            raise Refusal(f"You have no active character here. Pick {names} with /character use.")
        return self.active

    def exactly(self, name: str) -> StoredCharacter | None:
        return next((row for row in self.rows if row.key == fold(name)), None)


async def saved_characters_of(
    sitting: Sitting, user: int | None = None, games: tuple[str, ...] = ()
) -> SavedCharacters:
    """The caller's own. Of someone else's, only those that they have used in this server."""
    user = user or sitting.call.player.id
    rows = await store.owned_by(sitting.database, user)
    used = await store.used_in(sitting.database, user, sitting.call.place) if rows else []
    if rows and not used and not sitting.call.server and user == sitting.call.player.id:
        used = await store.used_in(sitting.database, user, ANY_DIRECT_MESSAGE)
    known = [row for row in rows if user == sitting.call.player.id or row.id in used]
    return SavedCharacters(known, used, (sitting.state.rules,) if sitting.state.encounter else games)


def holding(row: StoredCharacter, character: Character) -> StoredCharacter:
    name = character.sheet.name
    return row._replace(key=fold(name), name=name, saved=characters.encode(character))


async def fight_of(sitting: Sitting, row: StoredCharacter) -> ChannelState | None:
    """The fight itself has the last word, so that one that is lost can never keep a character."""
    if row.channel is None:
        return None
    state = (
        sitting.state if row.channel == sitting.call.channel else await _stored_state(sitting, row.channel)
    )
    return state if row.id in lending.borrowed(state) else None


def as_it_stands(row: StoredCharacter, fight: ChannelState | None) -> Character:
    """With the damage, ammo and Edge of the fight that it is in."""
    character = characters.decode(row.saved)
    if fight is None or row.lent is None:
        return character
    worn, _ = lending.given_back(character, row.lent, lending.borrowed(fight)[row.id])
    return worn


def busy(sitting: Sitting, row: StoredCharacter) -> Refusal:
    text = f"{row.name} is in a fight in another channel, and can be in only one at a time."
    if row.user != sitting.call.player.id:
        return Refusal(f"{text} Their player can take them out of it.")
    return RefusalWithWayOut(
        f"{text} Play there, or leave it with /combat remove there or with this button.",
        "Leave that fight",
        RecallCharacter(name=row.name),
    )


async def _stored_state(sitting: Sitting, channel: int) -> ChannelState:
    newest = await channels.newest_states(sitting.database, channel, 1)
    try:
        return decode_state(newest[0].state) if newest else ChannelState()
    except StorageFault:
        return ChannelState()
