"""The spirits that owe a Chummer character services, and a critter's powers."""

from xml.etree.ElementTree import Element

from bot.model.names import fold
from bot.rules.sr5.rows.powers import HIGHEST_FORCE, MOST_SERVICES, POWERS
from bot.rules.sr5.state.powers import Servant
from bot.sheets.critter_powers import spirit_type, take_critter_power
from bot.sheets.draft import Draft, tidy_name
from bot.sheets.nodes import english, flag, items, number, text


def servant_in(node: Element) -> Servant | None:
    """None for a sprite, and for a spirit of none of the six types."""
    row, force = spirit_type(english(node)), number(node, "force")
    if row is None or fold(text(node, "type")) == "sprite" or not 1 <= force <= HIGHEST_FORCE:
        return None
    return Servant(
        name=tidy_name(text(node, "crittername")) or row.name,
        type=row.id,
        force=force,
        services=min(max(number(node, "services"), 0), MOST_SERVICES),
        bound=flag(node, "bound"),
    )


def take_spirits(draft: Draft, character: Element) -> None:
    servants = filter(None, map(servant_in, items(character, "spirits/spirit")))
    # Two may be alike in every way, so they are not added as to a set.
    draft.lists["spirits"] = [str(each) for each in servants]


def take_power(draft: Draft, printed: str) -> bool:
    """Whether all of it is played."""
    is_played = take_critter_power(draft, printed)
    if "normalweapon" in fold(printed) or fold(printed) == "materialization":
        draft.numbers["immunity"] = 1
        draft.numbers["hardened"] = 2 * (draft.numbers["essence"] or draft.numbers.get("magic", 0))
        return True
    # Its numbers are in free text, which is left to the GM unless Chummer lists it among the weapons.
    return is_played and not fold(printed).startswith("naturalweapon")


def is_played_power(name: str) -> bool:
    row = POWERS.exactly(name)
    return row is not None and row.use != "gm" and row.id not in ("immunity", "allergy")
