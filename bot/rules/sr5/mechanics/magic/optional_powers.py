"""The powers that are chosen for a spirit as it is summoned."""

from collections.abc import Iterable

from bot.errors import Refusal
from bot.model.names import find
from bot.model.wording import counted
from bot.rules.sr5.rows.actions import SPELLS
from bot.rules.sr5.rows.powers import FORCE_AN_OPTIONAL_POWER, POWERS, SpiritRow
from bot.rules.sr5.state.powers import Power


def powers_of(written: Iterable[str]) -> dict[str, Power]:
    """By id, the powers in a spirit's row."""
    parts = (each.partition("/") for each in written)
    return {power_id: Power(power_id, of) for power_id, _, of in parts}


def on_offer(spirit: SpiritRow, spells: tuple[str, ...] = ()) -> list[tuple[str, str]]:
    """Each name with its id. A summoner with no `spells` listed knows them all."""
    offered = [(POWERS[each].name, each) for each in powers_of(spirit.optional)]
    if spirit.learns_spells:
        known = (row for row in SPELLS if not spells or row.is_among(spells))
        offered += [(row.name, row.id) for row in known if row.id not in POWERS]
    return offered


def chosen(
    spirit: SpiritRow, force: int, typed: Iterable[str], spells: tuple[str, ...] = ()
) -> tuple[str, ...]:
    offered, what = on_offer(spirit, spells), f"optional power of a {spirit.name.lower()}"
    named = [*offered, *((each, each) for _, each in offered)]
    ids = tuple(dict.fromkeys(find(each, named, what) for each in typed))
    if len(ids) > (most := force // FORCE_AN_OPTIONAL_POWER):
        raise Refusal(
            f"A spirit has an optional power for every {FORCE_AN_OPTIONAL_POWER} points of Force, "
            f"so Force {force} allows {counted(most, 'power')}."
        )
    return ids
