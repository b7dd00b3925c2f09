"""Setting a fight up from the opening card, by tapping."""

import pytest

from bot.resolver.rulesets import RULESETS
from bot.rules.sr5.characters.setup import RUNNERS
from bot.rules.sr5.characters.templates import SPECIALISTS, TEMPLATES
from bot.rules.sr5.state.skills import SKILLS
from tests.support.sheets import BLOCK, edited

ACE = '@alice /character create name:Ace stats:"pistols=4" weapons:"Ares Predator V"'


def test_the_opening_card_has_five_controls(table):
    assert table("/combat start").controls == ["Join", "Opposition…", "Scene…", "Roll initiative", "Map…"]


def test_four_runners_and_six_guards_take_eleven_taps(table):
    table("/combat start")
    taps = [
        f"@{player} {tap}"
        for player, runner in {"ann": "Rivet", "bo": "Cinder", "cy": "Lantern", "di": "Anvil"}.items()
        for tap in ("press Join", f"choose {runner}")
    ] + ["press Opposition…", "press Add 6", "press Roll initiative"]
    rolled = table("\n".join(taps))
    assert len(taps) == 11 and len(rolled.combatants) == 10
    assert table.state.encounter.actor and table.combatant("Cinder").player.name == "bo"
    assert table.combatant("Guard6").grunt and table.combatant("Guard6").player is None


@pytest.mark.parametrize(
    ("rules", "name"),
    [(rules, row.name) for rules, game in RULESETS.items() for row in game.setup.player_characters],
)
def test_every_ready_made_character_joins_and_attacks(table, rules, name):
    table(f"/combat start rules:{rules}\n@alice press Join")
    assert f"{name} joins the fight, played by alice" in table(f"@alice choose {name}").text
    table("press Opposition…\npress Add 1\npress Roll initiative")
    foe = list(table.state.encounter.combatants.values())[-1].name
    assert table(f"/attack as:{name} target:{foe}").rolls_of("attack", name)


@pytest.mark.parametrize(
    ("rules", "name"),
    [(rules, row.name) for rules, game in RULESETS.items() for row in game.setup.opposition],
)
def test_every_template_is_added_by_tapping(table, rules, name):
    added = table(f"/combat start rules:{rules}\npress Opposition…\nchoose {name}\npress Add 2")
    assert len(added.combatants) == 2
    assert all(who.player is None and who.weapons for who in table.state.encounter.combatants.values())


@pytest.mark.parametrize("row", list(RUNNERS), ids=lambda row: row.id)
def test_a_ready_made_runner_keeps_to_a_new_characters_limits(table, row):
    table(f"/combat start\n@alice press Join\n@alice choose {row.name}")
    who = table.combatant(row.name)
    assert 4 <= max(who.stat(skill) for skill in SKILLS) <= 6
    assert who.stat("magic") <= 6 and who.stat("initiative-dice") <= 3 and not who.grunt


def test_specialists_stand_in_for_some_of_a_squad(table):
    table("/combat start\n@alice press Join\n@alice choose Anvil")
    added = table("press Opposition…\nchoose Grenadier, Squad Mage\npress Add 6")
    assert set(added.combatants) == {"Anvil", "Guard1", "Guard2", "Guard3", "Guard4", "Grenadier", "Mage"}
    assert table.combatant("Grenadier").in_hand.name == "Steyr TMP"
    # Agility 4 and Throwing 4; Magic 4 and Spellcasting 4.
    assert table("/cast as:Mage spell:stunbolt spell-force:3 target:Anvil").rolls[0]["pool"] == 8
    assert table.combatant("Grenadier").stat("throwing") == 4 and table.combatant("Grenadier").weapon(
        "Fragmentation Grenade"
    )


def test_every_specialist_of_every_template_can_be_added(table):
    variants = ", ".join(row.name for row in SPECIALISTS)
    people = [row for row in TEMPLATES if row.specialists()]
    for row in people:
        added = table(f"/combat start\npress Opposition…\nchoose {row.name}\nchoose {variants}\npress Add 6")
        assert len(added.combatants) == 6
        table("/combat end")
    assert len(people) == len(TEMPLATES.rows) - 1


