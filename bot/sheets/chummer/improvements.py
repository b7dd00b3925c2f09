"""A save's bonuses, which Chummer calls improvements."""

import re
from collections.abc import Callable, Collection
from functools import cached_property
from typing import NamedTuple
from xml.etree.ElementTree import Element

from bot.sheets.adepts import is_on_the_sheet
from bot.sheets.chummer.unused import Consumed
from bot.sheets.draft import Draft
from bot.sheets.nodes import flag, items, number, text

# An unused bonus of these kinds is spelled out. Any other is listed by the name of what gives it.
COMBAT = re.compile(
    "^(Initiative|Unarmed|Weapon(?!.*Cost)|Throw|Range|Reach|Dodge|Surprise|FullDefense|Damage|CM(?!Overflow)|"
    "IgnoreCM|Drain|Spell(Category|Resist|DicePool|Descriptor)|DirectMana|DirectPhysical|Activesoft|"
    "Skill$|SkillAttribute|SkillLinkedAttribute|SwapSkill|ReflexRecorder|Armor$|AcidArmor|PhysicalLimit)"
)
# Kinds that are in the totals of the file already, or only matter while a character is built.
SETTLED = re.compile(
    "^(Attribute|ReplaceAttribute|Smartlink|Skill(Group)?(Base|Level)|Special(Tab|Skills)|Text|Gear|Weapon|"
    "SpecificQuality|Restricted.*|Notoriety|PublicAwareness|StreetCred.*|Nuyen.*|Essence.*|Free.*|.*Cost.*|"
    "AdeptPowerFreeLevels|Overclocker)$"
)
STACKS_WITH_NOTHING, STACKS_WITH_ITS_LIKE = "precedence0", "precedence1"


class Bonus(NamedTuple):
    target: str
    value: int
    unique: str
    to_rating: bool
    exclude: str
    node: Element


class Improvements:
    def __init__(self, character: Element, but_for: Collection[str]) -> None:
        """`but_for` are the guids of things whose bonuses the fight adds itself."""
        self._character = character
        every = items(character, "improvements/improvement")
        listed = (each for each in every if text(each, "sourcename") not in but_for)
        self._enabled = [(_kind(each), each) for each in listed if flag(each, "enabled", default=True)]
        self._asked: dict[str, list[Bonus]] = {}
        self._used: set[Element] = set()

    def of(self, kind: str) -> list[Bonus]:
        """Those that always apply."""
        if kind not in self._asked:
            nodes = (each for its, each in self._enabled if its == kind and not text(each, "condition"))
            self._asked[kind] = list(map(_bonus, nodes))
        return self._asked[kind]

    def total(self, kind: str, *targets: str, where: Callable[[Bonus], bool] = lambda _: True) -> int:
        """With `targets`, only those that improve one of them."""
        shared: dict[str, list[int]] = {}
        for each in self.of(kind):
            if (not targets or each.target in targets) and where(each):
                shared.setdefault(each.unique, []).append(each.value)
                self._used.add(each.node)
        if STACKS_WITH_NOTHING in shared:
            return max(shared[STACKS_WITH_NOTHING])
        if STACKS_WITH_ITS_LIKE in shared:
            return sum(shared[STACKS_WITH_ITS_LIKE])
        return sum(shared.pop("", [])) + sum(map(max, shared.values()))

    def givers(self, kind: str) -> set[str]:
        """For a kind that has no value: the names of what gives it, with a blank for the nameless."""
        self._used.update(each.node for each in self.of(kind))
        return {self._source_names.get(text(each.node, "sourcename"), "") for each in self.of(kind)}

    def edge_spent(self) -> int:
        """Old saves keep it as a penalty on the attribute."""
        uses = (each for _, each in self._enabled if text(each, "improvementsource") == "EdgeUse")
        return -sum(number(each, "aug") * number(each, "rating", default=1) for each in uses)

    def given_by(self, name: str, kind: str) -> int:
        """The share of one quality or power."""
        sources = self._source_names
        return sum(each.value for each in self.of(kind) if sources.get(text(each.node, "sourcename")) == name)

    def report_unused(self, draft: Draft) -> Consumed:
        sources = self._source_names
        used: set[str] = set()
        partly_unused: set[str] = set()
        for kind, each in self._enabled:
            source = text(each, "sourcename")
            if (
                each in self._used
                or is_on_the_sheet(draft, sources.get(source, ""))
                or (kind in ("Attribute", "SpecialTab") and not text(each, "condition"))
            ):
                used.add(source)
            elif SETTLED.match(kind) and not text(each, "condition"):
                continue
            elif source in sources and not COMBAT.match(kind):
                partly_unused.add(source)
            else:
                draft.skip(
                    f"{sources.get(source) or text(each, 'customname') or 'A bonus'}: {_described(each)}"
                )
                used.add(source)
        return Consumed(used - {""}, partly_unused)

    @cached_property
    def _source_names(self) -> dict[str, str]:
        things = self._character.iterfind(".//*[guid]")
        return {guid: text(each, "name") for each in things if (guid := text(each, "guid"))}


def _described(node: Element) -> str:
    kind, condition = re.sub("(?<=[a-z])(?=[A-Z])", " ", _kind(node)).lower(), text(node, "condition")
    value = f"{number(node, 'val'):+d}" if number(node, "val") else ""
    target = re.sub("[0-9a-f-]{36}", "", text(node, "improvedname"))
    what = " ".join(filter(None, [kind, target, value]))
    return f"{what}, only for {condition.removeprefix('Only for ')}" if condition else what


def _kind(node: Element) -> str:
    return text(node, "improvementttype")


def _bonus(node: Element) -> Bonus:
    target, unique, exclude = (text(node, tag) for tag in ("improvedname", "unique", "exclude"))
    return Bonus(target, number(node, "val"), unique, flag(node, "addtorating"), exclude, node)
