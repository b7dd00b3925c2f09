"""An adept's powers."""

from typing import Annotated, Literal

from bot.rules.common.row_fields import refers_to
from bot.rules.common.tables import RuleRow
from bot.rules.sr5.rows.base import figures, table
from bot.rules.sr5.rows.effects import spaced

# Numbers that no stat line gives, and only a power does.
GRANTED_ONLY = ("mystic-armor", "surprise-dice", "toxin-dice", "healing-dice", "spell-resistance")


class AdeptPowerRow(RuleRow, frozen=True, kw_only=True):
    # What must be named with it.
    of: Literal["", "skill", "physical attribute"] = ""
    most_levels: int = 12
    # The numbers of the sheet that it raises by its level, for good.
    raises: tuple[Annotated[str, refers_to("number that a power raises")], ...] = ()
    # It so raises what is named with it.
    raises_subject: bool = False

    def numbers(self) -> str:
        raised = [*map(spaced, self.raises), *([f"one {self.of}"] if self.raises_subject else [])]
        return figures(f"+level to {', '.join(raised)}" if raised else "")


ADEPT_POWERS = table("adept_powers", AdeptPowerRow, "adept power")
