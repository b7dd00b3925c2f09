"""The spirits and sprites that serve a Chummer character, and a critter's powers."""

from xml.etree.ElementTree import Element

from bot.model.names import fold
from bot.model.wording import listed
from bot.rules.sr5.rows.powers import HIGHEST_FORCE, MOST_SERVICES, POWERS
from bot.rules.sr5.rows.resonance import SPRITES
from bot.rules.sr5.state.powers import Servant
from bot.sheets.critter_powers import is_natural_weapon, spirit_type
from bot.sheets.draft import Draft, tidy_name
from bot.sheets.nodes import english, flag, items, number, text
from bot.sheets.pasted.weapons import take_natural_weapon


def servant_in(node: Element) -> Servant | None:
    """None for one of a type that the rules here lack."""
    is_sprite, force = fold(text(node, "type")) == "sprite", number(node, "force")
    row = SPRITES.exactly(english(node)) if is_sprite else spirit_type(english(node))
    if row is None or not 1 <= force <= HIGHEST_FORCE:
        return None
    return Servant(
        name=tidy_name(text(node, "crittername")) or row.name,
        type=row.id,
        force=force,
        services=min(max(number(node, "services"), 0), MOST_SERVICES),
        bound=flag(node, "bound"),
        is_sprite=is_sprite,
    )


def take_spirits(draft: Draft, character: Element) -> None:
    servants = list(filter(None, map(servant_in, items(character, "spirits/spirit"))))
    for node in items(character, "spirits/spirit"):
        if flag(node, "fettered"):
            draft.skip(f"The fettering of {text(node, 'crittername') or english(node)}")
    if idle := [each.name for each in servants if not each.services]:
        draft.assume(f"With no services or tasks in the file, these cannot be called: {listed(idle)}")
    # Two may be alike in every way, so they are not added as to a set.
    draft.lists["spirits"] = [str(each) for each in servants if not each.is_sprite]
    draft.lists["sprites"] = [str(each) for each in servants if each.is_sprite]


def take_natural_weapons(draft: Draft, character: Element) -> None:
    """Their numbers are free text. Chummer may also list them among the weapons, which are read first."""
    for power in items(character, "critterpowers/critterpower"):
        printed = f"{english(power)} ({english(power, 'extra')})"
        if is_natural_weapon(printed) and not take_natural_weapon(draft, printed):
            draft.skip(f"{printed.removesuffix(' ()')}: it gives no damage, so add it with /weapon add")


def is_played_power(name: str) -> bool:
    row = POWERS.exactly(name)
    return row is not None and row.use != "gm" and row.id not in ("immunity", "allergy")
