"""A save's bonuses, which Chummer calls improvements."""

import re
from collections.abc import Callable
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


class Improvements:
    def __init__(self, character: Element) -> None:
        self._character = character
        self._enabled = [
            each
            for each in items(character, "improvements/improvement")
            if flag(each, "enabled", default=True)
        ]
        self._by_kind: dict[str, list[Element]] = {}
        self._asked: set[str] = set()
        for each in self._enabled:
            if not text(each, "condition"):
                self._by_kind.setdefault(_kind(each), []).append(each)

    def of(self, kind: str) -> list[Element]:
        self._asked.add(kind)
        return self._by_kind.get(kind, [])

    def total(self, kind: str, *names: str, where: Callable[[Element], bool] = lambda _: True) -> int:
        """With `names`, only those that improve one of them."""
        plain = 0
        unique: dict[str, list[int]] = {}
        for each in self.of(kind):
            if (names and text(each, "improvedname") not in names) or not where(each):
                continue
            if shared := text(each, "unique"):
                unique.setdefault(shared, []).append(number(each, "val"))
            else:
                plain += number(each, "val")
        if STACKS_WITH_NOTHING in unique:
            return max(unique[STACKS_WITH_NOTHING])
        if STACKS_WITH_ITS_LIKE in unique:
            return sum(unique[STACKS_WITH_ITS_LIKE])
        return plain + sum(map(max, unique.values()))

    def report_unused(self, draft: Draft) -> None:
        sources = {text(each, "guid"): text(each, "name") for each in self._character.iterfind(".//*[guid]")}
        for each in self._enabled:
            kind, target, condition = _kind(each), text(each, "improvedname"), text(each, "condition")
            on_a_skill = kind == "Skill" and draft.numbers.get(skill_named(target) or "")
            if (COMBAT.match(kind) or on_a_skill) and (condition or kind not in self._asked):
                source = sources.get(text(each, "sourcename")) or text(each, "customname") or "A bonus"
                what = " ".join(filter(None, [re.sub("(?<=[a-z])(?=[A-Z])", " ", kind).lower(), target]))
                value = f" {number(each, 'val'):+d}" if number(each, "val") else ""
                draft.skip(f"{source}: {what}{value}" + (f", only for {condition}" if condition else ""))


def _kind(improvement: Element) -> str:
    return text(improvement, "improvementttype")
