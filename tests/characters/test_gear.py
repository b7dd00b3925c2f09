"""/gear: a user's own weapons."""

import json

import pytest

from bot.table.gear import MAX_WEAPONS

BETSY = '@alice /gear save name:"Old Betsy" stats:"class=heavy-pistol damage=9P ap=-2 accuracy=5 ammo=8(c)"'


def in_hand(table, name):
    return table.combatant(name).in_hand


def test_it_is_found_wherever_a_weapon_is_named_and_outlasts_a_restart(stored_table):
    table = stored_table
    table(BETSY)
    table.restart()
    table("@alice /character create name:Ana weapons:betsy\n@alice /weapon add name:betsy stats:ap=-3")
    table("/combat start\n@alice /combat join\n@alice /combat add name:Bo weapons:old")
    table("@alice /combat add name:Cy template:ganger weapons:betsy")
    assert [in_hand(table, name).ap for name in ("Ana", "Bo", "Cy")] == [-3, -2, -2]
    for command, option in (
        ("combat add", "weapons"),
        ("weapon add", "name"),
        ("character create", "weapons"),
    ):
        assert table.complete(command, option, "bets", user="alice") == ["Old Betsy"]
    assert "Did you mean Old Betsy" in table.refused("@alice /weapon add as:Bo name:old betsey")


@pytest.mark.parametrize(("rules", "damage"), [("sr2", "11S"), ("newera", "3d4")])
def test_it_belongs_to_the_game_that_it_was_saved_in(table, rules, damage):
    table(f"{BETSY}\n/combat start rules:{rules}\n@alice /gear save name:Zapper stats:damage={damage}")
    table("@alice /combat add name:Ana weapons:zap")
    assert str(in_hand(table, "Ana").damage) == damage
    assert "betsy" in table.refused("@alice /weapon add name:betsy")


def test_it_is_nobody_elses(table):
    table(f"{BETSY}\n/combat start")
    assert "Old Betsy" not in table.refused("/combat add name:G weapons:betsy")
    assert table.complete("combat add", "weapons", "bets") == []
    assert "none yet" in table("@bob /gear list").text


def test_a_name_that_fits_the_catalogue_too_is_asked_about(table):
    table('/gear save name:"Katana of Dawn" stats:"skill=blades damage=(STR+4)P"\n/combat start')
    assert "Katana of Dawn or Katana" in table.refused("/combat add name:G weapons:kat")
    table("/combat add name:G weapons:katana")
    assert in_hand(table, "G").name == "Katana"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ('/gear save name:"old betsy" stats:"class=smg damage=7P"', "/gear delete"),
        ('/gear save name:ak97 stats:"class=smg damage=7P"', "The catalogue has"),
        ("/gear save name:Stick stats:reach=1", "needs its damage"),
        ("/gear save name:Stick stats:damage=7Q", "not a damage code"),
        ('/gear save name:"a, b" stats:"class=smg damage=7P"', "comma"),
        ("/gear delete name:Stick", "Old Betsy"),
    ],
)
def test_bad_input_says_why_and_saves_nothing(table, line, reason):
    before = table(f"{BETSY}\n@alice /gear list").text
    assert reason in table.refused(f"@alice {line}")
    assert table("@alice /gear list").text == before


def test_the_limit_is_kept_and_deleting_makes_room(table):
    for number in range(MAX_WEAPONS):
        table(f"@alice /gear save name:Rock{number} stats:damage=(STR)P")
    assert "100 weapons" in table.refused(BETSY)
    table(f"@alice /gear delete name:Rock7\n{BETSY}")


def test_data_exports_and_deletes_it(table):
    table(BETSY)
    (report,) = table.run(table.session.play("@alice /data export")).reports
    assert [each["name"] for each in json.loads(report.files[0].content)["gear"]] == ["Old Betsy"]
    table("@alice /data delete\n@alice press Delete")
    assert "none yet" in table("@alice /gear list").text


@pytest.mark.parametrize("user", ["alice", "bob"])
def test_a_stat_block_that_only_names_it_finds_the_importers_own(table, tmp_path, user):
    block = tmp_path / "thug.txt"
    block.write_text("Thug\nB A R S W L I C\n3 3 3 3 3 3 3 3\nSkills: Pistols 4\nWeapons: Old Betsy\n")
    read = table(f"{BETSY}\n@{user} /character import file:{block}").text
    assert ("Old Betsy (in hand): 9P AP −2" in read) == (user == "alice")
