"""What the row types share."""

from typing import Literal

from bot.model.wording import signed
from bot.rules.common.tables import R, RuleRow, RuleTable, load_table

Cost = Literal["none", "free", "simple", "complex", "interrupt"]
Element = Literal["", "electricity", "fire", "acid", "cold"]


class Restricted(RuleRow, frozen=True, kw_only=True):
    """`needs` are ids in restrictions.py. `initiative` and `edge` are paid to use it."""

    needs: tuple[str, ...] = ()
    technique: bool = False
    initiative: int = 0
    edge: int = 0

    def price(self) -> list[str]:
        return [
            f"−{self.initiative} initiative" if self.initiative else "",
            f"{self.edge} Edge" if self.edge else "",
            "martial art" if self.technique else "",
        ]


def table(name: str, row_type: type[R], what: str) -> RuleTable[R]:
    return load_table("bot.rules.sr5", name, row_type, what)


def figures(*parts: str) -> str:
    return " · ".join(part for part in parts if part)


def figure(label: str, number: int) -> str:
    return f"{label} {signed(number)}" if number else ""


def cost_name(cost: Cost) -> str:
    return "" if cost == "none" else cost.title()
