"""Touch spells, barriers, Levitate's load and moving an area, with numbers from the rule text."""

import pytest

from tests.support.map_fight import on_a_map, place

MAGE = "magic=6 spellcasting=6 willpower=5 logic=4 agility=3 unarmed=2"
NO_DRAIN = "6 6 6 6 6 6"
KNOCKOUT = "/cast as:Mage spell:knockout spell-force:6 touch-attack:true"


@pytest.fixture
def fight(table):
    table(f"""/combat start
        /combat add name:Mage stats:"{MAGE} edge=2" player:@alice
        /combat add name:Sam stats:"armor=9" player:@bob
        /combat add name:Foe stats:"armor=9 throwing=4" weapons:"HE grenade" """)
    return table


def cast(table, spell, target, hits=4, caster="Mage", force=3, then=""):
    dice = f"dice {'6 ' * hits}| {then}{NO_DRAIN}"
    return table(f'{dice}\n/cast as:{caster} spell:"{spell}" spell-force:{force} target:{target}')


def test_a_touch_wins_ties_and_the_spell_follows(fight):
    result = fight(f"dice 6 | 6 | 6 6 6 6 | 6 | 2\n{KNOCKOUT} target:Foe")
    assert [(each["kind"], each["pool"]) for each in result.rolls] == [
        ("attack", 2 + 3 + 2), ("defense", 6), ("attack", 12), ("defense", 3), ("drain", 9),
    ]  # fmt: skip
    assert (result.of("Foe")["stun"], result.of("Mage")["stun"]) == (3, 2)


def test_a_typed_cast_takes_the_touch_as_made_and_says_so(fight):
    result = fight("dice 6 6 6 6 | 6 | 2\n/cast as:Mage spell:knockout spell-force:6 target:Foe")
    assert [each["pool"] for each in result.rolls] == [12, 3, 9] and result.of("Foe")["stun"] == 3
    assert "The touch is taken as made" in result.text


def test_a_missed_touch_casts_nothing_until_edge_mends_it(fight):
    missed = fight(f"dice 6 | 6 6\n{KNOCKOUT} target:Foe")
    assert (len(missed.rolls), missed.of("Foe")["stun"], missed.of("Mage")["stun"]) == (2, 0, 0)
    assert fight(f"dice 6 | 6 6 6 | 2 | {NO_DRAIN}\n@alice press Second Chance").of("Foe")["stun"] == 3


def test_the_spell_waits_for_a_players_defense(fight):
    assert len(fight(f"dice 6 6\n{KNOCKOUT} target:Sam").rolls) == 1
    assert fight(f"dice 2 | 6 6 | 2 | {NO_DRAIN}\n@bob press Defend").of("Sam")["stun"] == 2


def test_a_caster_who_drops_during_the_wait_casts_nothing(fight):
    fight(f"dice 6 6\n{KNOCKOUT} target:Sam\n/damage target:Mage amount:11S")
    assert fight("@bob press Defend").of("Sam")["stun"] == 0


@pytest.mark.parametrize(
    "before", ["dice 6 | 2\n/attack as:Mage target:Foe action:touch", "/damage target:Foe amount:10S"]
)
def test_someone_touched_already_or_helpless_needs_no_touch_attack(fight, before):
    fight(before)
    assert fight(f"dice 6 | 2 | {NO_DRAIN}\n{KNOCKOUT} target:Foe").rolls[0]["pool"] == 12


def test_no_touch_crosses_a_barrier(fight):
    cast(fight, "physical barrier", "Sam")
    assert "beyond the Physical Barrier" in fight.refused(
        "/cast as:Mage spell:combat sense spell-force:3 target:Sam"
    )


@pytest.mark.parametrize(("hits", "soak", "boxes"), [(9, "6 " * 8, 0), (4, "2", 16 - 4)])
def test_a_barrier_holds_a_blast_or_takes_its_structure_off_it(fight, hits, soak, boxes):
    cast(fight, "physical barrier", "Sam", hits, force=9)
    result = fight(f"dice 6 6 6 | {soak} | 2\n/attack as:Foe target:Sam range:5")
    assert result.roll("resist")["pool"] == hits + hits - 2
    assert result.of("Sam")["physical"] == boxes


