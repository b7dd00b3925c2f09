"""Autocomplete for what is stored with a user or a party. All else is passed to the channel's rules."""

from contextlib import suppress
from functools import partial

from bot.errors import Refusal
from bot.model.choices import Choice, Typing
from bot.model.party_requests import PARTY
from bot.resolver import characters, lending, views
from bot.resolver.rulesets import RULESETS
from bot.table import gear, macros, npcs, prepared
from bot.table.between_fights import cast_for, rolling_beside_the_fight
from bot.table.party_members import party_of, presents
from bot.table.saved_characters import saved_characters_of
from bot.table.sitting import Sitting
from bot.table.threads import off_the_loop_if_crowded

NAMING_WEAPONS = (
    ("combat add", "weapons"),
    ("character create", "weapons"),
    ("npc create", "weapons"),
    ("weapon add", "name"),
)
CARE = ("act", "cast")
BETWEEN_FIGHTS = (*CARE, "effect", "roll", "heal", "damage", "reload", "weapon")


async def choices(sitting: Sitting, typing: Typing) -> list[Choice]:
    try:
        offered = await _stored_choices(sitting, typing)
        if offered is None:
            offered = await _choices_from_sheets(sitting, typing)
    except Refusal:
        return []
    if offered is None:
        listing = partial(views.choices, sitting.state, typing, sitting.context.caller)
        offered = await off_the_loop_if_crowded(sitting.state, listing)
    if (typing.command, typing.option) in NAMING_WEAPONS:
        return await gear.choices(sitting, await _rules_meant(sitting, typing)) + offered
    return offered


def _family(typing: Typing) -> str:
    return typing.command.partition(" ")[0]


async def _rules_meant(sitting: Sitting, typing: Typing) -> str:
    """The game of the weapon or template that is being named."""
    if typing.others.get("rules") in RULESETS:
        return typing.others["rules"]
    if typing.command == "weapon add" and sitting.state.encounter is None:
        with suppress(Refusal):
            _, cast = await cast_for(sitting, typing.others.get("as"), None)
            return cast[0].rules if cast else sitting.state.rules
    return sitting.state.rules


async def _stored_choices(sitting: Sitting, typing: Typing) -> list[Choice] | None:
    """None unless the option names something that the caller or the party has saved."""
    family, others = _family(typing), typing.others
    match family, typing.option:
        case "gear", "name":
            return await gear.choices(sitting)
        case "macro", "name":
            return await macros.choices(sitting)
        case "party", "character" if typing.command == "party join":
            return await _names(sitting)
        case "party", "character" | "who":
            return await _party_names(sitting)
        case "party", "time":
            return [
                Choice("1h"),
                Choice("8h", "a night, which gives 1 Edge back"),
                Choice("1d"),
                Choice("7d"),
            ]
        case "encounter", "name":
            return await prepared.choices(sitting)
        case "npc", "name":
            return await npcs.choices(sitting)
        case "character" | "npc", "template":
            return characters.template_choices(await _rules_meant(sitting, typing))
        case "character" | "npc", "weapons":
            return characters.weapon_choices(await _rules_meant(sitting, typing))
        case "combat", "template":
            templates = characters.template_choices(sitting.state.require_encounter().rules)
            return (
                await _names(sitting, fitting=True)
                + await npcs.choices(sitting, sitting.state.rules)
                + templates
            )
        case ("character", "name") | ("combat", "character"):
            return [] if "player" in others else await _names(sitting, fitting=family == "combat")
        case "character" | "combat", "vehicle":
            row = (await saved_characters_of(sitting)).find(others.get("character") or others.get("name"))
            character = characters.decode(row.saved)
            new = (
                characters.character_rules(character.rules).vehicle_choices() if family == "character" else []
            )
            return [] if "player" in others else [*map(Choice, character.sheet.vehicles), *new]
    return None


async def _choices_from_sheets(sitting: Sitting, typing: Typing) -> list[Choice] | None:
    """None unless the command would be played on saved characters, outside any fight."""
    family, others = _family(typing), typing.others
    if (family, typing.option) == ("roll", "dice") and sitting.state.encounter is not None:
        if onlooker := await rolling_beside_the_fight(sitting, others.get("as")):
            caller = sitting.context.caller
            return views.choices(lending.gathered([onlooker.present], caller), typing, caller)
    elif family == "check" and sitting.state.encounter is None:
        party = await party_of(sitting)
        if party and party.members and party.caller.is_gm:
            return views.choices(
                lending.gathered(presents(party.members), party.caller), typing, party.caller
            )
    if family not in BETWEEN_FIGHTS or sitting.state.encounter is not None:
        return None
    if typing.option in ("as", "target"):
        return await _names(sitting) + await _party_names(
            sitting, as_patients=family in CARE and typing.option == "target"
        )
    party, cast = await cast_for(sitting, others.get("as"), None)
    caller = party.caller if party else sitting.context.caller
    return views.choices(lending.gathered(presents(cast), caller), typing, caller) if cast else None


async def _party_names(sitting: Sitting, *, as_patients: bool = False) -> list[Choice]:
    """The members whom the caller may name: for its GM all of them, and for a member those to care for."""
    party = await party_of(sitting)
    if party is None or not party.includes_caller:
        return []
    named = party.members if party.caller.is_gm or as_patients else party.own
    everyone = [Choice(PARTY, "all of its members")] if party.caller.is_gm and not as_patients else []
    return [Choice(each.name, f"played by {each.player.name}") for each in named] + everyone


async def _names(sitting: Sitting, *, fitting: bool = False) -> list[Choice]:
    """With `fitting`, only those of the channel's game."""
    owned = await saved_characters_of(sitting)
    active = owned.active
    rows = sorted(
        owned.of_games((sitting.state.rules,)) if fitting else owned.rows, key=lambda row: row != active
    )
    return [Choice(row.name, "your active character" if row == active else "your character") for row in rows]
