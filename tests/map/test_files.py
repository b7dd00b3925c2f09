"""Pictures and Universal VTT files: reading, refusing, storing and forgetting them."""

import io
import json
import os
import struct
import zlib
from pathlib import Path

import pytest
from PIL import Image

from bot.geometry import plans
from bot.geometry.paths import shortest_path
from bot.geometry.squares import read_square
from bot.map_files.read import read_map_file
from bot.store import backdrops
from bot.table import maps
from bot.table.pruning import prune
from tests.support.maps import FIGHT, picture, two_rooms, universal_vtt

SAMPLES = Path(__file__).parents[3] / "shared" / "samples"


@pytest.fixture
def importing(stored_table, tmp_path):
    """The line that imports this content, in a fight that has a map already."""
    stored_table(FIGHT.format(rules="sr5") + "/map new")

    def line(content, options=""):
        (tmp_path / "map.bin").write_bytes(content)
        return f'/map new file:"{tmp_path / "map.bin"}" {options}'

    return line


def stored(table):
    return table.run(table.session.table.database.query("SELECT user, length(picture) FROM backdrops"))


def png_claiming(width, height):
    content = bytearray(picture())
    content[16:24] = struct.pack(">II", width, height)
    content[29:33] = struct.pack(">I", zlib.crc32(content[12:29]))
    return bytes(content)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_picture_takes_its_size_in_squares(stored_table, importing, kind):
    assert "size:30x20 would keep its shape" in stored_table.refused(importing(picture(kind=kind)))
    text = stored_table(importing(picture(kind=kind), "size:15x10")).text
    assert "15 × 10 squares of 1 m" in text and "stretched" not in text
    assert "stretched" in stored_table(importing(picture(kind=kind), "size:10x10")).text


@pytest.mark.parametrize(
    ("mode", "colour"), [("L", 128), ("I;16", 128 * 256), ("RGBA", (128, 128, 128, 255))]
)
def test_grey_stays_grey(mode, colour):
    kept = read_map_file(picture(mode=mode, colour=colour), (3, 2)).picture
    assert Image.open(io.BytesIO(kept)).getpixel((9, 9)) == pytest.approx((128, 128, 128), abs=3)


