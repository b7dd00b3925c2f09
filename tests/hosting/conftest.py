import os

import discord as discord_py
import pytest

from benchmarks.standin.server import stand_in
from tests.hosting.hosted import Hosted


@pytest.fixture(autouse=True)
def no_settings(monkeypatch, tmp_path):
    """Keep a developer's own token, .env and database out of these tests."""
    for name in [each for each in os.environ if each.startswith(("DISCORD_", "LOG_LEVEL", "RATE_LIMIT"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("DATABASE_PATH", str(tmp_path / "bot.db"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
async def discord(monkeypatch):
    """The stand-in. The bot points discord.py at it for the whole process, which is put back afterwards."""
    for owner, name in (
        (discord_py.http.Route, "BASE"),
        (discord_py.gateway.DiscordWebSocket, "DEFAULT_GATEWAY"),
    ):
        monkeypatch.setattr(owner, name, getattr(owner, name))
    async with stand_in() as server:
        yield server


@pytest.fixture
async def hosted(discord, tmp_path):
    bot = Hosted(discord, tmp_path / "bot.db")
    await bot.start()
    yield bot
    await bot.stop()


@pytest.fixture
async def fight(hosted):
    await hosted.set_up_fight()
    return hosted
