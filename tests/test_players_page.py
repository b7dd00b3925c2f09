"""The players' page names only controls that a player really meets."""

import re
from pathlib import Path

PAGE = (Path(__file__).parents[1] / "docs" / "players.md").read_text("utf-8")

EVENING = """
@ann /help
@ann /character create name:Ghost stats:B4 A6 R5 I4 edge=3 pistols=5 armor=jacket weapons:predator
dice 6 1 1
@ann /roll dice:3 private:true
/party start
@ann press Join
/check test:perception who:party
/combat start
@ann /combat join
@bob press Join
@bob choose Cipher
@cat press Join
@cat choose Gimbal
@dan /combat add name:Wisp stats:"magic=5 spellcasting=5 summoning=5 score=70"
@eve /combat add name:Echo stats:"resonance=5 software=5 score=60"
/combat add name:G template:ganger
/combat set name:Ghost stats:score=99
/combat set name:Cipher stats:score=90
/combat set name:Gimbal stats:score=80
/map new
/combat next
@ann /combat status
@ann press Actions
@ann press Other actions
dice 6 5 5
/attack as:G target:Ghost range:5
@ann press Defend
@ann press End turn
@bob press Actions
@bob press End turn
@cat press Rigging
@cat choose Jump into Roto-drone, hot-sim
@cat /combat next
@dan press Actions
@dan press Other actions
dice 6 6 5 | 6 6
@dan /cast spell:armor spell-force:3
dice 6 6 5 | 2 | 6 6
@dan /summon spirit:air spirit-force:3 name:Gale
@dan /combat next
@eve press Actions
/map end
/chase start rules:sr5
/chase add name:Van vehicle:bulldog stats:driver=Ghost
/chase add name:Car vehicle:americar stats:driver=G
@ann press Actions
"""


def test_every_control_in_bold_is_met_in_play(table):
    shown = []
    for line in EVENING.strip().splitlines():
        if result := table(line):
            shown += [*result.buttons, *result.menus]
    # The quick attack's label goes on with the weapon, and Materialize is a pick in a menu.
    labels = {label.removesuffix("…") for label in re.findall(r"\*\*(.+?)\*\*", PAGE)} - {
        "bold",
        "Materialize",
    }
    assert [label for label in labels if not any(each.startswith(label) for each in shown)] == []
