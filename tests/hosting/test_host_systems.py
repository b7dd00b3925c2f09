"""What differs from one host's computer to the next."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from bot.settings import load_settings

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
