"""Magic, drugs and gas, as a table types them."""

import pytest

from bot.model.redaction import redact
from bot.sheets.draft import Draft
from bot.sheets.traits import take_trait
from tests.support.taps import Screen

MAGE = "B3 R3 I4 W5 L4 magic=5 spellcasting=5 summoning=6 edge=3"


def with_a_mage(table, stats=""):
    return table(f"""
        /combat start
        /combat add name:Wisp stats:"{MAGE} {stats}" player:@alice
        /combat add name:Mark stats:"B3 W3 A4 pistols=4" weapons:Predator
    """)


def test_a_mystic_adept_cannot_project(table):
    with_a_mage(table, "powers=improved-reflexes/1")
    assert "needs a magician" in table.refused("@alice /act action:project")


def test_an_unlisted_spell_is_cast_on_the_astral_plane(table):
    with_a_mage(table, "spells='Detect Life (F-3)' plane=astral")
    line = table('dice 6 6 6 | 6 6\n@alice /cast spell:"detect life" spell-force:4')
    assert "detect-life" in line.of("Wisp")["effects"]


def test_an_adept_power_with_no_numbers_is_the_gms(table):
    line = table("/combat start\n/combat add name:Kai stats:\"M5 powers='Light Body 2, Killing Hands'\"")
    assert "Powers that are the GM's: Light Body 2" in line.text


def test_the_dead_are_not_dosed(table):
    with_a_mage(table)
    table("/damage target:Mark amount:30P")
    assert table('/effect add target:Mark name:"CS gas"').of("Mark")["pending"] == []


@pytest.mark.parametrize(
    ("gear", "key", "value"),
    [
        ("Gas Mask", "gas-mask", 1),
        ("Respirator (Rating 4)", "respirator", 4),
        ("Chemical Seal", "chemical-seal", 1),
    ],
)
def test_an_import_wears_what_keeps_gas_out_and_says_so(gear, key, value):
    draft = Draft("pasted")
    take_trait(draft, gear)
    assert draft.numbers[key] == value
    assert draft.assumed == [f"{gear} is worn: the stat {key}=0 takes it off"]


class TestAGlitch:
    # Six ones in ten dice. Drain is 7 - 3, less 1 hit.
    CAST = "dice 6 6 1 1 1 1 1 1 | 2 | 6\n@alice /cast spell:stunbolt spell-force:7 target:Mark"

    def test_the_gm_adds_two_drain_once(self, table):
        with_a_mage(table)
        assert table(self.CAST).of("Wisp")["stun"] == 3
        line = table("press Glitch")
        assert (line.of("Wisp")["stun"], line.of("Wisp")["stun-drain"], line.of("Mark")["stun"]) == (5, 5, 2)
        assert "Glitch: +2 Drain" not in line.buttons

    def test_a_player_cannot(self, table):
        with_a_mage(table)
        table(self.CAST)
        table.refused("@alice press Glitch")


class TestASummonedSpiritsForce:
    SUMMON = "dice 6 6 6 | 2 | 6 6\n@alice /summon spirit:fire spirit-force:4 name:Ash powers:fear"

    def test_its_summoners_entry_follows_and_its_edge_does_not(self, table):
        with_a_mage(table)
        table(self.SUMMON)
        line = table('/combat set name:Ash stats:"spirit-force=6 optional-powers=fear,guard"')
        assert line.of("Wisp")["spirits"] == ["fire/6/3/unbound/fear+guard/Ash"]
        assert "Edge left" not in line.text

    def test_it_cannot_fall_below_its_optional_powers(self, table):
        with_a_mage(table)
        table(self.SUMMON)
        assert "Force 2 allows 0 powers" in table.refused("/combat set name:Ash stats:spirit-force=2")


class TestAnUnseenNpcInACloudWithNoMap:
    def lurking_in(self, table, grenade):
        table(f"""
            /combat start
            /combat add name:Sam stats:"A5 throwing=5" weapons:"{grenade}" player:@alice
            /combat add name:Mark
            /combat add name:Lurker stats:"A5 pistols=5" weapons:Predator unseen:true
            dice 6 6 6
            @alice /attack target:Mark range:5
            /act as:Lurker action:"enter cloud"
        """)
        assert "Lurker" not in table("@alice /combat status").text

    @pytest.mark.parametrize(("leaves", "pool"), [(False, 10 - 6), (True, 10)])
    def test_smoke_hides_them_and_spoils_their_shot(self, table, leaves, pool):
        self.lurking_in(table, "smoke grenade")
        if leaves:
            table('/act as:Lurker action:"leave cloud"')
        line = table("/attack as:Lurker target:Sam range:5")
        assert line.roll("attack")["pool"] == pool
        assert line.of("Lurker")["effects"] == []
        assert ("over Mark and Lurker" in table("/combat status").text) != leaves

    def test_gas_gives_them_away_at_the_next_step(self, table):
        self.lurking_in(table, "gas grenade")
        assert table("/combat next").of("Lurker")["pending"] == ["cs-gas/8"]


