"""A decker's whole turn by tapping, and what each view shows of the Matrix."""

import pytest

from bot.cards.brief import brief
from bot.model.record import Report, Row
from bot.model.redaction import redact
from bot.resolver import views
from bot.rules.common.panels.acting import actions_opener
from tests.support.matrix import faces, give, hack
from tests.support.taps import Screen


@pytest.fixture
def turn(run):
    """It is Dex's turn."""
    give(run, "Dex", "initiative-bonus=30")
    run("/combat next")
    return run


def turn_card(table, user="alice"):
    return Screen(table, user, views.turn_card(table.state))


def page(table, user="alice", name="Dex"):
    opener = actions_opener(table.combatant(name).id)
    return Screen(table, user, Report(title="", offers=(opener,))).press("Actions…")


def tracker_rows(table, *, for_gm=False):
    tracker = redact(views.trackers(table.state)["fight"], for_gm=for_gm)
    return {each.name: each for each in tracker.entries if isinstance(each, Row)}


def test_the_quick_action_is_a_matrix_action_and_never_a_punch(turn):
    card = turn_card(turn)
    assert card.labels[:2] == ["Hack…", "Actions…"] and len(brief(card.report).offers) <= 5
    assert {"Door: Hack on the Fly", "Door: Data Spike"} <= card.options("Hack")
    turn(faces((4, 12), (1, 6)))
    done = card.pick("Hack", "Door: Hack on the Fly")
    assert done.line.of("Dex")["marks"] == {"Door": 1}
    assert not card.pick("Hack", "Door: Hack on the Fly").played.changed
    assert "Hack…" not in turn_card(turn).labels


def test_only_her_player_or_the_gm_may_use_her_quick_action(turn):
    assert not turn_card(turn, "bob").pick("Hack", "Door: Data Spike").played.changed


def test_a_device_with_a_long_name_leaves_the_turn_card_fit_to_send(turn):
    long_name = "Maglock" + "x" * 83
    give(turn, "Door", f"devices={long_name}/3,Hinge/3")
    give(turn, "Dex", "marks=Door/Maglock/1,Door/Hinge/1")
    options = [option for offer in views.turn_card(turn.state).offers for option in offer.options]
    assert "Door's Hinge: Data Spike" in [each.label for each in options]
    assert max(len(each.id) for each in options) <= 100


def test_a_gun_is_offered_beside_it_only_in_ar(turn):
    turn("/weapon add as:Dex name:Predator\n/act as:Dex action:ready value:Predator force:true")
    turn.end_round()
    assert [each[:11] for each in turn_card(turn).labels[:2]] == ["Hack…", "Attack with"]
    give(turn, "Dex", "interface=hot")
    assert not any(each.startswith("Attack") for each in turn_card(turn).labels)
    assert "Attack…" not in page(turn).press("Other actions…").labels


def test_the_quick_action_finds_the_silent_and_enters_a_marked_host(turn):
    turn('/combat add name:Office template:"office host"')
    give(turn, "Spy", "silent")
    give(turn, "Dex", "marks=Office/1")
    options = turn_card(turn).options("Hack")
    assert {each for each in options if each.startswith("Spy")} == {"Spy: Matrix Perception"}
    assert "Office: Data Spike" not in options
    assert turn_card(turn).pick("Hack", "Office: Enter Host").line.of("Dex")["host"] == "Office"
    assert "in Office" in tracker_rows(turn)["Dex"].stances


def test_the_turn_card_gives_her_mode_and_boxes(run):
    give(run, "Dex", "initiative-bonus=30 silent")
    assert "Deck 0/9 · AR · running silent" in run("/combat next").text
    give(run, "Dex", "matrix=3 interface=hot")
    card = run.end_round().text
    assert "3/9\u00a0Matrix" in card.replace("9 Matrix", "9\u00a0Matrix") and "hot-sim" in card


def test_the_quick_attack_on_a_gunman_is_on_his_gun(turn):
    turn('/combat add name:Guard template:"corp security"')
    options = {each for each in turn_card(turn).options("Hack") if each.startswith("Guard")}
    assert options == {"Guard: Hack on the Fly", "Guard's Steyr TMP: Data Spike"}
    done = turn_card(turn).pick("Hack", "Guard's Steyr TMP")
    assert "Dex → Guard's Steyr TMP · Data Spike" in done.line.text


def test_a_technomancer_picks_a_form_and_its_level(run):
    run('/combat add name:Echo player:@bob stats:"resonance=4 software=6 willpower=4 initiative-bonus=30"')
    run("/combat next")
    panel = page(run, "bob", "Echo").pick("Target", "Door").pick("Action", "Resonance Spike")
    assert panel.picked("Level") == ["Level 4"] and len(panel.options("Level")) == 12
    panel = panel.pick("Level", "Level 7")
    assert "10 dice · " in panel.line.text and "Fading 4" in panel.line.text
    assert panel.press("Resonance Spike").line.rolls[0]["limit"] == 7


