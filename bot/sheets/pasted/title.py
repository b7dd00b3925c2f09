"""Reads what stands above the attributes: the name, metatype, Professional Rating and Force."""

import re

from bot.model.names import words
from bot.sheets.draft import Draft
from bot.sheets.pasted.sections import HEAD, Section
from bot.sheets.pasted.tokens import lines_of, text_of
from bot.sheets.pasted.vocabulary import METATYPES, metatype_in

# A longer line is description, which may speak of anyone.
CAPTION_WORDS = 6
SEXES = {"male", "female", "m", "f", "mannlich", "weiblich", "mannlicher", "weibliche", "age"}
_RATING = re.compile(
    r"\b(?:Prof(?:essional|\.)? Rating|PR|Professionalitätsstufe) ?[:=]? ?([0-9]{1,2})\b", re.IGNORECASE
)
_FORCE = re.compile(r"\b(?:Force|Kraftstufe|KS) ?[:=]? ?([0-9]{1,2})\b", re.IGNORECASE)


def take_title(draft: Draft, sections: list[Section]) -> int | None:
    """Returns the Force that the block states."""
    lines = [text_of(line) for each in sections if each.label == HEAD for line in lines_of(each.tokens)]
    numbered = [
        f"{each.heading} {each.text}" for each in sections if each.label in ("professional-rating", "force")
    ]
    stated = "\n".join([*lines, *numbered])
    if rating := _RATING.search(stated):
        draft.numbers["professional-rating"] = int(rating[1])
    lines = [line for each in lines if (line := _without_ratings(each))]
    captions = [
        line
        for line in lines
        if (len(line.split()) <= CAPTION_WORDS and line[0].isalnum()) or line[0] in "(["
    ]
    _take_metatype(draft, sections, captions)
    title = _title(lines, captions)
    named = [each for each in sections if each.label == "name" and each.text]
    if named and (named[0].above_attributes or not title):
        title = _without_ratings(named[0].text)
    name = re.split(r" ?[(:]| [-—|] ", title, maxsplit=1)[0].strip(" -—")
    draft.name = name.title().replace("'S", "'s") if name.isupper() else name
    # Description is passed over, but a line with a number in it may be a stat.
    for line in lines:
        if line != title and re.search("[0-9]", line):
            draft.skip(line)
    force = _FORCE.search(stated)
    return int(force[1]) if force else None


def _without_ratings(line: str) -> str:
    bare = _FORCE.sub("", _RATING.sub("", line))
    return " ".join(re.sub(r"[(\[][ ,]?[)\]]", "", bare).split()).strip(" ,:-—|")


def _take_metatype(draft: Draft, sections: list[Section], captions: list[str]) -> None:
    labelled = next((each.text for each in sections if each.label == "metatype"), "")
    draft.metatype = metatype_in(labelled or " ".join(captions[:3]))
    if labelled and not draft.metatype:
        draft.skip(f"Metatype: {labelled}")


def _title(lines: list[str], captions: list[str]) -> str:
    """The first line that is neither a metatype line nor prose."""
    for index, line in enumerate(lines):
        if _is_metatype_line(line) or line.startswith("("):
            continue
        opening = re.split("[:(]", line, maxsplit=1)[0]
        if len(opening.split()) <= CAPTION_WORDS and (not index or not line[0].islower()):
            return line
    # A block may be called Troll, but hardly Male Troll.
    return next((line for line in captions if len(words(line)) == 1 and metatype_in(line)), "")


def _is_metatype_line(line: str) -> bool:
    return bool(metatype_in(line)) and all(
        word in METATYPES or word in SEXES or word.isdecimal() for word in words(line)
    )
