"""Reads qualities, powers, implants and gear. What is not known to be applied or harmless is listed."""

import re
from dataclasses import dataclass, field

from bot.model.names import fold
from bot.rules.sr5.rows.gear import ARMOR
from bot.sheets.adepts import take_adept_power, take_drug
from bot.sheets.chummer.sorcery import TRADITIONS
from bot.sheets.draft import Draft
from bot.sheets.pasted.items import WITH
from bot.sheets.pasted.matrix import take_printed_device
from bot.sheets.pasted.tokens import parts_of, text_of, tokens_of
from bot.sheets.pasted.vocabulary import ATTRIBUTES, in_english, kind_of_thing
from bot.sheets.traits import FLAGS, PAIN_TOLERANCE, RATED, UNPLAYED, VISION, is_trait, take_trait

DRAIN_ATTRIBUTES = ("charisma", "intuition", "logic")
# Armor that no printed total includes.
AGAINST_MAGIC = ("hardenedmysticarmor", "astralarmor")
_RATING = re.compile(r"(?:\b(?:Rating|Rtg|Level|Stufe|R)|(?<=[a-z])Rating):? ?([0-9]{1,2})\b", re.IGNORECASE)
# A trait is found by part of a name. Any more than these around it is something else, run together with it.
_AROUND = (
    "enhancedsenses|natural|implanted|implant|vision|ity|ensation|ensator|sensor|sense|system|goggles|glasses"
)
_WHOLE_TRAIT = re.compile(f"(?:{'|'.join([*VISION, *RATED, *FLAGS, 'smartlink', _AROUND])}|[0-9esx])++")
# What a bracket may say without naming anything.
_QUALIFIER = re.compile(
    r"(?:device|gerate)?(?:rating|stufe|dr)[0-9]*+|(?:alpha|beta|delta)(?:ware)?|used|standard|cultured|"
    r"p[0-9]++|x?[0-9]++|left|right"
)


@dataclass
class _Thing:
    name: str
    rating: int = 0
    # `+2`, as armor that adds to the rest has it.
    adds: bool = False
    contents: list[str] = field(default_factory=list)
    # Whether its bracket has a grade or a page, which is not worth showing.
    is_qualified: bool = False


