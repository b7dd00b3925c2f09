"""/map at the terminal table."""

import math
import subprocess
import sys

import pytest

from bot.geometry.paths import shortest_path
from bot.geometry.squares import read_square
from tests.support.maps import FIGHT, view_after

GAMES = ["sr5", "sr2", "newera"]


@pytest.fixture
def grid(table):
    table(FIGHT.format(rules="sr5") + "/map new size:30x20")
    return table


def squares(line):
    return {name: each["at"] and read_square(each["at"]) for name, each in line.combatants.items()}


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("place", ["", "layout:street", "layout:warehouse", "layout:office", "size:9x40"])
def test_sides_start_together_and_apart_from_each_other(table, rules, place):
    assert table(FIGHT.format(rules=rules)).of("Ghost")["at"] is None
    table(f"/map new {place}")
    at = squares(table("/combat add name:Late player:@bob\n/combat add name:Boss"))
    assert len(set(at.values())) == 6 and all(map(table.state.encounter.ground.has_room, at.values()))
    assert math.dist(at["Ghost"], at["Late"]) <= 3
    for npc in ("G1", "G2", "G3", "Boss"):
        assert math.dist(at[npc], at["G1"]) <= 4 < math.dist(at[npc], at["Ghost"])


@pytest.mark.parametrize("layout", ["street", "warehouse", "office"])
def test_the_sides_of_a_layout_can_walk_to_each_other(table, layout):
    at = squares(table(FIGHT.format(rules="sr5") + f"/map new layout:{layout}"))
    assert shortest_path(table.state.encounter.ground, at["Ghost"], at["G1"])


def test_whoever_finds_no_room_is_off_the_map(table):
    at = squares(table(FIGHT.format(rules="sr5") + "/map new size:2x1"))
    assert sorted(map(str, at.values())) == ["A1", "B1", "None", "None"]
    assert "too few free squares" in table.refused("/map place name:G at:A1")


def test_a_group_is_placed_around_a_square_on_its_side_of_a_wall(grid):
    at = squares(grid("/map wall from:D1 to:D20\n/map place name:G at:c4"))
    assert str(at["G1"]) == "C4" and len({at["G1"], at["G2"], at["G3"]}) == 3
    assert all(at[name].touches(at["G1"]) and at[name].column < 3 for name in ("G2", "G3"))


def test_someone_whom_the_bot_placed_makes_way_and_someone_whom_the_gm_placed_does_not(grid):
    taken = grid("/map show").of("G1")["at"]
    line = grid(f"/map place name:Ghost at:{taken}")
    assert line.of("Ghost")["at"] == taken != line.of("G1")["at"] and "G1 makes way" in line.text
    assert f"Ghost is at {taken}. The nearest" in grid.refused(f"/map place name:G2 at:{taken}")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("/map place name:Ghost at:AZ4", "from A1 to AD20. The nearest square that would do is AD4"),
        ("/map place name:Ghost at:A1", "A1 is inside a wall. The nearest square that would do is B1"),
        ("/map place name:Ghost at:4C", "not a square"),
        ("/map wall from:C3 to:C21", "The nearest square that would do is C20"),
        ("/map cover from:C3 kind:titanic", "partial"),
        ("/map clear from:C3", "no wall, cover or door"),
        ("/map new size:201x5", "1 to 200 squares"),
        ("/map new size:0x5", "1 to 200 squares"),
        ("/map new size:big", "not a size"),
        ("/map new scale:0", "from 0.1 to 100"),
        ("/map new scale:nan", "from 0.1 to 100"),
        ("/map new layout:street size:5x5", "size of its own"),
        ("@alice /map wall from:C3", "Only the GM"),
        ("@alice /map place name:Ghost at:C3", "Only the GM"),
        ("@alice /map new", "Only the GM"),
        ("@alice /map end", "Only the GM"),
        ("@alice /map door at:C3", "only the GM adds one"),
    ],
)
def test_bad_input_changes_nothing(grid, line, reason):
    grid("/map wall from:A1 to:A5")
    assert reason in grid.refused(line)


def test_commands_say_when_there_is_no_fight_or_no_map(table):
    assert "/combat start" in table.refused("/map new")
    table("/combat start")
    assert "/map new" in table.refused("/map show")


def test_walls_cover_and_clearing_take_the_squares_on_a_line(grid):
    grid("/map wall from:A1 to:D4\n/map cover from:B2 to:B3 kind:good\n/map clear from:D4")
    terrain = grid.state.encounter.map
    assert sorted(map(str, terrain.walls)) == ["A1", "C3"]
    assert [(str(each.at), each.kind) for each in terrain.cover] == [("B2", "good"), ("B3", "good")]


def test_nobody_is_left_inside_a_new_wall(grid):
    line = grid("/map place name:Ghost at:A3\n/map wall from:A1 to:A9")
    assert line.of("Ghost")["at"] == "B3"