def test_the_page_offers_what_is_legal_and_says_what_marks_would_open(turn):
    panel = page(turn).pick("Target", "Door")
    assert "Data Spike" in panel.options("Action") and "Trace Icon" not in panel.options("Action")
    assert "With 2 marks:" in panel.line.text and "Trace Icon" in panel.line.text
    give(turn, "Dex", "marks=Door/2")
    assert "Trace Icon" in page(turn).pick("Target", "Door").options("Action")


def test_the_live_line_follows_the_picks_and_the_page_remembers_them(turn):
    panel = page(turn).pick("Target", "Spy").pick("Action", "Brute Force")
    assert "11 dice · " in panel.line.text
    panel = panel.pick("Marks", "2 marks")
    assert "7 dice · " in panel.line.text
    turn(faces((3, 7), (2, 8)))
    assert panel.press("Brute Force").line.of("Dex")["marks"] == {"Spy": 2}
    assert not panel.press("Brute Force").played.changed
    # With no action left, Actions… opens the overview.
    again = page(turn).press("Matrix…")
    assert [again.picked(each) for each in ("Target", "Action", "Marks")] == [
        ["Spy"],
        ["Brute Force"],
        ["2 marks (−4 dice)"],
    ]


def test_the_page_outlives_its_last_target(turn):
    hack(turn, "action:hack on the fly target:Door")
    turn("/combat remove name:Door")
    assert page(turn).press("Matrix…").picked("Target") == ["Spy"]


def test_the_deck_page_swaps_loads_and_switches(turn):
    give(turn, "Dex", "programs=hammer,armor")
    deck = page(turn).press("Deck…")
    swapped = deck.pick("Swap attributes", "Attack 5, Sleaze 6")
    assert (swapped.line.of("Dex")["attack"], swapped.line.of("Dex")["sleaze"]) == (5, 6)
    loaded = (
        swapped.press("Deck…").pick("Program slot", "In place of Armor").pick("Load a program", "Load Fork")
    )
    assert loaded.line.of("Dex")["programs"] == ["hammer", "fork"]
    hot = loaded.press("Deck…").pick("Mode", "Switch to hot-sim")
    assert hot.line.of("Dex")["interface"] == "hot"
    assert hot.press("Deck…").pick("Mode", "Run silent").line.of("Dex")["silent"]


def test_fork_adds_a_second_target(turn):
    give(turn, "Dex", "programs=fork")
    panel = page(turn).pick("Target", "Door").pick("Action", "Data Spike").pick("Second target", "Spy")
    assert len(panel.press("Data Spike").line.rolls_of("defense")) == 2


def test_someone_with_no_deck_sees_nothing_of_the_matrix(run):
    run('/combat add name:Sam player:@bob stats:"initiative-bonus=40 device-rating=3" weapons:Predator')
    seen = run("/combat next").text + run("@bob /combat status").text
    labels = turn_card(run, "bob").labels + page(run, "bob", "Sam").press("Other actions…").labels
    assert not [each for each in labels if each.startswith(("Hack", "Matrix", "Deck"))]
    assert "Deck" not in seen and "Matrix" not in seen


def test_my_view_has_her_persona_but_her_overwatch_score_only_with_a_baby_monitor(run):
    give(run, "Dex", "marks=Door/2 noise=2 programs=hammer overwatch=17")
    give(run, "Spy", "marks=Dex/1")
    own = run("@alice /combat status").text.replace("\u00a0", " ")
    for fact in ("2 on Door", "1 by Spy", "Attack 6 · Sleaze 5", "Hammer", "noise 2"):
        assert fact in own
    assert "Overwatch" not in own and "Firewall 6" not in own
    gms = run("/combat status").text.replace("\u00a0", " ")
    assert "Overwatch Score 17" in gms and "Firewall 6" in gms
    give(run, "Dex", "programs=baby-monitor")
    assert "Overwatch Score 17" in run("@alice /combat status").text


def test_she_does_not_know_the_mark_of_someone_she_has_not_spotted(run):
    give(run, "Spy", "marks=Dex/1 silent")
    assert "by Spy" not in run("@alice /combat status").text + run("@alice /combat status name:Dex").text
    assert "1 by Spy" in run("/combat status").text
    give(run, "Spy", "silent=0")
    assert "1 by Spy" in run("@alice /combat status name:Dex").text


def test_the_tracker_has_a_devices_matrix_boxes_for_the_gm_and_a_word_for_the_table(run):
    give(run, "Door", "matrix=4")
    public, gms = tracker_rows(run)["Door"], tracker_rows(run, for_gm=True)["Door"]
    assert (public.health, public.bars, public.details) == ("damaged", (), "")
    assert [(each.filled, each.size) for each in gms.bars] == [(4, 10)]
    give(run, "Door", "matrix=10")
    assert tracker_rows(run)["Door"].health == "bricked"


def test_no_public_card_of_a_run_has_more_than_five_controls(run):
    run("/combat add name:Eye template:spider count:2\n/weapon add as:Dex name:Predator")
    run("/act as:Dex action:ready value:Predator force:true\n/defend as:Dex order:ask")
    lines = [
        "/combat next",
        "/matrix as:Dex action:data spike target:Spy",
        "/matrix as:Spy action:hotf target:Dex",
    ]
    for line in lines * 4:
        for report in run.run(run.session.play(line)).reports:
            assert report.private or len(brief(report).offers) <= 5, report.title