class Belongings:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.best_armor = self.added_armor = 0
        self.materializes = self.is_immune = False

    def take(self, printed: str, *, implanted: bool = False, under: str = "") -> None:
        """What is listed has `under` before it."""
        if take_printed_device(self.draft, printed):
            return
        thing = _thing(printed)
        name = fold(in_english(thing.name))
        if name.startswith("immunity") and any(
            "normalweapon" in fold(in_english(each)) for each in (name, *thing.contents)
        ):
            self.is_immune = True
            thing.contents = [each for each in thing.contents if "normalweapon" not in fold(in_english(each))]
            if not thing.contents:
                return
        if name.endswith(("magician", "adept", "mage", "shaman")):
            thing.contents = [each for each in thing.contents if not take_tradition(self.draft, each)]
        if take_adept_power(self.draft, in_english(thing.name), thing.rating, thing.contents):
            if name == "mysticarmor":
                self.added_armor += thing.rating or 1
            return
        if not thing.contents and take_drug(self.draft, in_english(thing.name), thing.rating):
            return
        if name == "technomancer" and not thing.contents and self.draft.numbers.get("resonance"):
            return
        implanted = implanted or name.startswith("cyber")
        is_applied = self._apply(thing, implanted=implanted)
        unused = [
            each for each in thing.contents if not self._apply(_thing(each), implanted=implanted, inner=True)
        ]
        if not is_applied and unused == thing.contents and not thing.is_qualified:
            self.draft.skip(under + printed)
        elif unused or not is_applied:
            rating = f" {thing.rating}" if thing.rating else ""
            contents = f" ({', '.join(unused)})" if unused else ""
            self.draft.skip(f"{under}{thing.name}{rating}{contents}")

    def settle_armor(self, force: int | None, *, is_stated: bool) -> None:
        """Once every item is taken, since the printed total includes them."""
        numbers = self.draft.numbers
        if self.materializes or self.is_immune:
            self._take_immunity(force, is_stated=is_stated)
        elif not is_stated and (worn := self.best_armor + self.added_armor):
            numbers["armor"] = worn
            self.draft.assume(f"It gives no Armor, so that is its best piece and the + pieces: {worn}")
        elif not is_stated and not numbers.get("hardened"):
            self.draft.assume("It gives no Armor, so that is 0")

    def _take_immunity(self, force: int | None, *, is_stated: bool) -> None:
        numbers = self.draft.numbers
        doubled = 2 * (force or numbers.get("essence") or numbers.get("magic", 0))
        if is_stated and numbers.get("armor") == doubled:
            del numbers["armor"]
        if not is_stated:
            self.draft.put("armor", self.best_armor + self.added_armor)
        self.draft.put("hardened", numbers.get("hardened") or doubled)
        if not numbers.get("hardened"):
            self.draft.skip("Immunity to Normal Weapons, since it gives no Essence")
            return
        numbers["immunity"] = 1
        self.draft.assume(
            f"Its Immunity to Normal Weapons is hardened armor {numbers['hardened']}, but not against spells"
        )

    def _apply(self, thing: _Thing, *, implanted: bool, inner: bool = False) -> bool:
        """Whether nothing of it is lost."""
        draft, english = self.draft, in_english(thing.name)
        name, kind, rating = fold(english), kind_of_thing(english), thing.rating or 1
        if UNPLAYED.search(name) or name in AGAINST_MAGIC or (inner and thing.contents):
            return False
        if re.fullmatch(f"(?:{PAIN_TOLERANCE})s?", name):
            draft.put("pain-tolerance", max(rating, draft.numbers.get("pain-tolerance", 0)))
        elif name == "lowpaintolerance":
            draft.put("wound-boxes", 2)
        elif name == "toughness":
            # A bonus printed beside Body has it counted.
            draft.put("soak-dice", draft.numbers.get("soak-dice", 1))
        elif name == "materialization":
            self.materializes = True
        elif name == "reach" and thing.rating:
            draft.put("reach", thing.rating)
        elif reach := re.fullmatch(r"\+([1-5]) Reach", english, re.IGNORECASE):
            draft.put("reach", int(reach[1]))
        elif is_trait(english):
            # The Armor line may print the power's rating without its H.
            if (
                name == "hardenedarmor"
                and "hardened" not in draft.numbers
                and draft.numbers.get("armor") == rating
            ):
                del draft.numbers["armor"]
            take_trait(draft, english, thing.rating, implanted=implanted)
            lacks_rating = not thing.rating and any(re.search(pattern, name) for pattern in RATED)
            return not lacks_rating and bool(_WHOLE_TRAIT.fullmatch(name))
        elif kind == "armor" or name in ("dermalplating", "orthoskin", "mysticarmor"):
            self._wear(name, thing, adds=kind != "armor" or name == "armor" or thing.adds)
        else:
            return kind is not None or (inner and name in ATTRIBUTES and not thing.rating)
        return True

    def _wear(self, name: str, thing: _Thing, *, adds: bool) -> None:
        row = next((row for each, row in ARMOR.named if fold(each) == name), None)
        rating = thing.rating or (row.rating if row else 0)
        if adds or (row and row.accessory):
            self.added_armor += rating
        else:
            self.best_armor = max(self.best_armor, rating)


def take_tradition(draft: Draft, printed: str) -> bool:
    """From a tradition's name, or from the attributes that resist its Drain."""
    named = (
        ATTRIBUTES.get(each.word)
        for each in tokens_of(re.sub(r"[()\[\]]", " ", printed))
        if len(each.word) > 1
    )
    stated = [key for key in named if key in DRAIN_ATTRIBUTES]
    usual = [key for key, pattern in TRADITIONS.items() if re.search(pattern, fold(printed))]
    for key in [*stated, *usual][:1]:
        draft.words["drain-attribute"] = key
    return bool(stated or usual)


def _thing(printed: str) -> _Thing:
    """`Cybereyes [Rating 2, w/ smartlink]` is Cybereyes, of rating 2, with a smartlink in it."""
    tokens = tokens_of(printed)
    end = next((at for at, each in enumerate(tokens) if each.word in WITH), len(tokens))
    outside = text_of([each for each in tokens[:end] if each.kind != "bracket"])
    inside = [each.inside for each in tokens[:end] if each.kind == "bracket"] + [text_of(tokens[end:])]
    parts = parts_of(re.sub(r"\bw/|\b(?:with|mit|and|und)\b|&", ",", ",".join(inside), flags=re.IGNORECASE))
    thing = _Thing(outside)
    if rating := _RATING.search(outside) or re.search(r"(?:^| )\+?([0-9]{1,2})$", outside):
        thing.name, thing.rating = (
            (outside[: rating.start()] + outside[rating.end() :]).strip(" :"),
            int(rating[1]),
        )
        thing.adds = "+" in rating[0]
    for part in parts:
        bare = part.removeprefix("Armor ") if kind_of_thing(thing.name) == "armor" else part
        if rating := _RATING.fullmatch(bare) or re.fullmatch(r"\+?([0-9]{1,2})", bare):
            thing.rating, thing.adds = thing.rating or int(rating[1]), "+" in part
        elif _QUALIFIER.fullmatch(fold(part)):
            thing.is_qualified = True
        else:
            thing.contents.append(part)
    if not thing.name and thing.contents:
        thing.name = thing.contents.pop(0)
    return thing