def test_a_second_squad_has_its_own_name_and_one_undo_takes_a_whole_squad_back(table):
    table("/combat start\npress Opposition…\npress Add 2\nchoose Grenadier")
    assert set(table("press Add 3").combatants) == {"Guard1", "Guard2", "Guard B1", "Guard B2", "Grenadier"}
    assert set(table("/combat undo").combatants) == {"Guard1", "Guard2"}


def test_a_double_tap_adds_one_squad(table):
    table("/combat start\npress Opposition…")
    (add,) = table.session.buttons.named("Add 3", table.gm, None)
    for _ in range(2):
        played = table.run(table.session.table.play(table.session.call(table.gm), add.press))
    assert len(played.state.encounter.combatants) == 3 and not played.changed


@pytest.mark.parametrize("label", ["Opposition…", "Scene…", "Roll initiative"])
def test_players_cannot_use_the_gms_controls(table, label):
    table("/combat start\n/combat add name:G")
    assert "Only the GM" in table.refused(f"@alice press {label}")


def test_the_scene_is_set_by_picking(table):
    table("/combat start\npress Scene…\nchoose Everyone at 20 m\nchoose dim")
    assert "Scene: dim light, 20 m" in table("press Set the scene").text


def test_shadowrun_2_has_a_scene_and_newera_none(table):
    table("/combat start rules:sr2\npress Scene…\nchoose long\npress Set the scene")
    assert table.state.encounter.band == 2
    assert "Scene…" not in table("/combat end\n/combat start rules:newera").controls


def test_a_script_still_joins_an_active_character_at_once(table):
    assert "Ace joins the fight" in table(f"{ACE}\n/combat start\n@alice press Join").text


def test_join_offers_saved_characters_and_no_runner_that_is_taken(table):
    table("/combat start\n@bob press Join\n@bob choose Rivet")
    panel = table(f"{ACE}\n@alice /combat add name:Spare\n@alice press My view\n@alice press Characters…")
    saved, ready_made = panel.menus.values()
    assert saved == ["Ace"] and len(ready_made) == len(RUNNERS.rows) - 1 and "Rivet" not in ready_made
    table("@alice press Play Ace")
    assert table.combatant("Ace").character


@pytest.mark.parametrize("rules", RULESETS)
def test_the_short_form_joins_with_only_a_name(table, rules):
    table(f"/combat start rules:{rules}\n@alice press Join\n@alice press Short form")
    assert "Zed joins the fight, played by alice" in table("@alice form name:Zed").text
    assert table.combatant("Zed").weapons


def test_a_bad_short_form_changes_nothing(table):
    table("/combat start\n@alice press Join\n@alice press Short form")
    assert "agilty" in table.refused("@alice form name:Zed stats:agilty=4")
    table("press Opposition…\npress Type stats")
    assert "1 to 100" in table.refused("form name:Rat count:many")
    assert set(table("form name:Rat count:2").combatants) == {"Rat1", "Rat2"}


def test_a_ready_made_runner_can_be_kept(table):
    kept = table("/combat start\n@alice press Join\n@alice choose Cinder\n@alice press Keep")
    assert "Cinder is saved" in kept.text and not kept.has_button("Join")
    table("/combat end\n/combat start\n@alice press Join")
    assert table.combatant("Cinder").character and "heal" in table.combatant("Cinder").abilities.spells


@pytest.mark.parametrize("saved_before", [False, True])
def test_a_paste_ends_in_the_fight_and_its_damage_is_written_back(table, saved_before):
    text = edited(BLOCK).replace("\n", "\\n").replace('"', '\\"')
    table("/combat start\n@alice press Join")
    if saved_before:
        table(f'@alice /character import text:"{text}"\n@alice press Save')
    table(f'@alice press Paste\n@alice form text:"{text}"')
    assert "Canal Warden joins the fight" in table("@alice press Save and join").text
    table("/damage target:Canal amount:2P\n/combat end")
    assert table("@alice /character show").sheet["physical"] == 2


def test_the_gm_ends_the_fight_by_tapping(table):
    table("/combat start\n/combat add name:G\n/combat next\npress My view\npress Finish fight…")
    assert "The fight is over" in table("press End the fight").text


def test_a_panel_works_after_a_restart_and_not_after_its_fight(stored_table):
    table = stored_table
    table("/combat start")
    table.restart()
    table("@alice press Join\n@alice choose Moss\n@bob press Join\n/combat end")
    assert "has ended" in table.refused("@bob choose Rivet")
