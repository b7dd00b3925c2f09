"""The small character files of our own that the tests import."""

from pathlib import Path

from msgspec.structs import replace

from bot.console.commands import player_named, read_command
from bot.console.output import as_json
from bot.rules.sr5.cards.character import sheet_json
from bot.sheets.read import read_file
from tests.support.terminal import Line

FILES = Path(__file__).parents[1] / "characters" / "files"
SAVE, EXPORT, PRINT, BLOCK, TEXT_SHEET = (
    FILES / name for name in ("moth.chum5", "kraehe.json", "kraehe.xml", "warden.txt", "heron.txt")
)
ALL = (SAVE, EXPORT, PRINT, BLOCK, TEXT_SHEET)


def edited(path, *changes):
    """The file's text with each (old, new) pair swapped."""
    text = path.read_text("utf-8")
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return text


def sheet_in(content, **options):
    data = content.read_bytes() if isinstance(content, Path) else content
    return sheet_json(read_file(data.encode() if isinstance(data, str) else data, **options).character)


def weapon(sheet, name):
    return next(each for each in sheet["weapons"] if each["name"] == name)


def trained(sheet):
    return {skill: rating for skill, rating in sheet["skills"].items() if rating}


async def play_in(table, text, *, channel=2, server=1, user="alice"):
    """Play a command in another channel or server than the terminal's own."""
    call = replace(table.session.call(player_named(user)), channel=channel, server=server)
    return Line(as_json(await table.session.table.play(call, await read_command(text))))
