"""Skills, and the tests of two attributes."""

from typing import Annotated, Literal

from bot.rules.common.row_fields import refers_to
from bot.rules.common.tables import RuleRow
from bot.rules.sr5.rows.base import figures, table
from bot.rules.sr5.rows.effects import Scope

LinkedAttribute = Annotated[str, refers_to("linked attribute")]
# A sheet has the first four. Accuracy and Handling are the gear's, and Force and Level are chosen each time.
SkillLimit = Literal["", "physical", "mental", "social", "astral", "accuracy", "handling", "force", "level"]


class SkillRow(RuleRow, frozen=True, kw_only=True):
    minor: bool = True
    attribute: LinkedAttribute
    limit: SkillLimit = ""
    # Whether someone untrained may roll it, with one die less than the attribute.
    defaults: bool = True
    # What the other side of a /check usually rolls, as it would be typed.
    opposed_by: Annotated[str, refers_to("test")] = ""
    # The effects that change it, beside those on every action.
    scope: Scope | None = None

    def numbers(self) -> str:
        return figures(
            self.attribute.title() + (f" [{self.limit.title()}]" if self.limit else ""),
            "" if self.defaults else "no defaulting",
            f"opposed by {self.opposed_by}" if self.opposed_by else "",
        )


class AttributeTestRow(RuleRow, frozen=True, kw_only=True):
    """It has no limit."""

    attributes: tuple[LinkedAttribute, ...]

    def numbers(self) -> str:
        return " + ".join(each.title() for each in self.attributes)


SKILL_ROWS = table("skills", SkillRow, "skill")
ATTRIBUTE_TESTS = table("attribute_tests", AttributeTestRow, "attribute test")
