"""Reading values out of a file's tree, whether it came as XML or as JSON."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from bot.errors import Refusal
from bot.sheets.arithmetic import worked_out

MAX_ITEMS = 3000


def text(node: Element, *paths: str) -> str:
    """The first of these that says anything."""
    texts = (" ".join((each.text or "").split()) for path in paths for each in node.iterfind(path))
    return next(filter(None, texts), "")


def english(node: Element, tag: str = "name") -> str:
    return text(node, f"{tag}_english", tag)


def number(node: Element, *paths: str, default: int = 0) -> int:
    printed = text(node, *paths)
    if not printed:
        return default
    rating = worked_out(text(node, "rating")) or 0
    value = worked_out(printed, {"rating": rating})
    if value is None or abs(value) > 10**9:
        whose = english(node) or node.tag
        raise Refusal(
            f"The file has “{printed[:40]}” for the {paths[0]} of {whose[:60]}, where a number belongs."
        )
    return value


def flag(node: Element, *paths: str, default: bool = False) -> bool:
    printed = text(node, *paths).lower()
    return printed in ("true", "1") if printed else default


def is_equipped(node: Element) -> bool:
    return flag(node, "equipped", "installed", default=True)


def items(node: Element, path: str) -> list[Element]:
    found = node.findall(path)
    if len(found) > MAX_ITEMS:
        raise Refusal(
            f"That file is too large: it lists more than {MAX_ITEMS:,} of {path.rpartition('/')[2]}."
        )
    return found


def equipped(node: Element, path: str) -> list[Element]:
    return [each for each in items(node, path) if is_equipped(each)]


def in_use(node: Element, *tags: str) -> Iterator[Element]:
    """Everything of these tags below the node, unless it or what holds it is put away."""
    for child in node:
        if len(child) and is_equipped(child):
            if child.tag in tags:
                yield child
            yield from in_use(child, *tags)


def improvements_of(character: Element, kind: str) -> list[Element]:
    """A Chummer save's bonuses of one kind, enabled or not."""
    listed = items(character, "improvements/improvement")
    return [each for each in listed if text(each, "improvementttype") == kind]


def character_name(character: Element) -> str:
    return text(character, "alias", "name")
