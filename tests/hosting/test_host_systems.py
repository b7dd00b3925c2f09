"""What differs from one host's computer to the next."""

import os
import re
import ssl
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import aiohttp
import pytest

from bot.client import upkeep
from bot.client.bot import NethitsBot
from bot.errors import Refusal
from bot.model.people import Player
from bot.model.requests import StartCombat
from bot.settings import load_settings
from bot.store import servers
from bot.table.sitting import Call

PROJECT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("arguments", "encoding"), [([], "cp1252"), (["demo"], "cp1252"), (["demo"], "ascii")]
)
def test_a_narrow_encoding_gets_stand_ins_and_no_traceback(arguments, encoding):
    done = subprocess.run(
        [sys.executable, "-m", "bot", *arguments],
        input='/roll dice:"8-2 影"\n'.encode(),
        env={**os.environ, "PYTHONIOENCODING": encoding, "PYTHONPATH": str(PROJECT)},
        capture_output=True,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"joins the fight" in done.stdout
    assert re.search(rb" -[0-9]", done.stdout) and not re.search(rb"\?[0-9]", done.stdout)


@pytest.mark.parametrize(
    "written",
    [
        r"C:\nethits\table\bot.db",
        r'"C:\nethits\table\bot.db"',
        r"'C:\nethits\table\bot.db'",
        r' "C:\nethits\table\bot.db"  # from Copy as path',
        r'"C:\\nethits\\table\\bot.db"',
    ],
)
def test_a_windows_path_keeps_its_backslashes(written, monkeypatch):
    monkeypatch.delenv("DATABASE_PATH")
    Path(".env").write_bytes(f"DATABASE_PATH={written}\r\nRATE_LIMIT=7\r\n".encode())
    settings = load_settings()
    assert (str(settings.database_path), settings.rate_limit) == (r"C:\nethits\table\bot.db", 7)


async def test_missing_certificates_get_their_remedy(hosted, monkeypatch):
    async def login(*_):
        address = SimpleNamespace(host="127.0.0.1", port=443, is_ssl=True, ssl=True)
        raise aiohttp.ClientConnectorCertificateError(address, ssl.SSLCertVerificationError())

    monkeypatch.setattr(NethitsBot, "login", login)
    with pytest.raises(Refusal, match=r"macOS, run Install Certificates\.command"):
        await hosted.restart()


async def test_the_bot_notes_the_servers_that_it_has_left_and_no_other(fight):
    await fight.bot.wait_until_ready()
    await fight.table.play(Call(99, 1, Player(5, "Morgan"), server=4242), StartCombat())
    await upkeep.tidy(fight.bot)
    assert len(await servers.known(fight.database)) == 2
    assert list(await servers.departures(fight.database)) == [4242]
