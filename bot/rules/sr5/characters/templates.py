"""Ready-made NPCs."""

from typing import Annotated

from bot.model.names import split_list
from bot.rules.common.row_fields import refers_to
from bot.rules.common.tables import RuleRow
from bot.rules.sr5.characters import stat_line
from bot.rules.sr5.characters.weapon_line import armed_with, new_weapon
from bot.rules.sr5.rows.base import table
from bot.rules.sr5.rows.gear import WEAPONS
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter


class TemplateRow(RuleRow, frozen=True, kw_only=True):
    # The Professional Rating.
    rating: int
    # As /combat add takes them.
    stats: Annotated[str, refers_to("stat line")]
    # The last is in hand.
    weapons: tuple[Annotated[str, refers_to("catalogue weapon")], ...]

    def numbers(self) -> str:
        weapons = ", ".join(WEAPONS[each].name for each in self.weapons)
        return f"Professional Rating {self.rating} · {self.stats} · {weapons}"


TEMPLATES = table("templates", TemplateRow, "template")


def outfitted(encounter: Encounter, model: Combatant, line: str | None, weapons: str | None) -> Combatant:
    """A newcomer made from this model, with the stats and the catalogue weapons that were typed."""
    model = stat_line.with_stats(encounter, model, stat_line.READER.read(line), new=True)
    for typed in split_list(weapons):
        model = armed_with(model, new_weapon(model, typed, None))
    return model


def from_template(row: TemplateRow) -> Combatant:
    line = f"professional-rating={row.rating} {row.stats}"
    return outfitted(Encounter(), Combatant(id=0, name=row.name), line, ",".join(row.weapons))
