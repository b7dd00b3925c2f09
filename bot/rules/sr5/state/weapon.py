"""A weapon on someone's sheet."""

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.sr5.rows.gear import (
    AMMO,
    CHOKES,
    RANGES,
    WARHEADS,
    WEAPONS,
    AmmoRow,
    ChokeRow,
    RangeRow,
    WarheadRow,
)
from bot.rules.sr5.state.damage_code import DamageCode

MELEE = "melee"
FREE_FORM = "free-form"
ROUNDS_BY_CATEGORY = {"bow": "arrows", "grenade-launcher": "grenades", "missile-launcher": "rockets"}
ENTANGLERS = ("whip", "manrik", "kusarigama", "rope", "lariat")


class Feed(Struct, frozen=True, array_like=True):
    """How a weapon is fed."""

    kind: str  # `c` for a clip, `belt`, and so on
    capacity: int


class Clip(Struct, frozen=True, array_like=True):
    """A spare clip, belt or drum."""

    feed: str
    ammo: str
    rounds: int
    warhead: str = ""


class Weapon(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    category: str = MELEE
    skill: str = "unarmed"
    damage: DamageCode = DamageCode()
    ap: int = 0
    accuracy: int = 0  # 0 means the Physical limit
    reach: int = 0
    dice: int = 0
    modes: tuple[str, ...] = ()
    rc: int = 0
    feeds: tuple[Feed, ...] = ()  # the first is fitted; with none, ammo is not counted
    choke: str = "narrow"
    toxin: str = ""
    warhead: str = ""
    smartgun: bool = False
    laser: bool = False
    wireless: bool = True
    entangling: bool = False
    power: str = ""  # the power that it stands for, if it is on no sheet: see state/innate.py

    loaded: str = "regular"
    rounds: int = 0
    spares: tuple[Clip, ...] = ()
    mode: str = ""
    last_action: str = ""
    dropped: bool = False
    unready: bool = False  # it must be readied even if it is in hand
    destroyed: bool = False

    @property
    def is_melee(self) -> bool:
        return self.category == MELEE

    @property
    def kind(self) -> str:
        """melee, gun, bow, thrown, power or free-form."""
        row = RANGES.rows.get(self.category)
        return row.kind if row else self.category

    @property
    def is_bare(self) -> bool:
        """Fists, or something worn on them."""
        return self.is_melee and self.skill == "unarmed"

    @property
    def is_shotgun(self) -> bool:
        return self.category.startswith("shotgun")

    @property
    def ammo(self) -> AmmoRow:
        return AMMO[self.loaded]

    @property
    def has_ammo_counted(self) -> bool:
        """A damage code marked (f) includes the flechette's DV and AP already."""
        return self.damage.flechette and self.fires_flechette

    def ap_with(self, round_ap: int) -> int:
        return round_ap if self.ammo.replaces_ap else self.ap + round_ap

    @property
    def fired_ap(self) -> int:
        return self.ap_with(0 if self.has_ammo_counted else self.ammo.ap)

    @property
    def capacity(self) -> int:
        return self.feeds[0].capacity if self.feeds else 0

    @property
    def rounds_are(self) -> str:
        """What its rounds are counted as."""
        if self.kind == "thrown":
            return "left"
        if self.category.endswith("crossbow"):
            return "bolts"
        return ROUNDS_BY_CATEGORY.get(self.category, "bullets")

    @property
    def blast(self) -> WarheadRow | None:
        """Its warhead. A grenade or launcher with damage of its own spreads as the nearest listed one."""
        if self.warhead:
            return WARHEADS[self.warhead]
        if not ((ranges := self.ranges) and ranges.scatter):
            return None
        code = self.damage
        like = (
            "flash-bang"
            if code.track == "S"
            else "fragmentation-grenade"
            if code.flechette
            else "high-explosive-grenade"
        )
        launched = self.category == "missile-launcher"
        return replace(
            WARHEADS[like], name=self.name, damage=str(code), ap=self.ap, rocket=launched, guided=launched
        )

    @property
    def entangles(self) -> bool:
        named = any(kind in self.name.casefold() for kind in ENTANGLERS)
        return self.is_melee and (self.entangling or named or self.skill == "exotic-melee")

    @property
    def fires_flechette(self) -> bool:
        return self.loaded == "flechette"

    @property
    def spread(self) -> ChokeRow | None:
        """The choke, when there is shot for it to spread."""
        return CHOKES[self.choke] if self.fires_flechette and self.is_shotgun else None

    @property
    def ranges(self) -> RangeRow | None:
        if self.category not in RANGES:
            return None
        return RANGES["shotgun-flechette" if self.spread else self.ammo.ranges or self.category]


UNARMED = Weapon(name=WEAPONS["unarmed"].name, damage=DamageCode(track="S", plus_strength=True))
