"""Smoke and gas grenades, and the toxins in them."""

import pytest

from tests.support.map_fight import on_a_map, place

STATS = "B3 A5 R3 S5 W3 I3 throwing=5 pistols=5 stun-boxes=40 physical-boxes=40"
ON_THE_SPOT = "dice 6 6 6 2 2 2 2 2 2 2"


def thrown(table, grenade, stats="", target="Mark@0,Far@11"):
    return table(f"""
        /combat start
        /combat settings name:actions value:off
        /combat add name:Sam stats:"{STATS} initiative-bonus=1" weapons:"Predator,{grenade}"
        /combat add name:Mark stats:"{STATS} {stats}" weapons:Predator
        /combat add name:Far stats:"{STATS}" weapons:Predator
        dice 1 | 1 | 1
        /combat next
        {ON_THE_SPOT}
        /attack as:Sam weapon:"{grenade}" target:{target} range:5
    """)


def shot(table, shooter, target, options=""):
    """The dice of a pistol shot, which is then undone."""
    line = table(
        f"/attack as:{shooter} target:{target} weapon:Predator action:single range:5 force:true {options}"
    )
    table("/undo")
    return line.roll("attack")["pool"]


class TestSmoke:
    def test_it_is_heavy_for_those_in_it_for_four_rounds(self, table):
        thrown(table, "smoke grenade")
        assert (shot(table, "Far", "Mark"), shot(table, "Mark", "Far"), shot(table, "Far", "Sam")) == (
            4,
            4,
            10,
        )
        assert shot(table, "Far", "Sam", 'with:"through smoke"') == 4
        for _ in range(3):
            table.end_round()
        assert "Smoke hangs over Mark until round 4 ends" in table("/combat status").text
        assert "Smoke clears" in table.end_round().text
        assert shot(table, "Mark", "Far") == 10

    @pytest.mark.parametrize(("grenade", "dice"), [("smoke grenade", 7), ("thermal smoke grenade", 4)])
    def test_thermographic_vision_helps_only_in_plain_smoke(self, table, grenade, dice):
        thrown(table, grenade, "vision=thermographic")
        assert shot(table, "Mark", "Far") == dice

    def test_leaving_and_entering(self, table):
        thrown(table, "smoke grenade")
        table('/act as:Mark action:"leave cloud"')
        assert shot(table, "Mark", "Far") == 10
        table('/act as:Far action:"enter cloud"')
        assert shot(table, "Mark", "Far") == 4

    def test_the_switch_is_offered_only_while_there_is_smoke(self, table):
        thrown(table, "gas grenade")
        assert "Through Smoke" not in table.complete("attack", "with", "thr", as_="Sam")

    def test_its_own_card_draws_it_once(self, table):
        on_a_map(table, "smoke grenade", Ghost="T20")
        line = table('dice 6 6 6 6 6 6 6 6 6\n/attack as:Ghost weapon:"smoke grenade" at:Y28 force:true')
        assert "Smoke at Y28. Smoke at Y28" not in line.text and ". Smoke at Y28." in line.text

    def test_a_map_knows_the_lines_through_it(self, table):
        on_a_map(table, "smoke grenade,AK-97", Ghost="T20", G1="N28", G2="AN28", G3="N50", Tank="AH28")
        table('dice 6 6 6 6 6 6 6 6 6\n/attack as:Ghost weapon:"smoke grenade" at:Y28 force:true')
        (area,) = table.state.encounter.areas
        assert (area.kind, area.radius) == ("cloud", 10)
        assert "heavy haze" in table("/attack as:G1 target:G2 force:true").text
        assert "heavy haze" not in table("/attack as:G1 target:G3 force:true").text


