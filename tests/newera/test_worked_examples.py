"""The three worked examples of the base rules."""


def test_a_longsword_to_the_legs(table):
    line = table("""
        /combat start rules:newera
        /combat add name:Ann stats:"one-handed=5 strength=14" weapons:longsword
        /combat add name:Bo stats:"dexterity=12 armor=2 hp=20 endurance=3"
        dice 20 | 1 | 13 | 5 | 9 | 3
        /combat next
        /calledshot target:Bo shot:legs
    """)
    assert [line.roll(kind)["total"] for kind in ("attack", "damage", "resist")] == [16, 7, 12]
    assert line.roll("resist")["threshold"] == 16
    bo = line.of("Bo")
    assert (bo["hp"], bo["speed"], bo["durations"]) == (15, 3, {"slowed": 3})
    assert "prone" in bo["effects"]
    assert line.of("Ann")["frames"] == 1


def test_a_critical_club_to_the_head(table):
    waiting = table("""
        /combat start rules:newera
        /combat add name:Ann stats:"two-handed=3 strength=15" weapons:club
        /combat add name:Bo stats:"armor=3 hp=30 intelligence=12 agility=4" player:@bo
        dice 20 | 1 | 20 | 15 | 6 | 1 | 2
        /combat next
        /calledshot target:Bo shot:head with:two-handed
    """)
    assert waiting.rolls == []
    line = table("@bo press Dodge")
    assert (line.roll("attack")["total"], line.roll("defense")["total"]) == (23, 19)
    bo = line.of("Bo")
    assert (bo["hp"], bo["max-hp"], bo["intelligence"], bo["levels"]) == (15, 28, 10, {"staggered": 1})
    assert "stunned" in bo["effects"]
    assert line.of("Ann")["frames"] == 0


def test_a_power_attack_to_the_abdomen_lands_next_turn(table):
    declared = table("""
        /combat start rules:newera
        /combat add name:Ann stats:"two-handed=3 strength=17" weapons:greatsword
        /combat add name:Bo stats:"armor=2 hp=25 life=10 agility=2" player:@bo
        dice 20 | 1 | 11 | 6 12 | 9 10 | 3 4
        /combat next
        /calledshot target:Bo shot:abdomen action:power attack with:piercing
    """)
    assert declared.rolls == [] and not declared.has_button("Dodge")
    assert table("/combat next\n/combat next").has_button("Dodge")
    line = table("@bo press Dodge")
    assert (line.roll("attack")["total"], line.roll("defense")["total"]) == (16, 14)
    assert (line.of("Bo")["hp"], line.of("Bo")["levels"], line.of("Ann")["frames"]) == (4, {"bleeding": 2}, 2)
    bo = table("/combat next\n/combat next").of("Bo")
    assert (bo["hp"], bo["life"], bo["status"]) == (0, 7, "down")
    assert {"dying", "prone"} <= set(bo["effects"])
