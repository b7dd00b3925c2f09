"""`nethits play` and `nethits demo`."""

import json
import sys
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import Path

from rich.console import Console

from bot.console import output
from bot.console.session import Session
from bot.errors import Refusal
from bot.store.database import open_database

DEMO_SEED = 5
SAMPLE_READY = "# The fight"


class Terminal:
    """Plays lines and prints them, and remembers whether any was refused."""

    def __init__(self, session: Session, as_json: bool) -> None:
        self.session = session
        self.as_json = as_json
        self.console = Console(highlight=False, markup=False, emoji=False)
        self.status = 0

    async def play(self, text: str, *, echo: bool = False) -> None:
        if echo and text.strip() and not self.as_json:
            self.console.print(f"> {text.strip()}", style="dim")
        played = await self.session.play(text)
        if played is None:
            return
        self.status |= not played.ok
        if self.as_json:
            print(json.dumps(output.as_json(played)), flush=True)
        else:
            output.print_cards(self.console, played)
            output.save_files(self.console, played)

    async def play_all(self, lines: Iterable[str]) -> None:
        for text in lines:
            await self.play(text.removeprefix("\ufeff"), echo=True)

    async def take_input(self) -> None:
        if not sys.stdin.isatty():
            await self.play_all(raw.decode("utf-8", "replace") for raw in sys.stdin.buffer)
            return
        from bot.console.prompt import typed_lines

        self.console.print("Type /help to begin. Tab completes; Ctrl-D leaves.", style="dim")
        async for text in typed_lines(self.session):
            await self.play(text)
        self.status = 0


@asynccontextmanager
async def _terminal(database_path: Path | None, seed: int | None, as_json: bool) -> AsyncIterator[Terminal]:
    async with open_database(database_path) as database:
        session = Session(database, seed)
        await session.resume()
        yield Terminal(session, as_json)


async def play(script: Path | None, database_path: Path | None, seed: int | None, *, as_json: bool) -> int:
    lines = _read_script(script) if script and str(script) != "-" else None
    async with _terminal(database_path, seed, as_json) as terminal:
        await (terminal.take_input() if lines is None else terminal.play_all(lines))
        return terminal.status


async def demo(*, as_json: bool) -> int:
    async with _terminal(None, DEMO_SEED, as_json) as terminal:
        await terminal.play_all([*_sample().splitlines(), *_sample("sample_map.play").splitlines()])
        return terminal.status


async def sample_fight() -> int:
    """Set the demo's fight up, and leave the rest to the user."""
    async with _terminal(None, None, False) as terminal:
        await terminal.play_all(_sample().partition(SAMPLE_READY)[0].splitlines())
        terminal.console.print("Your move. Try: /attack target:G1   then: /combat next")
        await terminal.take_input()
        return terminal.status


def _sample(name: str = "sample.play") -> str:
    return (files("bot.console") / name).read_text(encoding="utf-8")


def _read_script(script: Path) -> list[str]:
    try:
        return script.read_text(encoding="utf-8-sig").splitlines()
    except UnicodeDecodeError:
        raise Refusal(f"{script} is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise Refusal(f"{script} cannot be read: {error.strerror}.") from None
