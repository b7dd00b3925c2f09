"""The attack check and its damage."""

import pytest


def attack(table, dice, more=""):
    return table(f"dice {dice}\n/attack as:Ann target:Bo {more}")


def test_ability_modifiers_follow_neweras_own_table(duel):
    table = duel()
    bands = {-4: (1, 4), -3: (5, 6), -2: (7, 8), -1: (9,), 0: (10, 11), 1: (12,), 2: (13, 14), 3: (15, 16)}
    bands |= {4: (17, 18), 5: (19, 20), 6: (21, 23), 7: (24, 26), 8: (27, 29), 9: (30,)}
    for modifier, scores in bands.items():
        for score in scores:
            line = table(f"/combat set name:Ann stats:charisma={score}\ndice 10\n/act action:charisma")
            assert line.roll("test")["total"] == 10 + modifier


@pytest.mark.parametrize(
    ("bo", "dice", "more", "hp"),
    [
        ("dexterity=14", "14 | 5", "", 95),
        ("dexterity=14", "13", "", 100),
        ("dexterity=14 size=2", "12 | 5", "", 95),
        ("dexterity=14", "14", "defense-modifier:1", 100),
        ("dexterity=30 armor=3", "20 | 5", "", 93),
        ("dexterity=1", "1", "modifier:20", 100),
        ("armor=9", "15 | 5", "", 100),
        ("", "3 15 | 5", "with:advantage", 95),
        ("", "3 15", "with:disadvantage", 100),
        ("", "15 | 5", "with:advantage,disadvantage", 95),
        ("", "15 | 3 4", 'damage:"2d6+1 poison"', 92),
    ],
)
def test_hit_or_miss(duel, bo, dice, more, hp):
    assert attack(duel(bo=bo), dice, more).of("Bo")["hp"] == hp


@pytest.mark.parametrize(
    ("weapon", "action", "check", "frames", "faces", "damage"),
    [
        ("dagger", "unarmed", 10 + 1 + 2, 1, None, 1 + 2),
        ("dagger", "attack", 10 + 2 + 1, 1, "4", 4 + 2),
        ("shortsword", "attack", 13, 1, "6", 6 + 2),
        ("longsword", "two-handed", 10 + 3 + 2, 2, "10", 10 + 2),
        ("club", "power attack", 15, 3, "10 10", 20 + 2),
        ("battle axe", "attack", 15, 2, "12", 12 + 2),
        ("pistol", "attack", 10 + 4 + 1, 1, "6 6", 12),
    ],
)
def test_each_kind_of_attack_has_its_skill_frames_and_damage(
    duel, weapon, action, check, frames, faces, damage
):
    table = duel(ann="strength=14 dexterity=12 athletics=1 one-handed=2 two-handed=3 marksmanship=4")
    table(f"/weapon add name:{weapon}")
    line = attack(table, f"10 | {faces or ''}", f"action:{action}")
    assert line.roll("attack")["total"] == check
    assert (line.of("Ann")["frames"], line.of("Bo")["hp"]) == (3 - frames, 100 - damage)


def test_quality_adds_once_to_a_power_attack(duel):
    table = duel(blade="damage=1d12+1 bonus=2 hands=2 type=slashing")
    assert attack(table, "15 | 5 5", "action:power").of("Bo")["hp"] == 87


@pytest.mark.parametrize(
    ("damage_type", "rolled", "dealt", "effects"),
    [
        ("slashing", 15, 10, []),
        ("burning", 14, 9, []),
        ("burning", 15, 10, ["burning"]),
        ("freezing", 11, 9, []),
        ("freezing", 12, 10, ["staggered"]),
        ("shock", 12, 10, ["stunned"]),
        ("shock", 32, 30, ["stunned", "paralyzed", "prone"]),
        *((each, 12, 12, []) for each in ("poison", "necrotic", "psychic", "suffocation")),
    ],
)
def test_damage_types(duel, damage_type, rolled, dealt, effects):
    table = duel(bo="armor=2 natural-armor=3", blade=f"damage=1d100 type={damage_type}")
    bo = attack(table, f"15 | {rolled}").of("Bo")
    assert (bo["hp"], bo["effects"]) == (100 - dealt, effects)
    assert (bo["weapon"] is None) == (damage_type == "shock")


def test_injury_is_no_more_than_the_damage(duel):
    bo = attack(duel(blade="damage=1d4 type=bludgeoning"), "20 | 1 | 4").of("Bo")
    assert (bo["hp"], bo["max-hp"]) == (98, 98)


@pytest.mark.parametrize(("prone", "total"), [("Bo", 15), ("Ann", 3), ("Ann,Bo", 15)])
def test_prone(duel, prone, total):
    table = duel()
    table(f"/effect add target:{prone} name:prone")
    assert attack(table, "3 15").roll("attack")["total"] == total


@pytest.mark.parametrize(
    ("bo", "rolled", "expected"),
    [
        ("hp=20 temp-hp=5", 8, (0, 17, 10, "up")),
        ("hp=20", 20, (0, 0, 10, "down")),
        ("hp=20", 29, (0, 0, 1, "down")),
        ("hp=20", 30, (0, 0, 0, "dead")),
        ("hp=20 monster", 20, (0, 0, 10, "dead")),
    ],
)
def test_damage_takes_temporary_hp_then_hp_then_life(duel, bo, rolled, expected):
    bo = attack(duel(bo=bo), f"15 | {rolled}").of("Bo")
    assert (bo["temp-hp"], bo["hp"], bo["life"], bo["status"]) == expected


def test_the_dying_have_no_passive_agility_and_no_reaction(duel):
    table = duel(bo="hp=0", order="ask")
    assert attack(table, "2 2 | 3").of("Bo")["life"] == 7


def test_a_weapon_that_is_put_away_takes_a_frame_to_draw(duel):
    table = duel()
    table("/weapon add name:dagger")
    ann = attack(table, "2", "weapon:blade").of("Ann")
    assert (ann["weapon"], ann["frames"]) == ("Blade", 1)
    ann = table("/weapon ready name:dagger").of("Ann")
    assert (ann["weapon"], ann["frames"]) == ("Dagger", 0)


def test_a_group_stops_attacking_once_its_target_is_dead(duel):
    table = duel(bo="hp=1 monster")
    table("/combat add name:G count:3")
    assert len(table("dice 2 | 19\n/attack as:G target:Bo").rolls_of("attack")) == 2


def test_a_shield_takes_a_frame_to_put_away_for_a_swing_with_both_hands(duel):
    bo = duel(bo="shield=3")("/combat next\ndice 2\n/attack target:Ann action:two-handed").of("Bo")
    assert (bo["shield"], bo["weapon"], bo["frames"]) == (0, "Longsword", 0)


@pytest.mark.parametrize("kind", ["class=firearm", "skill=marksmanship"])
def test_ones_own_firearm_adds_no_strength(duel, kind):
    table = duel(ann="strength=30 marksmanship=5", blade=f"damage=2d8 type=piercing {kind}")
    assert attack(table, "5 | 3 4").of("Bo")["hp"] == 93
