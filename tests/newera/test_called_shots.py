"""Every On Hit and On Critical Hit line. A save's difficulty is Ann's d20 less the penalty."""

import pytest


def shoot(table, shot, dice, more=""):
    return table(f"dice {dice}\n/calledshot as:Ann target:Bo shot:{shot} {more}")


@pytest.mark.parametrize(
    ("shot", "penalty"),
    [
        ("arms", 2),
        ("legs", 2),
        ("abdomen", 2),
        ("face", 3),
        ("hands", 5),
        ("heart", 5),
        ("eyes", 6),
        ("neck", 10),
    ],
)
def test_a_location_costs_its_penalty_and_a_frame_and_a_miss_does_nothing(duel, shot, penalty):
    line = shoot(duel(), shot, 9)
    assert line.roll("attack")["total"] == 9 - penalty
    assert (line.of("Ann")["frames"], line.of("Bo")["hp"], line.of("Bo")["effects"]) == (1, 100, [])


ARMED, DISARMED = {"weapon": "Longsword"}, {"weapon": None, "dropped": ["Longsword"]}


@pytest.mark.parametrize(
    ("shot", "dice", "effects", "expected"),
    [
        ("arms", "19 | 12 | 17 | 3", ["weakened"], {**ARMED, "strength": 10, "durations": {"weakened": 3}}),
        ("arms", "19 | 12 | 16 | 4", ["weakened"], {**DISARMED, "durations": {"weakened": 4}}),
        ("left arm", "19 | 12 | 1 | 1", ["weakened"], ARMED),
        ("arms", "20 | 9 | 3", ["weakened"], {**DISARMED, "strength": 7, "durations": {"weakened": 3}}),
        ("legs", "19 | 12 | 17 | 4", ["slowed"], {"speed": 3, "strength": 10, "durations": {"slowed": 4}}),
        ("legs", "19 | 12 | 16 | 1", ["prone", "slowed"], {"speed": 3, "durations": {"slowed": 1}}),
        ("legs", "20 | 8 | 3", ["prone", "slowed"], {"hp": 84, "strength": 8, "durations": {"slowed": 3}}),
        ("abdomen", "19 | 9", [], {"hp": 91}),
        ("abdomen", "19 | 29", ["bleeding"], {"levels": {"bleeding": 2}}),
        ("abdomen", "20 | 15", ["bleeding"], {"levels": {"bleeding": 3}}),
        ("abdomen", "19 | 70", ["bleeding"], {"levels": {"bleeding": 5}}),
        ("head", "19 | 12 | 2", ["staggered"], {"levels": {"staggered": 2}, "intelligence": 10}),
        ("head", "20 | 6 | 1", ["staggered", "stunned"], {"levels": {"staggered": 1}, "intelligence": 8}),
        ("hands", "19 | 5", [], {"dexterity": 10}),
        ("hands", "19 | 17", [], {**ARMED, "dexterity": 8, "passive-agility": 8}),
        ("hands", "20 | 6", ["disabled-hand"], {**DISARMED, "dexterity": 8}),
        ("heart", "19 | 40", [], {"hp": 60}),
        ("heart", "20 | 20", [], {"hp": 60}),
        ("eyes", "19 | 3 | 13", [], {"hp": 97}),
        ("eyes", "19 | 3 | 12 | 4", ["blurred-vision"], {"durations": {"blurred-vision": 4}}),
        ("eyes", "20 | 3 | 14", ["blinded"], {"levels": {"blinded": 1}}),
        ("eyes", "20 | 3 | 13 | 1", ["blinded", "blurred-vision"], {"durations": {"blurred-vision": 1}}),
        ("neck modifier:1", "19 | 29", ["bleeding"], {**ARMED, "levels": {"bleeding": 2}}),
        ("neck modifier:1", "19 | 30", ["bleeding", "paralyzed", "prone"], DISARMED),
        ("neck", "20 | 35", ["bleeding", "paralyzed", "prone"], {"hp": 30, "levels": {"bleeding": 5}}),
    ],
)  # fmt: skip
def test_what_a_hit_does(duel, shot, dice, effects, expected):
    line = shoot(duel(), shot, dice)
    bo = line.of("Bo")
    assert sorted(bo["effects"]) == effects
    assert {key: bo[key] for key in expected} == expected
    assert len(line.rolls) == dice.count("|") + 1


@pytest.mark.parametrize(
    ("shot", "damage_type", "dice", "armor", "levels"),
    [
        ("heart", "piercing", "20 | 1", 0, {"bleeding": 5}),
        ("heart", "piercing", "19 | 30", 0, {}),
        ("heart", "piercing", "20 | 1", 2, {}),
        ("abdomen", "piercing", "19 | 21", 2, {"bleeding": 1}),
        ("abdomen", "bludgeoning", "19 | 30", 0, {}),
        ("neck modifier:1", "bludgeoning", "19 | 20", 0, {"bleeding": 2}),
    ],
)
def test_bleeding_depends_on_the_damage_type_and_is_counted_after_armor(
    duel, shot, damage_type, dice, armor, levels
):
    table = duel(bo=f"armor={armor}", blade=f"damage=1d100 type={damage_type}")
    assert shoot(table, shot, dice).of("Bo")["levels"] == levels


