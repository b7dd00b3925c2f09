"""The terminal table, driven line by line as `nethits play --json` would."""

import asyncio
from contextlib import AsyncExitStack

from bot.console.commands import player_named
from bot.console.output import as_json
from bot.console.session import CHANNEL, GM, Session
from bot.model.choices import Typing
from bot.store.database import open_database


class Line(dict):
    """One line's JSON object. `line["text"]` and `line.text` are the same."""

    __getattr__ = dict.__getitem__

    def roll(self, kind, by=None):
        """The only roll of this kind."""
        (found,) = self.rolls_of(kind, by)
        return found

    def rolls_of(self, kind, by=None):
        return [roll for roll in self["rolls"] if roll["kind"] == kind and by in (None, roll["by"])]

    def of(self, name):
        return self["combatants"][name]

    def has_button(self, label):
        return any(button.startswith(label) for button in self["buttons"])


class Terminal:
    gm = GM

    def __init__(self, database_path=None, seed=1):
        self._runner = asyncio.Runner()
        self._stack = AsyncExitStack()
        self._path, self._seed = database_path, seed
        self._open()

    def __call__(self, script):
        """Play each line, none of which may be refused, and return the last one's result."""
        result = None
        for text in script.strip().splitlines():
            result = self.attempt(text) or result
            assert result is None or result.ok, f"{text.strip()} was refused: {result.text}"
        return result

    def attempt(self, text):
        played = self.run(self.session.play(text))
        return played and Line(as_json(played))

    def refused(self, text):
        """Play a line that must be refused and change nothing, and return the reason."""
        before = self.state
        result = self.attempt(text)
        assert not result.ok, f"{text} was not refused: {result.text}"
        assert self.state == before
        return result.text

    def complete(self, command, option, typed="", *, user="GM", **others):
        """The values that autocomplete offers. `as_` and `with_` stand for `as` and `with`."""
        typing = Typing(command, option, typed, {key.rstrip("_"): value for key, value in others.items()})
        choices = self.run(self.session.table.complete(self.session.call(player_named(user)), typing))
        return [choice.value for choice in choices]

    @property
    def state(self):
        return self.run(self.session.table.channels.peek(CHANNEL)).state

    def combatant(self, name):
        """As the fight has it stored."""
        (who,) = (each for each in self.state.encounter.combatants.values() if each.name == name)
        return who

    def end_round(self):
        """The line of the turn that ends this round of a Shadowrun fight."""
        number = self.state.encounter.turn.number
        while self.state.encounter.turn.number == number:
            line = self("/combat next")
        return line

    def run(self, awaitable):
        # Runner.run swaps the Ctrl-C handler, which in Python 3.11 spells out the whole result each time.
        return self._runner.get_loop().run_until_complete(awaitable)

    def restart(self):
        self.run(self._stack.aclose())
        self._open()

    def close(self):
        self.run(self._stack.aclose())
        self._runner.close()

    def _open(self):
        self.session = Session(
            self.run(self._stack.enter_async_context(open_database(self._path))), self._seed
        )
        self.run(self.session.resume())