def test_a_barrier_stops_a_stun_blast_and_is_unharmed(fight):
    fight(f'/combat set name:Foe stats:"{MAGE}"')
    cast(fight, "physical barrier", "Sam", 1)
    result = cast(fight, "blast", "Sam", caster="Foe", force=6)
    assert result.of("Sam")["stun"] == 0 and result.of("Sam")["effects"]


@pytest.mark.parametrize(("barrier", "is_stopped"), [("mana barrier", True), ("physical barrier", False)])
def test_only_a_mana_barrier_stops_an_astral_blow(fight, barrier, is_stopped):
    fight(f'/combat set name:Foe stats:"{MAGE} astral-combat=4"\n/defend as:Mage order:plain')
    cast(fight, barrier, "Mage", 6, force=6)
    fight("/act as:Mage action:perceive astrally\n/act as:Foe action:project")
    result = fight("dice 6 | 2 | 2\n/attack as:Foe target:Mage")
    assert result.of("Mage")["physical"] == (0 if is_stopped else 3 + 1)


@pytest.fixture
def mapped(table):
    on_a_map(table, stats=MAGE, Ghost="A10", Tank="J10", G1="P10", G2="P16")
    return table


def test_a_physical_barrier_stops_a_move_either_way(mapped):
    cast(mapped, "physical barrier", "Tank", caster="Ghost")
    assert "stops G1 at N10" in mapped.refused("/move as:G1 to:L10")
    assert "stops Tank at M10" in mapped.refused("/move as:Tank to:N10")
    mapped("/move as:Tank to:L10\n/move as:G1 to:M10 force:true")


def test_a_mana_barrier_stops_only_spirits_and_foci(mapped):
    cast(mapped, "mana barrier", "Tank", caster="Ghost")
    mapped('/combat add name:It template:"fire spirit"\n/combat set name:G1 stats:"magic=3 foci=power 2"')
    place(mapped, It="J15")
    assert "stops It" in mapped.refused("/move as:It to:J12")
    assert "active foci" in mapped.refused("/move as:G1 to:L10")
    mapped("/act as:G1 action:deactivate focus\n/move as:G1 to:L10")


def test_a_moved_illusion_frees_some_and_is_resisted_by_others(mapped):
    cast(mapped, "mass confusion", "G1", 3, caster="Ghost", then="2 | ")
    result = mapped("dice 6\n/act as:Ghost action:move spell target:G2")
    assert result.of("G1")["effects"] == []
    pools = [mapped(f"/roll dice:agility as:{each}").rolls[0]["pool"] for each in ("G1", "G2")]
    assert pools[1] == pools[0] - 2


def test_an_astral_form_touches_with_astral_combat(fight):
    fight("""/combat set name:Mage stats:astral-combat=4
        /combat add name:It template:"fire spirit" stats:plane=astral
        /act as:Mage action:project""")
    result = fight(f"dice 6 | 2 | 6 6 | 2 | {NO_DRAIN}\n{KNOCKOUT} target:It")
    assert (result.rolls[0]["pool"], result.of("It")["stun"]) == (4 + 5 + 2, 2)


def test_too_many_scripted_dice_after_a_touch_change_nothing(fight):
    assert "faces" in fight.refused(f"dice 6 | 2 | {'6 ' * 13}\n{KNOCKOUT} target:Foe")


@pytest.mark.parametrize(("weight", "hits", "lifts"), [(200, 1, True), (300, 1, False), (300, 2, True)])
def test_levitate_takes_a_hit_for_each_200_kg(fight, weight, hits, lifts):
    fight(f"/combat set name:Sam stats:weight={weight}")
    assert bool(cast(fight, "levitate", "Sam", hits).of("Sam")["effects"]) == lifts


def test_a_simpler_object_resists_with_fewer_dice(fight):
    fight('/combat add name:Cart stats:"kind=vehicle object-resistance=6"')
    assert cast(fight, "powerbolt", "Cart", then="2 | ").roll("defense")["pool"] == 6
