"""The small character files of our own that the tests import."""

from pathlib import Path

from bot.rules.sr5.saved_card import sheet_json
from bot.sheets.read import read_file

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
