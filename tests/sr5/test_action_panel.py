"""The action panel, by taps alone."""

import pytest

from bot.rules.sr5.rows.actions import ACTS, ActRow
from tests.support.taps import Screen

SAM = "B5 A6 R5 S4 W4 I4 edge=3 automatics=5 pistols=4 throwing=3 blades=4 first-aid=3 armor=12"
MAGE = "B3 A3 R3 W5 L5 I4 magic=5 spellcasting=6 pistols=2 spells=stunbolt,lightning-bolt,fireball,heal"
GUARD = "B4 A4 R3 W3 I3 edge=0 automatics=4 armor=12"


def begin(table, first="Sam", guard=GUARD, guards=3):
    table(f"""
        /combat start
        /combat add name:Sam stats:"{SAM}" weapons:"frag,Predator,AK-97" player:@alice
        /combat add name:Wiz stats:"{MAGE}" weapons:Predator player:@bob
        /combat add name:G count:{guards} stats:"{guard}" weapons:AK-97
        /edge use:seize as:{first} force:true
    """)
    return Screen.after(table, "/combat next", {"Sam": "alice", "Wiz": "bob"}.get(first, "GM"))


@pytest.fixture
def turn(table):
    return begin(table)


def test_the_turn_card_has_five_controls_and_scripts_keep_the_rest(turn):
    assert turn.labels == ["Attack with AK-97…", "Actions…", "End turn", "Details"]
    assert {"Take Cover", "Delay"} <= set(turn.line.buttons)


def test_opening_and_picking_are_no_steps(table, turn):
    before, steps = table.state, len(table.run(table.session.table.recent(1, 99)))
    panel = turn.press("Actions…").pick("Target", "G2")
    assert panel.report.private and panel.report.replaces
    assert panel.labels[:4] == ["Target", "Weapon", "Firing action", "Called shot"]
    assert table.state == before and len(table.run(table.session.table.recent(1, 99))) == steps


def test_the_live_line_follows_the_choices(turn):
    panel = turn.press("Actions…")
    assert "11 dice · " in panel.line.text and "% to hit · about " in panel.line.text
    assert "7 dice · " in panel.pick("Called shot", "Vitals").line.text


def test_a_called_burst_is_made_once_and_remembered(table, turn):
    panel = turn.press("Actions…").pick("Target", "G2").pick("Firing action", "Burst")
    panel = panel.pick("Called shot", "Vitals")
    table("dice 1 2 2 2 2 2 2")
    done = panel.press("Attack")
    assert done.labels == ["Actions…", "End turn"] and done.line.rolls_of("attack")
    assert table.state.encounter.combatants[1].in_hand.rounds == 38 - 3
    after = table.state
    assert "out of date" in panel.press("Attack").line.text and table.state == after
    again = done.press("Actions…").press("Attack…")
    assert again.picked("Target") + again.picked("Called shot") == ["G2", "Vitals"]
    assert again.picked("Firing action")[0].startswith("Burst")


def test_a_weapon_that_rules_out_a_pick_is_not_called_stale(turn):
    panel = turn.press("Actions…").pick("Firing action", "Full").pick("Weapon", "Ares Predator")
    assert "out of date" not in panel.line.text and panel.picked("Firing action")[0].startswith("Semi")


def test_a_target_who_has_left_makes_the_panel_say_so(table, turn):
    panel = turn.press("Actions…").pick("Target", "G2")
    table("/combat remove name:G2")
    again = panel.press("Attack")
    assert "out of date" in again.line.text and not again.line.rolls and "G2" not in again.options("Target")


def test_a_grenade_asks_who_is_near_and_how_near(table, turn):
    panel = turn.press("Actions…").pick("Weapon", "Frag").pick("Who is 2 m", "G2")
    panel = panel.pick("How near", "6 m").pick("Who is 6 m", "G3").pick("Switches", "Timer")
    table("dice 6 6 6 6")
    panel.press("Attack")
    (grenade,) = table.state.encounter.field.grenades
    names = {table.state.encounter.combatants[each].name: m for each, m in grenade.typed_metres.items()}
    assert names == {"G1": 0, "G2": 2, "G3": 6}


def test_the_quick_attack_never_throws_a_grenade(table, turn):
    table("/weapon ready name:frag as:Sam")
    done = turn.pick("Attack with", "G1")
    assert "Frag" not in done.report.title and "Predator" in done.report.title


def test_suppression_takes_a_zone_and_those_beside_it(table, turn):
    panel = turn.press("Actions…").pick("Firing action", "Suppressive Fire").pick("Who else is in", "G2")
    table("dice 6 6")
    panel.pick("Who is beside", "G3").press("Suppress")
    (zone,) = table.state.encounter.field.zones
    assert (len(zone.typed_inside), len(zone.typed_beside)) == (2, 1)


def test_a_mage_gets_her_spell_and_keeps_her_force(table):
    turn = begin(table, "Wiz")
    assert turn.labels[0] == "Attack with Stunbolt, Force 5…"
    panel = turn.press("Actions…")
    assert "11 dice · " in panel.line.text and "% to hit" in panel.line.text and "Drain 2" in panel.line.text
    panel = panel.pick("Weapon or spell", "Lightning").pick("Force", "Force 7")
    assert "% to hit" in panel.line.text and "Drain 4" in panel.line.text
    assert "Lightning Bolt · Force 7" in panel.press("Cast").line.text
    table('/combat set name:Wiz stats:"score=99"')
    while (turn := Screen.after(table, "/combat next", "bob")).line.turn["actor"] != "Wiz":
        pass
    assert "Lightning Bolt · Force 7" in turn.pick("Attack with", "G2").report.title


