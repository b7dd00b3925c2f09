"""The Matrix rules' worked examples, with their very dice."""

from tests.support.matrix import give, hack

HACK = '@alice /matrix action:"hack on the fly" target:Door marks:2 range:400'


def test_1_marks_and_2_spike(run):
    give(run, "Dex", "interface=hot silent programs=hammer")
    line = run(f"dice 6 6 5 5 4 3 2 | 6 5 4 3 2 1\n{HACK}")
    assert (line.of("Dex")["marks"], line.of("Dex")["overwatch"]) == ({"Door": 2}, 2)
    assert "1 fact" in line.text
    # 11 dice, hot-sim, silent, and the 400 m that are remembered.
    line = run("""
        dice 6 6 5 5 4 3 2 2 2 2 | 6 5 4 3 2 1 | 6 5 4 4 3 2
        @alice /matrix action:"data spike" target:Door
    """)
    assert "12 Matrix boxes" in line.text
    assert (line.of("Door")["matrix"], line.of("Door")["effects"]) == (10, ["bricked"])
    assert line.of("Dex")["overwatch"] == 4


def test_3_failures(run):
    dex = hack(run, 'action:"brute force" target:Door', (1, 11), (4, 6)).of("Dex")
    assert (dex["matrix"], dex["overwatch"], dex["marks"]) == (3, 4, {})
    dex = hack(run, 'action:"hack on the fly" target:Door', (2, 12), (2, 6)).of("Dex")
    assert (dex["marked-by"], dex["overwatch"], dex["marks"]) == ({"Door": 1}, 6, {})


def test_5_convergence(run):
    give(run, "Dex", "interface=hot matrix=6 physical=4 overwatch=38")
    line = run("""
        dice 5 5 5 2 2 2 2 2 2 2 2 2 2 | 6 5 4 3 2 1 | 6 5 4 3 2 1 | 5 4 3 2
        @alice /matrix action:"hack on the fly" target:Door
    """)
    dex = line.of("Dex")
    assert "10 Matrix boxes" in line.text and "6 minutes" in line.text
    assert (dex["physical"], dex["matrix"], dex["interface"]) == (4 + 5, 9, "ar")
    assert (dex["effects"], dex["overwatch"], dex["marks"]) == (["bricked", "dumpshock"], 0, {})
