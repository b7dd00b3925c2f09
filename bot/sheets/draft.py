"""A character while it is being read, whatever it is being read from."""

import re
import unicodedata
from dataclasses import dataclass, field

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.character import LONGEST_REMARK, MAX_REMARKS, Character, Sheet, Source
from bot.model.gear import Gear
from bot.model.names import MAX_NAME, clean_name, fold, plain_minus
from bot.rules.common.statline import Values
from bot.rules.sr5.characters import saved
from bot.rules.sr5.characters.ability_stats import MAX_SPECIALIZATION, technique_named
from bot.rules.sr5.characters.saved import checked, combatant_of
from bot.rules.sr5.characters.stat_keys import MAX_LIST
from bot.rules.sr5.characters.weapon_line import MAX_WEAPONS, values_of
from bot.rules.sr5.mechanics.magic.passive_powers import bonuses_of, less_bonuses
from bot.rules.sr5.rows.spellbook import CASTABLE, unlisted
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.foci import Focus
from bot.rules.sr5.state.powers import Power
from bot.rules.sr5.state.weapon import UNARMED, Weapon
from bot.sheets.intake import UNNAMED

ATTRIBUTE_KEYS = {
    "BOD": "body", "AGI": "agility", "REA": "reaction", "STR": "strength", "WIL": "willpower",
    "LOG": "logic", "INT": "intuition", "CHA": "charisma", "EDG": "edge",
}  # fmt: skip
MAX_DICE = 5
DRAINING_SKILLS = ("spellcasting", "counterspelling", "summoning", "binding", "banishing")


def tidy_name(printed: str, longest: int = MAX_NAME) -> str:
    """A name from a file, made fit for a list of names."""
    name = " ".join(re.sub(r'[,"\x00-\x1f]', " ", unicodedata.normalize("NFC", printed)).split())[:longest]
    return clean_name(name, longest=longest) if re.search(r"\w", name) else ""


def drain_in(printed: str) -> int | None:
    """What a Drain such as `F-3` adds to the Force."""
    match = re.fullmatch(r"F([+-][0-9]{1,2})?", plain_minus(printed).replace(" ", ""))
    return int(match[1] or 0) if match else None


@dataclass
class MatrixDevice:
    """A deck, a commlink or a rigger's console."""

    name: str
    rating: int
    attributes: dict[str, int]
    is_active: bool = False
    is_console: bool = False
    slots: int = 0  # for programs, if the file says
    damage: int = 0

    @property
    def is_deck(self) -> bool:
        return bool(self.attributes.get("attack") or self.attributes.get("sleaze"))


