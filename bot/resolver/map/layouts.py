"""The ready-made places of layouts.toml, and the blank grid."""

import tomllib
from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct

from bot.geometry.squares import Square
from bot.geometry.terrain import Cover, Door, Terrain
from bot.model.names import find

BLANK_COLUMNS, BLANK_ROWS = 20, 14
COVER_MARKS = {"=": "partial", "%": "good"}


class Layout(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    summary: str
    plan: str

    @property
    def terrain(self) -> Terrain:
        lines = self.plan.split()
        marks = {Square(x, y): mark for y, line in enumerate(lines) for x, mark in enumerate(line)}
        return Terrain(
            columns=len(lines[0]),
            rows=len(lines),
            walls=frozenset(at for at, mark in marks.items() if mark == "#"),
            cover=tuple(Cover(at, COVER_MARKS[mark]) for at, mark in marks.items() if mark in COVER_MARKS),
            doors=tuple(Door(at, is_open=mark == "/") for at, mark in marks.items() if mark in "+/"),
            starts=tuple(sorted((at for at in marks if marks[at].isdigit()), key=lambda at: marks[at])),
        )


BLANK = Layout(
    "Blank grid", "Open ground, to draw on", "\n".join("." * BLANK_COLUMNS for _ in range(BLANK_ROWS))
)


@cache
def layouts() -> dict[str, Layout]:
    text = files(__package__).joinpath("layouts.toml").read_text("utf-8")
    return {"blank": BLANK, **msgspec.convert(tomllib.loads(text), dict[str, Layout])}


def find_layout(typed: str) -> Layout:
    """By its name, or by its id, which is what the menu sends."""
    return layouts().get(typed) or find(typed, [(each.name, each) for each in layouts().values()], "layout")
