"""A player learns nothing of a hidden NPC: two that look alike on the tracker get the same answers."""

from contextlib import closing

import pytest

from tests.odds.scenes import GHOST
from tests.support.terminal import Terminal

WEAKLING = '/combat add name:X stats:"body=1 armor=0 reaction=1 intuition=1 willpower=1 initiative-bonus=9"'
MONSTER = """
    /combat add name:X stats:"body=12 armor=20 hardened=8 willpower=9 reach=2 soak-dice=4" grunt:true
    /combat set name:X stats:"reaction=5 intuition=6 blades=9 barrier=brick techniques=riposte"
    /weapon add as:X name:katana
    /defend as:X order:riposte
    /edge as:X use:push the limit roll:soak
"""
QUESTIONS = [
    "/odds target:X",
    "/odds target:X weapon:sword",
    "/odds target:X weapon:sword defense:parry",
    "/odds target:X shot:blast out of hand",
    "/odds target:X shot:splitting damage",
    "/odds target:X shot:break weapon weapon:sword with:lucky move",
    "/odds target:X,Y shot:through and through",
    "/odds target:X@2 weapon:frag",
    "/odds target:X action:subduing",
    "/odds target:X shot:axle",
    "/odds target:Van",
    "/advise target:X weapon:Ares action:double tap",
    "/advise target:X weapon:sword",
]


def answers(npc):
    with closing(Terminal()) as table:
        return ask_about(table, npc)


def ask_about(table, npc):
    table(f"""
        /combat start
        /combat add name:Ghost stats:"{GHOST}" weapons:"sword,frag,Ares Predator V" player:@alice
        /weapon set as:Ghost name:Ares stats:loaded=apds
        {npc}
        /combat add name:Y
        /combat add name:Van stats:"kind=vehicle driver=X"
        dice 6 | 1 | 1
        /combat next
        /act as:X action:take cover
        /act as:X action:full defense
    """)
    lines = [table.attempt(f"@alice {question}") for question in QUESTIONS]
    gms = table("/odds as:Ghost target:X").odds
    return [(each.ok, each.text, each.buttons, each.get("odds"), each.get("advice")) for each in lines], gms


def test_the_answers_do_not_depend_on_hidden_numbers():
    (weak, weak_for_gm), (strong, strong_for_gm) = answers(WEAKLING), answers(MONSTER)
    assert sum(ok for ok, *_ in weak) == len(QUESTIONS) - 1
    for question, one, other in zip(QUESTIONS, weak, strong, strict=True):
        assert one == other, question
    assert weak_for_gm["hit"] > strong_for_gm["hit"]


@pytest.fixture
def guard(table):
    table("""
        /combat start
        /combat add name:Ghost stats:"agility=2" weapons:"Ares Predator V" player:@alice
        /combat add name:X stats:"reaction=1 intuition=1 body=12"
    """)
    return table


def test_the_typical_opponent_is_stated_and_has_the_public_conditions(guard):
    guard("/combat set name:X stats:cover=partial")
    line = guard("@alice /odds target:X")
    assert "A typical opponent stands in for X: defense 7, Body 4, armor 12, 0 of 10 boxes" in line.text
    assert line.odds["hit"] == pytest.approx(1 / 3 * (2 / 3) ** 9)


def test_wounds_count_only_as_far_as_the_health_word_tells(guard):
    seen = [guard(f"/combat set name:X stats:physical={n}\n@alice /odds target:X").text for n in (9, 13, 5)]
    assert seen[0] == seen[1] and "8 of 10 boxes" in seen[0]
    assert "5 of 10 boxes" in seen[2]


def test_open_npcs_get_their_real_odds(guard):
    line = guard("/combat settings name:npcs value:open\n@alice /odds target:X")
    assert "typical" not in line.text
    assert line.odds["hit"] == pytest.approx(1 / 3 * (2 / 3) ** 2)
