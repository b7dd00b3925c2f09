"""Attacks, other actions, defenses, uses of Edge, switches and spells."""

from typing import Annotated, Literal

from msgspec import field

from bot.model.names import split_list
from bot.model.wording import counted, signed
from bot.rules.common.row_fields import Prose, refers_to, unknown
from bot.rules.common.tables import RuleRow, RuleTable
from bot.rules.sr5.rows.base import (
    Cost,
    Deed,
    EffectId,
    Element,
    Mode,
    Need,
    Procedure,
    Restricted,
    Skill,
    cost_name,
    figure,
    figures,
    table,
)
from bot.rules.sr5.rows.effects import EFFECTS, Changes
from bot.rules.sr5.rows.powers import POWERS, PowerRow

OpeningKind = Literal["", "blocked", "touched", "released"]
AttackId = Annotated[str, refers_to("attack action")]
ValueSource = Literal[
    "weapons",
    "clouds",
    "drugs",
    "foci",
    "spirits",
    "own-spells",
    "all-spells",
    "summoners-spells",
    "autosoft-counts",
    "ways",
]


class AttackRow(Restricted, frozen=True, kw_only=True):
    """A firing action or a melee move."""

    kind: Literal["firing", "thrown", "melee", "power"] = "firing"
    cost: Cost = "complex"
    mode: Literal["", Mode] = ""
    rounds: int = 0
    # What it adds to the attack's pool, the defender's pool, and the weapon's numbers.
    dice: int = 0
    defense: int = 0
    dv: int = 0
    ap: int = 0
    reach: int = 0
    # Rolled in place of the weapon's skill.
    skill: Skill = ""
    # The initiative that its interrupt form costs. With 0 it has none.
    interrupt: int = 0
    # What the interrupt form needs, and what must just have happened.
    interrupt_needs: tuple[Need, ...] = ()
    opening: OpeningKind = ""
    # If it does damage, a second attack follows with this modifier.
    follow_up_dice: int = 0
    # Effects on the attacker: always, and after a miss.
    after: EffectId = ""
    after_miss: EffectId = ""
    # Procedures in actions/attack/resolution/landing.py that replace the plain result.
    on_hit: Procedure = ""
    on_miss: Procedure = ""
    # The move that it stands for against the attacker's own captive.
    when_subduing: AttackId = ""
    # It uses no weapon.
    bare: bool = False
    # Effects on grappling apply to it, and to the defense against it.
    grapple: bool = False
    once_a_turn: bool = False
    # It may take the initiative score below 0.
    overdraws: bool = False
    # The attacker comes down from above, with superior position.
    pounces: bool = False
    # The weapon is drawn in the same action.
    quick_draw: bool = False
    # It starts the attacker running.
    runs: bool = False
    # A throw in which the attacker goes down too.
    sacrifice: bool = False
    # It has one target.
    single: bool = False
    # Boxes equal to the target's Body end their move.
    stops: bool = False
    # The weapon must be readied before it attacks again.
    unreadies: bool = False
    # It counts as keeping up a hold.
    upkeep: bool = False
    wins_ties: bool = False

    def numbers(self) -> str:
        return figures(
            "" if self.cost == "interrupt" else cost_name(self.cost),
            f"interrupt −{self.interrupt}" if self.interrupt else "",
            f"{self.mode}, {counted(self.rounds, 'bullet')}" if self.mode else "",
            figure("dice", self.dice),
            figure("defense", self.defense),
            figure("DV", self.dv),
            figure("AP", self.ap),
            figure("Reach", self.reach),
            *self.price(),
        )


