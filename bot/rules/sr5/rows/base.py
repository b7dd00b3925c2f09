"""What the row types share."""

from functools import lru_cache
from typing import Annotated, Literal

from bot.model.wording import signed
from bot.rules.common.row_fields import refers_to
from bot.rules.common.tables import R, RuleRow, RuleTable, load_table

PACKAGE = "bot.rules.sr5"

Cost = Literal["none", "free", "simple", "complex", "interrupt"]
Element = Literal["", "electricity", "fire", "acid", "cold", "water"]
Mode = Literal["SS", "SA", "BF", "FA"]

# Words that name something. table_check.py says where each kind is looked up.
Attribute = Annotated[str, refers_to("attribute")]
Deed = Annotated[str, refers_to("deed")]
EffectId = Annotated[str, refers_to("effect")]
Need = Annotated[str, refers_to("need")]
Procedure = Annotated[str, refers_to("procedure")]
Skill = Annotated[str, refers_to("skill")]


class Restricted(RuleRow, frozen=True, kw_only=True):
    """A row that not everyone can always use."""

    # The kinds of action that it is, by their ids in deeds.toml. The gate is asked about them.
    deeds: tuple[Deed, ...] = ()
    # What must hold, by its ids in mechanics/needs.py.
    needs: tuple[Need, ...] = ()
    # It takes martial-art training, or a Lucky Move.
    technique: bool = False
    # The initiative and the Edge that are paid to use it.
    initiative: int = 0
    edge: int = 0

    def price(self) -> list[str]:
        return [
            f"−{self.initiative} initiative" if self.initiative else "",
            f"{self.edge} Edge" if self.edge else "",
            "martial art" if self.technique else "",
        ]


def table(name: str, row_type: type[R], what: str) -> RuleTable[R]:
    return load_table(PACKAGE, name, row_type, what)


def figures(*parts: str) -> str:
    return " · ".join(part for part in parts if part)


def figure(label: str, number: int) -> str:
    return f"{label} {signed(number)}" if number else ""


def cost_name(cost: Cost) -> str:
    return "" if cost == "none" else cost.title()


@lru_cache(maxsize=256)
def spelled_out(key: str) -> str:
    return key.replace("-", " ").title()
