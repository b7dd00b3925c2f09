"""An /act row plays with no Python."""

import pytest

WAVE = '[wave]\nname = "Wave"\nsummary = "Greet someone."\n'
OFFERED = """
import sys
from tests.support.terminal import Terminal
table = Terminal()
table(sys.stdin.read())
print(table.complete("act", "action", "wav", as_="Ann"))
table.close()
"""


def fight(rules, stats):
    return f'/combat start rules:{rules}\n/combat add name:Ann stats:"{stats}"\n/combat next\n'


@pytest.mark.parametrize(
    ("rules", "cost"), [("sr5", 'cost = "complex"'), ("sr2", "cost = 2"), ("newera", "frames = 3")]
)
def test_a_name_a_cost_and_a_summary_are_enough(edited, rules, cost):
    edited.edit(f"{rules}/acts", "", WAVE + cost)
    start = fight(rules, "strength=10")
    *_, rule, _, waved = edited.play(
        f"{start}/rule name:wave\n/combat settings name:auto-end value:on\n/act action:wave"
    )
    assert "Greet someone." in rule["text"]
    assert waved["ok"] and "Ann uses Wave" in waved["text"]
    # It took all that she had, so her turn has ended by itself.
    assert waved["turn"] != rule["turn"]
    assert edited.run("-c", OFFERED, typed=start).stdout == "['Wave']\n"


def test_a_shadowrun_5_row_rolls_and_changes_effects(edited):
    row = 'cost = "simple"\ntest = "gymnastics+agility"\nlimit = "physical"\nthreshold = 2\n'
    edited.edit("sr5/acts", "", WAVE + row + 'puts-on = ["winded"]\nturns = 2\ntakes-off = ["prone"]')
    script = "/effect add target:Ann name:prone\n"
    script += "dice 5 2 2 2 2\n/act action:wave\ndice 5 5 2 2 2\n/act action:wave"
    lines = edited.play(fight("sr5", "agility=3 gymnastics=2") + script)
    failed, passed = (line for line in lines if "Wave" in line["text"])
    assert [(roll["pool"], roll["limit"], roll["threshold"]) for roll in passed["rolls"]] == [(5, 4, 2)]
    assert failed["combatants"]["Ann"]["effects"] == ["prone"]
    assert passed["combatants"]["Ann"]["effects"] == ["winded"]


def test_a_shadowrun_2_row_rolls_and_changes_effects(edited):
    edited.edit(
        "sr2/acts", "", WAVE + 'test = "athletics"\ntn = 5\nputs-on = ["deafened"]\ntakes-off = ["prone"]'
    )
    script = "/effect add target:Ann name:prone\ndice 4 4\n/act action:wave\ndice 5 4\n/act action:wave"
    lines = edited.play(fight("sr2", "athletics=2") + script)
    failed, passed = (line for line in lines if "Wave" in line["text"])
    assert [(roll["pool"], roll["tn"]) for roll in passed["rolls"]] == [(2, 5)]
    assert failed["combatants"]["Ann"]["effects"] == ["prone"]
    assert passed["combatants"]["Ann"]["effects"] == ["deafened"]


def test_a_newera_row_rolls_and_changes_conditions(edited):
    edited.edit(
        "newera/acts", "", WAVE + 'frames = 1\nskill = "agility"\ndifficulty = 12\nputs-on = ["slowed"]'
    )
    edited.edit("newera/conditions", 'ended-by = ["stand"]', 'ended-by = ["stand", "wave"]')
    script = "/effect add target:Ann name:prone\ndice 11\n/act action:wave\ndice 12\n/act action:wave"
    lines = edited.play(fight("newera", "dexterity=10 action-frames=6") + script)
    failed, passed = (line for line in lines if "Wave" in line["text"])
    assert failed["combatants"]["Ann"]["effects"] == ["prone"]
    assert passed["combatants"]["Ann"]["effects"] == ["slowed"]
