"""/data delete reaches the stored fights."""

import asyncio

import lz4.frame
import pytest

from bot.console.commands import player_named
from bot.model.requests import Press
from tests.support.sheets import play_in

ERASE = "@alice /data delete\n@alice press Delete my data"
ARMED = 'stats:"agility=5 pistols=5 edge=3" weapons:"Colt America L36"'


def holds_alice(table):
    """Whether any cell of any table has her name or her id."""

    def query(sql):
        return table.run(table.session.table.database.query(sql))

    tables = [name for (name,) in query("SELECT name FROM sqlite_master WHERE type = 'table'")]
    cells = [row for name in tables for row in query(f"SELECT * FROM {name}")]
    cells += [lz4.frame.decompress(state) for (state,) in query("SELECT state FROM states")]
    return "alice" in str(cells) or str(player_named("alice").id) in str(cells)


def test_a_player_and_co_gm_is_gone_from_the_undo_stack_and_the_fight_goes_on(stored_table):
    table = stored_table
    table(f"""@alice /character create name:Ghost {ARMED}
        @bob /combat start
        @bob /combat gm player:@alice
        @alice /combat join
        @bob /combat add name:G {ARMED}
        @alice /attack target:G
        @alice press Fix
        @alice form modifier:1
        @alice /combat set name:G stats:armor=3
        @bob /combat undo
        @bob /attack as:G target:Ghost""")
    assert holds_alice(table)
    table(ERASE)
    assert not holds_alice(table)
    assert "Only the GM" in table.refused("@alice /combat undo")
    table("@bob press Defend\n@bob /combat undo\n@bob /combat undo")
    assert not holds_alice(table)
    table.restart()
    assert table("@bob /attack as:Ghost target:G").roll("attack")["by"] == "Ghost"


@pytest.mark.parametrize("rules", ["sr5", "sr2", "newera"])
@pytest.mark.parametrize("ending", ["", "/combat end"])
def test_a_user_who_was_only_named_in_another_channel_is_gone_too(table, rules, ending):
    for text in filter(None, (f"/combat start rules:{rules}", "/combat add name:Ace player:@alice", ending)):
        assert table.run(play_in(table, text, user="bob")).ok
    table(ERASE)
    assert not holds_alice(table)


def test_a_manager_takes_over_from_an_erased_gm(table):
    table(f"@alice /combat start\n@alice /chase start\n{ERASE}")
    assert not holds_alice(table)
    assert "Manage Server" in table.refused("@bob /combat end")
    table("/combat gm player:@bob\n@bob /combat end")


def test_an_erased_gm_still_runs_the_fight_in_their_direct_messages(table):
    table.run(play_in(table, "/combat start", server=0))
    table(ERASE)
    assert table.run(play_in(table, "/combat end", server=0)).ok


def test_two_users_can_erase_at_once(table):
    table("@bob /combat start\n@alice /combat add name:Ace")

    async def both():
        calls = [table.session.call(player_named(name)) for name in ("alice", "bob")]
        presses = (table.session.table.play(call, Press("table", "erase")) for call in calls)
        return await asyncio.wait_for(asyncio.gather(*presses), 10)

    assert all(each.ok for each in table.run(both()))
    assert not holds_alice(table)


@pytest.mark.parametrize("answer", ["", "@alice press Decline", "@alice press Allow"])
def test_a_question_of_consent_keeps_no_name(table, answer):
    table("@alice /character create name:Ghost\n@bob /combat start\n@bob /combat join player:@alice")
    table(f"{answer}\n{ERASE}")
    assert not holds_alice(table)
