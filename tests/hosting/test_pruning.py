"""The rule in docs/hosting.md for what is forgotten."""

from bot.table.pruning import prune
from tests.support.sheets import play_in


def prune_after(table, days, present=None):
    table(f"wait {days}d")
    table.run(prune(table.session.table, present))


def rows(table, name):
    return table.run(table.session.table.database.query(f"SELECT count(*) FROM {name}"))[0][0]


def start_fight(table):
    table("/combat start\n/combat add name:Ghost\n/damage target:Ghost amount:2P")


def test_undo_reaches_back_sixty_steps(table):
    start_fight(table)
    for body in range(62):
        table(f"/combat set name:Ghost stats:armor={body % 2 + 1}")
    table("/combat undo\n" * 60)
    assert "nothing to undo" in table.refused("/combat undo")


def test_a_loose_roll_keeps_its_buttons_a_week_and_its_log_thirty_days(table):
    table("/roll dice:6")
    prune_after(table, 6)
    assert (rows(table, "memos"), rows(table, "steps")) == (1, 1)
    prune_after(table, 23)
    assert (rows(table, "memos"), rows(table, "steps")) == (0, 1)
    prune_after(table, 2)
    assert rows(table, "steps") == 0


def test_a_fight_in_progress_loses_its_undo_history_then_its_old_log_and_never_itself(stored_table):
    table = stored_table
    start_fight(table)
    prune_after(table, 29)
    assert rows(table, "states") == 3
    prune_after(table, 2)
    assert "nothing to undo" in table.refused("/combat undo")
    assert "Ghost" in table("/combat log").text
    for _ in range(3):
        table("/roll dice:6")
        prune_after(table, 112)
    assert rows(table, "steps") == 3 and "Ghost" not in table("/combat log").text
    table.restart()
    assert table("/damage target:Ghost amount:1P").of("Ghost")["physical"] == 3
    assert table("/combat undo").of("Ghost")["physical"] == 2


def test_a_long_fight_keeps_its_whole_log_for_thirty_days_after_its_end(table):
    start_fight(table)
    prune_after(table, 100)
    table("/combat end")
    prune_after(table, 29)
    assert (rows(table, "states"), rows(table, "steps")) == (1, 4)
    prune_after(table, 2)
    assert rows(table, "steps") == 0
    start_fight(table)


def test_a_new_fight_does_not_keep_the_log_of_the_one_before(table):
    start_fight(table)
    table("/combat end\n/combat start")
    prune_after(table, 31)
    assert rows(table, "steps") == 1


def test_a_fight_left_for_180_days_is_closed_and_its_characters_keep_their_wounds(stored_table):
    table = stored_table
    table("""@alice /character create name:Ghost
        /combat start
        @alice /combat join
        /damage target:Ghost amount:3P""")
    prune_after(table, 179)
    assert table.state.in_play
    prune_after(table, 2)
    assert not table.state.in_play and (rows(table, "states"), rows(table, "steps")) == (0, 0)
    table.restart()
    assert "in a fight" not in table("@alice /character list").text
    assert table("/combat start\n@alice /combat join").of("Ghost")["physical"] == 3


def test_a_server_is_forgotten_thirty_days_after_the_bot_left_it(table):
    table("@alice /character create name:Ghost\n/combat start")
    for text in ("/combat start", "/combat join character:Ghost", "/damage target:Ghost amount:2P"):
        assert table.run(play_in(table, text, server=2)).ok

    def is_kept():
        return table.run(play_in(table, "/combat status", server=2)).ok

    prune_after(table, 40, {1})
    prune_after(table, 1, {1, 2})
    prune_after(table, 40, None)
    prune_after(table, 1, {1})
    prune_after(table, 29, {1})
    assert is_kept()
    prune_after(table, 2, {1})
    assert not is_kept() and table.state.in_play
    assert (rows(table, "used_characters"), rows(table, "departures")) == (1, 0)
    assert table("@alice /combat join").of("Ghost")["physical"] == 2