def test_acts_take_their_target_and_value(table, turn):
    overview = turn.press("Actions…").press("Other actions…")
    assert "8 m" in overview.pick("Any action", "Move").pick("Metres", "8 m").press("Move").line.text
    table("/damage target:Wiz amount:4P")
    aid = turn.press("Actions…").press("Other actions…").pick("Any action", "First Aid")
    assert aid.pick("Target", "Wiz").press("First Aid").line.rolls


def test_reloading_takes_ammo_and_an_order_stands(table, turn):
    overview = turn.press("Actions…").press("Other actions…")
    overview.press("Reload…").pick("Other ammo", "APDS").press("Reload")
    overview.press("Standing order…").pick("Standing order", "Standing order: Full")
    sam = table.state.encounter.combatants[1]
    assert (sam.in_hand.loaded, sam.order) == ("apds", "full-defense")


def test_out_of_turn_a_player_gets_their_own_interrupts(table, turn):
    table('/combat set name:Wiz stats:"score=12"')
    panel = turn.seen_by("bob").press("Actions…")
    assert panel.report.title == "Wiz's actions" and "End turn" not in panel.labels
    assert panel.pick("Any action", "Full Defense").press("Full Defense").line.of("Wiz")["score"] == 2
    assert not turn.seen_by("carol").press("Actions…").played.ok


def test_the_gm_acts_for_anyone_and_fires_volleys(table, turn):
    overview = turn.seen_by("GM").press("Actions…").press("Other actions…").pick("Act as", "As G1")
    volley = overview.press("Attack…").pick("Alone or together", "Volley").pick("More targets", "Wiz")
    assert len(volley.press("Attack").line.rolls_of("attack")) == 3


def test_a_new_table_row_appears_unasked(turn, monkeypatch):
    row = ActRow(id="whistle", name="Whistle", summary="Calls the dog.", cost="free")
    monkeypatch.setitem(ACTS.rows, row.id, row)
    monkeypatch.setattr(ACTS, "named", [*ACTS.named, (row.name, row)])
    panel = turn.press("Actions…").press("Other actions…").pick("Any action", "Whistle")
    assert "Sam · Whistle" in panel.press("Whistle").result.report.title


def test_a_panel_works_after_a_restart(stored_table):
    panel = begin(stored_table).press("Actions…").pick("Target", "G3")
    stored_table.restart()
    assert panel.press("Attack").line.roll("defense")["by"] == "G3"


def test_a_players_panel_is_the_same_whatever_the_npcs_numbers(table):
    def seen():
        panels = [turn.press("Actions…")]
        panels += [
            panels[0].pick("Weapon", "Frag").pick("Who is 2 m", "G2"),
            panels[0].press("Other actions…"),
        ]
        return [(each.line.text, each.line.menus, each.controls) for each in panels]

    turn = begin(table)
    before = seen()
    table('/combat set name:G stats:"B9 R8 I7 armor=0"')
    assert seen() == before


def test_a_hundred_combatants_are_all_there_to_pick(table):
    begin(table)
    for group in "HIJK":
        table(f'/combat add name:{group} count:19 stats:"{GUARD}"')
    table(f'/combat add name:L count:19 stats:"{GUARD}"')
    panel = Screen.after(table, "/combat next").press("Actions…")
    assert len(panel.options("Target")) >= 99
    assert len(panel.press("Other actions…").options("Act as")) == 100


def test_a_defense_is_three_controls_and_other_has_the_rest(table, turn):
    table('/combat set name:Sam stats:"score=20"\ndice 6 6 6')
    card = Screen.after(table, "/attack as:G1 target:Sam", "alice")
    assert [each.split(" (")[0] for each in card.labels] == ["Defend", "Full Defense", "Other…", "Details"]
    other = card.press("Other…")
    assert other.press("Lucky Cover").line.roll("defense")["by"] == "Sam"
    assert not other.press("Lucky Cover").line.rolls
    assert "Defend" not in card.seen_by("bob").press("Other…").labels


def test_edge_omits_second_chance_at_the_limit_and_stays_on_later_cards(table, turn):
    table("dice 6 6 6 6 6 6 | 6 6 6 6 6 6")
    turn.pick("Attack with", "G1")
    edge = turn.press("End turn").result.press("Actions…").press("Edge…")
    assert edge.choices("Spend Edge") == {"Push the Limit: Sam's attack on G1"}
    assert edge.report.title == "Sam has 2 of 3 Edge left"
    edge.press("Push")
    assert table.state.encounter.combatants[1].edge_left == 1


def test_each_of_two_players_whom_a_volley_drops_gets_their_own_edge(table):
    begin(table, guard="A9 automatics=12 edge=0", guards=4)
    table('/combat set name:Sam,Wiz stats:"score=30"\n/defend as:Sam order:plain\n/defend as:Wiz order:plain')
    table("/damage target:Sam,Wiz amount:8P\ndice " + " | ".join(["6 6 6 6 6"] * 4))
    card = Screen.after(table, "/attack as:G target:Sam,Wiz damage:12P")
    assert len(card.labels) <= 5
    for user, own, other in (("alice", "Sam", "Wiz"), ("bob", "Wiz", "Sam")):
        uses = card.seen_by(user).press("Edge…").choices("Spend Edge")
        assert any(each.startswith(f"Second Chance: {own}'s soak") for each in uses)
        assert any(each.startswith("Dead Man's Trigger") for each in uses)
        assert not any(f"{other}'s" in each for each in uses)


def test_a_panels_button_never_takes_an_old_prefix(table, turn):
    assert table("@alice press E").turn["actor"] != "Sam"
