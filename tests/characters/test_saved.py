"""Saved characters at the table: importing, joining, and what goes back to the sheet."""

import asyncio
import json

import pytest

from bot.errors import Refusal
from bot.rules.sr5.rows.gear import VEHICLES
from tests.support.sheets import BLOCK, SAVE, edited, play_in, weapon

IMPORT = f'@alice /character import file:"{SAVE}"'
CARBINE = "Dockside Carbine"


def elsewhere(table, text, **where):
    return table.run(play_in(table, text, **where))


def sheet(table):
    return table("@alice /character show").sheet


@pytest.fixture
def fight(table):
    table(f"{IMPORT}\n/combat start\n@alice press Join\n/combat add name:G template:ganger")
    return table


def test_two_commands_put_a_player_in_the_fight_with_all_their_dice(fight):
    attack = fight("@alice /attack target:G").roll("attack")
    assert attack["modifiers"] == {"bonus": 1, "specialization": 2, "smartlink": 2}
    assert (attack["pool"], attack["limit"]) == (6 + 6 + 5, 8)


def test_damage_ammo_and_edge_go_back_when_the_fight_ends_and_buffs_do_not(stored_table):
    table = stored_table
    table(f"""{IMPORT}
        /combat start
        @alice /combat join
        /combat add name:G template:ganger
        @alice /attack target:G action:burst edge:true
        /damage target:Möth amount:4P
        /combat set name:Möth stats:agility=9
        /combat end""")
    table.restart()
    after = sheet(table)
    assert (after["physical"], after["edge_left"], weapon(after, CARBINE)["rounds"]) == (4, 2, 18)
    assert after["attributes"]["agility"] == 6
    again = table("/combat start\n@alice /combat join").of("Möth")
    assert (again["physical"], again["edge-left"], again["rounds"]) == (4, 2, 18)


def test_importing_again_updates_the_sheet_and_keeps_wear_and_corrections(fight, tmp_path):
    fight("""@alice /attack target:G edge:true
        /damage target:Möth amount:2S
        /combat end
        @alice /character set stats:armor=20 rename:Moth2
        @alice /weapon add name:katana""")
    newer = tmp_path / "newer.dat"
    newer.write_text(
        edited(SAVE, ("AGI</name><totalvalue>6", "AGI</name><totalvalue>7"), (">10P", ">11P")), "utf-8"
    )
    result = fight(f'@alice /character import file:"{newer}"')
    after = result.sheet
    assert (after["name"], after["attributes"]["agility"], after["armor"]) == ("Moth2", 7, 20)
    assert (after["stun"], after["edge_left"], weapon(after, "Katana")["damage"]) == (2, 2, "7P")
    assert (weapon(after, CARBINE)["damage"], weapon(after, CARBINE)["rounds"]) == ("11P", 20)
    assert "armor 20 (the file has 15)" in result.text
    fresh = fight(f"{IMPORT} fresh:true").sheet
    assert (fresh["armor"], fresh["stun"]) == (15, 0)


def test_an_import_during_a_fight_outlasts_its_end(fight, tmp_path):
    newer = tmp_path / "newer.chum5"
    newer.write_text(edited(SAVE, ("EDG</name><totalvalue>3", "EDG</name><totalvalue>4")), "utf-8")
    fight(f'/damage target:Möth amount:1P\n@alice /character import file:"{newer}"\n/combat end')
    assert (sheet(fight)["attributes"]["edge"], sheet(fight)["physical"]) == (4, 1)


def test_a_bad_file_leaves_the_old_sheet(table, tmp_path):
    before = table(IMPORT).sheet
    (tmp_path / "half.chum5").write_bytes(SAVE.read_bytes()[:2000])
    assert "cut short" in table.refused(f'@alice /character import file:"{tmp_path / "half.chum5"}"')
    assert sheet(table) == before


def test_an_export_imports_again_unchanged(fight, tmp_path):
    fight("@alice /attack target:G\n@alice /reload ammo:gel\n/damage target:Möth amount:3P\n/combat end")
    before = fight("@alice /character export").export
    (file,) = fight.run(fight.session.play("@alice /character delete name:Möth")).reports[0].files
    assert "no saved character" in fight.refused("@alice /character show")
    (tmp_path / file.name).write_bytes(file.content)
    assert (
        fight(f'@bob /character import file:"{tmp_path / file.name}"\n@bob /character export').export
        == before
    )


