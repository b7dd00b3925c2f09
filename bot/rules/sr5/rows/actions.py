"""Attacks, other actions, defenses, uses of Edge, switches and spells."""

from typing import Literal

from bot.model.wording import counted, signed
from bot.rules.common.tables import RuleRow, RuleTable
from bot.rules.sr5.rows.base import Cost, Element, Restricted, cost_name, figure, figures, table

OpeningKind = Literal["", "blocked", "touched", "released"]


class AttackRow(Restricted, frozen=True, kw_only=True):
    """A firing action or a melee move.

    A `bare` move uses no weapon. `interrupt` is the cost of its interrupt form, which needs the
    `opening` and the `interrupt_needs`. One that `stops` ends the target's move with boxes equal to
    their Body. `after` and `after_miss` are effects on the attacker. `on_hit` and `on_miss` name
    procedures in attack/landing.py that replace plain damage. A `single` move has one target. One that
    `overdraws` may take the initiative score below 0. `when-subduing` is the move that it stands for
    against the attacker's own captive.
    """

    kind: Literal["firing", "thrown", "melee"] = "firing"
    cost: Cost = "complex"
    mode: str = ""
    rounds: int = 0
    dice: int = 0
    defense: int = 0
    dv: int = 0
    ap: int = 0
    reach: int = 0
    skill: str = ""
    interrupt: int = 0
    interrupt_needs: tuple[str, ...] = ()
    opening: OpeningKind = ""
    follow_up_dice: int = 0
    after: str = ""
    after_miss: str = ""
    on_hit: str = ""
    on_miss: str = ""
    when_subduing: str = ""
    bare: bool = False
    grapple: bool = False
    once_a_turn: bool = False
    overdraws: bool = False
    pounces: bool = False
    quick_draw: bool = False
    runs: bool = False
    sacrifice: bool = False
    single: bool = False
    stops: bool = False
    unreadies: bool = False
    upkeep: bool = False
    wins_ties: bool = False

    def numbers(self) -> str:
        return figures(
            "" if self.cost == "interrupt" else cost_name(self.cost),
            f"interrupt −{self.interrupt}" if self.interrupt else "",
            f"{self.mode}, {counted(self.rounds, 'round')}" if self.mode else "",
            figure("dice", self.dice),
            figure("defense", self.defense),
            figure("DV", self.dv),
            figure("AP", self.ap),
            figure("Reach", self.reach),
            *self.price(),
        )


class ActRow(Restricted, frozen=True, kw_only=True):
    """`buttons` are values that get a button each. `invites` are the interrupts that it opens to foes.

    `attack` and `defense` name the row that it hands over to or pays for.
    """

    cost: Cost
    value: str = ""
    buttons: tuple[str, ...] = ()
    invites: tuple[str, ...] = ()
    targeted: bool = False
    linked_free: bool = False
    attack: str = ""
    defense: str = ""

    def numbers(self) -> str:
        return figures(cost_name(self.cost), *self.price(), f"value: {self.value}" if self.value else "")


class DefenseRow(Restricted, frozen=True, kw_only=True):
    """An `active` defense is one of the defensive interrupts that some moves give up."""

    against: tuple[Literal["melee", "ranged", "zone"], ...]
    skill: str = ""
    failure_dv: int = 0
    active: bool = False
    covers: bool = False
    ducks: bool = False
    only_unaware: bool = False
    pushes: bool = False
    strikes_back: bool = False
    while_unaware: bool = False

    def numbers(self) -> str:
        return figures(*self.price(), f"against: {', '.join(self.against)}")


class EdgeRow(RuleRow, frozen=True, kw_only=True):
    points: int = 1
    burn: bool = False

    def numbers(self) -> str:
        return "burns 1 Edge" if self.burn else f"{self.points} Edge"


class SwitchRow(RuleRow, frozen=True, kw_only=True):
    only: Literal["", "melee", "ranged"] = ""
    dice: int = 0
    defense: int = 0

    def numbers(self) -> str:
        return figures(figure("dice", self.dice), figure("defense", self.defense), self.only)


class SpellRow(RuleRow, frozen=True, kw_only=True):
    kind: Literal["direct", "indirect", "heal"]
    type: Literal["P", "S"]
    drain: int
    resisted_by: str = ""
    element: Element = ""
    area: bool = False

    def numbers(self) -> str:
        return figures(
            self.kind,
            "area" if self.area else "",
            "Stun" if self.type == "S" else "Physical",
            self.element,
            f"opposed by {self.resisted_by.title()}" if self.resisted_by else "",
            f"Drain F{signed(self.drain) if self.drain else ''}",
        )


def _interrupt_form(attack: AttackRow) -> ActRow:
    return ActRow(
        id=attack.id,
        name=attack.name,
        page=attack.page,
        summary=f"/act takes {attack.name} as an interrupt.",
        aliases=attack.aliases,
        cost="interrupt",
        initiative=attack.interrupt,
        targeted=True,
        attack=attack.id,
    )


ATTACKS = table("attacks", AttackRow, "attack action")
ACTS = RuleTable(
    "action", [*table("acts", ActRow, "action"), *(_interrupt_form(row) for row in ATTACKS if row.interrupt)]
)
DEFENSES = table("defenses", DefenseRow, "defense")
EDGE_USES = table("edge", EdgeRow, "use of Edge")
SWITCHES = table("switches", SwitchRow, "switch")
SPELLS = table("spells", SpellRow, "spell")
TOPICS = table("topics", RuleRow, "topic")
