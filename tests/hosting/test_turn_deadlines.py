"""Play-by-post: the deadline of an idle turn, and its reminder."""

import re

import pytest

from bot.cards.brief import brief
from bot.client.embeds import embed_of

PLAYERS = "@alice /combat add name:Ana\n@bob /combat add name:Bo"
SET = "/combat settings name:turn-deadline value:4h"


def begun(table, rules="sr5", setting=SET):
    return table(f"/combat start rules:{rules}\n{PLAYERS}\n{setting}\n/combat next")


def turn(table):
    return table.state.running[0].turn_id


@pytest.mark.parametrize("rules", ["sr5", "sr2", "newera"])
def test_an_idle_turn_is_reminded_once_and_then_ended(table, rules):
    card, first = begun(table, rules), turn(table)
    assert re.search(r"the turn ends at \d{4}-\d\d-\d\d \d\d:\d\d:\d\d UTC", card.text)
    acting = table.state.encounter.combatants[table.state.encounter.actor]
    assert "waiting" not in table("wait 170m").text
    _, reminder = table.run(table.session.play("wait 20m")).reports
    assert (reminder.title, reminder.pings) == (f"Still waiting for {acting.name}", (acting.player,))
    assert "waiting" not in table("wait 40m").text and turn(table) == first
    assert f"Time is up for {acting.name}" in table("wait 11m").text and turn(table) != first


def test_a_chase_has_it_too(table):
    table("/chase start\n@alice /chase add name:Van side:quarry\n@bob /chase add name:Car side:pursuer")
    table(f"{SET}\n/chase next")
    first = turn(table)
    assert "Still waiting" in table("wait 181m").text
    assert "Time is up" in table("wait 1h").text and turn(table) != first


def test_the_deadline_of_prompts_alone_ends_no_turn(table):
    assert "the turn ends" not in begun(table, setting="/combat settings name:deadline value:1m").text
    before = table.state
    assert table("wait 20d").text == "20d later" and table.state == before


def test_acting_starts_the_clock_again(table):
    begun(table)
    first = turn(table)
    table("wait 170m\n/effect add target:Ana name:prone\nwait 170m")
    assert turn(table) == first


def test_a_turn_that_waits_on_a_prompt_is_not_idle_and_the_prompt_shows_its_own_time(table):
    begun(table, setting=f"{SET}\n/combat settings name:deadline value:2d")
    first = turn(table)
    assert "The default answers at" in table("/attack as:Ana target:Bo pool:20 damage:1S").text
    assert table("wait 1d").text == "1d later" and turn(table) == first


def test_the_gms_turn_is_never_ended(table):
    table(f"/combat start\n/combat add name:G\n{SET}\n/combat next")
    assert table("wait 20d").text == "20d later"


def test_it_survives_a_restart_and_an_undo_gives_the_whole_time_back(stored_table):
    table = stored_table
    begun(table)
    first = turn(table)
    table.restart()
    assert "Time is up" in table("wait 5h").text
    table("/combat undo")
    assert table("wait 170m").text == "170m later" and turn(table) == first
    assert "Time is up" in table("wait 2h").text


def test_an_abandoned_fight_comes_to_rest_until_someone_acts(table):
    begun(table)
    said = [table("wait 5h").text for _ in range(8)]
    assert ["Time is up" in each for each in said] == [True] * 5 + [False] * 3
    assert "rests until someone acts" in said[4] and "the turn ends" not in said[4]
    assert "Time is up" in table("/combat next\nwait 5h").text


def test_turning_it_off_stops_it_and_a_bad_length_is_refused(table):
    begun(table)
    assert "between 10 seconds and 30 days" in table.refused("/combat settings name:turn-deadline value:99d")
    assert table("/combat settings name:turn-deadline value:off\nwait 9d").text == "9d later"


def test_discord_draws_the_time_in_each_readers_zone(table):
    began = table.session.table.clock()
    begun(table)
    _, reminder = table.run(table.session.play("wait 181m")).reports
    (moment,) = re.findall(r"<t:(\d+):f> \(<t:\1:R>\)", embed_of(brief(reminder)).description)
    assert 0 <= int(moment) - int(began) - 4 * 3600 < 60


def test_a_fight_and_its_chase_each_lose_an_idle_turn(table):
    begun(table)
    table("/chase start\n@alice /chase add name:Van side:quarry\n@bob /chase add name:Car side:pursuer")
    table("/chase next")
    before = [play.turn_id for play in table.state.running]
    table("wait 5h")
    assert all(play.turn_id != was for play, was in zip(table.state.running, before, strict=True))
