import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import bot

PROJECT = Path(bot.__file__).parent.parent


class EditedBot:
    """A copy of the program, whose tables a test may edit."""

    def __init__(self, folder):
        self.folder = folder
        self.originals = {}

    def edit(self, table, old, new):
        """`table` is such as `sr5/shots`. With no `old`, `new` is added at the end."""
        rules, name = table.split("/")
        path = self.folder / "bot" / "rules" / rules / "data" / f"{name}.toml"
        text = path.read_text(encoding="utf-8")
        self.originals.setdefault(path, text)
        assert old in text
        path.write_text(text.replace(old, new, 1) if old else f"{text}\n{new}", encoding="utf-8")

    def run(self, *arguments, typed=""):
        environment = {key: value for key, value in os.environ.items() if not key.startswith("DISCORD_")}
        return subprocess.run(
            [sys.executable, *arguments],
            cwd=self.folder,
            env=environment | {"PYTHONPATH": os.pathsep.join([str(self.folder), str(PROJECT)])},
            input=typed,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )

    def play(self, script):
        """The JSON object of each line."""
        done = self.run("-m", "bot", "play", "--json", "--seed", "1", typed=script)
        assert not done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.fixture(scope="session")
def program_copy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("program")
    shutil.copytree(PROJECT / "bot", folder / "bot")
    return folder


@pytest.fixture
def edited(program_copy):
    copy = EditedBot(program_copy)
    yield copy
    for path, text in copy.originals.items():
        path.write_text(text, encoding="utf-8")
