"""Random Matrix play: nothing crashes, a refusal changes nothing, and the rules' bounds hold."""

import os
import random

import pytest

from bot.rules.sr5.rows.matrix import PROGRAMS
from bot.rules.sr5.rows.matrix_actions import MATRIX_ACTIONS
from tests.support.matrix import give

RUNS = int(os.environ.get("NETHITS_FIGHTS", 3))
TARGETS = ("Dex", "Spy", "Door", "Door", "Spy's Lock", "Door,Spy", "Fly", "Ice")
VALUES = ("hot", "cold", "AR", "attack,firewall", "armor", "Logs", "3", "local", "15m", "complex", "Spy", "?")
OTHER_LINES = (
    "/combat next",
    "/combat next",
    "/combat undo",
    "press Defend",
    "press Full Matrix Defense",
    '@alice /edge use:"second chance"',
    '/edge as:Spy use:"push the limit"',
    '/combat set name:Dex stats:"marks=Door/3,Spy/3 overwatch=36"',
    '/combat set name:Spy stats:"marks=Dex/3"',
    '/combat set name:Dex,Door,Spy stats:"matrix=0"',
    "/combat remove name:Door",
    '/combat add name:Door stats:"kind=device owner=Spy master=Spy files=Logs/2/1"',
    "/attack as:Spy target:Dex",
    "/combat status name:Dex",
)


def any_action(chance):
    row = chance.choice(list(MATRIX_ACTIONS))
    options = {
        "as": chance.choice(("Dex", "Dex", "Spy", "Ice")),
        "target": row.target != "none" and chance.random() < 0.8 and chance.choice(TARGETS),
        "value": row.value and chance.random() < 0.6 and chance.choice(VALUES),
        "level": row.level and chance.choice((0, 3)),
        "marks": row.several_marks and chance.choice((0, 2)),
        "force": chance.random() < 0.2 and "true",
    }
    return f"/matrix action:{row.id} " + " ".join(
        f'{key}:"{value}"' for key, value in options.items() if value
    )


@pytest.mark.parametrize("seed", range(RUNS))
def test_any_run(run, seed):
    chance = random.Random(seed)
    run('/combat add name:Fly stats:"kind=drone owner=Spy"\n/combat add name:Ice stats:"kind=ic attack=5"')
    run(f"/defend as:Dex order:{chance.choice(('ask', 'plain'))}")
    give(run, "Dex", f"programs=fork,{chance.choice(list(PROGRAMS)).id} interface=hot control-rig=1")
    give(run, "Spy", "programs=lockdown,biofeedback devices=Lock/2")
    for _ in range(120):
        typed = any_action(chance) if chance.random() < 0.65 else chance.choice(OTHER_LINES)
        before, line = run.state, run.attempt(typed)
        assert line.ok or run.state == before, typed
        for who in line.combatants.values():
            assert all(1 <= count <= 3 for count in who["marks"].values()), typed
            assert who["matrix"] <= who["matrix-boxes"], typed
            if who["matrix"] and who["matrix"] == who["matrix-boxes"]:
                assert "bricked" in who["effects"], typed
