"""Autocomplete for what is stored with a user rather than in a channel."""

from functools import partial

from bot.errors import Refusal
from bot.model.choices import Choice, Typing
from bot.resolver import characters, lending, views
from bot.table import macros
from bot.table.lending import subject
from bot.table.saved_characters import saved_characters_of
from bot.table.sitting import Sitting
from bot.table.threads import off_the_loop_if_crowded

BETWEEN_FIGHTS = ("roll", "heal", "damage", "reload", "weapon")


async def choices(sitting: Sitting, typing: Typing) -> list[Choice]:
    try:
        own = await _stored_choices(sitting, typing)
    except Refusal:
        return []
    if own is not None:
        return own
    listing = partial(views.choices, sitting.state, typing, sitting.context.caller)
    return await off_the_loop_if_crowded(sitting.state, listing)


async def _stored_choices(sitting: Sitting, typing: Typing) -> list[Choice] | None:
    family, others = typing.command.split()[0] if typing.command else "", typing.others
    match family, typing.option:
        case "macro", "name":
            return await macros.choices(sitting)
        case "character", "template":
            return characters.template_choices()
        case "character", "weapons":
            return characters.weapon_choices()
        case "combat", "template":
            templates = characters.template_choices(sitting.state.require_encounter().rules)
            return await _names(sitting) + templates
        case ("character", "name") | ("combat", "character"):
            return [] if "player" in others else await _names(sitting)
        case "character" | "combat", "vehicle":
            row = (await saved_characters_of(sitting)).find(others.get("character") or others.get("name"))
            return (
                [] if "player" in others else list(map(Choice, characters.decode(row.saved).sheet.vehicles))
            )
    if family not in BETWEEN_FIGHTS or sitting.state.encounter is not None:
        return None
    if typing.option in ("as", "target"):
        return await _names(sitting)
    if found := subject(await saved_characters_of(sitting), others.get("as")):
        state = lending.alone(found.id, characters.decode(found.saved), sitting.call.player)
        return views.choices(state, typing, sitting.context.caller)
    return None


async def _names(sitting: Sitting) -> list[Choice]:
    owned = await saved_characters_of(sitting)
    active = owned.active
    rows = sorted(owned.rows, key=lambda row: row != active)
    return [Choice(row.name, "your active character" if row == active else "your character") for row in rows]