def test_format_1_stays_readable(table, tmp_path):
    pistol = {"class": "light-pistol", "skill": "pistols", "damage": "7P", "ammo": "11(c)", "rounds": 4}
    old = {"name": "Old", "stats": {"body": 5, "stun": 2}, "weapons": {"Gun": pistol}, "in-hand": "Gun"}
    (tmp_path / "old.json").write_text(json.dumps({"nethits-character": 1, "sheet": old}))
    joined = table(f'/character import file:"{tmp_path / "old.json"}"\n/combat start\n/combat join').of("Old")
    assert (joined["body"], joined["stun"], joined["rounds"]) == (5, 2, 4)


def test_a_character_is_in_one_fight_at_a_time(fight):
    elsewhere(fight, "/combat start")
    assert "another channel" in elsewhere(fight, "/combat join").text
    assert "already in this fight" in fight.refused("@alice /combat join")


@pytest.mark.parametrize(
    "way_out", ["/combat undo\n/combat undo", "@alice /combat remove name:Möth", "/combat end"]
)
def test_every_way_out_of_a_fight_frees_the_character(fight, way_out):
    fight(way_out)
    elsewhere(fight, "/combat start")
    assert elsewhere(fight, "/combat join").ok


def test_undoing_a_removal_and_the_damage_before_it_leaves_the_sheet_unhurt(fight):
    fight("/damage target:Möth amount:5P\n/combat remove name:Möth")
    assert sheet(fight)["physical"] == 5
    fight("/combat undo\n/combat undo\n/combat end")
    assert sheet(fight)["physical"] == 0


def test_undo_cannot_take_a_character_from_another_fight(fight):
    fight("/combat remove name:Möth")
    elsewhere(fight, "/combat start")
    elsewhere(fight, "/combat join")
    assert "only a copy" in fight("/combat undo").text
    fight("/damage target:Möth amount:5P\n/combat end")
    assert sheet(fight)["physical"] == 0


def test_a_player_can_leave_a_fight_whose_channel_is_gone(table):
    table(IMPORT)
    for text in ("/combat start", "/combat join", "/damage target:Möth amount:2P"):
        elsewhere(table, text)
    table("/combat start")
    table.refused("@alice /combat join")
    assert table("@alice press Leave that fight\n@alice /combat join").of("Möth")["physical"] == 2


def test_of_two_joins_at_once_only_one_succeeds(stored_table):
    stored_table(IMPORT)
    for channel in (2, 3):
        elsewhere(stored_table, "/combat start", channel=channel)

    async def both():
        joins = (play_in(stored_table, "/combat join", channel=channel) for channel in (2, 3))
        return await asyncio.gather(*joins, return_exceptions=True)

    assert sorted(not isinstance(each, Refusal) and each.ok for each in stored_table.run(both())) == [
        False,
        True,
    ]


def test_a_drone_joins_with_its_rigger_and_keeps_its_damage(fight):
    assert fight("@alice /combat join vehicle:gull").of("Gull")["driver"] == "Möth"
    fight("/damage target:Gull amount:3P\n/combat remove name:Gull")
    assert "(in a fight)" in fight("@alice /character list").text
    assert fight("/combat end\n@alice /character show").sheet["vehicles"][0]["physical"] == 3


def test_a_vehicle_can_be_typed_in(table):
    table('/character create name:Ace\n/character set vehicle:Van stats:"kind=vehicle body=14 armor=10"')
    van = table("/combat start\n/combat join vehicle:van").of("Van")
    assert (van["kind"], van["armor"], van["edge-left"]) == ("vehicle", 10, 0)


def test_the_gm_brings_in_an_absent_player_but_only_from_this_server(table):
    table(f"{IMPORT}\n/combat start")
    elsewhere(table, "/character create name:Secret", server=2)
    assert "Only the GM" in table.refused("@bob /combat join player:@alice")
    assert "Secret”" in table.refused("/combat join player:@alice character:Secret")
    assert "played by alice" in table("/combat join player:@alice").text


def test_the_active_character_is_per_server(table):
    table("@alice /character create name:One\n@alice /character create name:Two")
    assert "/character use" in elsewhere(table, "/character show", server=2).text
    elsewhere(table, "/character use name:One", server=2)
    assert (sheet(table)["name"], elsewhere(table, "/character show", server=2).sheet["name"]) == (
        "Two",
        "One",
    )
    assert "no saved character" in table.refused("@bob /character show name:One")
    assert "already have" in table.refused("@alice /character create name:two")
    assert "/combat set" in table.refused("@alice /character set stats:cover=good")


