"""Taking back /combat end."""

import pytest

from bot.table.pruning import prune

FIGHT = """
@alice /character create name:Ace
/combat start
@alice /combat join
/combat add name:G
/combat next
/damage target:Ace amount:3P
"""


def damage_on_sheet(table):
    return table("@alice /character show").sheet["physical"]


@pytest.mark.parametrize("way", ["press Take it back", "/combat undo"])
def test_the_fight_comes_back_as_it_was(stored_table, way):
    table = stored_table
    table(FIGHT)
    before = table.state
    assert len(table("/combat end").controls) <= 2
    table.restart()
    back = table(f"wait 23h\n{way}")
    assert table.state == before and back.has_button("End turn")
    assert table("/combat undo").of("Ace")["physical"] == 0


def test_not_after_a_day(table):
    table(f"{FIGHT}/combat end\nwait 25h")
    assert "more than a day ago" in table.refused("press Take it back")


@pytest.mark.parametrize(("idle", "is_kept"), [("23h", True), ("25h", False)])
def test_an_ended_fight_is_stored_for_that_day_only(table, idle, is_kept):
    table(f"{FIGHT}/combat end\nwait {idle}")
    table.run(prune(table.session.table))
    states = table.run(table.session.table.database.query("SELECT depth FROM states"))
    assert (len(states) > 1) == is_kept


def test_only_by_its_gm(table):
    table(f"{FIGHT}/combat end")
    assert "Only the GM" in table.refused("@alice press Take it back")


def test_not_once_another_fight_has_begun(table):
    table(f"{FIGHT}/combat end\n/combat start")
    assert "nothing to undo" in table.refused("/combat undo")
    table("/combat add name:H")
    assert "no longer the last step" in table.refused("press Take it back")


def test_a_sheet_is_written_back_once_and_one_revert_takes_back_the_whole_fight(table):
    table(f"{FIGHT}/combat end\n/combat undo\n/damage target:Ace amount:2P\n/combat end")
    assert damage_on_sheet(table) == 5
    table("@alice /character revert")
    assert damage_on_sheet(table) == 0
    assert "No fight's changes" in table.refused("@alice /character revert")


@pytest.mark.parametrize("change", ["/character revert", "/heal target:Ace amount:3P"])
def test_not_once_a_sheet_has_moved_on(table, change):
    table(f"{FIGHT}/combat end\n@alice {change}")
    assert "Ace has been healed, changed or played since" in table.refused("/combat undo")
    assert damage_on_sheet(table) == 0


def test_a_deleted_character_is_no_obstacle(table):
    back = table(f"{FIGHT}/combat end\n@alice /character delete name:Ace\n/combat undo")
    assert back.of("Ace")["physical"] == 3
