"""Records what this release promises to later ones: its databases, commands and `--json` keys.

Run `python -m tests.hosting.release` just before a release, and commit the folder that it writes
under releases/. The folders of earlier releases are never changed.
"""

import json
import shutil
import tempfile
import tomllib
from pathlib import Path

from bot.store.backup import back_up
from cogs.reader import all_commands
from tests.support.terminal import Terminal

HERE = Path(__file__).parent
RELEASES = HERE / "releases"
UPGRADE = "# After the upgrade"
# The keys of these objects are the user's own names, or labels that may be reworded.
NAMED = {"combatants", "chase", "menus", "modifiers", "skills", "targets"}
KINDS = {bool: "boolean", int: "number", float: "number", str: "string", list: "array", dict: "object"}


def command_tree():
    return {
        name: {each.display_name: _option(each) for each in command.parameters}
        for name, command in sorted(all_commands().items())
    }


def json_keys(terminal, script):
    """Each path in the script's output, such as `rolls[].hits: number`."""
    results = (terminal(line) for line in script.splitlines() if line)
    return {path for result in results if result for path in _paths(json.loads(json.dumps(result)))}


def standing(terminal):
    """What a GM sees of the play in progress."""
    status = terminal("/combat status")
    return {key: status[key] for key in ("turn", "combatants", "chase") if key in status}


def record(folder):
    folder.mkdir(parents=True)
    _write(folder / "commands.json", command_tree())
    for scene in sorted((HERE / "scenes").glob("*.play")):
        shutil.copy(scene, folder)
        with tempfile.TemporaryDirectory() as scratch:
            terminal = Terminal(Path(scratch, "table.db"))
            try:
                keys = json_keys(terminal, scene.read_text("utf-8").partition(UPGRADE)[0])
                # A key that was only ever null is promised without a type.
                keys -= {key.partition(":")[0] for key in keys if ":" in key}
                _write(folder / f"{scene.stem}.json", {"standing": standing(terminal), "keys": sorted(keys)})
                back_up(Path(scratch, "table.db"), folder / f"{scene.stem}.sqlite")
            finally:
                terminal.close()


def _option(parameter):
    limits = {"min": parameter.min_value, "max": parameter.max_value}
    return {
        "type": parameter.type.name,
        **({"required": True} if parameter.required else {}),
        **({"choices": [choice.value for choice in parameter.choices]} if parameter.choices else {}),
        **{key: limit for key, limit in limits.items() if limit is not None},
    }


def _paths(value, path=""):
    if path:
        yield path
    if path and value is not None:
        yield f"{path}: {KINDS[type(value)]}"
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _paths(inner, f"{path}.{'*' if path.rpartition('.')[2] in NAMED else key}".lstrip("."))
    elif isinstance(value, list):
        for inner in value:
            yield from _paths(inner, f"{path}[]")


def _write(path, recorded):
    path.write_text(json.dumps(recorded, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    version = tomllib.loads((HERE.parents[1] / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    shutil.rmtree(RELEASES / version, ignore_errors=True)
    record(RELEASES / version)
    print(f"Recorded {RELEASES / version}")