def test_a_player_works_only_a_door_beside_them(grid):
    grid("/map wall from:E1 to:E20\n/map door at:E4\n/map place name:Ghost at:B4")
    assert "beside you" in grid.refused("@alice /map door at:E4")
    grid("/map place name:Ghost at:D4")
    assert grid.complete("map door", "at", user="alice") == ["E4"]
    assert not grid.state.encounter.ground.can_see(read_square("D4"), read_square("H4"))
    assert "now open" in grid("@alice /map door at:E4").text
    assert grid.state.encounter.ground.can_see(read_square("D4"), read_square("H4"))
    grid("/map place name:G1 at:E4")
    assert "in the doorway" in grid.refused("@alice /map door at:E4 open:false")


def test_undo_and_a_restart_keep_positions(stored_table):
    stored_table(FIGHT.format(rules="sr5") + "/map new scale:1.5\n/map place name:Ghost at:C4\n/map end")
    stored_table.restart()
    assert stored_table("/combat status").of("Ghost")["at"] is None
    assert stored_table("/combat undo").of("Ghost")["at"] == "C4"
    assert stored_table.state.encounter.map.scale == 1.5


def test_whoever_is_taken_off_the_map_stays_off_and_whoever_leaves_frees_their_square(grid):
    line = grid("/map place name:G2 at:C4\n/map place name:G1 at:off\n/combat remove name:G2")
    assert line.of("G1")["at"] is None
    assert grid("/map place name:Ghost at:C4").of("Ghost")["at"] == "C4"


@pytest.mark.parametrize("rules", GAMES)
def test_the_turn_card_marks_the_actor(table, rules):
    table(FIGHT.format(rules=rules) + "/map new")
    view = view_after(table, "/combat next", for_gm=False)
    actor = table("/combat status").turn["actor"]
    assert [token.name for token in view.tokens if token.is_acting] == [actor]
    assert [token.side for token in view.tokens] == [0, 1, 1, 1]


@pytest.mark.parametrize(
    ("rules", "key", "amounts"),
    [("sr5", "physical", (1, 8, 10)), ("sr2", "physical", (1, 6, 10))],
)
def test_tokens_show_health(table, rules, key, amounts):
    table(FIGHT.format(rules=rules) + "/map new")
    for number, amount in enumerate(amounts, 1):
        table(f"/combat set name:G{number} stats:{key}={amount}")
    tokens = view_after(table, "/map show").tokens
    assert [(each.wounds, each.is_down) for each in tokens] == [(0, False), (1, False), (3, False), (0, True)]


def test_with_the_setting_players_see_only_what_their_side_can(grid):
    grid("/map wall from:E1 to:E20\n/map door at:E4\n/map place name:Ghost at:B4\n/map place name:G1 at:H4")
    assert "G1 at H4" in grid("@alice /map show").text
    grid("/combat settings name:map-sight value:side")
    assert "G1" not in grid("@alice /map show").text
    assert "G1 at H4" in grid("/map show").text
    grid("/map door at:E4 open:true")
    seen = grid("@alice /map show").text
    assert "G1 at H4" in seen and "G2" not in seen


def test_the_terminal_draws_it_in_text(table):
    table("/combat start\n/combat add name:Ghost\n/map new size:4x2\n/map place name:Ghost at:A2")
    text = table("/map wall from:B1\n/map door at:B2\n/map cover from:D1").text
    assert "    A  B  C  D\n  1 .  ## .  =\n  2 Gh +  .  .\n" in text


def test_a_table_without_a_map_loads_none_of_its_libraries():
    script = (
        "import sys; from tests.support.terminal import Terminal; table = Terminal();"
        "table('/combat start\\n/combat add name:A\\n/combat next\\n/combat status'); table.close();"
        "sys.exit(any(name in sys.modules for name in ('shapely', 'numpy', 'PIL')))"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_an_unseen_npc_has_a_square_that_only_the_gm_is_shown(grid):
    assert grid("/combat add name:Sniper unseen:true").of("Sniper")["at"]
    grid("/map place name:Sniper at:AD20\n/map wall from:AD20")
    assert grid("/map show").of("Sniper")["at"] in ("AC20", "AD19")
    for line in ("/map new size:9x9", "/combat next", "/map show public:true"):
        assert "Sniper" not in view_after(grid, line, for_gm=False).alt_text
    assert "Sniper" not in grid("@alice /map show").text
    assert "Sniper at" in grid("/map show").text and "Sniper at" in grid("/combat status").text
    assert read_square(grid("/map show").of("Sniper")["at"]) in grid.state.encounter.map


def test_a_grenades_card_draws_its_blast(grid):
    grid('/combat add name:Boom stats:"throwing-weapons=9" weapons:"Fragmentation grenade"')
    grid("/map place name:Boom at:A1\n/map place name:G at:H8\n/map place name:Ghost at:AD20\ndice 6 6 6 6")
    view = view_after(grid, "/attack as:Boom at:H8 force:true", for_gm=False)
    assert [(area.kind, area.points) for area in view.areas] == [("blast", (read_square("H8").centre,))]


def test_a_scenes_range_is_said_to_hold_only_off_the_map(table):
    table("/combat start")
    assert "Everyone is at 40 m" in table("/combat scene range:40").text
    table("/map new")
    assert "Anyone off the map is at 50 m" in table("/combat scene range:50").text
