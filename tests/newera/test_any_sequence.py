"""Whatever is typed or pressed, the fight stays whole."""

import random

import msgspec
import pytest

from bot.console.output import as_json
from bot.resolver.state import ChannelState
from tests.support.reach import assert_few_controls
from tests.support.terminal import Line

NAMES = ("Ann", "Bo", "G1", "G2")
PARTS = {
    "who": NAMES,
    "whom": NAMES,
    "shot": ("arm", "left arm", "legs", "abdomen", "head", "hands", "heart", "eyes", "neck", "neck"),
    "how": (
        "",
        "",
        "action:power",
        "with:two-handed",
        "with:unseen",
        "force:true",
        "weapon:dagger",
        "with:off-hand",
    ),
    "act": ("move", "stand", "drop prone", "pick up", "ready", "abandon", "perception"),
    "care": ("first aid", "stabilize", "medical attention", "medical care", "extinguish"),
    "effect": (
        "bleeding 3",
        "staggered 2",
        "stunned",
        "blinded",
        "disabled hand",
        "paralyzed",
        "burning",
        "Hexed",
    ),
    "button": ("Dodge", "Block", "Defend", "Attack", "Pass (", "Move", "Stand", "Pick", "End turn", "Land"),
    "amount": ("3", "12 shock", "12 freezing", "4 strength", "2d6 burning"),
    "stats": ("hp=0", "hp=30 life=10", "score=12", "shield=2", "frames=1", "unaware=yes", "max-hp=9"),
    "order": ("ask", "ask", "dodge", "block"),
    "switch": ("on", "off"),
}
LINES = (
    *["/calledshot target:{whom} shot:{shot} modifier:8 {how}"] * 4,
    *["/calledshot as:{who} target:{whom} shot:{shot} modifier:8 {how}"] * 2,
    *["press {button}"] * 5,
    *["/combat next"] * 3,
    "/attack as:G target:{whom} {how}",
    "/act action:{act}",
    "/act action:{care} target:{whom}",
    "/effect add target:{whom} name:{effect}",
    "/effect remove target:{whom} name:{effect}",
    "/damage target:{whom} amount:{amount}",
    "/heal target:{whom} amount:all",
    '/combat set name:{whom} stats:"{stats}"',
    "/defend as:{who} order:{order}",
    "/weapon add as:{who} name:longsword",
    "/weapon remove as:{who} name:longsword",
    "/combat remove name:{whom}\n/combat add name:{whom} weapons:dagger,club",
    "/combat settings name:auto-end value:{switch}",
    "/combat status",
)


def check_whole(table, line):
    state = table.state
    encounter = state.encounter
    assert msgspec.json.decode(msgspec.json.encode(state), type=ChannelState) == state
    assert encounter.actor is None or encounter.actor in encounter.combatants
    asked = {prompt.action for prompt in encounter.prompts}
    assert asked <= {action.id for action in encounter.actions}
    for action in encounter.actions:
        is_queued = any(prompt.subject == action.target for prompt in encounter.prompts)
        assert action.id in asked or action.owed or is_queued, "an action waits for nothing"
    for who in encounter.combatants.values():
        held = [side for weapon in who.weapons for side in weapon.held]
        assert len(held) == len(set(held)) and set(held) <= set(who.usable_hands)
    for who in line.combatants.values():
        assert 0 <= who["hp"] <= who["max-hp"] and 0 <= who["life"] <= who["max-life"]
        assert who["frames"] >= 0 and who["reactions"] in (0, 1)
        assert who["levels"].get("bleeding", 0) <= 5 and who["levels"].get("blinded", 0) <= 2
        assert who["status"] != "up" or (who["hp"] and who["life"] and who["strength"])


@pytest.mark.parametrize("seed", range(5))
def test_any_sequence_keeps_the_fight_whole_and_can_be_undone(table, seed):
    chance = random.Random(seed)
    table("""
        /combat start rules:newera
        /combat add name:Ann stats:"hp=40 strength=17" weapons:dagger,greatsword player:@ann
        /combat add name:Bo stats:"hp=40 shield=3" weapons:dagger,longsword player:@bo
        /combat add name:G count:2 weapons:dagger,club
    """)
    changes = 0
    for _ in range(120):
        script = chance.choice(LINES).format(**{key: chance.choice(each) for key, each in PARTS.items()})
        for text in script.splitlines():
            before = table.state
            played = table.run(table.session.play(text))
            assert_few_controls(played)
            line = Line(as_json(played))
            assert line.ok or table.state == before
            check_whole(table, line)
            changes += table.state != before
            if table.state != before and chance.random() < 0.1:
                table("/combat undo")
                assert table.state == before
    assert changes > 30