def test_foci_and_drugs_are_in_the_json_and_on_the_sheet(table):
    line = table("/combat start\n/combat add name:Wisp stats:\"M5 foci='power 2' drugs=jazz\"")
    assert (line.of("Wisp")["foci"], line.of("Wisp")["drugs"]) == (["power 2"], ["Jazz"])
    assert "Drugs carried: Jazz" in line.text


HEX = '/combat add name:Hex stats:"W5 L4 magic=6 spellcasting=6 summoning=6"'


@pytest.mark.parametrize(
    "command",
    ["/cast as:Hex spell:manabolt spell-force:5 target:Wisp", "/summon as:Hex spirit:fire spirit-force:5"],
)
def test_a_hidden_npcs_force_and_drain_value_are_the_gms(table, command):
    with_a_mage(table)
    table(f"{HEX}\ndice 6 | 2 | 6 6 6")
    played = table.run(table.session.play(command))
    assert played.reports[0].discreet
    public, whole = (repr(redact(played.reports[0], for_gm=is_gm)) for is_gm in (False, True))
    assert "Force 5" in whole and "Drain 2" in whole
    assert "Force 5" not in public and "Drain 2" not in public


def test_an_open_npcs_force_is_in_the_title(table):
    with_a_mage(table)
    table(f"{HEX}\n/combat settings name:npcs value:open")
    card = Screen.after(table, "/cast as:Hex spell:armor spell-force:5").report
    assert card.title == "Hex · Armor · Force 5" and not card.discreet


def test_a_tapped_spell_of_a_hidden_npc_is_one_card(table):
    with_a_mage(table)
    table(f"{HEX}\n/combat set name:Hex stats:initiative-bonus=30")
    turn = Screen.after(table, "/combat next")
    for tapped in (turn.pick("Attack with", "Wisp"), turn.press("Actions…").press("Summon…").press("Summon")):
        assert any(each.title.startswith("Hex · ") and not each.private for each in tapped.played.reports)
        assert not any(each.discreet for each in tapped.played.reports)


def test_a_spell_typed_in_a_spirits_turn_points_to_its_summoner(table):
    with_a_mage(table)
    table("dice 6 6 | 1 | 6 6\n@alice /summon spirit:fire spirit-force:3 name:Ash")
    assert "add as:Wisp" in table.refused("@alice /cast as:Ash spell:armor spell-force:3")


def test_a_disrupted_spirit_is_not_called_dead(table):
    table('/combat start\n/combat add name:Ash template:"fire spirit"\n/damage target:Ash amount:30P')
    assert "Ash is disrupted" in table.refused("/act as:Ash action:materialize")


def test_counterspelling_against_a_blast_is_named_in_the_soak(table):
    with_a_mage(table, "counterspelling=4")
    table(f"{HEX}\n/defend as:Wisp order:plain\ndice 6 6 6")
    soak = table("/cast as:Hex spell:fireball spell-force:5 target:Wisp").roll("soak")
    assert soak["pool"] == 3 + 4 and "spell defense" in str(soak["modifiers"])


def test_the_odds_of_a_helpful_spell_suppose_no_defense(table):
    with_a_mage(table)
    assert "defense" not in table('@alice /odds spell:"armor 4"').text


@pytest.mark.parametrize(
    ("typed", "listed"),
    [
        ("critical strike unarmed", "Critical Strike (unarmed)"),
        ("attribute boost agility 2", "Attribute Boost (agility) 2"),
        ("Improved Ability 2 (Pistols)", "Improved Ability (pistols) 2"),
        ("improved ability heavy weapons 1", "Improved Ability (heavy-weapons) 1"),
        ("engulf water", "Engulf (water)"),
        ("immunity fire", "Immunity (fire)"),
    ],
)
def test_a_powers_subject_is_read_as_people_write_it(table, typed, listed):
    assert listed in table(f"/combat start\n/combat add name:Kai stats:\"M5 powers='{typed}'\"").text


def test_two_powers_with_no_comma_are_refused(table):
    table("/combat start")
    for typed in ("fear confusion", "engulf fear"):
        table.refused(f"/combat add name:Kai stats:\"M5 powers='{typed}'\"")
