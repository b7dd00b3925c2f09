"""The picture itself: what it shows, and what it must not."""

import io
import random

from msgspec.structs import replace
from PIL import Image, ImageChops

from bot.cards.map.canvas import Canvas, font
from bot.cards.map.framing import initials, window_of
from bot.cards.map.picture import LETTERING, caption, column_headings, drawn, map_picture
from bot.geometry.squares import Square, read_square
from bot.geometry.terrain import NO_FLOOR_PLAN, Terrain
from bot.model.map_view import Area, Item, MapView, Token
from bot.model.redaction import public_map

GHOST = Token(name="Ghost", at=read_square("C4"))
VIEW = MapView(terrain=Terrain(columns=13, rows=7), tokens=(GHOST,))


def grey(view):
    return drawn(view, NO_FLOOR_PLAN, b"").convert("L")


def plainly_differ(one, other):
    """In brightness alone, by more than a few pixels."""
    return sum(ImageChops.difference(grey(one), grey(other)).histogram()[40:]) > 60


def test_nothing_relies_on_colour_alone():
    for change in ({"side": 1}, {"side": 2}, {"is_acting": True}, {"is_down": True}, {"wounds": 1}):
        assert plainly_differ(VIEW, replace(VIEW, tokens=(replace(GHOST, **change),))), change


def test_areas_and_dropped_things_are_drawn_and_told():
    cone = Area(kind="cone", name="Fire", points=((2.5, 3.5), (9.5, 0.5), (9.5, 6.5)))
    blast = Area(kind="blast", name="Frag", points=((7.5, 2.5),), radius=2)
    cases = {
        "Fire at J4": replace(VIEW, areas=(cone,)),
        "Frag at H3": replace(VIEW, areas=(blast,)),
        "Katana lies at E5": replace(VIEW, items=(Item("Katana", read_square("E5")),)),
    }
    for words, view in cases.items():
        assert words in view.alt_text and plainly_differ(VIEW, view)


def test_a_veiled_token_leaves_no_trace_for_players_not_even_in_the_crop():
    wide = replace(VIEW, terrain=Terrain(columns=60, rows=60))
    ambushed = replace(wide, tokens=(GHOST, Token(name="Ghoul", at=read_square("T15"), veiled=True)))
    assert grey(public_map(ambushed)).tobytes() == grey(wide).tobytes() != grey(ambushed).tobytes()
    assert public_map(ambushed).alt_text == wide.alt_text


def test_players_are_not_shown_the_room_behind_a_wall():
    wall = frozenset(Square(5, row) for row in range(7))
    bare = replace(VIEW, terrain=replace(VIEW.terrain, walls=wall), eyes=(GHOST.at,))
    built = replace(bare, terrain=replace(bare.terrain, walls=wall | {Square(9, 3)}))
    assert plainly_differ(bare, built)
    assert grey(public_map(bare)).tobytes() == grey(public_map(built)).tobytes()


def test_a_scattered_fight_is_cropped_around_the_actor():
    actor = Token(name="Sniper", at=Square(180, 150), is_acting=True)
    window = window_of(MapView(terrain=Terrain(columns=200, rows=200), tokens=(GHOST, actor)))
    assert window.shows(actor.at) and 390 / len(window.columns) >= 16


def test_no_two_tokens_have_the_same_letters():
    names = ["Ghost", "Ghoul", "G1", "Guard1", "影", "闇"]
    assert len(set(initials([replace(GHOST, name=name) for name in names]).values())) == len(names)


def test_even_a_picture_of_noise_is_under_500_kb():
    noise = io.BytesIO()
    Image.frombytes("RGB", (740, 740), random.Random(1).randbytes(740 * 740 * 3)).save(noise, "PNG")
    view = replace(VIEW, terrain=Terrain(columns=20, rows=20), framing="whole")
    assert len(map_picture(view, NO_FLOOR_PLAN, noise.getvalue())) < 500_000


def test_a_blast_is_not_drawn_behind_a_wall():
    walled = replace(VIEW, terrain=replace(VIEW.terrain, walls=frozenset(Square(7, row) for row in range(7))))
    blasted = replace(walled, areas=(Area(kind="blast", name="Frag", points=((5.5, 3.5),), radius=6),))
    changed = ImageChops.difference(grey(walled), grey(blasted))
    # The wall is the eighth column of thirteen.
    assert changed.getbbox()[2] < changed.width * 8.5 / 13


def test_every_column_of_a_wide_crop_is_named_even_with_two_letters():
    view = MapView(terrain=Terrain(columns=60, rows=30), framing="wide", focus=read_square("AM10"))
    headings = column_headings(Canvas(window_of(view)))
    assert [each.name for each in headings] == [f"A{letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWX"]
    assert [each.line for each in headings[:4]] == [0, 1, 0, 1]


def test_those_beyond_the_crop_are_counted_where_their_names_would_be_cut_off():
    outside = [f"G{number} at BM15{number}" for number in range(1, 6)]
    text = caption(outside, 720)
    assert font(LETTERING).getlength(text) <= 720
    assert text.endswith(f", {5 - text.count(' at ')} more") and "G1 at BM151" in text


def test_a_move_leaves_a_trail():
    moved = replace(GHOST, trail=tuple(map(read_square, ("F4", "E4", "D4", "C4"))))
    assert plainly_differ(VIEW, replace(VIEW, tokens=(moved,)))
