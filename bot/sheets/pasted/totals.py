"""Reads the numbers that a block has worked out: Initiative, the monitors, the Physical limit and Armor."""

import re
from collections.abc import Callable

from bot.sheets.draft import Draft
from bot.sheets.pasted.numbers import BRACKETED, FORCE, number_of
from bot.sheets.pasted.sections import Section
from bot.sheets.pasted.tokens import SEPARATORS, Token, Tokens, text_of, token_at, tokens_of

LONGEST_TOTAL = 120
# The words that may be part of a total.
WORDS = {
    "f", "force", "ks", "x", "h", "p", "s", "k", "g", "hardened", "boxes", "physical", "stun", "mental",
    "social", "astral", "korperlich", "geistig", "sozial", "m",
}  # fmt: skip
_INITIATIVE = re.compile(
    r"(?:Physical:? )?(?:(?P<base>[^+].{0,40}?) ?\+ ?)?"
    r"(?P<dice>[0-9])?(?: ?[(\[](?P<more>[0-9])[)\]])? ?[DW]6"
    r"(?: ?\+ ?(?P<after>[0-9]{1,2})(?![0-9DW]))?"
    r"(?: ?[(\[](?:(?P<raised>[0-9]{1,2}) ?\+ ?)?(?P<raised_dice>[0-9]) ?[DW]6[)\]])?",
    re.IGNORECASE,
)
_HARDENED = re.compile(r" ?(?:[(\[](?:H|hardened)[)\]]|(?<![^\W\d])(?:H|hardened)\b)", re.IGNORECASE)


