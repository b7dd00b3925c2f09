"""Knowledge skills and languages, as files and stat blocks give them."""

import re
from collections.abc import Iterable

from bot.errors import Refusal
from bot.model.names import fold
from bot.rules.sr5.characters.knowledge import LONGEST_NAME, read_knowledge
from bot.sheets.draft import Draft, tidy_name

KINDS = ("street", "interest", "academic", "professional")
LANGUAGE = "language"
NO_KIND = "Knowledge skills of no stated kind are rolled with Intuition"
_PRINTED = re.compile(
    r"(?P<name>[^(]+?)\s*(?:\((?P<before>[^)]{2,})\))?[\s:]*\(?\b(?P<rating>[0-9]{1,2}|N|Native)\)?"
    r"\s*(?:\((?P<after>[^)]*)\))?\.?"
)


def take_knowledge(
    draft: Draft, printed: str, rating: int, kind: str, specializations: Iterable[str] = ()
) -> None:
    """A language with no rating is a native one. `kind` is the file's own word, if it has one."""
    name, kind = tidy_name(printed.replace("=", " "), LONGEST_NAME), fold(kind).removesuffix("s")
    if not name or not (rating or kind == LANGUAGE):
        return
    key = "languages" if kind == LANGUAGE else "knowledge"
    try:
        (known,) = read_knowledge(key, [f"{name} {rating or 'N'} {kind if kind in KINDS else ''}".strip()])
    except Refusal:
        draft.skip(f"Skill: {name} {rating}")
        return
    if kind not in (*KINDS, LANGUAGE):
        draft.assume(NO_KIND)
    draft.add(key, str(known))
    for each in filter(None, specializations):
        draft.add("specializations", f"{name} ({each})")


def take_printed_knowledge(draft: Draft, heading: str, printed: str) -> None:
    """`Gangs (Seattle) 4` or `English N`, under a heading that may be of something else, such as Contacts."""
    match = _PRINTED.fullmatch(printed) if len(printed) <= 2 * LONGEST_NAME else None
    if not match or not re.search("knowledge|wissen|language|sprach", heading, re.IGNORECASE):
        return
    aside = re.sub("[+0-9]", "", match["before"] or match["after"] or "").strip()
    rating = int(match["rating"]) if match["rating"].isdecimal() else 0
    if fold(aside) in (*KINDS, LANGUAGE):
        take_knowledge(draft, match["name"], rating, aside)
    elif match["rating"] != "0":
        is_language = not rating or not re.search("knowledge|wissen", heading, re.IGNORECASE)
        take_knowledge(draft, match["name"], rating, LANGUAGE if is_language else "", [aside])
