"""No member can stall another, or fill the bot."""

import asyncio
import json
import threading

import pytest
from msgspec.structs import replace

from bot.resolver import odds
from bot.table import uploads
from tests.support.sheets import play_in

DUEL = """/combat start
    @alice /combat add name:Ghost stats:"agility=5 pistols=5" weapons:"Colt America L36"
    /combat add name:G"""


def steps(table):
    return table.run(table.session.table.database.query("SELECT count(*) FROM steps"))[0][0]


def test_a_users_queued_advice_holds_no_lock_and_lets_others_go_first(table, monkeypatch):
    table(DUEL)
    released, answer, askers = threading.Event(), odds.answer, []

    def held_up(state, question, context):
        askers.append(context.caller.player.name)
        assert released.wait(10)
        return answer(state, question, context)

    async def flood():
        asked = [asyncio.create_task(play_in(table, "/advise target:G", channel=1)) for _ in range(6)]
        other = asyncio.create_task(play_in(table, "/odds pool:6", channel=1, user="bob"))
        try:
            async with asyncio.timeout(5):
                assert "still working on 5" in (await asked[-1]).text
                assert (await play_in(table, "/attack target:G", channel=1)).ok
        finally:
            released.set()
        return await asyncio.gather(*asked[:-1], other)

    monkeypatch.setattr(odds, "answer", held_up)
    assert all(each.ok for each in table.run(flood()))
    assert askers == ["alice", "bob", "alice", "alice", "alice", "alice"]


@pytest.mark.parametrize(
    "command", ["/help", "/rule name:dodge", "/combat status", "/combat log", "/advise target:G", "/recap"]
)
def test_a_question_is_no_step(table, command):
    table(DUEL)
    before = steps(table), table.state
    table(f"@alice {command}")
    assert (steps(table), table.state) == before


def test_a_member_has_fifty_open_fights_and_can_close_one_from_anywhere(table):
    async def start_at_once():
        starts = ("/combat start", "/chase start")
        return await asyncio.gather(*(play_in(table, starts[n % 2], channel=n) for n in range(2, 60)))

    assert sum(each.ok for each in table.run(start_at_once())) == 50
    assert "50 channels" in table.refused("@alice /combat start")
    assert table.run(play_in(table, "/combat start", channel=99, user="bob")).ok
    table("@alice press Close the idlest\n@alice /combat start")
    assert not table.run(play_in(table, "/combat status", channel=2)).ok
    assert not table.run(play_in(table, "/combat start", channel=2)).ok
    table("@alice /combat end")
    assert table.run(play_in(table, "/combat start", channel=2)).ok


@pytest.mark.parametrize("command", ["/combat log file:json", "/combat log file:markdown", "/data export"])
def test_a_file_over_the_upload_limit_keeps_the_newest_steps(table, monkeypatch, command):
    table("\n".join(f'/roll dice:"6 take{number}x"' for number in range(60)))
    monkeypatch.setattr(uploads, "UPLOAD_BYTES", 3000)
    result = table(command)
    ((name, content),) = result.files.items()
    assert "no larger file" in result.text and len(content) < 3300
    assert "take59x" in content and "take0x" not in content
    assert name.endswith(".md") or json.loads(content)["steps"]


@pytest.mark.parametrize("command", ["/help", "/combat settings", "/roll dice:6 tn:4"])
def test_learning_who_sits_in_a_vehicle_changes_no_stored_fight(table, command):
    table("""/combat start rules:sr2
        /combat add name:Ace
        /chase start
        /chase add name:Van side:quarry vehicle:Westwind riders:Ace""")
    channels = table.session.table.channels
    channel = table.run(channels.peek(1))
    fight = channel.state.encounter
    assert [who.riding for who in fight.combatants.values()] == ["seated"]
    unseated = {key: replace(who, riding="") for key, who in fight.combatants.items()}
    as_once_stored = replace(channel.state, encounter=replace(fight, combatants=unseated))
    channels.keep(1, replace(channel, state=as_once_stored))
    table(command)
    assert table.state == as_once_stored
