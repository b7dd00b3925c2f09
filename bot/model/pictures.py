"""Entries of a report that Discord shows as a picture, and the terminal as text. They know no ruleset.

Everything on a road is public. A map is redacted like any other entry.
"""

from msgspec import Struct

from bot.model.map_view import MapView
from bot.model.wording import listed


class Racer(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A vehicle on the road, or someone on foot."""

    name: str
    is_quarry: bool = False
    damage: str = ""  # in words, and empty for none
    acts: bool = False
    wrong_way: bool = False

    @property
    def side(self) -> str:
        return "quarry" if self.is_quarry else "pursuer"

    @property
    def troubles(self) -> list[str]:
        return list(filter(None, ("wrong way" if self.wrong_way else "", self.damage)))


class Lane(Struct, frozen=True):
    label: str
    racers: tuple[Racer, ...] = ()

    @property
    def mark(self) -> str:
        if not self.racers:
            return "┊"
        if any(each.is_quarry for each in self.racers):
            return "◆"
        return "▼" if all(each.wrong_way for each in self.racers) else "▲"


class RoadPicture(Struct, frozen=True, tag="road"):
    lanes: tuple[Lane, ...]  # from the front of the road to the back

    @property
    def lines(self) -> list[str]:
        """The same as text, with traffic heading up the page."""
        lines = []
        for lane in self.lanes:
            names = listed(_with_remarks(each.name, each.troubles) for each in lane.racers)
            lines.append(f"┃{lane.mark}┃ {lane.label}{': ' if names else ''}{names}")
        return lines

    @property
    def alt_text(self) -> str:
        told = (f"{lane.label}: {listed(map(_described, lane.racers)) or 'nobody'}." for lane in self.lanes)
        return " ".join(["The road, from front to back.", *told])


# A new kind joins this union, and `bot.cards.pictures.painted` learns to draw it.
Picture = RoadPicture | MapView


def _described(racer: Racer) -> str:
    return _with_remarks(racer.name, [racer.side, *racer.troubles, *(["acts now"] if racer.acts else [])])


def _with_remarks(name: str, remarks: list[str]) -> str:
    return f"{name} ({', '.join(remarks)})" if remarks else name
