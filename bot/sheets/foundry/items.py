"""An actor's items, in each of the shapes that the system has had."""

from xml.etree.ElementTree import Element

from bot.sheets.nodes import items, number, text

EMBEDDED = "flags/shadowrun5e/embeddedItems"


class Inventory:
    """Knows which items have been read, so that the rest can be listed."""

    def __init__(self, actor: Element) -> None:
        self.carried = items(actor, "items")
        self._unread = dict.fromkeys(each for item in self.carried for each in (item, *_embedded(item)))
        self._by_parent: dict[tuple[str, str], list[Element]] = {}
        for item in self.carried:
            if parent := text(item, "system/parentId"):
                self._by_parent.setdefault((parent, text(item, "type")), []).append(item)

    def take(self, kind: str) -> list[Element]:
        """All the items of a type, for a reader that applies or lists each."""
        found = [item for item in self.carried if text(item, "type") == kind]
        for item in found:
            self.mark_read(item)
        return found

    def fitted_to(self, item: Element, kind: str) -> list[Element]:
        """Mods and ammunition were once kept inside their weapon, and now name it as their parent."""
        fitted = (*_embedded(item), *self._by_parent.pop((text(item, "_id"), kind), ()))
        return [each for each in fitted if text(each, "type") == kind]

    def mark_read(self, item: Element) -> None:
        self._unread.pop(item, None)

    @property
    def unread(self) -> list[Element]:
        return list(self._unread)


def base(node: Element, path: str) -> int:
    """A field's own value. Its `value` is a total that may be stale, and serves if there is no base."""
    return number(node, f"{path}/base", f"{path}/value", path)


def _embedded(item: Element) -> list[Element]:
    """Some versions stored the list as an object with numbers for keys."""
    found = items(item, EMBEDDED)
    return [each for holder in found for each in ([holder] if text(holder, "type") else holder)]
