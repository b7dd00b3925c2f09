"""Saved characters through real discord.py."""

import asyncio
import subprocess
import sys
import threading

import pytest

from bot.sheets.read import read_file
from tests.support.discord_sim import text_of
from tests.support.sheets import BLOCK, SAVE, edited, play_in


async def test_the_form_leads_to_a_preview_and_the_join_button_into_the_fight(server):
    start = await server.slash(server.gm, "combat start")
    asked = await server.slash(server.alice, "character import")
    preview = await server.alice.submit_modal(asked, {"text": edited(BLOCK)})
    assert preview.ephemeral and "Preview: Canal Warden" in text_of(preview.response)
    await server.click(server.alice, preview.response, "Save")
    joined = await server.click(server.alice, start.response, "Join")
    assert not joined.ephemeral and "Canal Warden joins the fight, played by alice" in text_of(
        joined.response
    )


@pytest.mark.parametrize("channel", [2, 3], ids=["the same channel", "another channel"])
def test_play_goes_on_while_a_file_is_read(table, monkeypatch, channel):
    reading, rolled = threading.Event(), threading.Event()

    def held_up(*arguments):
        reading.set()
        assert rolled.wait(10), "the roll waited for the file"
        return read_file(*arguments)

    async def roll_meanwhile():
        await asyncio.to_thread(reading.wait, 10)
        await play_in(table, "/roll dice:6")
        rolled.set()

    async def both():
        return await asyncio.gather(
            play_in(table, f'/character import file:"{SAVE}"', channel=channel), roll_meanwhile()
        )

    monkeypatch.setattr("bot.sheets.read.read_file", held_up)
    assert table.run(both())[0].ok


def test_the_readers_are_not_loaded_until_something_is_read():
    heavy = {"bot.sheets.read", "bot.sheets.draft", "charset_normalizer", "defusedxml"}
    check = f"import sys, bot.table.table; sys.exit(bool({heavy} & sys.modules.keys()))"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
