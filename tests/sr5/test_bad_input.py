"""Magic, rigging and the Matrix refuse with the reason and the way out, and change nothing."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.matrix import DECKER, SPIDER
from tests.support.road import CREWS

MAGE = """
/combat start
/combat add name:Wisp stats:"magic=4 spellcasting=5 summoning=5 willpower=5 logic=4 edge=3" player:@alice
/combat add name:Guard stats:"pistols=4" weapons:Predator
/combat add name:Gale template:"air spirit" stats:plane=astral
/combat next
"""
SUMMONED = f"""{MAGE}
dice 6 6 5 | 5 | 6 6 5
@alice /summon spirit:fire spirit-force:3 name:Ash
@alice /act as:Ash action:materialize
"""
RUN = f"""
/combat start
/combat add name:Dex stats:"{DECKER}" player:@alice
/combat add name:Sam stats:"logic=3 hacking=2 edge=2" player:@bob
/combat add name:Spy stats:"{SPIDER} programs=lockdown"
/combat add name:Fly stats:"kind=drone pilot=3 owner=Sam"
/defend as:Dex order:plain
/combat next
"""
LOCKED = f"""{RUN}
@alice /matrix action:"switch interface mode" value:hot
dice 5 | 2 | 5 5
/matrix as:Spy action:"data spike" target:Dex
"""
ROAD = f"""{CREWS}
/chase start rules:sr5 range:long
/chase add name:Cop side:quarry
/chase add name:Fox side:pursuer
/combat next
"""
# The scene, the command, the reason and the way out.
REFUSALS = {
    "a spell's Force": (
        MAGE,
        "@alice /cast spell:manabolt target:Guard spell-force:9 edge:true",
        "twice",
        "Lower spell-force",
    ),
    "a spirit's Force": (
        MAGE,
        "@alice /summon spirit:fire spirit-force:9 edge:true",
        "twice",
        "Lower spirit-force",
    ),
    "a spell across planes": (
        MAGE,
        "@alice /cast spell:manabolt target:Gale spell-force:3",
        "astral",
        "perceives",
    ),
    "a shot across planes": (MAGE, "/attack as:Guard target:Gale", "astral", "perceives or projects"),
    "no services": (
        f"{SUMMONED}/combat set name:Ash stats:services=0",
        "@alice /attack as:Ash target:Guard",
        "no services",
        "summon another",
    ),
    "a second unbound spirit": (
        SUMMONED,
        "@alice /summon spirit:air spirit-force:3",
        "Ash",
        "/act action:dismiss",
    ),
    "too few marks": (
        RUN,
        "@alice /matrix action:snoop target:Spy edge:true",
        "needs 1 mark",
        "Hack on the Fly",
    ),
    "no deck": (RUN, '@bob /matrix as:Sam action:"hack on the fly" target:Spy', "no deck", "deck=5432"),
    "no rig": (
        RUN,
        '@bob /act as:Sam action:"jump in" target:Fly',
        "control rig",
        "/act action:remote control",
    ),
    "no rig, in the Matrix": (
        RUN,
        '@bob /matrix as:Sam action:"jump in" target:Fly',
        "control rig",
        "control-rig=1",
    ),
    "switching when locked": (
        LOCKED,
        '@alice /matrix action:"switch interface mode" value:ar',
        "link-lock",
        "jack out",
    ),
    "rebooting when locked": (LOCKED, '@alice /matrix action:"reboot device"', "link-lock", "jack out"),
    "a cut-off from afar": (
        ROAD,
        '@alice /chase maneuver as:Fox maneuver:"cut off"',
        "short",
        "Catch Up first",
    ),
    "a ram from afar": (ROAD, "@alice /chase maneuver as:Fox maneuver:ram", "short", "Catch Up first"),
}


def stored(table, path):
    """The state as a restart finds it, and every row but the log and the buttons, which keep a way out."""
    table.restart()
    with closing(sqlite3.connect(path)) as database:
        aside = ('INSERT INTO "memos"', 'INSERT INTO "steps"')
        return table.state, [row for row in database.iterdump() if not row.startswith(aside)]


@pytest.mark.parametrize(("scene", "command", "reason", "way_out"), REFUSALS.values(), ids=REFUSALS)
def test_a_refusal_names_the_way_out_and_changes_nothing(
    stored_table, tmp_path, scene, command, reason, way_out
):
    stored_table(scene)
    before = stored(stored_table, tmp_path / "table.db")
    said = stored_table.refused(command).lower()
    assert stored(stored_table, tmp_path / "table.db") == before
    assert reason.lower() in said and way_out.lower() in said, said