class TestGas:
    @pytest.mark.parametrize(
        ("gas", "speed", "physical", "stun", "effects"),
        [
            ("CS gas", 1, 0, 8, {"disoriented", "nausea", "retching"}),
            ("pepper punch", 1, 0, 11, {"nausea", "retching"}),
            ("neuro-stun", 1, 0, 15, {"disoriented"}),
            ("neuro-stun X", 1, 0, 15, {"disoriented"}),
            ("seven-7", 1, 12, 0, {"disoriented", "nausea", "retching"}),
            ("nausea gas", 3, 0, 0, {"disoriented", "nausea", "retching"}),
        ],
    )
    def test_each_acts_after_its_speed(self, table, gas, speed, physical, stun, effects):
        thrown(table, f"{gas} grenade")
        for _ in range(speed):
            assert not table.end_round().rolls_of("resist")
        hits = table.end_round().roll("resist", "Mark")["hits"]
        mark = table.combatant("Mark")
        assert (mark.physical, mark.stun) == (physical and physical - hits, stun and stun - hits)
        assert {each.id for each in mark.effects} == effects
        assert not table.combatant("Far").effects

    def test_staying_repeats_the_test_at_one_more_power_until_it_clears(self, table):
        thrown(table, "CS gas grenade")
        table.end_round()
        for power in (8, 9, 10):
            before = table.combatant("Mark").stun
            hits = table.end_round().roll("resist")["hits"]
            assert table.combatant("Mark").stun - before == power - hits
        assert not table.end_round().rolls_of("resist")

    def test_leaving_ends_the_repeats_but_not_the_dose(self, table):
        thrown(table, "CS gas grenade")
        table('/act as:Mark action:"leave cloud"')
        assert [len(table.end_round().rolls_of("resist")) for _ in range(3)] == [0, 1, 0]

    @pytest.mark.parametrize(
        ("gas", "stats", "dice"),
        [
            ("CS gas", "chemical-seal", None),
            ("nausea gas", "gas-mask", None),
            ("CS gas", "gas-mask", 6),
            ("CS gas", "respirator=4", 10),
            ("CS gas", "chemical-protection=3", 9),
            ("seven-7", "chemical-protection=3", 7),
            ("neuro-stun X", "chemical-protection=1", 6),
            ("CS gas", "metatype=dwarf", 8),
        ],
    )
    def test_protection(self, table, gas, stats, dice):
        thrown(table, f"{gas} grenade", stats)
        rolls = [roll["pool"] for _ in range(4) for roll in table.end_round().rolls_of("resist")]
        assert set(rolls) == ({dice} if dice else set())

    def test_nausea_doubles_wounds_and_retching_lasts_three_rounds(self, table):
        thrown(table, "pepper punch grenade")
        table('/act as:Mark action:"leave cloud"')
        table.end_round()
        table.end_round()
        table('/combat set name:Mark stats:"stun=6"')
        assert shot(table, "Mark", "Far") == 10 - 4
        for _ in range(3):
            assert "Retching" in table.refused("/act as:Mark action:observe")
            table.end_round()
        assert not table.combatant("Mark").has("retching")

    def test_on_a_map_walking_in_or_through_is_a_dose(self, table):
        on_a_map(table, "gas grenade", Ghost="T18", G1="N28", G2="S38")
        table('dice 6 6 6 6 6 6 6 6 6\n/attack as:Ghost weapon:"gas grenade" at:Y28 force:true')
        assert not table.combatant("G1").effects
        assert "G1 is dosed with CS Gas" in table("/move as:G1 to:P28 force:true").text
        assert "G2 is dosed with CS Gas" in table("/move as:G2 to:AE38 force:true").text
        place(table, G1="A28")
        table.end_round()
        assert not table.state.encounter.field.clouds[0].entered

    @pytest.mark.parametrize(("stats", "is_found"), [("body=3", True), ("chemical-seal", False)])
    def test_standing_gas_finds_and_doses_an_unseen_npc_once(self, table, stats, is_found):
        on_a_map(table, "gas grenade", Ghost="T18")
        table('dice 6 6 6 6 6 6 6 6 6\n/attack as:Ghost weapon:"gas grenade" at:Y28 force:true')
        table(f"/combat add name:Lurker stats:{stats} unseen:true\n/map place name:Lurker at:Y30")
        table(
            "/combat add name:Other unseen:true\n/map place name:Other at:A1\n/heal target:Lurker amount:all"
        )
        text = table("/combat next").text
        assert ("Lurker is dosed with CS Gas (Power 8)" in text) == is_found
        assert len(table.state.encounter.unseen) == (1 if is_found else 2)

    def test_nausea_comes_into_the_next_fight_and_a_rest_ends_it(self, table):
        table('@alice /character create name:Sam stats:"B3 W3"\n/party start\n@alice /party join')
        table("/combat start\n@alice /combat join")
        table('/effect add target:Sam name:"nausea gas"\ndice 2 2 2 2 2 2\n/combat end')
        assert table("/combat start\n@alice /combat join").of("Sam")["pending"] == [
            "disoriented/200",
            "nausea/200",
        ]
        assert table("@alice /roll dice:body+willpower").roll("test")["pool"] == 6 - 2
        table("/combat end\n/party rest time:1h")
        assert not table("/combat start\n@alice /combat join").of("Sam")["effects"]

    def test_someone_removed_from_the_fight_is_forgotten(self, table):
        thrown(table, "gas grenade")
        table("/combat remove name:Mark")
        assert "hangs over nobody" in table("/combat status").text

    def test_diving_on_it_halves_the_radius(self, table):
        thrown(table, "gas grenade", target="Mark@1,Far@7 with:timer")
        table('/act as:Mark action:"dive on the grenade" force:true')
        for _ in range(2):
            table.end_round()
        assert "hangs over Mark until" in table("/combat status").text