def test_bleeding_from_several_wounds_adds_up_to_five(duel):
    table = duel(rolled=False)
    assert [shoot(table, "abdomen", "19 | 20").of("Bo")["levels"]["bleeding"] for _ in range(3)] == [2, 4, 5]


@pytest.mark.parametrize(("action", "status"), [("power attack", "dead"), ("two-handed", "up")])
def test_only_a_power_attack_beheads(duel, action, status):
    table = duel(ann="two-handed=5", blade="damage=1d4 hands=2 type=slashing", rolled=False)
    assert shoot(table, "neck", "15 | 1", f"action:{action}").of("Bo")["status"] == status


def test_ability_damage_changes_later_rolls(duel):
    table = duel(bo="strength=15", rolled=False)
    shoot(table, "legs", "20 | 9 | 1")
    line = table("/act as:Bo action:stand\ndice 19 | 4\n/attack as:Bo target:Ann")
    assert line.roll("damage")["total"] == 4 + 1


def test_a_hurt_arm_gives_disadvantage_on_strength_but_not_on_dexterity(duel):
    table = duel(rolled=False)
    shoot(table, "arms", "19 | 1 | 20 | 2")
    assert table("dice 15 4\n/attack as:Bo target:Ann action:two-handed").roll("attack")["total"] == 4
    assert table("dice 15 4\n/act as:Bo action:endurance").roll("test")["total"] == 4
    assert table("dice 4\n/attack as:Bo target:Ann").roll("attack")["pool"] == 1


def test_a_hurt_eye_gives_disadvantage_on_attacks_and_perception_but_not_on_a_dodge(duel):
    table = duel(order="dodge", rolled=False)
    table("/effect add target:Bo name:blurred vision")
    assert table("dice 15 4\n/attack as:Bo target:Ann").roll("attack")["total"] == 4
    assert table("dice 15 4\n/act as:Bo action:perception").roll("test")["total"] == 4
    assert table("dice 2 | 9\n/attack as:Ann target:Bo").roll("defense")["pool"] == 1


def test_one_blind_eye_is_a_penalty_and_two_are_a_failure(duel):
    table = duel(rolled=False)
    table("/weapon add name:pistol as:Bo")
    shoot(table, "eyes", "20 | 1 | 20")
    assert shoot(table, "right eye", "20 | 1 | 20").of("Bo")["levels"] == {"blinded": 1}
    assert table("dice 10\n/attack as:Bo target:Ann").roll("attack")["total"] == 5
    assert table("dice 10\n/act as:Bo action:perception").roll("test")["total"] == 8
    assert shoot(table, "eyes", "20 | 1 | 20").of("Bo")["levels"] == {"blinded": 2}
    line = table("dice 20\n/attack as:Bo target:Ann")
    assert (line.rolls, line.of("Ann")["hp"]) == ([], 100)
    assert "fails without a roll" in table("/act as:Bo action:perception value:1").text


@pytest.mark.parametrize("condition", ["blurred vision", "blinded left", "blinded 2"])
def test_hurt_eyes_leave_perception_by_ear_alone(duel, condition):
    table = duel()
    table(f'/effect add target:Bo name:"{condition}"')
    line = table('dice 12\n/act as:Bo action:perception with:"by ear"')
    assert (line.roll("test")["faces"], line.roll("test")["total"]) == ([12], 12)
    assert line.of("Bo")["effects"]


def test_only_perception_is_by_ear(duel):
    table = duel()
    for line in ("/attack target:Bo", "/act action:marksmanship"):
        assert "perception" in table.refused(f"{line} with:hearing")
    assert "By Ear" in table.complete("act", "with", action="perception")
    assert "By Ear" not in table.complete("attack", "with")


def test_a_disabled_hand_is_useless_until_first_aid(duel):
    table = duel(rolled=False)
    shoot(table, "hands", "20 | 1")
    assert "pick up" in table.refused("/attack as:Bo target:Ann weapon:longsword")
    assert table("/act as:Bo action:pick up").of("Bo")["weapon"] == "Longsword"
    assert "second hand" in table.refused("/attack as:Bo target:Ann action:two-handed")
    assert table("dice 15\n/act as:Ann action:first aid target:Bo").of("Bo")["effects"] == []
    assert table("dice 2\n/attack as:Bo target:Ann action:two-handed").rolls


def test_the_left_arm_drops_a_shield(duel):
    bo = shoot(duel(bo="shield=4"), "left arm", "20 | 1 | 1").of("Bo")
    assert (bo["shield"], bo["weapon"], bo["dropped"]) == (0, "Longsword", ["Shield"])
