"""The `nethits` command."""

import argparse
import asyncio
import os
import sqlite3
import sys
from collections.abc import Sequence
from pathlib import Path

from bot.console.stand_ins import use_stand_ins
from bot.errors import Refusal, TableFault
from bot.settings import load_settings
from bot.store.backup import back_up, dated, restore

TOKEN_STEPS = """\
No DISCORD_TOKEN is set. To run Nethits in Discord:
  1. Create an application at https://discord.com/developers/applications
  2. On its Bot page, press Reset Token and copy the token.
  3. Put DISCORD_TOKEN=<the token> in a file named .env in this folder.
  4. Run nethits again, and open the invite link that it prints.
Meanwhile, here is a sample fight at the terminal table.
"""


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="nethits", description="A Discord dice and combat bot for Shadowrun."
    )
    commands = parser.add_subparsers(dest="command")
    commands.add_parser("run", help="connect to Discord")
    play = commands.add_parser("play", help="take slash commands at the terminal, with no token")
    play.add_argument("script", nargs="?", type=Path, help="a file of commands; by default standard input")
    play.add_argument("--db", type=Path, metavar="PATH", help="keep the fight in this database")
    play.add_argument("--seed", type=int, metavar="N", help="make the dice repeatable")
    demo = commands.add_parser("demo", help="watch a sample fight")
    for each in (play, demo):
        each.add_argument("--json", action="store_true", help="print one JSON object for each line")
    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("copy", nargs="?", help="a new file or a folder; by default beside it")
    restoring = commands.add_parser("restore", help="put a backup in the database's place")
    restoring.add_argument("copy", type=Path, help="the backup")
    doctor = commands.add_parser("doctor", help="check the settings and the database")
    for each in (backup, restoring, doctor):
        each.add_argument("--db", type=Path, metavar="PATH", help="the database; by default DATABASE_PATH")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    use_stand_ins()
    options = build_parser().parse_args(arguments)
    try:
        if options.command in ("backup", "restore", "doctor"):
            return _maintain(options)
        return asyncio.run(_dispatch(options))
    except Refusal as refusal:
        print(f"nethits: {refusal.text}", file=sys.stderr)
    except TableFault as fault:
        print(f"nethits: {fault}", file=sys.stderr)
    except sqlite3.Error as error:
        print(f"nethits: The database cannot be used: {error}.", file=sys.stderr)
    except BrokenPipeError:
        return 0
    except OSError as error:
        print(f"nethits: {error}", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    return 2


def _maintain(options: argparse.Namespace) -> int:
    if options.command == "doctor":
        from bot.doctor import examine

        return examine(options.db)
    path = options.db or load_settings().database_path
    if options.command == "restore":
        aside = restore(path, options.copy)
        print(f"Restored {options.copy} to {path}." + (f" The old database is now {aside}." if aside else ""))
        return 0
    copy = Path(options.copy or path.parent)
    if copy.is_dir() or (options.copy or "").endswith(("/", os.sep)):
        copy = dated(path, "backup", copy)
    back_up(path, copy)
    print(f"Backed up to {copy}")
    return 0


async def _dispatch(options: argparse.Namespace) -> int:
    # Each host is imported only when chosen, to keep the other's libraries out of memory.
    if options.command in ("play", "demo"):
        from bot.console import run

        if options.command == "demo":
            return await run.demo(as_json=options.json)
        return await run.play(options.script, options.db, options.seed, as_json=options.json)
    settings = load_settings()
    if settings.token:
        from bot.client.run import run_bot

        return await run_bot(settings)
    if options.command == "run":
        raise Refusal("DISCORD_TOKEN is not set. Put it in the environment or in .env; see docs/setup.md.")
    from bot.console.run import sample_fight

    print(TOKEN_STEPS)
    return await sample_fight()
