"""Saved characters through real discord.py."""

import subprocess
import sys

import pytest

from tests.support.discord_sim import text_of
from tests.support.held_up import play_around_a_roll
from tests.support.sheets import BLOCK, SAVE, edited


async def test_the_form_leads_to_a_preview_and_the_join_button_into_the_fight(server):
    start = await server.slash(server.gm, "combat start")
    asked = await server.slash(server.alice, "character import")
    preview = await server.alice.submit_modal(asked, {"text": edited(BLOCK)})
    assert preview.ephemeral and "Preview: Canal Warden" in text_of(preview.response)
    await server.click(server.alice, preview.response, "Save")
    panel = await server.click(server.alice, start.response, "Join")
    (joined,) = (await server.click(server.alice, panel.response, "Play Canal Warden")).followups
    assert not joined.ephemeral and "Canal Warden joins the fight, played by alice" in text_of(joined)


@pytest.mark.parametrize("channel", [2, 3], ids=["the same channel", "another channel"])
def test_play_goes_on_while_a_file_is_read(table, monkeypatch, channel):
    command = f'/character import file:"{SAVE}"'
    assert play_around_a_roll(table, monkeypatch, "bot.sheets.read.read_file", command, channel).ok


def test_the_readers_are_not_loaded_until_something_is_read():
    heavy = {"bot.sheets.read", "bot.sheets.draft", "chardet", "defusedxml"}
    check = f"import sys, bot.table.table; sys.exit(bool({heavy} & sys.modules.keys()))"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
