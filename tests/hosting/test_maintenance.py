"""Formats, backup, restore and doctor, through the `nethits` command."""

import json
import logging
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli import main
from bot.client.logs import SecretFormatter
from bot.store import formats, migrate

DATABASE = Path("bot.db")


@pytest.fixture
def nethits(capsys):
    def run(*arguments, status=0):
        assert main(arguments) == status
        printed = capsys.readouterr()
        assert status != 2 or printed.err.count("\n") == 1
        return printed.out + printed.err

    return run


@pytest.fixture
def play(nethits):
    def run(script, status=0):
        Path("script.play").write_text(script)
        return nethits("play", "script.play", "--db", str(DATABASE), "--json", status=status)

    run("/combat start\n/combat add name:Ghost\n/damage target:Ghost amount:2P")
    return run


def boxes(play):
    return json.loads(play("/combat status"))["combatants"]["Ghost"]["physical"]


def sql(statement, path=DATABASE):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def overwrite(path, offset):
    with Path(path).open("rb+") as file:
        file.seek(offset)
        file.write(b"\xff" * 4096)


def release_with(monkeypatch, *scripts):
    every = [*formats.migrations(), *scripts]
    for module in (formats, migrate):
        monkeypatch.setattr(module, "migrations", lambda: every)


def test_an_older_format_is_backed_up_and_then_migrated(play, monkeypatch):
    ((today,),) = sql("PRAGMA user_version")
    release_with(monkeypatch, "CREATE TABLE later (id);")
    assert boxes(play) == boxes(play) == 2
    (copy,) = Path().glob(f"bot-format{today}-*.db")
    assert sql("PRAGMA user_version") == [(today + 1,)] and sql("PRAGMA user_version", copy) == [(today,)]
    assert sql("SELECT count(*) FROM steps", copy) == [(3,)]


def test_a_failed_migration_leaves_the_old_format(play, monkeypatch):
    with monkeypatch.context() as later:
        release_with(later, "DELETE FROM states;", "DROP TABLE missing;")
        play("/combat status", status=2)
    assert boxes(play) == 2


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda: sql("PRAGMA user_version = 999"), "newer format 999"),
        (lambda: (DATABASE.unlink(), sql("CREATE TABLE recipes (id)")), "another program's"),
        (lambda: overwrite(DATABASE, 0), "not a database"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_untouched(play, nethits, spoil, reason):
    spoil()
    before = DATABASE.read_bytes()
    assert reason in play("/roll dice:6", status=2)
    assert reason in nethits("doctor", status=1)
    assert DATABASE.read_bytes() == before


def test_restoring_over_a_damaged_database_keeps_it_aside(play, nethits):
    nethits("backup", "monday.db")
    play("/damage target:Ghost amount:3P")
    overwrite(DATABASE, 0)
    damaged = DATABASE.read_bytes()
    nethits("restore", "monday.db")
    assert boxes(play) == 2
    assert [each.read_bytes() for each in Path().glob("bot-replaced-*.db")] == [damaged]


def test_a_damaged_or_empty_backup_is_not_restored(play, nethits):
    nethits("backup", "monday.db")
    overwrite("monday.db", 8192)
    Path("empty.db").touch()
    assert "damaged" in nethits("restore", "monday.db", status=2)
    assert "empty" in nethits("restore", "empty.db", status=2)
    assert boxes(play) == 2


def test_a_backup_that_was_cut_short_is_blamed_and_not_the_database(play, nethits):
    nethits("backup", "monday.db")
    Path("monday.db").write_bytes(Path("monday.db").read_bytes()[:20000])
    assert nethits("restore", "monday.db", status=2).startswith("nethits: monday.db is damaged")


@pytest.mark.skipif(os.name != "posix", reason="needs Unix permissions")
def test_a_private_database_stays_private_through_backup_and_restore(play, nethits):
    DATABASE.chmod(0o600)
    nethits("backup", "monday.db")
    assert Path("monday.db").stat().st_mode & 0o777 == 0o600
    Path("monday.db").chmod(0o644)
    nethits("restore", "monday.db")
    assert DATABASE.stat().st_mode & 0o777 == 0o600


def test_a_backup_makes_the_folder_that_it_is_given(play, nethits):
    for _ in range(2):
        nethits("backup", "nightly/")
    assert len(list(Path("nightly").glob("bot-backup-*.db"))) == 2


def test_a_folder_is_not_taken_for_the_database(play, nethits):
    Path("data").mkdir()
    nethits("backup", "monday.db")
    for command in (["backup"], ["restore", "monday.db"], ["play", "script.play"]):
        assert "is a folder" in nethits(*command, "--db", "data", status=2)
    report = nethits("doctor", "--db", "data", status=1)
    assert "is a folder" in report and "can be written" not in report and Path("data").is_dir()


def test_a_backup_never_overwrites(play, nethits):
    Path("copies").mkdir()
    for _ in range(2):
        nethits("backup", "copies")
    assert len(list(Path("copies").iterdir())) == 2
    assert "never overwrites" in nethits("backup", str(DATABASE), status=2)
    assert "no database" in nethits("backup", "--db", "absent.db", status=2)


def test_doctor_passes_a_sound_setup_without_showing_the_token(play, nethits, monkeypatch):
    assert "PROBLEM DISCORD_TOKEN is not set" in nethits("doctor", status=1)
    monkeypatch.setenv("DISCORD_TOKEN", "very.secret.token")
    report = nethits("doctor")
    assert "1 readable fight" in report and "very.secret" not in report
    assert "no database yet" in nethits("doctor", "--db", "new/bot.db") and not Path("new").exists()


def test_doctor_finds_damage(play, nethits):
    sql("UPDATE states SET state = x'00'")
    assert "channel 1 is damaged" in nethits("doctor", status=1)
    overwrite(DATABASE, 8192)
    assert "database is damaged" in nethits("doctor", status=1)


@pytest.mark.parametrize(
    "line",
    [
        "RATE_LIMIT=lots",
        "LOG_LEVEL=loud",
        "DISCORD_GUILD_ID=my server",
        "DISCORD_TOKEN=Bot very.secret",
        "DISCORD_API_BASE=http://127.0.0.1:1",
        "DISCORD_API_BASE=127.0.0.1:1\nDISCORD_GATEWAY_URL=ws://127.0.0.1:1",
    ],
)
def test_a_bad_setting_is_named(nethits, line):
    Path(".env").write_text(line)
    report = nethits("doctor", status=1)
    assert report.startswith("PROBLEM") and line.partition("=")[0] in report and "very.secret" not in report


def test_every_bad_setting_is_named_at_once(nethits):
    Path(".env").write_text("RATE_LIMIT=lots\nLOG_LEVEL=loud")
    report = nethits("doctor", status=1)
    assert "RATE_LIMIT" in report and "LOG_LEVEL" in report


def test_running_without_a_token_says_where_it_goes(nethits):
    assert "DISCORD_TOKEN is not set" in nethits("run", status=2)


def test_tokens_are_struck_from_messages_and_tracebacks():
    error = OSError("POST /webhooks/12/reply-secret?wait=1 with very.secret")
    record = logging.makeLogRecord(
        {"msg": "Bot %s", "args": ("very.secret",), "exc_info": (OSError, error, None)}
    )
    text = SecretFormatter("very.secret").format(record)
    assert "secret" not in text and text.count("[token]") == 3