@dataclass
class Draft:
    """A vehicle's draft shares its owner's `unread` and `assumed`."""

    format: str
    name: str = ""
    version: str | None = None
    metatype: str = ""
    metavariant: str = ""
    numbers: dict[str, int] = field(default_factory=dict)
    words: dict[str, str] = field(default_factory=dict)
    lists: dict[str, list[str]] = field(default_factory=dict)
    skill_dice: dict[str, int] = field(default_factory=dict)
    specializations: list[tuple[str, str]] = field(default_factory=list)
    techniques: list[str] = field(default_factory=list)
    adept_powers: list[Power] = field(default_factory=list)
    qi_foci: list[Focus] = field(default_factory=list)  # those whose power the totals count while on
    weapons: list[Weapon] = field(default_factory=list)
    vehicles: list["Draft"] = field(default_factory=list)
    # All that they own, until `settle_matrix_gear` picks one device, and the programs that it runs.
    devices: list[MatrixDevice] = field(default_factory=list)
    programs: dict[str, bool] = field(default_factory=dict)  # whether each is loaded, by its id
    unread: list[str] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)
    # The importer's own weapons, for a text that only names one.
    gear: Gear = ()

    def skip(self, what: str) -> None:
        self.unread.append(what)

    def assume(self, what: str) -> None:
        self.assumed.append(what)

    def put(self, key: str, value: int) -> None:
        """A number whose default is 0."""
        if value:
            self.numbers[key] = value

    def add(self, key: str, item: str) -> None:
        if item not in self.lists.get(key, ()):
            self._append(key, item)

    def focus(self, focus: Focus) -> None:
        """Each sustaining focus carries a spell, so two that are alike are both kept."""
        keep = self._append if focus.kind == "sustaining" else self.add
        keep("foci", str(focus))

    def _append(self, key: str, item: str) -> None:
        items = self.lists.setdefault(key, [])
        if len(items) < MAX_LIST:
            items.append(item)
        else:
            self.skip(f"More {key} than the {MAX_LIST} that a sheet holds")

    def attribute(self, key: str, value: int) -> None:
        if value < 1 and key != "edge":
            self.assume(f"{self.name} has {key.title()} {value}, which counts as 1".strip())
        self.numbers[key] = max(value, int(key != "edge"))

    def initiative(self, base: int, dice: int) -> None:
        self.put("initiative-bonus", base - self.numbers["reaction"] - self.numbers["intuition"])
        self.numbers["initiative-dice"] = min(dice, MAX_DICE)

    def stated(self, key: str, value: int | None) -> None:
        """A monitor or limit that is the formula's is left out, so that it follows a changed attribute."""
        if value and value != getattr(self.so_far, key.replace("-", "_")):
            self.numbers[key] = value

    def technique(self, printed: str) -> None:
        self.techniques.append(printed)
        if name := technique_named(printed):
            self.add("techniques", name)
        else:
            self.skip(f"Technique: {printed}")

    def spell(self, printed: str, drain: int | None = None, duration: str = "") -> None:
        """One without a row is kept with its Drain, to be cast for its hits."""
        if row := CASTABLE.exactly(printed):
            self.add("spells", row.id)
        elif len(printed) <= MAX_NAME and (name := tidy_name(printed)):
            self.add("spells", unlisted(name, drain or 0, duration or "sustained"))
            guess = ", taken to be its Force" if drain is None else ""
            self.assume(f"{name} is cast for its hits and Drain{guess}, and its effect is the GM's call")
        else:
            self.skip(f"Spell: {printed}")

    def take_adept_power(self, power: Power) -> None:
        if all((each.id, each.of) != (power.id, power.of) for each in self.adept_powers):
            self.adept_powers.append(power)
            self.add("powers", str(power))

    def vehicle(self, name: str, kind: str) -> "Draft":
        vehicle = Draft(self.format, name, words={"kind": kind}, unread=self.unread, assumed=self.assumed)
        if len(self.vehicles) < saved.MAX_VEHICLES:
            self.vehicles.append(vehicle)
        else:
            self.skip(f"{name}: a sheet holds {saved.MAX_VEHICLES} vehicles")
        return vehicle

    @property
    def suffers_drain(self) -> bool:
        """Whether their tradition matters, as it does to a conjurer who knows no spell."""
        return any(map(self.numbers.get, DRAINING_SKILLS))

    @property
    def so_far(self) -> Combatant:
        """For the numbers that follow from those read already."""
        return Combatant(
            id=0,
            name="",
            stats=self.numbers,
            grunt=bool(self.numbers.get("grunt")),
            physical=self.numbers.get("physical", 0),
            stun=self.numbers.get("stun", 0),
        )

    def finished(self, name: str | None = None) -> Character:
        called = clean_name(name) if name else tidy_name(self.name)
        if not called:
            self.assume(f"It has no name, so it is {UNNAMED}: /character set rename:… changes that")
        elif not name and len(self.name) > MAX_NAME:
            self.assume(f"The name is cut to {MAX_NAME} characters")
        try:
            sheet = checked(self._sheet(called or UNNAMED))
        except Refusal as refusal:
            raise Refusal(f"That sheet has a value that I cannot use. {refusal.text}") from refusal
        source = Source(
            format=self.format,
            chummer_version=self.version and self.version[:20],
            metatype=tidy_name(self.metatype),
            metavariant=tidy_name(self.metavariant),
            techniques=_remarks(self.techniques),
            unread=_remarks(self.unread),
            assumed=_remarks(self.assumed),
        )
        return Character(sheet=sheet, imported=sheet, source=source)

    def _sheet(self, name: str) -> Sheet:
        for weapon in self.weapons[MAX_WEAPONS:]:
            self.skip(f"{weapon.name}: a sheet holds {MAX_WEAPONS} weapons")
        weapons: dict[str, Values] = {}
        for weapon in self.weapons[:MAX_WEAPONS]:
            called = _unique(weapon.name, list(weapons))
            weapons[called] = values_of(weapon)
            # A specialization finds its weapons by name, and the second of a pair has a new one.
            if weapon.name in self.lists.get("specializations", []):
                self.add("specializations", called)
        vehicles: dict[str, Sheet] = {}
        for vehicle in self.vehicles:
            called = _unique(tidy_name(vehicle.name, MAX_NAME - 3) or "Vehicle", [name, *vehicles])
            vehicles[called] = vehicle._sheet(called)
        sheet = Sheet(name=name, stats=self._values(), weapons=weapons, vehicles=vehicles)
        return replace(sheet, in_hand=_best_weapon(combatant_of(sheet)))

    def _values(self) -> Values:
        dice = [f"{skill}{dice:+d}" for skill, dice in self.skill_dice.items() if dice]
        lists = self.lists | {"skill-dice": dice}
        lists["specializations"] = [
            tidy_name(e, MAX_SPECIALIZATION) for e in lists.get("specializations", [])
        ]
        texts = {key: ",".join(items) for key, items in lists.items()} | self.words
        texts["metatype"] = tidy_name(self.metatype)

        # The totals that were read have the passive powers in them, and a sheet adds those itself.
        lent = [focus.power for focus in self.qi_foci if focus.power and not focus.is_off]
        by_level = sorted([*self.adept_powers, *lent], key=lambda each: each.level)
        powers = {(each.id, each.of): each for each in by_level}
        numbers = less_bonuses(self.numbers, bonuses_of(powers.values()))
        return {**numbers, **{key: text for key, text in texts.items() if text}}


def _unique(name: str, taken: list[str]) -> str:
    folded = set(map(fold, taken))
    names = (name if number == 1 else f"{name} {number}" for number in range(1, len(taken) + 2))
    return next(each for each in names if fold(each) not in folded)


def _best_weapon(who: Combatant) -> str:
    """The one that they are most skilled with; among those a gun, and the one that hits hardest."""
    arms = [
        each
        for each in who.weapons
        if each.name != UNARMED.name and (who.traits.mounts_weapons or not each.blast)
    ]
    best = max(
        arms,
        key=lambda each: (who.rating(each.skill), not each.is_melee, each.damage.dv(who.rating("strength"))),
        default=None,
    )
    return best.name if best else ""


def _remarks(texts: list[str]) -> tuple[str, ...]:
    unique = list(dict.fromkeys(text[:LONGEST_REMARK] for text in texts))
    if len(unique) > MAX_REMARKS:
        unique[MAX_REMARKS - 1 :] = [f"and {len(unique) - MAX_REMARKS + 1} more"]
    return tuple(unique)
