"""The menu on a saved character's card that rolls one of their skills."""

from bot.errors import Stale
from bot.model.character import Character
from bot.model.choices import MAX_CHOICES, Typing
from bot.model.encounter import LONGEST_OPTION_ID, Option
from bot.model.record import Offer
from bot.model.requests import Press, RollDice
from bot.resolver import lending, views
from bot.store.characters import StoredCharacter
from bot.table.saved_characters import saved_characters_of
from bot.table.sitting import Sitting

ROLL_SKILL = "skill"


def offers(sitting: Sitting, row: StoredCharacter, character: Character) -> tuple[Offer, ...]:
    """It holds the first of what `dice` would complete to."""
    caller = sitting.context.caller
    alone = lending.gathered([lending.Present(row.id, character, caller.player, False)], caller)
    tests = [
        each
        for each in views.choices(alone, Typing("roll", "dice"), caller)
        if len(each.value) <= LONGEST_OPTION_ID
    ]
    options = tuple(Option(each.value, each.value.replace("-", " ").title(), each.detail) for each in tests)
    return (
        (Offer("Roll a skill…", Press("table", ROLL_SKILL, row.id), options=options[:MAX_CHOICES]),)
        if options
        else ()
    )


async def request_of(sitting: Sitting, press: Press) -> RollDice:
    row = next((each for each in (await saved_characters_of(sitting)).rows if each.id == press.ref), None)
    if row is None or not press.values:
        raise Stale("That character is no longer one of yours. /character list has those that are.")
    return RollDice(dice=press.values[0], actor=row.name)
