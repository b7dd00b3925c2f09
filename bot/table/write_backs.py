"""What a fight writes to a saved sheet is noted, so that its owner can take it back."""

from bot.errors import NotYours, Refusal, Stale
from bot.model.character import Character
from bot.model.character_requests import RevertCharacter
from bot.model.record import Note, Offer
from bot.model.requests import Press
from bot.resolver import characters, lending
from bot.resolver.state import ChannelState
from bot.store import characters as store
from bot.store import write_backs
from bot.store.characters import StoredCharacter
from bot.store.database import Statement
from bot.store.write_backs import WriteBack
from bot.table.saved_characters import as_it_stands, busy, fight_of, holding, saved_characters_of
from bot.table.sitting import Change, Sitting

REVERT, TAKE_BACK = "revert", "take-back"
# More than one, or a second fight with one scratch would bury the first.
KEPT = 10
WAY_BACK = "/character revert takes back what a fight did to a sheet."


async def noted(sitting: Sitting, row: StoredCharacter, worn: Character) -> list[Statement]:
    old = characters.decode(row.saved).sheet
    if worn.sheet == old:
        return []
    sheets = characters.encode(old), characters.encode(worn.sheet)
    newest = WriteBack(row.id, sitting.call.step, sitting.context.now, *sheets)
    earlier = await write_backs.of_character(sitting.database, row.id)
    return [write_backs.insert(newest), *map(write_backs.delete, earlier[KEPT - 1 :])]


async def undone(sitting: Sitting, row: StoredCharacter, step: int) -> tuple[Character, list[Statement]]:
    """The character without what this step wrote back, so that one revert takes back the whole fight."""
    character = characters.decode(row.saved)
    for latest in (await write_backs.of_character(sitting.database, row.id))[:1]:
        if latest.step == step:
            return lending.taken_back(character, latest.old_sheet, latest.new_sheet), [
                write_backs.delete(latest)
            ]
    return character, []


async def recalled(sitting: Sitting, row: StoredCharacter, fight: ChannelState) -> list[Statement]:
    """Free a character as it stands, without touching its fight."""
    worn = as_it_stands(row, fight)
    freed = holding(row, worn)._replace(channel=None, lent=None)
    return [store.update(freed), *await noted(sitting, row, worn)]


async def offers(sitting: Sitting, row: StoredCharacter) -> tuple[Offer, ...]:
    latest = (await write_backs.of_character(sitting.database, row.id))[:1]
    return tuple(
        Offer("Revert last fight", Press("table", REVERT, row.id, str(each.step))) for each in latest
    )


async def revert(sitting: Sitting, request: RevertCharacter) -> Change:
    row = (await saved_characters_of(sitting)).find(request.name)
    await _require_free(sitting, row)
    latest = await write_backs.of_character(sitting.database, row.id)
    if not latest:
        raise Refusal(
            f"No fight's changes to {row.name} are left to take back. /character set corrects a sheet."
        )
    return _reverted(sitting, row, latest[0])


async def revert_button(sitting: Sitting, press: Press) -> Change:
    """It names its fight, so a double click takes back only one."""
    row = await store.read(sitting.database, press.ref)
    latest = await write_backs.of_character(sitting.database, press.ref)
    if not row or row.user != sitting.call.player.id or not latest or str(latest[0].step) != press.option:
        raise Stale("That is no longer this character's last fight.")
    await _require_free(sitting, row)
    return _reverted(sitting, row, latest[0])


def take_back_offer(step: int) -> Offer:
    return Offer("Revert mine", Press("table", TAKE_BACK, step))


async def take_back_button(sitting: Sitting, press: Press) -> Change:
    """On the card of a change that someone else made between fights, for each owner to press."""
    change = sitting.reply()
    for row in (await saved_characters_of(sitting)).rows:
        noted = await write_backs.of_character(sitting.database, row.id)
        if any(each.step == press.ref for each in noted[1:]):
            raise Stale(
                f"{row.name} has been changed again since. /character revert goes back one at a time."
            )
        if noted and noted[0].step == press.ref:
            await _require_free(sitting, row)
            reverted = _reverted(sitting, row, noted[0])
            change = sitting.reply(*change.outcome.reports, *reverted.outcome.reports).writing(
                *change.writes, *reverted.writes
            )
    if not change.writes:
        raise NotYours("That changed no character of yours, or you have taken it back already.")
    return change


async def _require_free(sitting: Sitting, row: StoredCharacter) -> None:
    if not await fight_of(sitting, row):
        return
    if row.channel != sitting.call.channel:
        raise busy(sitting, row)
    raise Refusal(
        f"{row.name} is in this fight. Take them out first, with /combat remove "
        "or by naming its GM in /character consent withdraw."
    )


def _reverted(sitting: Sitting, row: StoredCharacter, last: WriteBack) -> Change:
    character = lending.taken_back(characters.decode(row.saved), last.old_sheet, last.new_sheet)
    note = Note("What that changed is as it was before. Your other changes since then stay.")
    card = characters.card(character, f"{row.name}'s last fight is taken back", note)
    return sitting.reply(card).writing(store.update(holding(row, character)), write_backs.delete(last))
