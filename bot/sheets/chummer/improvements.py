"""A save's bonuses, which Chummer calls improvements."""

import re
from collections.abc import Callable
from typing import NamedTuple
from xml.etree.ElementTree import Element

from bot.sheets.chummer.nodes import flag, items, number, text
from bot.sheets.draft import Draft
from bot.sheets.skills import skill_named

# Kinds that bear on a fight. One that no reader asks for is listed as not understood.
COMBAT = re.compile(
    "^(Initiative|Unarmed|Weapon(?!.*Cost)|Throw|Range|Reach|Dodge|Surprise|FullDefense|Damage|CM(?!Overflow)|"
    "IgnoreCM|Drain|Spell(Category|Resist|DicePool|Descriptor)|DirectMana|DirectPhysical|Activesoft|"
    "SkillAttribute|SkillLinkedAttribute|SwapSkill|ReflexRecorder|Armor$|AcidArmor|PhysicalLimit)"
)
STACKS_WITH_NOTHING, STACKS_WITH_ITS_LIKE = "precedence0", "precedence1"


class Bonus(NamedTuple):
    target: str
    value: int
    unique: str
    to_rating: bool
    exclude: str


class Improvements:
    def __init__(self, character: Element) -> None:
        self._character = character
        listed = items(character, "improvements/improvement")
        self._enabled = [(_kind(each), each) for each in listed if flag(each, "enabled", default=True)]
        self._asked: dict[str, list[Bonus]] = {}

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
        if STACKS_WITH_NOTHING in shared:
            return max(shared[STACKS_WITH_NOTHING])
        if STACKS_WITH_ITS_LIKE in shared:
            return sum(shared[STACKS_WITH_ITS_LIKE])
        return sum(shared.pop("", [])) + sum(map(max, shared.values()))

    def edge_spent(self) -> int:
        """Old saves keep it as a penalty on the attribute."""
        uses = (each for _, each in self._enabled if text(each, "improvementsource") == "EdgeUse")
        return -sum(number(each, "aug") * number(each, "rating", default=1) for each in uses)

    def report_unused(self, draft: Draft) -> None:
        sources = {text(each, "guid"): text(each, "name") for each in self._character.iterfind(".//*[guid]")}
        for kind, each in self._enabled:
            target, condition = text(each, "improvedname"), text(each, "condition")
            on_a_skill = kind == "Skill" and draft.numbers.get(skill_named(target) or "")
            if (COMBAT.match(kind) or on_a_skill) and (condition or kind not in self._asked):
                source = sources.get(text(each, "sourcename")) or text(each, "customname") or "A bonus"
                what = " ".join(filter(None, [re.sub("(?<=[a-z])(?=[A-Z])", " ", kind).lower(), target]))
                value = f" {number(each, 'val'):+d}" if number(each, "val") else ""
                draft.skip(f"{source}: {what}{value}" + (f", only for {condition}" if condition else ""))


def _kind(node: Element) -> str:
    return text(node, "improvementttype")


def _bonus(node: Element) -> Bonus:
    target, unique, exclude = (text(node, tag) for tag in ("improvedname", "unique", "exclude"))
    return Bonus(target, number(node, "val"), unique, flag(node, "addtorating"), exclude)
