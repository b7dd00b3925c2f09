"""Sprites, with the numbers of the rules."""

import pytest

from tests.support.matrix import faces, give
from tests.support.resonance import NO_FADING, SCENE, begin_rounds, thread


@pytest.fixture
def scene(table):
    table(SCENE)
    return table


def compiled(scene, kind="fault", tasks=2):
    return thread(scene, f'action:compile value:"{kind}, Zap" level:4', (tasks + 1, 9), (1, 4), NO_FADING)


@pytest.mark.parametrize(
    ("kind", "numbers"),
    [
        ("courier", [6, 9, 7, 8]),
        ("crack", [6, 9, 8, 7]),
        ("data", [5, 6, 10, 7]),
        ("fault", [9, 6, 7, 8]),
        ("machine", [7, 6, 9, 8]),
    ],
)
@pytest.mark.parametrize("level", ["stats:level=6", "spirit-force:6"])
def test_each_type_at_level_6(scene, kind, numbers, level):
    begin_rounds(scene)
    sprite = scene(f'dice 1 2 3 4\n/combat add name:Zap template:"{kind} sprite" {level}').of("Zap")
    assert [sprite[key] for key in ("attack", "sleaze", "data-processing", "firewall")] == numbers
    assert (sprite["device-rating"], sprite["resonance"], sprite["score"]) == (6, 6, 6 + numbers[2] + 10)


@pytest.mark.parametrize(("level", "hits", "wounds"), [(4, 0, (0, 2)), (4, 2, (0, 4)), (5, 2, (4, 0))])
def test_compiling_and_its_fading(scene, level, hits, wounds):
    line = thread(scene, f'action:"compile sprite" target:data level:{level}', (3, 9), (hits, level), (0, 8))
    assert line.of("Data Sprite")["tasks"] == 3 - hits
    assert (line.of("Echo")["physical"], line.of("Echo")["stun"]) == wounds


def test_a_failed_compiling_still_fades(scene):
    echo = thread(scene, 'action:"compile fault sprite"', (2, 9), (2, 4), (1, 8)).of("Echo")
    assert (echo["sprites"], echo["stun"]) == ([], 3)


def test_a_fight_is_one_task_and_its_player_plays_it(scene):
    compiled(scene, tasks=1)
    spike = 'as:Zap action:"data spike" target:Rook'
    assert "gives a task" in thread(scene, spike, (0, 8), (0, 9)).text
    assert thread(scene, spike, (0, 8), (0, 9)).of("Zap")["tasks"] == 0


def test_with_no_task_left_it_is_refused(scene):
    compiled(scene, tasks=1)
    thread(scene, 'action:"command sprite"')
    assert "no tasks left" in scene.refused('@alice /matrix as:Zap action:"data spike" target:Rook')


def test_registering_calling_and_dismissing(scene):
    compiled(scene)
    line = thread(scene, "action:register target:Zap", (4, 3 + 4), (2, 8), (1, 8))
    assert (line.of("Echo")["sprites"], line.of("Echo")["stun"]) == (["fault/4/4/registered/Zap"], 3)
    assert "Zap" not in thread(scene, 'action:"dismiss sprite"').combatants
    assert thread(scene, 'action:"call sprite" value:Zap').of("Zap")["tasks"] == 4


def test_decompiling_a_registered_sprite(scene):
    give(scene, "Echo", "sprites=crack/3/3/registered/Zap")
    thread(scene, 'action:"call sprite"')
    scene('/combat add name:Foe stats:"resonance=5 decompiling=4 willpower=3"')
    decompile = "/matrix as:Foe action:decompile target:Zap"
    line = scene(f"{faces((5, 9), (2, 3 + 4), (3, 8))}\n{decompile}")
    assert (line.of("Zap")["tasks"], line.of("Foe")["stun"]) == (3 - (3 - 2), 1)
    scene(f"{faces((3, 9), (0, 7), (8, 8))}\n{decompile}")
    assert "Zap" not in begin_rounds(scene, Zap=9, Echo=8, Foe=1).combatants


def test_a_destroyed_sprite_makes_room_for_another(scene):
    compiled(scene)
    assert "one unregistered sprite" in scene.refused("@alice /matrix action:compile value:data")
    scene("/defend as:Zap order:plain")
    give(scene, "Zap", "matrix=9")
    line = scene(f'{faces((3, 8), (0, 4 + 6), (0, 4 + 6))}\n/matrix as:Rook action:"data spike" target:Zap')
    assert (line.of("Zap")["status"], line.of("Echo")["sprites"]) == ("dead", [])


def test_electron_storm_strikes_each_turn_until_the_sprite_is_hurt(scene):
    compiled(scene)
    scene("/defend as:Zap order:plain")
    begin_rounds(scene, Zap=7)
    line = thread(scene, 'as:Zap action:"electron storm" target:Rook', (2, 8), (1, 3 + 6), (1, 3 + 6))
    assert (line.of("Rook")["matrix"], line.of("Rook")["noise"], line.of("Zap")["tasks"]) == (3, 2, 1)
    assert scene(f"{faces((2, 9))}\n/combat next").of("Rook")["matrix"] == 3 + 2
    line = scene(f'{faces((1, 8 - 2), (0, 10), (0, 10))}\n/matrix as:Rook action:"data spike" target:Zap')
    assert (line.of("Rook")["noise"], line.of("Rook")["effects"]) == (0, [])


@pytest.mark.parametrize(("hits", "glitch"), [(4, "glitch"), (5, "critical")])
def test_gremlins(scene, hits, glitch):
    compiled(scene, "machine")
    assert thread(scene, "as:Zap action:gremlins target:Rook", (hits, 8), (1, 3 + 6)).of("Zap")["tasks"] == 1
    line = scene(f'{faces((1, 7))}\n/matrix as:Rook action:"matrix search"')
    assert line.roll("test")["glitch"] == glitch


def test_undo_takes_the_sprite_away(scene):
    compiled(scene)
    assert "Zap" not in scene("/combat undo").combatants


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("@alice /matrix action:compile value:fault level:9", "at most twice"),
        ("@alice /matrix action:compile", "value:fault"),
        ('@alice /matrix action:compile value:"fault, Rook"', "is taken"),
        ("@alice /matrix action:register", "has no sprite"),
        ("@alice /matrix action:decompile target:Rook", "takes one sprite"),
        ("@alice /matrix action:gremlins target:Door", "machine sprite"),
        ('@alice /summon spirit:"fault sprite" spirit-force:3', "/matrix action:compile sprite"),
    ],
)
def test_refusals(scene, command, reason):
    assert reason in scene.refused(command)


def test_registering_is_refused_past_charisma_and_in_a_round(scene):
    give(scene, "Echo", "sprites=data/2/1,data/2/1,data/2/1,fault/2/1/unregistered")
    assert "Charisma" in scene.refused("@alice /matrix action:register")
    begin_rounds(scene)
    assert "before initiative" in scene.refused('@alice /matrix action:register value:"Data Sprite"')


def test_level_is_only_a_word_in_another_stats_text(scene):
    assert give(scene, "Echo", "knowledge=Sea Level 3").of("Echo")["spirit-force"] == 0