class Totals:
    """Each reader returns what it could not use of the printed value."""

    def __init__(self, draft: Draft, force: int | None) -> None:
        self.draft, self.force = draft, force
        self.stated: set[str] = set()
        self._readers: dict[str, Callable[[str], str]] = {
            "initiative": self._initiative,
            "initiative-dice": self._initiative_dice,
            "astral-initiative": self._astral_initiative,
            "monitors": self._monitors,
            "physical-boxes": lambda printed: self._state("physical-boxes", printed),
            "stun-boxes": lambda printed: self._state("stun-boxes", printed),
            "limits": self._limits,
            "armor": self._armor,
            # These follow from the attributes, or are the title's.
            **dict.fromkeys(("other-limit", "professional-rating", "force"), lambda printed: ""),
        }

    def take(self, section: Section) -> Tokens:
        """Returns what follows the total in its section."""
        end = _total_end(section.tokens)
        printed = text_of(section.tokens[:end])
        # A dash alone is none, and one after a value leads to the next label.
        printed = printed.rstrip(" -—") or printed
        if printed or section.label != "armor":
            aside = f" ({section.aside})" if section.aside else ""
            if _HARDENED.fullmatch(aside):
                printed += "H"
            if section.label == "unplayed" or not printed:
                end = _line_end(section.tokens, end)
                printed = text_of(section.tokens[:end])
            self.read(section.label, section.heading + aside, printed)
        return section.tokens[end:]

    def read(self, label: str, heading: str, printed: str) -> None:
        reader = self._readers.get(label)
        is_repeated = label in self.stated and label != "other-limit"
        if not printed:
            return
        unused = reader(printed) if reader and not is_repeated and len(printed) <= LONGEST_TOTAL else printed
        if unused == printed:
            self.draft.skip(f"{heading} {printed}")
            return
        self.stated.add(label)
        if unused := unused.strip(" ,;/|"):
            self.draft.skip(f"{heading} {printed}: the {unused}")

    def assume_the_rest(self) -> None:
        if "initiative" not in self.stated:
            dice = self.draft.numbers.get("initiative-dice", 1)
            self.draft.assume(f"I found no Initiative, so it is Reaction + Intuition + {dice}d6")
        elif "initiative-dice" not in self.draft.numbers:
            self.draft.assume("It gives no Initiative dice, so there is one")
        if not self.stated & {"monitors", "physical-boxes", "stun-boxes"}:
            self.draft.assume("I found no Condition Monitor, so the boxes follow from Body and Willpower")

    def _initiative(self, printed: str) -> str:
        numbers = self.draft.numbers
        usual = numbers["reaction"] + numbers["intuition"]
        match = _INITIATIVE.match(printed)
        if not match:
            base = number_of(printed, self.force)
            if base is None:
                return printed
            self.draft.put("initiative-bonus", base - usual)
            return ""
        base = number_of(match["raised"] or match["base"] or match["after"] or str(usual), self.force)
        dice = int(match["raised_dice"] or match["more"] or match["dice"] or 1)
        if base is None or not dice:
            return printed
        if match["base"] and match["after"]:
            base += int(match["after"])
        self.draft.initiative(base, dice)
        return printed[match.end() :]

    def _initiative_dice(self, printed: str) -> str:
        match = re.fullmatch(r"\+?(?:[1-5] ?\()?([1-5])\)?(?:[DW]6)?", printed, re.IGNORECASE)
        if not match:
            return printed
        self.draft.numbers["initiative-dice"] = int(match[1])
        return ""

    def _astral_initiative(self, printed: str) -> str:
        """Nothing is lost where it is the usual one, which follows from Intuition or Force."""
        match = _INITIATIVE.fullmatch(printed)
        base = match and number_of(match["base"] or "", self.force)
        return "" if base in (2 * self.draft.numbers["intuition"], 2 * (self.force or -1)) else printed

    def _monitors(self, printed: str) -> str:
        if FORCE.search(printed):
            # `8 + (F/2)` is the rule for both of a spirit's monitors.
            self._state("physical-boxes", printed)
            return self._state("stun-boxes", printed)
        boxes = re.findall(BRACKETED, printed)
        if len(boxes) not in (1, 2) or re.search("[-+×]", printed):
            return printed
        if len(boxes) == 2 and re.match(r"stun|geistig|S\b|[0-9]++ ?(?:S|stun)\b", printed, re.IGNORECASE):
            boxes.reverse()
        self.draft.put("grunt", int(len(boxes) == 1))
        for key, each in zip(("physical-boxes", "stun-boxes"), boxes, strict=False):
            self._state(key, each)
        return ""

    def _limits(self, printed: str) -> str:
        """The Mental and Social limits follow from the attributes."""
        named = re.search(rf"\b(?:Physical|Körperlich|P):? ?({BRACKETED})", printed, re.IGNORECASE)
        match = named or re.match(f"({BRACKETED})", printed)
        return self._state("physical-limit", match[1]) if match else printed

    def _state(self, key: str, printed: str) -> str:
        value = number_of(printed, self.force)
        self.draft.stated(key, value)
        return printed if value is None else ""

    def _armor(self, printed: str) -> str:
        # Whether 12/14 is with a helmet, against impact or against magic, the block does not say.
        first, slash, second = printed.partition("/") if not FORCE.search(printed) else (printed, "", "")
        terms = first.split("+") if _HARDENED.search(first) and not FORCE.search(first) else [first]
        values = [number_of(_HARDENED.sub("", term), self.force) for term in terms]
        if bonus := re.fullmatch(r"([0-9]{1,2}) ?[(\[]\+([0-9]{1,2})[)\]]", first.strip()):
            values = [int(bonus[1]) + int(bonus[2])]
        if None in values:
            plain = re.match(r"([0-9]{1,2}) ?(?=[(\[,])", printed)
            self.draft.put("armor", int(plain[1]) if plain else 0)
            return printed[plain.end() :] if plain else printed
        for term, value in zip(terms, values, strict=True):
            key = "hardened" if _HARDENED.search(term) else "armor"
            self.draft.put(key, self.draft.numbers.get(key, 0) + (value or 0))
        return slash + second


def _total_end(tokens: Tokens) -> int:
    for at, token in enumerate(tokens):
        before, after = token_at(tokens, at - 1), token_at(tokens, at + 1)
        if token.kind == "word" and token.word not in WORDS:
            return at
        # `Stun Baton` and `2 knives` begin something else.
        if at and after.kind == "word" and after.word not in WORDS and not after.opens_line:
            if token.kind == "word" and (token.opens_line or len(token.text) > 1):
                return at
            if token.opens_line or before.text in SEPARATORS:
                return at
        if token.opens_line and token.kind == "number" and before.kind in ("number", "dice"):
            return at
        if at and _names_things(token):
            return at
    return len(tokens)


def _names_things(token: Token) -> bool:
    """As the bracket of `Armor 12 (armor jacket)` does."""
    return any(each.word and each.word not in WORDS for each in tokens_of(token.inside[:LONGEST_TOTAL]))


def _line_end(tokens: Tokens, at: int) -> int:
    while not token_at(tokens, at).opens_line:
        at += 1
    return at
