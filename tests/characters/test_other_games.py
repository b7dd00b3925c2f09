"""Saved characters and templates in Shadowrun 2 and NewEra."""

import json

import pytest

from bot.resolver.characters import character_rules
from bot.resolver.rulesets import RULESETS

SAM = '@alice /character create name:Sam rules:sr2 stats:"B5 firearms=6 armor=5/3" weapons:knife,heavy'
ISA = '@alice /character create name:Isa rules:newera stats:"strength=14 hp=25 shield=3" weapons:longsword'
GHOST = '@alice /character create name:Ghost stats:"agility=5 pistols=4" weapons:predator'


def sheet(table, name):
    return table(f"@alice /character show name:{name}")["sheet"]


def imported(table, tmp_path, export, user="bob"):
    (tmp_path / "export.json").write_text(json.dumps(export))
    return f'@{user} /character import file:"{(tmp_path / "export.json").as_posix()}"'


@pytest.mark.parametrize("rules", ["sr2", "newera"])
def test_every_template_and_weapon_comes_back_from_a_sheet_as_it_was(rules):
    characters = character_rules(rules)
    models = [characters.outfitted(None, row.stats, ",".join(row.weapons)) for row in characters.templates]
    models += [characters.outfitted(None, None, row.id) for row in characters.catalogue]
    for model in models:
        again = characters.combatant_of(characters.sheet_of(model))
        assert again.weapons == model.weapons
        assert characters.json_of(again) == characters.json_of(model)


@pytest.mark.parametrize("rules", ["sr2", "newera"])
def test_every_ready_made_row_is_a_template(table, rules):
    table(f"/combat start rules:{rules}\n/combat add name:Dummy")
    setup = RULESETS[rules].setup
    names = [row.name for row in (*setup.opposition, *setup.player_characters)]
    assert table.complete("combat add", "template") == names
    for name in names:
        table(
            f'/combat add name:"A {name}" template:{name}\n/character create name:"My {name}" template:{name}'
        )
        assert table(f'/attack as:"A {name}" target:Dummy').rolls_of("attack")
        table("/heal target:Dummy amount:all")
    assert "no template called" in table.refused('/combat add name:X template:"corp security"')


def test_a_shadowrun_2_fight_writes_back_wounds_and_ammo_and_revert_takes_them_away(stored_table):
    table = stored_table
    table(f"{SAM}\n/combat start rules:sr2\n@alice press Join\n/combat add name:G template:guard")
    table("@alice /attack target:G\n/damage target:Sam amount:3\n/combat set name:Sam stats:body=9")
    fired = table("/combat status").of("Sam")["rounds"]
    table.restart()
    table("/combat end")
    after = sheet(table, "Sam")
    assert (after["physical"], after["rounds"], after["body"], after["ballistic"]) == (3, fired, 5, 5)
    table("@alice /character revert")
    assert (sheet(table, "Sam")["physical"], sheet(table, "Sam")["rounds"]) == (0, fired + 1)


def test_a_newera_fight_writes_back_hp_and_ability_damage_which_heal_between_fights(table):
    table(f"{ISA}\n/combat start rules:newera\n@alice /combat join")
    table('/damage target:Isa amount:7\n/damage target:Isa amount:"2 strength"\n/combat end')
    hurt = sheet(table, "Isa")
    assert (hurt["hp"], hurt["max-hp"], hurt["strength"], hurt["shield"]) == (18, 25, 12, 3)
    table("@alice /heal target:Isa amount:all\n@alice /character set stats:max-hp=30")
    assert (sheet(table, "Isa")["hp"], sheet(table, "Isa")["strength"]) == (30, 14)


@pytest.mark.parametrize(("rules", "name", "made"), [("sr2", "Sam", SAM), ("newera", "Isa", ISA)])
def test_a_fight_ends_however_much_damage_was_done(table, rules, name, made):
    table(f"{made}\n/combat start rules:{rules}\n@alice /combat join")
    table(f"/damage target:{name} amount:99\n/damage target:{name} amount:99\n/combat end")
    assert sheet(table, name)["status"] != "up"


def test_each_game_has_an_active_character(table):
    table(f"{GHOST}\n{SAM}\n{ISA}")
    assert table("@alice /character list").text.count("(active)") == 3
    for rules, name in (("sr5", "Ghost"), ("sr2", "Sam"), ("newera", "Isa")):
        assert list(table(f"/combat start rules:{rules}\n@alice press Join").combatants) == [name]
        table("/combat end")
    assert table("@alice /roll dice:firearms tn:4").rolls[0]["pool"] == 6
    assert table("@alice /roll dice:agility+pistols as:Ghost").rolls[0]["pool"] == 9
    assert "Isa" in table("@alice /roll dice:d20+strength").text


def test_a_character_of_another_game_is_refused_with_the_way_out(table):
    table(f"{GHOST}\n/combat start rules:sr2")
    assert "/character create rules:sr2" in table.refused("@alice /combat join")
    assert "Ghost is a character of Shadowrun 5" in table.refused("@alice /combat add name:G template:Ghost")
    assert "Who do you play" in table("@alice press Join").text
    assert table.complete("combat join", "character", user="alice") == []


@pytest.mark.parametrize(("rules", "name"), [("sr2", "Rivet"), ("newera", "Wick")])
def test_keep_saves_a_ready_made_character_in_the_fights_game(table, rules, name):
    table(f"/combat start rules:{rules}\n@alice press Join\n@alice choose {name}\n@alice press Keep")
    assert sheet(table, name)["rules"] == rules


@pytest.mark.parametrize(("name", "made"), [("Sam", SAM), ("Isa", ISA)])
def test_an_export_comes_back_whole(table, tmp_path, name, made):
    export = table(f"{made}\n@alice /damage target:{name} amount:2\n@alice /character export")["export"]
    assert table(imported(table, tmp_path, export))["sheet"] == sheet(table, name)
    table(f"@carol /character create name:{name}")
    assert "another name" in table.refused(imported(table, tmp_path, export, "carol"))
    assert "I play sr5" in table.refused(imported(table, tmp_path, export | {"rules": "sr9"}))
    export["sheet"]["stats"]["pistols"] = 4
    assert "pistols" in table.refused(imported(table, tmp_path, export))


def test_a_shadowrun_5_export_names_no_game(table):
    assert "rules" not in table(f"{GHOST}\n@alice /character export")["export"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("/character create name:Sam rules:newera", "already have a Sam"),
        ("/character create name:Bo rules:sr2 stats:score=4", "A saved sheet has no score"),
        ("/character create name:Bo rules:sr2 stats:agility=4", "not a Shadowrun 2 stat"),
        ("/character set vehicle:Van", "no vehicles"),
        ("/character set name:Sam", "Say what to change"),
    ],
)
def test_bad_input_says_why(table, line, reason):
    before = table(f"{SAM}\n@alice /character list").text
    assert reason in table.refused(f"@alice {line}")
    assert table("@alice /character list").text == before


@pytest.mark.parametrize(("rules", "name", "made"), [("sr2", "Sam", SAM), ("newera", "Isa", ISA)])
def test_a_party_of_them_is_shown_and_hurt_between_fights(table, rules, name, made):
    assert name in table(f"/party start\n{made}\n@alice /party join\n/party show").text
    table("/damage target:party amount:2")
    assert "unhurt" not in table("@alice /character list").text and "25/25" not in table("/party show").text