class ActRow(Restricted, frozen=True, kw_only=True):
    """What /act takes. A row with no procedure in actions/acts/act.py is played from its data alone."""

    cost: Cost
    # Unless its row says otherwise, an act takes free limbs.
    deeds: tuple[Deed, ...] = ("bodily",)
    # What the `value` option means. Written as "a, b or c", it is also what autocomplete offers.
    value: Prose = ""
    # What autocomplete lists for a value that names something in the fight.
    value_from: ValueSource | None = None
    # Those of its values that get a button each.
    buttons: tuple[Prose, ...] = ()
    # The interrupts that it opens to foes.
    invites: tuple[AttackId, ...] = ()
    # It is done to someone else.
    targeted: bool = False
    # It is a Free Action with a smartlinked weapon.
    linked_free: bool = False
    # The attack that it hands over to.
    attack: AttackId = ""
    # The defense that it pays for ahead.
    defense: Annotated[str, refers_to("defense")] = ""

    # Only someone with Magic can take it, so nobody else has it tried for their menus.
    awakened: bool = False

    # The rest is for a row with no procedure.
    # What the actor rolls: `sneaking+agility`, or `body+willpower`.
    test: Annotated[str, refers_to("skill or attribute", joined_by="+")] = ""
    limit: Literal["", "physical", "mental", "social"] = ""
    # The hits that the test needs. With 0 it needs one, and the card says how many there were.
    threshold: int = 0
    # Effects that success puts on and takes off: the target's if it is `targeted`, or else the actor's.
    puts_on: tuple[EffectId, ...] = ()
    takes_off: tuple[EffectId, ...] = ()
    # The Combat Turns that `puts_on` lasts. With 0, each effect ends as its own row says.
    turns: int = 0

    def __post_init__(self) -> None:
        for button in self.buttons:
            if button not in self.values:
                raise ValueError(f"buttons: {unknown(button, 'value', self.values)}")
        if (self.limit or self.threshold) and not self.test:
            raise ValueError("A limit or a threshold needs a test.")

    @property
    def values(self) -> list[str]:
        return split_list(self.value.replace(" or ", ",")) if " or " in self.value else []

    def numbers(self) -> str:
        test = self.test.replace("-", " ").title().replace("+", " + ")
        return figures(
            cost_name(self.cost),
            *self.price(),
            f"value: {self.value}" if self.value else "",
            test
            + (f" [{self.limit.title()}]" if self.limit else "")
            + (f" ({self.threshold})" if self.threshold else ""),
            *(f"gives {EFFECTS[each].name}" for each in self.puts_on),
            *(f"ends {EFFECTS[each].name}" for each in self.takes_off),
        )


class DefenseRow(Restricted, frozen=True, kw_only=True):
    against: tuple[Literal["melee", "ranged", "zone", "ram"], ...]
    # The skill that it adds. `weapon` is that of the weapon in hand.
    skill: Annotated[str, refers_to("defense skill")] = ""
    # Added to the attack's DV if the defense fails.
    failure_dv: int = 0
    # The defender ends in cover.
    covers: bool = False
    # The defender ends prone.
    ducks: bool = False
    # It is Missile Parry: for an adept who has that power, against what can be caught.
    catches: bool = False
    # It is Evasive Driving, which only a vehicle or a drone can do.
    swerves: bool = False
    # It is only for the unaware.
    only_unaware: bool = False
    # Its Edge buys Push the Limit.
    pushes: bool = False
    # Winning it lands a blow on the attacker.
    strikes_back: bool = False
    # The unaware may use it too.
    while_unaware: bool = False

    def numbers(self) -> str:
        return figures(*self.price(), f"against: {', '.join(self.against)}")


class EdgeRow(RuleRow, frozen=True, kw_only=True):
    points: int = 1
    # The point is lost for good.
    burn: bool = False

    def numbers(self) -> str:
        return "burns 1 Edge" if self.burn else f"{self.points} Edge"


