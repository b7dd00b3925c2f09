"""Files as people really save them, and files that are no character at all."""

import lzma
import random
import tracemalloc
from contextlib import suppress

import pytest

from bot.errors import Refusal
from bot.resolver.characters import card, encode
from bot.sheets.read import read_file
from tests.support.sheets import ALL, BLOCK, EXPORT, PRINT, SAVE, edited, sheet_in

MIB = 1024 * 1024
SAVED_AS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-le"),
    "windows": lambda text: text.encode("cp1252"),
    "blank lines": lambda text: f"\n\n{text}\n\n".encode(),
    "a block of code": lambda text: f"```\n{text}\n```".encode(),
    "tabs": lambda text: text.replace("  ", "\t").encode(),
}


def packed(data):
    return lzma.compress(data, lzma.FORMAT_ALONE, preset=0)


@pytest.mark.parametrize("path", ALL, ids=lambda path: path.name)
def test_however_it_was_saved_it_is_the_same_sheet(path):
    clean = sheet_in(path)
    assert [way for way, save in SAVED_AS.items() if sheet_in(save(edited(path))) != clean] == []


def test_a_mix_of_scripts_stays_utf_8():
    assert sheet_in(edited(PRINT, ("PRIVATE player", "腊剑炬敛")))["name"] == "Krähe"


def test_a_packed_save_with_a_large_mugshot():
    mugshot = edited(SAVE, ("<mugshots>", f"<mugshots><mugshot>{'QUJD' * MIB}</mugshot>"))
    assert sheet_in(mugshot) == sheet_in(SAVE)
    assert sheet_in(packed(SAVE.read_bytes())) == sheet_in(SAVE) | {"format": "chum5lz"}


@pytest.mark.parametrize("path", [SAVE, EXPORT, PRINT], ids=lambda path: path.name)
def test_player_names_and_notes_are_not_kept(path):
    assert b"PRIVATE" in path.read_bytes()
    assert b"PRIVATE" not in encode(read_file(path.read_bytes()).character)


REFUSED = {
    "half a save": (SAVE.read_bytes()[:3000], "cut short"),
    "half an export": (EXPORT.read_bytes()[:900], "cut short"),
    "half a packed save": (packed(SAVE.read_bytes())[:700], "cut short"),
    "fourth edition": (b"<character><bp>400</bp><metatype>Elf</metatype></character>", "fourth-edition"),
    "fourth edition by name": (edited(SAVE, ("SR5", "SR4")), "fourth-edition"),
    "other XML": (b"<html><body/></html>", "no Chummer character"),
    "other JSON": (b'{"name": "a package"}', "no Chummer character"),
    "prose": (b"Dear runner, the job is off.", "no stat block"),
    "a PDF": (b"%PDF-1.7 ...", "a PDF"),
    "nothing": (b"", "empty"),
    "no attribute": (edited(SAVE, ("<name>WIL", "<name>X")), "no WIL"),
    "a word for a number": (edited(SAVE, ("<totalvalue>6", "<totalvalue>six")), "“six”.*AGI"),
    "a wild number": (edited(SAVE, ("<totalvalue>6", "<totalvalue>600")), "agility takes"),
    "entities": (b'<!DOCTYPE c [<!ENTITY a "aaaa">]><character>&a;</character>', "entities"),
    "deep XML": (b"<character>" * 5000, "nested"),
    "deep JSON": (b"[" * 50_000 + b"]" * 50_000, "nested"),
    "very many tags": (b"<character>" + b"<a/>" * 500_000, "too large"),
    "over 10 MiB": (b" " * (10 * MIB + 1), "10 MiB"),
    "a later format": (b'{"nethits-character": 2}', "format 2"),
    "a damaged export": (b'{"nethits-character": 1, "sheet": {"name": 3}}', "damaged"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_the_cause(case):
    content, cause = REFUSED[case]
    with pytest.raises(Refusal, match=cause):
        sheet_in(content)


def test_a_packed_bomb_is_refused_in_bounded_memory():
    packer = lzma.LZMACompressor(lzma.FORMAT_ALONE, preset=0)
    bomb = b"".join(packer.compress(bytes(MIB)) for _ in range(64)) + packer.flush()
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match="50 MiB"):
            read_file(bomb)
        assert tracemalloc.get_traced_memory()[1] < 60 * MIB
    finally:
        tracemalloc.stop()


def mutated(data, rng):
    """Bytes cut, doubled or flipped, a line dropped, or a value swapped for an awkward one."""
    for _ in range(rng.randint(1, 3)):
        at, size = rng.randrange(len(data) + 1), rng.randint(1, 40)
        odd = rng.choice(
            [b"", b"-1", b"0", b"99999999999", b"1e9", b"NaN", b"(", b"1/0", b'"', b"@", b"\xc2\xb2", b"null"]
        )
        lines, digits = data.splitlines(keepends=True), [n for n, byte in enumerate(data) if 48 <= byte <= 57]
        digit, line = rng.choice(digits or [0]), rng.randrange(len(lines) + 1)
        data = rng.choice(
            [
                data[:at] + data[at + size :],
                data[: at + size] + data[at:],
                data[:at] + rng.randbytes(1) + data[at + 1 :],
                b"".join(lines[:line] + lines[line + 1 :]),
                *[data[:digit] + odd + data[digit + 1 :]] * 4,
            ]
        )
    return data


@pytest.mark.parametrize(
    "data",
    [
        *(path.read_bytes() for path in ALL),
        packed(SAVE.read_bytes()),
        encode(read_file(BLOCK.read_bytes()).character),
    ],
    ids=[*(path.name for path in ALL), "packed", "our export"],
)
def test_a_mutated_file_is_a_sheet_that_survives_export_or_a_refusal(data):
    rng = random.Random(8)
    for _ in range(40):
        character = None
        with suppress(Refusal):
            character = read_file(mutated(data, rng), force=4).character
        if character:
            assert card(character, "").entries
            assert read_file(encode(character)).character == character
