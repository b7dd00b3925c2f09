"""The rule in docs/hosting.md for what is forgotten."""

from bot.table.pruning import prune


def prune_after(table, days):
    table(f"wait {days}d")
    table.run(prune(table.session.table))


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


def test_a_fight_in_progress_loses_its_undo_history_then_its_log_and_never_itself(stored_table):
    table = stored_table
    start_fight(table)
    prune_after(table, 29)
    assert rows(table, "states") == 3
    prune_after(table, 2)
    assert "nothing to undo" in table.refused("/combat undo")
    assert "Ghost" in table("/combat log").text
    prune_after(table, 365)
    assert rows(table, "steps") == 0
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
