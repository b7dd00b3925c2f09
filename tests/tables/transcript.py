"""Prints what seeded random play rolls and offers, with the tables as they are or with every row renamed.

python -m tests.tables.transcript RULES SEED [renamed]
"""

import json
import re
import sys
import tomllib
from contextlib import closing
from random import Random

# Each made-up name, with the name that it replaced.
REPLACED = {}


def rename_every_row():
    """Must run before the tables are loaded. One name is always replaced by the same made-up one."""
    loads = tomllib.loads

    def renamed(text):
        rows = loads(text)
        for row in rows.values():
            if "name" in row:
                made_up = "Zq" + "".join(Random(row["name"]).choices("bcdfghjklmnpqrstvwx", k=6))
                REPLACED[made_up.lower()] = row["name"]
                row["name"] = made_up
        return rows

    tomllib.loads = renamed


def as_before(text):
    """The text with the old names put back, and no case or punctuation."""
    restored = re.sub(r"zq[a-z]{6}", lambda match: REPLACED.get(match[0], match[0]), text.lower())
    return re.sub(r"[\W_]", "", restored.lower())


def observed(line):
    return {
        "ok": line.ok,
        "rolls": [
            [roll[key] for key in ("kind", "by", "pool", "limit", "faces", "hits")] for roll in line.rolls
        ],
        "buttons": [as_before(label) for label in line.buttons],
        "menus": [sorted(map(as_before, options)) for options in line.menus.values()],
    }


def main(rules, seed, renamed=""):
    if renamed:
        rename_every_row()
    from tests.support.terminal import Terminal

    # An open database would keep the process alive after an error.
    with closing(Terminal()) as table:
        play(table, rules, Random(seed))


def play(table, rules, random):
    from tests.tables import games

    game = games.GAMES[rules]
    for text in game.lines(random, table):
        if not (line := table.attempt(games.with_shown_names(text, game))):
            continue
        seen = observed(line)
        if random.random() < 0.15:
            seen["offered"] = sorted(map(as_before, games.offered(random, table, game)))
        print(json.dumps({"line": text, "text": line.text, "seen": seen}))


if __name__ == "__main__":
    main(*sys.argv[1:])