class SwitchRow(RuleRow, frozen=True, kw_only=True):
    only: Literal["", "melee", "ranged"] = ""
    # What it adds to the attacker's pool, and to the defender's.
    dice: int = 0
    defense: int = 0
    # What it adds to First Aid and Medicine.
    care: int = 0
    # It describes a Vehicle Test, and goes with nothing else.
    driving: bool = False

    def numbers(self) -> str:
        return figures(
            figure("dice", self.dice), figure("defense", self.defense), figure("care", self.care), self.only
        )


class SpellRow(RuleRow, frozen=True, kw_only=True):
    # A helpful spell lands unopposed, a hostile one is resisted, and a place's covers whoever is there.
    kind: Literal["direct", "indirect", "heal", "helpful", "hostile", "place", "unlisted"]
    category: Literal["combat", "detection", "health", "illusion", "manipulation", ""] = "combat"
    duration: Literal["instant", "sustained", "permanent"] = "instant"
    # The monitor that a combat spell fills.
    type: Literal["P", "S"] = "P"
    # It is a mana spell, and misses machines. Any other is physical.
    mana: bool = False
    # Added to the Force.
    drain: int
    # What opposes it: `body`, or `logic+willpower`.
    resisted_by: Annotated[str, refers_to("attribute", joined_by="+")] = ""
    element: Element = ""
    area: bool = False
    touch: bool = False
    # It loses a die for each whole point of Essence that its subject has lost.
    essence: bool = False
    # What it leaves, whose `power` is the hits or net hits. Then what each of those adds to its numbers.
    effect: EffectId = ""
    dice_per_hit: int = 0
    per_hit: Changes = field(default_factory=dict)
    per_two_hits: Changes = field(default_factory=dict)
    # The same, to an attribute that the caster names.
    per_attribute: int = 0
    # With the attribute, it names each form of such a spell: Increase Agility.
    verb: Prose = ""
    # Nobody can be under two of it.
    once_each: bool = False

    def __post_init__(self) -> None:
        if self.kind in ("heal", "helpful", "hostile", "place") and not self.effect:
            raise ValueError("This kind of spell needs an effect.")
        if self.kind in ("direct", "hostile") and not self.resisted_by:
            raise ValueError("This kind of spell needs resisted-by.")

    @property
    def is_hostile(self) -> bool:
        return self.kind in ("direct", "indirect", "hostile")

    def numbers(self) -> str:
        is_combat = self.category == "combat"
        opposition = ("that attribute + " if self.per_attribute else "") + self.resisted_by.title()
        return figures(
            self.kind if is_combat else self.category,
            "area" if self.area else "",
            "touch" if self.touch else "",
            ("Stun" if self.type == "S" else "Physical") if is_combat else self.duration,
            self.element,
            f"opposed by {' + '.join(map(str.strip, opposition.split('+')))}" if self.resisted_by else "",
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
        deeds=("melee-attack", *attack.deeds),
        attack=attack.id,
    )


def _as_act(power: PowerRow) -> ActRow:
    return ActRow(
        id=power.id,
        name=power.name,
        page=power.page,
        summary=power.summary,
        aliases=power.aliases,
        minor=True,
        cost=power.cost,
        deeds=("hostile-power" if power.is_hostile else "power",),
        value=power.value,
        targeted=power.targets in ("other", "others"),
        awakened=True,
    )


ATTACKS = table("attacks", AttackRow, "attack action")
_WRITTEN_ACTS = table("acts", ActRow, "action")
ACTS = RuleTable(
    _WRITTEN_ACTS.what,
    [
        *_WRITTEN_ACTS,
        *(_interrupt_form(row) for row in ATTACKS if row.interrupt),
        *(_as_act(row) for row in POWERS if row.use == "act"),
    ],
    _WRITTEN_ACTS.file,
)
DEFENSES = table("defenses", DefenseRow, "defense")
EDGE_USES = table("edge", EdgeRow, "use of Edge")
SWITCHES = table("switches", SwitchRow, "switch")
SPELLS = table("spells", SpellRow, "spell")
TOPICS = table("topics", RuleRow, "topic")
