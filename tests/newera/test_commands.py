"""The shared commands in a NewEra fight: the GM's tools, secrets, completion, /rule and bad input."""

import pytest


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("/calledshot target:Bo shot:vitals", "Abdomen"),
        ("/calledshot target:Bo shot:knee", "Legs"),
        ("/attack target:Bo action:full auto", "Power Attack"),
        ("/attack target:Bo edge:true", "advantage"),
        ("/attack target:Bo with:superior position", "Advantage"),
        ("/act action:take aim", "First Aid"),
        ("/defend order:full defense", "Dodge"),
        ("/combat add name:Cy stats:body=4", "constitution"),
        ("/combat add name:Cy weapons:Ares Predator V", "Longsword"),
        ("/weapon add name:Zip stats:accuracy=4", "hands"),
        ("/weapon add name:Zip stats:damage=8P", "1d6"),
        ('/weapon add name:Zip stats:"damage=1d6 class=heavy-pistol"', "firearm"),
        ("/damage target:Bo amount:6P", "amount:6"),
        ("/heal target:Bo amount:3S", "amount:5"),
        ("/suppress targets:Bo", "/attack"),
        ("/reload", "/attack"),
    ],
)
def test_shadowrun_is_refused_with_what_newera_offers(duel, line, offered):
    reason = duel().refused(line)
    assert "NewEra" in reason and offered in reason


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("/attack target:Ann", "themselves"),
        ("/attack target:Ann,Bo", "one target"),
        ("/attack target:Bo action:power", "not possible with the Blade"),
        ("/calledshot target:Bo shot:left heart", "no left side"),
        ("/calledshot target:Bo shot:h", "Say which"),
        ("/act action:stand", "standing already"),
        ("/act action:move value:far", "feet"),
        ("/act action:stabilize target:Bo", "not dying"),
        ("/effect add target:Bo name:prone 2", "no levels"),
        ("/effect add target:Bo name:prone duration:soon", "3 rounds"),
        ("/combat set name:Bo stats:strength=31", "1 to 30"),
        ("@ann /damage target:Bo amount:5", "Only bo or the GM"),
        ("@ann /attack as:Bo target:Ann", "Only bo or the GM"),
    ],
)
def test_bad_input(duel, line, reason):
    assert reason in duel().refused(line)


def test_damage_and_healing_by_hand(duel):
    table = duel(bo="hp=20 armor=3")
    assert table("/damage target:Bo amount:5").of("Bo")["hp"] == 15
    assert table("dice 2 3\n/damage target:Bo amount:2d6 slashing soak:true").of("Bo")["hp"] == 13
    assert table("/heal target:Bo amount:50").of("Bo")["hp"] == 20
    assert table("/damage target:Bo amount:26\n/heal target:Bo amount:2 life").of("Bo")["life"] == 6
    assert table("/damage target:Bo amount:3 wis\n/heal target:Bo amount:1 wisdom").of("Bo")["wisdom"] == 8
    bo = table("/damage target:Bo amount:99\n/heal target:Bo amount:all").of("Bo")
    assert (bo["hp"], bo["life"], bo["wisdom"], bo["status"]) == (20, 10, 10, "up")


def test_a_stat_that_is_set_is_the_current_one(duel):
    table = duel(bo="hp=20")
    bo = table('/damage target:Bo amount:4 strength\n/combat set name:Bo stats:"str=12 hp=7"').of("Bo")
    assert (bo["strength"], bo["hp"], bo["max-hp"]) == (12, 7, 20)


def test_the_gms_own_effect_changes_the_checks_in_its_scope(duel):
    table = duel()
    table("/effect add target:Ann name:Blessed modifier:2 scope:attacks")
    assert table("dice 3\n/attack target:Bo").roll("attack")["modifiers"] == {"blessed": 2}
    assert table("dice 3\n/act action:reflex").roll("test")["total"] == 3
    assert table("/effect remove target:Ann name:bless").of("Ann")["effects"] == []


def test_a_versatile_weapon_takes_damage_for_the_grip_that_it_has(duel):
    table = duel()
    table("/weapon add name:club\n/weapon set name:club stats:hands=2")
    assert table("dice 15 | 10\n/attack target:Bo").of("Bo")["hp"] == 90
    table('/combat next\n/weapon set name:longsword stats:"hands=2 damage=1d12"')
    assert table("dice 15 | 12\n/attack target:Ann").of("Ann")["hp"] == 88


def test_an_npcs_numbers_are_the_gms(duel):
    table = duel()
    table('/combat add name:Orc stats:"hp=77 armor=6 dexterity=17 endurance=7 intelligence=29"')
    seen = [
        table("dice 19 | 16 | 1 | 1\n@ann /calledshot target:Orc shot:legs").text,
        table("@ann /combat status").text,
        table("@ann /combat status name:Orc").text,
        table("@ann /combat log").text,
    ]
    for secret in ("77", "67", "armor 6", "Difficulty 17", "Agility 17", "Endurance 7", "29"):
        assert secret not in "\n".join(seen)
    assert "Orc takes 10 slashing" in seen[0]
    assert "67/77" in table("/combat status").text
    assert "67/77" in table("/combat settings name:npcs value:open\n@ann /combat status").text


def test_the_tracker_shows_hit_points_frames_and_conditions(duel):
    table = duel(order="dodge")
    text = table("dice 19 | 1 | 25\n/calledshot target:Bo shot:abdomen\n/combat status").text
    for shown in ("Round 1: Ann", "75/100 HP", "1 frame left", "reaction spent", "Bleeding 2"):
        assert shown in text


def test_completion_offers_what_is_legal_now(duel):
    table = duel()
    assert table.complete("attack", "target") == ["Bo"]
    assert table.complete("attack", "action") == ["Unarmed Attack", "One-Handed Attack"]
    assert "Power Attack" in table.complete("attack", "action", as_="Bo")
    assert table.complete("attack", "weapon", as_="Bo", user="ann") == []
    assert table.complete("calledshot", "shot", "he") == ["Head / Face", "Heart"]
    assert table.complete("act", "action", "st") == ["Strength", "Constitution"]
    table("/effect add target:Ann name:prone\n/damage target:Bo amount:100")
    assert table.complete("act", "action", "sta") == ["Stand", "Stabilize"]
    assert table.complete("act", "target", action="stabilize") == ["Bo"]
    assert table.complete("act", "value", action="move") == ["3 feet", "6 feet", "9 feet"]
    assert table.complete("effect remove", "name", target="Ann") == ["Prone"]


def test_rule_knows_every_heading(duel):
    table = duel()
    headings = (
        "Called Shots, Called Shot Rules, Called Shot Effects, Arms, Legs, Abdomen, Head / Face, Hands, "
        "Heart, Eyes, Neck, Abilities, Checks and saves, Rounds and frames, Attacks, Damage, Conditions, "
        "Telegraphing, Opportunity frame, Passive Agility, Critical hit, Dying, Bleeding, Staggered, "
        "Stunned, Prone, Paralyzed, Blinded"
    )
    for heading in headings.split(", "):
        assert "(NewEra " in table(f"/rule name:{heading}").text, heading


def test_roll_makes_a_check_from_a_stats_name(duel):
    table = duel(ann="wisdom=14 perception=3")
    assert table("dice 10\n/roll dice:perception+1").roll("test")["total"] == 16
    assert table("dice 4 9\n/roll dice:2d20kh1+wisdom").roll("test")["total"] == 11
    assert "NewEra" in table.refused("/roll dice:agility+pistols")
