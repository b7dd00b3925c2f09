"""The worked examples of the core rules, die for die."""

import pytest


@pytest.mark.parametrize(
    ("faces", "hits", "glitch"),
    [("1 1 1 2 3 5", 1, None), ("1 1 1 4 6", 1, "glitch"), ("1 1 4", 0, "critical")],
)
def test_glitches(table, faces, hits, glitch):
    roll = table(f"dice {faces}\n/roll dice:{len(faces.split())}").roll("test")
    assert (roll["hits"], roll["glitch"]) == (hits, glitch)


def test_close_call_makes_a_critical_glitch_ordinary(table):
    roll = table("dice 1 1 4\n/roll dice:3\npress Close Call").roll("test")
    assert (roll["hits"], roll["glitch"]) == (0, "glitch")


def test_a_limit_caps_hits(table):
    assert table("dice 6 5 5 5 2\n/roll dice:5 limit:3").roll("test")["hits"] == 3


def test_push_the_limit_after_explodes_only_the_edge_dice(table):
    roll = table("dice 6 5 5 5 2 | 6 3 | 5\n/roll dice:5 limit:3\npress Push the Limit\nform edge:2").roll(
        "test"
    )
    assert (roll["hits"], roll["limit"], roll["pool"]) == (6, None, 7)


def test_push_the_limit_before_explodes_every_six(table):
    assert table("dice 6 5 5 5 2 6 3 | 5 5\n/roll dice:5 limit:3 edge:2").roll("test")["hits"] == 7


def test_second_chance_keeps_the_limit(table):
    roll = table("dice 6 5 5 5 2 | 6\n/roll dice:5 limit:3\npress Second Chance").roll("test")
    assert (roll["hits"], sorted(roll["faces"])) == (3, [5, 5, 5, 6, 6])


def test_initiative(table):
    line = table("""
        /combat start
        /combat add name:A stats:"reaction=5 intuition=4 edge=2 initiative-dice=2" player:@alice
        /combat add name:B stats:"reaction=6 intuition=5 edge=3 initiative-dice=2 strength=3"
        dice 6 6 | 4 6
        /combat next
    """)
    assert (line.of("A")["score"], line.of("B")["score"], line.turn["actor"]) == (21, 21, "B")
    line = table("dice 6 | 6 6\n/attack target:A\n@alice press Full Defense")
    assert line.of("A")["score"] == 11
    assert table("/damage target:A amount:3P").of("A")["score"] == 10
    assert table("/combat next").turn["actor"] == "A"
    line = table("/combat next")
    assert (line.turn["pass"], line.turn["actor"], line.of("B")["score"], line.of("A")["score"]) == (
        2,
        "B",
        11,
        0,
    )
    assert table('dice 6\n/combat add name:C stats:"reaction=4 intuition=4"').of("C")["score"] == 4
    waiting = table("dice 6\n/attack target:A")
    assert waiting.has_button("Defend") and not waiting.has_button("Dodge")
    assert table("dice 6 6\n/combat next").turn["actor"] == "C"
    line = table("/combat next")
    assert (line.turn["pass"], line.turn["actor"], line.of("B")["score"]) == (3, "B", 1)
    assert table("/combat next").turn["number"] == 2


def test_a_shot(table):
    line = table("""
        /combat start
        /combat add name:Shooter stats:"agility=5 automatics=5 strength=3" weapons:AK-97
        /combat add name:Mark stats:"reaction=4 intuition=3 body=3 strength=4 armor=15 cover=partial"
        /combat scene light:partial
        dice 6 5 5 5 2 1 | 5 4 4 3 2 2 1 | 6 6 5 5 5 5 4 4 4 3 3 2 2 2 1 1
        /attack as:Shooter target:Mark action:burst range:60
    """)
    attack, defense, soak = line.rolls
    assert (attack["pool"], attack["hits"], sorted(attack["modifiers"].values())) == (6, 4, [-3, -1])
    assert (defense["pool"], defense["hits"], soak["pool"]) == (7, 1, 16)
    assert (line.of("Mark")["physical"], line.of("Mark")["effects"]) == (7, ["prone"])
    assert table("/roll dice:reaction+intuition as:Mark").roll("test")["modifiers"] == {"wounds": -2}


def test_a_charge(table):
    line = table("""
        /combat start
        /combat add name:Blade stats:"agility=4 blades=3 strength=4" weapons:sword
        /combat add name:Mark stats:"reaction=3 intuition=3 unarmed=4 body=3 armor=12" player:@alice
        dice 6 | 5
        /combat next
        /combat set name:Mark stats:"defenses=1"
        dice 6 6 5 5 5 4 3 2 1 | 6 6 5 5 5 5 3 2 | 6 5 5 4 4 4 3 3 2 2 2 1 1
        /attack target:Mark action:charge
    """)
    assert (line.roll("attack")["pool"], line.roll("attack")["hits"]) == (9, 5)
    line = table("@alice press Block")
    assert (line.roll("defense")["pool"], line.roll("defense")["hits"], line.roll("soak")["pool"]) == (
        8,
        4,
        13,
    )
    mark = line.of("Mark")
    assert (mark["stun"], mark["physical"], mark["effects"], mark["score"]) == (5, 0, ["prone"], 11 - 5 - 1)


def test_overflow(table):
    line = table("""
        /combat start
        /combat add name:Shooter stats:"agility=5 pistols=5" weapons:"Ares Predator V"
        /weapon set name:Predator stats:"loaded=stick'n'shock"
        /combat add name:Mark stats:"body=3 willpower=3 armor=vest stun=7"
        dice 6 6 5 5 | 2 | 6 5 4 3 3 2 1
        /attack as:Shooter target:Mark
    """)
    assert line.roll("soak")["pool"] == 7
    assert (line.of("Mark")["stun"], line.of("Mark")["physical"], line.of("Mark")["status"]) == (
        10,
        2,
        "down",
    )
