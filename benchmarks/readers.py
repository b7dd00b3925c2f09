"""How the text readers' time grows with their input: python -m benchmarks.readers

Each awkward text is read at two sizes. A reader that is in proportion has a growth near 1: eight times
the text in eight times the time. A pattern that backtracks has 8 or more.
"""

import time
from collections.abc import Callable
from contextlib import suppress

from bot.errors import Refusal
from bot.rules.sr5.characters.stat_keys import READER
from bot.sheets.read import read_text

SMALL, LARGE = 750, 6000
REPEATS = 7
ROW = "Thug B A R S W L I C ESS 3 3 3 3 3 3 3 3 6 "
ORDINARY = (
    f"{ROW}Initiative 6 + 1D6 Condition Monitor 10 Armor 9 Skills Clubs 3, Perception 2, Pistols 4 "
    "Gear Armor vest, commlink Weapons Harbor Special [Heavy Pistol, Acc 5, DV 9P, AP -2, SS, 6 (cy)]"
)
SHEET = "== Personal Data == == Attributes == BOD: 3 AGI: 3 REA: 3 STR: 3 WIL: 3 LOG: 3 INT: 3 CHA: 3 EDG: 3 "
# The reader, and the text: its start, the piece that is repeated, and its end.
CASES: dict[str, tuple[Callable[[str], object], str, str, str]] = {
    "endless Accuracy": (read_text, f"{ROW}{'x' * 50}[", "Acc ", "]"),
    "brackets never closed": (read_text, f"{ROW}Gear ", "([", ""),
    "tags never closed": (read_text, ROW, "<b [[", ""),
    "headings alone": (read_text, "", "B A ", ""),
    "one-word lines": (read_text, f"{ROW}Gear ", "Rope\n", ""),
    "weapons": (read_text, f"{ROW}Weapons ", "Tyre Iron [Club, Reach 1, Acc 4, DV 6P, AP -1], ", ""),
    "table cells": (read_text, f"{ROW}\n", "| Skill | Rating |\n", ""),
    "text sheet's weapons": (read_text, f"{SHEET}== Weapons == ", "Accuracy: DV: ", ""),
    "stat line": (READER.read, "side ", "a ", ""),
}


def seconds(read: Callable[[str], object], text: str) -> float:
    """The least of several readings."""
    times = []
    for _ in range(REPEATS):
        start = time.process_time()
        with suppress(Refusal):
            read(text)
        times.append(time.process_time() - start)
    return min(times)


def main() -> None:
    ordinary = seconds(read_text, ORDINARY)
    print(f"An ordinary block of {len(ORDINARY)} characters: {ordinary * 1000:.1f} ms")
    print(f"{'Text':<24}{'Growth':>8}{f'Ordinary blocks at {LARGE:,}':>28}")
    for name, (read, start, piece, end) in CASES.items():
        small, large = (seconds(read, start + piece * (size // len(piece)) + end) for size in (SMALL, LARGE))
        print(f"{name:<24}{large / small * SMALL / LARGE:>8.2f}{large / ordinary:>28.1f}")


if __name__ == "__main__":
    main()