@pytest.mark.parametrize("origin", [(0, 0), (46, 41)])
def test_walls_doors_and_windows_hold_after_a_restart(stored_table, importing, origin):
    assert "10 × 6 squares of 1.5 m" in stored_table(importing(two_rooms(origin=origin))).text
    stored_table("/map place name:Ghost at:E3")
    stored_table.restart()
    plans._plans.clear()

    def sees_and_walks(start, end):
        ground, ends = stored_table.state.encounter.ground, (read_square(start), read_square(end))
        return ground.can_see(*ends), shortest_path(ground, *ends) is not None

    assert sees_and_walks("D1", "G1") == sees_and_walks("D3", "G3") == (False, False)
    assert sees_and_walks("D5", "G5") == (True, False)
    stored_table("@alice /map door at:E3")
    assert sees_and_walks("D3", "G3") == (True, True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_an_editor_reads_the_same(encoding):
    saved = json.dumps(json.loads(two_rooms()), indent=2).replace("\n", "\r\n").encode(encoding)
    assert read_map_file(saved, None).plan.walls == read_map_file(two_rooms(), None).plan.walls


def test_sides_start_indoors():
    house = [(2, 2), (18, 2), (18, 8), (2, 8), (2, 2)]
    starts = read_map_file(universal_vtt(30, 20, walls=[house]), None).terrain.starts
    assert len(set(starts)) == 2 and all(2 <= column < 18 and 2 <= row < 8 for column, row in starts)


BAD_FILES = {
    "empty": (lambda: b"", "empty"),
    "a PDF": (lambda: b"%PDF-1.7 and so on", "not a map that I can read"),
    "a GIF": (lambda: picture(kind="GIF"), "PNG, JPEG or WebP"),
    "other JSON": (lambda: b'{"name": "Ghost"}', "not a Universal VTT map"),
    "half a PNG": (lambda: picture()[:200], "cut short"),
    "a PNG's first bytes": (lambda: picture()[:12], "cut short"),
    "half a JPEG": (lambda: picture(kind="JPEG")[:800], "cut short"),
    "half a WebP": (lambda: picture(kind="WEBP")[:60], "cut short"),
    "half a Universal VTT": (lambda: two_rooms()[:300], "cut short"),
    "half a picture inside": (lambda: two_rooms(image=picture()[:200]), "cut short"),
    "just too many pixels": (lambda: png_claiming(10_001, 10_000), "100 megapixels"),
    "far too many pixels": (lambda: png_claiming(60_000, 60_000), "100 megapixels"),
    "too many squares": (lambda: universal_vtt(201, 10), "1 to 200 squares"),
    "too many walls": (lambda: universal_vtt(walls=[[(n % 2, 0) for n in range(20_002)]]), "20,000 wall"),
    "empty outlines": (lambda: universal_vtt(walls=[[]] * 50_000), "20,000 wall"),
    "a scribble": (lambda: universal_vtt(200, 200, walls=[[(0, 0), (200, 200)] * 500]), "squares long"),
}


@pytest.mark.parametrize("case", BAD_FILES)
def test_a_bad_file_names_its_cause_and_the_old_map_stays(stored_table, importing, case):
    content, cause = BAD_FILES[case]
    assert cause in stored_table.refused(importing(content(), "size:10x6"))
    assert not stored(stored_table)


def test_an_oversized_file_is_refused_unread(stored_table, importing, tmp_path, monkeypatch):
    line = importing(b"")
    os.truncate(tmp_path / "map.bin", 50 * 2**20 + 1)
    monkeypatch.delattr(maps, "downloaded")
    assert "50 MiB" in stored_table.refused(line)
    assert "Only the GM" in stored_table.refused(f"@alice {importing(picture(), 'size:3x2')}")


def test_a_file_is_stored_once_for_as_long_as_undo_can_reach_it(stored_table, importing):
    stored_table(f"{importing(two_rooms())}\n{importing(two_rooms())}\n/map end")
    stored_table.run(prune(stored_table.session.table))
    assert len(stored(stored_table)) == 1
    stored_table("/combat end\nwait 2d")
    stored_table.run(prune(stored_table.session.table))
    assert not stored(stored_table)


def test_the_quota_counts_only_files_in_use(stored_table, importing, monkeypatch):
    monkeypatch.setattr(maps, "FILES_A_USER", 2)
    for colour in ("red", "blue"):
        stored_table(importing(picture(colour=colour), "size:3x2"))
    third = importing(picture(colour="green"), "size:3x2")
    assert "2 map files in use" in stored_table.refused(third)
    stored_table(f"/combat end\n/combat start\n{third}")
    assert len(stored(stored_table)) == 1


def test_deleting_your_data_takes_the_picture_and_leaves_the_walls(stored_table, importing):
    exported = stored_table(f"{importing(two_rooms())}\n/data export").files["nethits-data.json"]
    assert len(json.loads(exported)["maps"]) == 1
    stored_table("/data delete\npress Delete my data")
    assert stored(stored_table) == [(0, 0)]
    backdrop = stored_table.state.encounter.map.backdrop
    assert stored_table.run(backdrops.plan(stored_table.session.table.database, backdrop))


@pytest.mark.parametrize(
    ("name", "size"),
    [("quarters-old-format", "10 × 10"), ("tomb-webp", "48 × 27"), ("tower-cropped", "10 × 12")],
)
def test_real_exports(stored_table, importing, name, size):
    path = SAMPLES / "maps" / f"{name}.dd2vtt"
    if not path.exists():
        pytest.skip("The shared folder with the sample maps is not here.")
    line = stored_table(importing(path.read_bytes()))
    assert size in line.text and all(each["at"] for each in line.combatants.values())


def test_a_prepared_encounter_keeps_its_file_and_places_the_players(stored_table, importing):
    stored_table(f"{importing(two_rooms())}\n/map place name:G1 at:H2\n/encounter save name:Heist")
    stored_table("/combat end\nwait 2d")
    stored_table.run(prune(stored_table.session.table))
    plans._plans.clear()
    line = stored_table("/combat start\n/combat add name:Wisp player:@bob\n/encounter load name:Heist")
    assert line.of("G1")["at"] == "H2" and line.of("Wisp")["at"]
    assert not stored_table.state.encounter.ground.can_see(read_square("D1"), read_square("G1"))
