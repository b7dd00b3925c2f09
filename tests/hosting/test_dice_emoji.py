"""The dice are uploaded once, and play never waits for them."""

import subprocess
import sys
from pathlib import Path

from bot.client import dice_emoji
from tests.hosting.hosted import Hosted, until

ROOT = Path(__file__).parents[2]


def uploads(discord):
    return [each for each in discord.requests if each.method == "POST" and each.path.endswith("/emojis")]


async def test_they_are_uploaded_at_the_start_and_shown_on_a_roll(hosted, discord):
    await until(lambda: hosted.bot.dice_emoji.codes)
    six = next(each for each in discord.emojis if each["name"].startswith("hit6"))
    assert six["image"].startswith("data:image/png;base64,")
    hosted.queue("6")
    assert f"<:{six['name']}:{six['id']}>" in (await hosted.slash("roll", dice="1")).text


async def test_a_restart_uploads_only_what_is_missing(hosted, discord):
    await until(lambda: hosted.bot.dice_emoji.codes)
    discord.emojis.pop()
    discord.requests.clear()
    await hosted.restart()
    await until(lambda: hosted.bot.dice_emoji.codes)
    assert len(uploads(discord)) == 1


async def test_no_picture_is_read_when_all_are_there(hosted, discord, monkeypatch):
    await until(lambda: hosted.bot.dice_emoji.codes)
    monkeypatch.delattr(dice_emoji, "picture_file")
    await hosted.restart()
    assert len(await until(lambda: hosted.bot.dice_emoji.codes)) == len(discord.emojis)


def test_the_client_does_not_load_pillow():
    check = "import sys, bot.client.run; sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], cwd=ROOT).returncode == 0


async def test_a_refusal_leaves_digits_and_a_running_bot(discord, tmp_path, caplog):
    discord.fail("POST .*/emojis", 400, 30008)
    hosted = Hosted(discord, tmp_path / "bot.db")
    await hosted.start()
    try:
        await until(lambda: "shown as digits" in caplog.text)
        hosted.queue("65")
        assert "`6 5`" in (await hosted.slash("roll", dice="2")).text
    finally:
        await hosted.stop()