def test_roll_heal_and_reload_work_between_fights(table):
    table(f"{IMPORT}\n@alice /character set stats:physical=4")
    # Pain tolerance ignores one of the four boxes.
    assert table("@alice /roll dice:agility+pistols").roll("test")["pool"] == 6 + 5 - 1
    table("@alice press Second Chance\n@alice /heal target:moth amount:3P\n@alice /reload")
    after = sheet(table)
    assert (after["edge_left"], after["physical"], weapon(after, CARBINE)["rounds"]) == (2, 1, 30)
    assert table.state.encounter is None


def test_a_character_in_a_fight_cannot_be_healed_from_outside_it(fight):
    fight("/damage target:Möth amount:4P")
    assert elsewhere(fight, "/roll dice:agility+pistols").roll("test")["pool"] == 10
    assert not elsewhere(fight, "/heal target:Möth amount:all").ok


def test_a_pasted_block_is_previewed_and_then_serves_as_a_template(table):
    text = edited(BLOCK, ("\n", r"\n"))
    assert table(f'/character import\nform text:"{text}"').sheet["name"] == "Canal Warden"
    assert "none yet" in table("/character list").text
    squad = table("press Save\n/combat start\n/combat add name:W template:canal count:3 stats:armor=9")
    assert (squad.of("W3")["longarms"], squad.of("W3")["armor"]) == (5, 9)
    table("/damage target:W1 amount:3P\n/combat end")
    assert table("/character show").sheet["physical"] == 0


def test_every_template_joins_and_can_attack(table):
    table("/combat start\n/combat add name:Dummy stats:armor=99")
    # The vehicles, which come unarmed, are tried with the catalogue.
    names = [name for name in table.complete("combat add", "template") if not VEHICLES.exactly(name)]
    assert len(names) >= 12
    for number, name in enumerate(names):
        table(f'/combat add name:N{number}x template:"{name}"')
        assert table(f"/attack as:N{number}x target:Dummy").roll("attack")["pool"] >= 5


def test_a_squad_is_one_command_and_its_numbers_are_the_gms(table):
    table("/combat start")
    assert list(table('/combat add name:G template:"corp security" count:6').combatants) == [
        f"G{n}" for n in range(1, 7)
    ]
    assert "Armor" not in table("@alice /combat status name:G1").text
    assert "Corp Security" in table.refused("/combat add name:H template:corp secrity")


def test_other_games_take_no_saved_characters(table):
    table(f"{IMPORT}\n/combat start rules:newera")
    assert "Shadowrun 5" in table.refused("@alice /combat join")


def test_autocomplete_offers_only_the_callers_own(table):
    table(IMPORT)
    assert table.complete("character show", "name", user="alice") == ["Möth"]
    assert table.complete("character show", "name", user="bob") == []
    assert table.complete("combat join", "vehicle", user="alice") == ["Gull"]
    assert CARBINE in table.complete("reload", "weapon", user="alice")


def test_initiative_can_be_typed_as_a_sheet_prints_it(table):
    made = table('/character create name:Ace stats:"initiative=11+2d6 reaction=5 intuition=4"').sheet
    assert made["initiative"] == {"base": 11, "dice": 2}
    assert "score=14" in table.refused("/character set stats:initiative=14")


def test_joining_with_no_character_names_both_ways_in(table):
    table("/combat start")
    reason = table.refused("@alice /combat join")
    assert "/character import" in reason and "/combat add" in reason
    assert table("@alice press Join").has_button("Short form")


def test_a_launcher_is_loaded_with_a_warhead_by_name(table):
    table('@alice /character create name:Ace weapons:"shock glove, ArmTech MGL-12"')
    table("@alice /weapon set name:ArmTech stats:loaded=frag")
    assert weapon(sheet(table), "ArmTech MGL-12")["damage"] == "fragmentation-grenade"
    assert weapon(sheet(table), "Shock Glove")["damage"] == "8S(e)"


def test_an_old_export_does_not_replace_a_renamed_character(table, tmp_path):
    (tmp_path / "old.json").write_text(json.dumps(table(f"{IMPORT}\n@alice /character export").export))
    table("@alice /character set rename:Ghost stats:armor=20")
    assert "Möth is saved" in table(f'@alice /character import file:"{tmp_path / "old.json"}"').text
    assert table("@alice /character show name:Ghost").sheet["armor"] == 20


def test_a_second_nameless_block_does_not_replace_the_first_once_it_is_named(table):
    paste = '/character import text:"B A R S W L I C {} 3 3 3 3 3 3 3"\npress Save'
    table(f"{paste.format(4)}\n/character set rename:Guard")
    assert "Unnamed is saved" in table(paste.format(9)).text
    assert table("/character show name:Guard").sheet["attributes"]["body"] == 4
