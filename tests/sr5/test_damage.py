"""Armor, monitors, overflow, grunts and vehicles."""

import pytest


def struck(table, stats, damage, *, ap=0, soak="2", options=""):
    """A free-form hit with one net hit, which adds 1 to `damage`."""
    table(f'/combat start\n/combat add name:Foe\n/combat add name:Mark stats:"{stats}" {options}')
    return table(f"dice 6 | 2 | {soak}\n/attack as:Foe target:Mark pool:5 damage:{damage} ap:{ap}")


@pytest.mark.parametrize(
    ("stats", "damage", "ap", "pool", "physical", "stun"),
    [
        ("body=4 armor=9", "7P", -1, 12, 8, 0),
        ("body=4 armor=9", "7P", 0, 13, 0, 8),
        ("body=4 armor=2", "7S", 0, 6, 0, 8),
        ("body=4 armor=2", "7P", -5, 4, 8, 0),
        ("body=4 armor=0", "7P", 5, 4, 8, 0),
        ("body=4 armor=jacket+vest+helmet", "7P", 0, 18, 0, 8),
        ("body=4 armor=3 soak-dice=2 physical=2", "5P", 0, 9, 8, 0),
        ("body=5 hardened=12", "9P", -6, 11, 10 - 3, 0),
        ("body=5 hardened=6 armor=12", "7P", 0, 23, 8 - 3, 0),
        ("body=4 armor=6 nonconductivity=4", "7S(e)", -5, 9, 0, 8),
    ],
)
def test_soak(table, stats, damage, ap, pool, physical, stun):
    line = struck(table, stats, damage, ap=ap)
    assert (line.roll("soak")["pool"], line.of("Mark")["physical"], line.of("Mark")["stun"]) == (
        pool,
        physical,
        stun,
    )


def test_hardened_armor_ignores_a_weaker_blow(table):
    line = struck(table, "hardened=10", "8P")
    assert not line.rolls_of("soak") and line.of("Mark")["physical"] == 0


def test_armor_accessories_add_up_to_strength_and_the_rest_encumbers(table):
    line = table(
        '/combat start\n/combat add name:A stats:"S3 A4 R4 armor=full body armor, helmet, ballistic shield"'
    )
    assert [line.of("A")[key] for key in ("armor", "agility", "reaction")] == [18, 2, 2]


@pytest.mark.parametrize(
    ("stats", "damage", "prone"),
    [
        ("S3 B3 R3", "3P", False),
        ("S3 B3 R3", "4P", True),
        ("S12 B12 R9", "8P", False),
        ("S12 B12 R9", "9P", True),
    ],
)
def test_knockdown_above_the_physical_limit_or_at_ten_boxes(table, stats, damage, prone):
    assert ("prone" in struck(table, stats, damage).of("Mark")["effects"]) == prone


@pytest.mark.parametrize(
    ("amount", "physical", "stun", "status"),
    [
        ("10P", 10, 0, "up"),
        ("11P", 11, 0, "down"),
        ("16P", 16, 0, "down"),
        ("17P", 17, 0, "dead"),
        ("9S", 0, 9, "up"),
        ("10S", 0, 10, "down"),
        ("15S", 2, 10, "down"),
    ],
)
def test_monitors_and_overflow(table, amount, physical, stun, status):
    table('/combat start\n/combat add name:A stats:"body=5 willpower=4"')
    marked = table(f"/damage target:A amount:{amount}").of("A")
    assert (marked["physical"], marked["stun"], marked["status"]) == (physical, stun, status)


def test_wounds_count_each_monitor_by_itself(table):
    table('/combat start\n/combat add name:A stats:"agility=6 physical=5 stun=5"')
    assert table("/roll dice:agility as:A").roll("test")["pool"] == 6 - 2


def test_overflow_grows_a_box_every_body_minutes(table):
    table('/combat start\n/combat add name:A stats:"body=1"\n/combat add name:B stats:"R1 I1"\n/combat next')
    line = table("/damage target:A amount:10P")
    while line.of("A")["status"] == "down":
        line = table("/combat next")
    assert (line.turn["number"], line.of("A")["physical"]) == (1 + 20 + 1, 11)


@pytest.mark.parametrize(("last_blow", "status"), [("4P", "down"), ("5P", "dead"), ("9S", "down")])
def test_a_grunt_has_one_monitor(table, last_blow, status):
    table('/combat start\n/combat add name:G grunt:true stats:"body=4 willpower=5 agility=6"')
    table("/damage target:G amount:5P\n/damage target:G amount:2S")
    assert table("/roll dice:agility as:G").roll("test")["pool"] == 6 - 2
    marked = table(f"/damage target:G amount:{last_blow}").of("G")
    assert (marked["physical"] + marked["stun"], marked["status"]) == (11, status)


def test_grunts_share_their_professional_rating_as_edge(table):
    table('/combat start\n/combat add name:G count:2 grunt:true stats:"professional-rating=2"')
    assert table("/edge use:blitz as:G1").of("G2")["edge-left"] == 1


@pytest.mark.parametrize(("damage", "boxes"), [("8P", 0), ("9P", 10), ("12S", 0), ("12S(e)", 13)])
def test_a_vehicle_ignores_stun_and_what_is_below_its_armor(table, damage, boxes):
    line = struck(table, "kind=vehicle body=8 armor=10 pilot=2", damage)
    assert (line.roll("defense")["pool"], line.of("Mark")["physical"], line.of("Mark")["stun"]) == (
        4,
        boxes,
        0,
    )


@pytest.mark.parametrize(("kind", "boxes"), [("vehicle", 15), ("drone", 9)])
def test_a_machine_is_wrecked_when_its_monitor_is_full(table, kind, boxes):
    table(f'/combat start\n/combat add name:M stats:"kind={kind} body=5"')
    assert table(f"/damage target:M amount:{boxes - 1}P").of("M")["status"] == "up"
    assert table("/damage target:M amount:1P").of("M")["status"] == "dead"


def test_a_drone_acts_by_its_pilot_or_on_its_drivers_score(table):
    line = table("""
        /combat start
        /combat add name:Rigger stats:"reaction=5 intuition=4"
        /combat add name:Alone stats:"kind=drone pilot=4 autosoft=3 body=3" weapons:AK-97
        /combat add name:Driven stats:"kind=drone driver=Rigger"
        dice 1 | 1 2 3 4
        /combat next
    """)
    assert [line.of(name)["score"] for name in ("Rigger", "Alone", "Driven")] == [10, 18, 10]
    line = table("dice 6 | 6 6\n/attack target:Driven")
    assert (line.roll("attack")["pool"], line.roll("defense")["pool"]) == (7, 9)


def test_damage_can_be_soaked_and_healed(table):
    table('/combat start\n/combat add name:A stats:"body=4 armor=6"')
    line = table("dice 5 5\n/damage target:A amount:8P ap:-2 soak:true")
    assert (line.roll("soak")["pool"], line.of("A")["physical"]) == (8, 6)
    assert table("/heal target:A amount:2P").of("A")["physical"] == 4
    assert table("/heal target:A amount:all").of("A")["physical"] == 0
    assert "8P" in table.refused("/damage target:A amount:lots")
