"""A technomancer's turn, and her sprite's, by tapping."""

import pytest

from bot.rules.sr5.rows.resonance import FORMS, OTHER_FORM
from tests.sr5.matrix.test_matrix_taps import page
from tests.support.matrix import faces
from tests.support.resonance import NO_FADING, SCENE, begin_rounds


@pytest.fixture
def scene(table):
    table(SCENE)
    begin_rounds(table)
    return table


def matrix_page(table, name="Echo"):
    screen = page(table, name=name)
    return screen.press("Matrix…") if "Matrix…" in screen.labels else screen


def test_every_form_is_on_the_page(scene):
    scene('/combat add name:Pal template:"data sprite" stats:"matrix=2 score=1"')
    offered = matrix_page(scene).pick("Target", "Pal").options("Action")
    assert {row.name for row in FORMS if row.id != OTHER_FORM} | {"Decompile Sprite"} <= offered


def test_the_level_is_offered_and_remembered(scene):
    def spike():
        return matrix_page(scene).pick("Target", "Rook").pick("Action", "Resonance Spike")

    assert spike().options("Level") == {f"Level {each}" for each in range(1, 13)}
    scene(faces((3, 10), (0, 8), NO_FADING))
    assert spike().pick("Level", "Level 2").press("Resonance Spike").line.of("Rook")["matrix"] == 2
    scene(faces((3, 10), (0, 8), NO_FADING))
    assert spike().press("Resonance Spike").line.of("Rook")["matrix"] == 2 + 2


def test_a_sprite_is_compiled_and_played(scene):
    compiling = matrix_page(scene).pick("Action", "Compile Sprite").pick("Its type", "Fault Sprite")
    scene(f"{faces((3, 9), (1, 4), NO_FADING)} | 1 1 1 1")
    assert compiling.press("Compile Sprite").line.of("Fault Sprite")["tasks"] == 2
    scene("/combat next")
    storm = matrix_page(scene, "Fault Sprite").pick("Target", "Rook").pick("Action", "Electron Storm")
    scene(faces((2, 8), (0, 9), (0, 9)))
    assert storm.press("Electron Storm").line.of("Rook")["matrix"] == 4
