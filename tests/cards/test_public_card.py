"""What the channel sees of a step, and what is behind Details."""

import pytest

from bot.cards.brief import brief
from bot.console.commands import player_named
from bot.console.output import as_json
from bot.model.record import Note, Report, Roll, Verdict
from tests.support.terminal import Terminal

SET_UP = """
/combat start
@alice /combat add name:Ghost stats:"agility=6 reaction=4 intuition=4 pistols=5 body=3 armor=9 edge=3" \
weapons:"Colt America L36"
/combat add name:G count:5 stats:"agility=4 reaction=3 intuition=3 pistols=3 body=4 armor=11 edge=2" \
weapons:"Ares Predator V"
dice 6 | 1
"""


@pytest.fixture
def fight(table):
    table(SET_UP)
    table("/combat next")
    return table


def public(table, line):
    """The last card that the line puts in the channel."""
    played = table.run(table.session.play(line))
    assert played.ok
    return brief(played.reports[-1])


def test_an_attack_shows_its_result_and_dice_but_no_sum(fight):
    fight("dice 6 6 5 5 1 | 5 | 6")
    card = public(fight, "@alice /attack target:G1")
    assert card.title == "Ghost hits G1 for 9 Stun" and not card.kicker
    assert card.lines[-1].text.startswith("Attack 4 6 6 5 5 ")
    assert card.lines[-1].text.endswith(" 1 · defense\u00a01 · soak\u00a01")
    assert card.lines[0].text == "G1 is knocked prone and badly wounded."
    assert (
        "ammo" not in card.text and "1 Simple Action left · ammo 10/11" in fight("@alice press Details").text
    )
    assert "Agility" not in card.text and "DV" not in card.text


def test_scripts_still_get_the_sums(fight):
    line = fight("@alice /attack target:G1")
    assert "\n11 dice = Pistols 5 + Agility 6" in line.text and "Details" in line.controls


@pytest.mark.parametrize("label", ["Details", "GM view"])
def test_details_is_redacted_for_whoever_pressed_it(fight, label):
    fight("dice 6 6 5 5 | 5 | 6\n@alice /attack target:G1")
    assert "Body 4 + armor 11" in fight(f"press {label}").text
    theirs = fight(f"@bob press {label}")
    assert "Pistols 5 + Agility 6" in theirs.text and "armor 11" not in theirs.text
    assert not theirs.buttons


def test_details_works_after_a_restart(tmp_path):
    table = Terminal(tmp_path / "bot.db")
    try:
        table(f"{SET_UP}/combat next\n@alice /attack target:G1")
        table.restart()
        assert "Pistols 5 + Agility 6" in table("@alice press Details").text
    finally:
        table.close()


def test_the_gm_of_a_later_fight_is_shown_no_npc_numbers_of_an_earlier_one(fight):
    fight("dice 6 6 5 5 | 5 | 6")
    details = public(fight, "@alice /attack target:G1").offers[-1].press
    fight("/combat end\n@bob /combat start")
    session = fight.session
    text = as_json(fight.run(session.table.play(session.call(player_named("bob")), details)))["text"]
    assert "Pistols 5" in text and "armor 11" not in text


def test_an_abbreviation_still_means_defend(fight):
    fight("dice 6 6\n/attack as:G1 target:Ghost\n@alice /roll dice:agility+pistols")
    assert fight("@alice press De").rolls_of("defense")


def test_a_volley_of_five_is_one_headline_and_one_line_of_results(fight):
    # Only the first two hit, at DV 8 + 1 against armor 8, and each is soaked down to 3 boxes.
    fight("dice 6 | 6 | 2 | 2 | 2\n/attack as:G target:Ghost")
    fight("dice 2 | 6 6 6 6 6 6 | 2 | 6 6 6 6 6 6 | 6 | 6 | 6")
    card = public(fight, "@alice press Defend")
    assert card.title == "Ghost takes 6 Physical from 2 of 5 attacks"
    assert [each.text for each in card.lines] == [
        "Ghost is wounded: 6/10 Physical, wounds −2.",
        "⚠️ It is not G's turn.",
        "Attack 1, 1, 0, 0, 0 · defense 0, 0, 1, 1, 1 · soak 6, 6",
    ]


def test_each_target_has_one_line():
    blows = (
        Verdict("A hits X for 3 Stun", "bad", "A", "X", 3, "Stun", "scratched"),
        Verdict("B hits Y for 9 Physical: Y is down", "bad", "B", "Y", 9, "Physical", "down"),
        Verdict("C hits X for 4 Physical", "bad", "C", "X", 4, "Physical", "wounded"),
        Verdict("D misses Z", "good", "D", "Z"),
        Verdict("E misses Z", "good", "E", "Z"),
    )
    card = brief(Report(title="Volley", entries=(*blows, Note("X is knocked prone."))))
    assert [each.text for each in card.lines] == [
        "X takes 3 Stun and 4 Physical from 2 of 2 attacks · knocked prone and wounded",
        "B hits Y for 9 Physical: Y is down",
        "Z is unhurt by 2 attacks",
    ]


def test_a_glitch_is_never_folded_away(fight):
    fight("dice 6 | 1 1 1 1 6 | 2 | 2 | 2")
    assert "G2 · attack on Ghost 1 hit · ⚠️ glitch" in public(fight, "/attack as:G target:Ghost").text


def test_warnings_and_small_print_stay():
    notes = (Note("The GM's call.", detail=True), Note("Out of turn.", tone="warning", detail=True))
    card = brief(Report(title="Done", entries=(*notes, Note("DV 9", detail=True, folded=True))))
    assert card.text == "Done\n⚠️ Out of turn.\nThe GM's call."


def test_a_free_roll_says_how_it_was_read_and_needs_no_details(table):
    card = public(table, "/roll dice:2d20kh1")
    assert "keep the highest 1" in card.text and [each.label for each in card.offers] == ["Again"]


def test_the_turn_card_is_enough_to_act_on(table):
    table(SET_UP)
    card = public(table, "/combat next")
    assert (card.kicker, card.title) == ("Round 1, pass 1 · initiative 14", "Ghost's turn")
    for fact in ("0/10P", "Edge 3/3", "11/11", "2 Simple Actions or 1 Complex", "Next: G1, G2 and G3"):
        assert fact in card.text
    assert "Intuition" not in card.text and "Reaction 4 + Intuition 4" in table("@alice press Details").text


def test_a_turn_cards_buttons_fit_one_row_of_a_phone(table):
    table(f'{SET_UP}@bob /combat add name:Wisp stats:"reaction=4 intuition=4 edge=2"\ndice 6 | 1 | 3')
    cards = [public(table, "/combat next") for _ in range(3)]
    assert {card.title: [each.label for each in card.offers if not each.options] for card in cards} == {
        "Ghost's turn": ["Actions…", "End turn", "Details"],
        "Wisp's turn": ["Actions…", "Edge…", "End turn"],
        "G1's turn": ["Actions…", "End turn", "Details"],
    }


def test_a_roll_is_told_without_repeating_or_running_into_a_number():
    rolls = (
        Roll(kind="attack", by="Ann", size=1, faces=(16,), total=16, formula="1d20"),
        Roll(kind="drain", by="Ann", label="Drain 2", size=2, faces=(6, 2), hits=1),
    )
    card = brief(Report(title="Ann on Orc", entries=(Verdict("Orc is hit"), *rolls)))
    assert [each.text for each in card.lines] == ["Attack 16", "Against Drain 2: 1 6 2"]


def test_a_grenades_scatter_is_told_in_words_alone(fight):
    fight('/combat add name:Lob weapons:"Fragmentation Grenade" player:@bob\ndice 2')
    card = public(fight, "@bob /attack target:G1")
    assert "lands" in card.text and "scatter" not in card.text


def test_a_panel_says_what_its_buttons_do(fight):
    fight("dice 6 6\n/attack as:G1 target:Ghost")
    assert "Full Defense: Adds Willpower" in fight("@alice press Other…").text
    fight("dice 6\n@alice press Defend")
    assert "Second Chance: Roll again" in fight("@alice press Edge…").text


def test_the_turn_card_warns_once_the_next_shot_would_lose_dice_to_recoil(table):
    # Strength 3 and no compensation in the gun absorb 1 + 1 bullets.
    table("""/combat start
@alice /combat add name:Sam stats:"strength=3 reaction=1 intuition=1" weapons:"Colt America L36"
/combat add name:G stats:"reaction=1 intuition=1 body=9 armor=30"
dice 6 | 1
/combat next""")
    warned = []
    for _ in range(2):
        table("@alice /attack target:G\n/combat next\ndice 6 | 1")
        warned.append("Steady, under Actions…" in public(table, "/combat next").text)
    assert warned == [False, True]
    menus = table("@alice press Actions…\n@alice press Other actions…").menus
    assert "Steady" in menus["What suits the moment…"]


def test_an_npcs_turn_card_holds_none_of_its_numbers(fight):
    card = public(fight, "/combat next")
    assert [each.text for each in card.lines] == ["Unhurt", "Ares Predator V"]
    assert "Edge 2/2" in fight("press Details").text


@pytest.mark.parametrize(
    ("set_up", "facts"),
    [
        ("/combat start rules:sr2\n@alice /combat add name:Sam", ["0/10", "Combat Pool", "2 Simple Actions"]),
        ("/combat start rules:newera\n@alice /combat add name:Sam", [" HP", "frames"]),
        (
            "/chase start\n@alice /chase add name:Sam side:quarry\n/chase add name:Cop side:pursuer",
            ["0/10V", "1 maneuver"],
        ),
    ],
)
def test_every_game_has_such_a_turn_card(table, set_up, facts):
    table(f"{set_up}\ndice 6 | 1")
    card = public(table, "/combat next")
    assert card.title.startswith("Sam's turn") and all(fact in card.text for fact in facts)


@pytest.mark.parametrize("rules", ["sr5", "sr2", "newera"])
def test_joining_is_one_line(table, rules):
    table(f"/combat start rules:{rules}")
    assert public(table, "@alice /combat add name:Sam").text == "Sam joins the fight, played by alice"
    assert len(table("@alice press Details").text.splitlines()) > 3


def test_undo_names_the_button_that_it_takes_back(fight):
    fight("@alice press End turn")
    assert "End turn by alice" in fight("/combat undo").text


def test_a_check_names_the_other_sides_roll_while_it_is_the_only_one(fight):
    fight("dice 6 5")
    card = public(fight, "/check test:sneaking who:Ghost vs:G1")
    assert (card.title, card.lines[-1].text) == ("Waiting for Ghost", "G1 2 hits")


def test_a_long_rest_gives_each_persons_rolls_one_line(table):
    table('@alice /character create name:Ghost stats:"body=1"\n/party start\n@alice /party join')
    table("/damage target:Ghost amount:6P\ndice 6 2 | 2 2 | 6 2 | 6 5 | 6 2")
    card = public(table, "/party rest time:5d")
    assert [each.text for each in card.lines if "recovery" in each.text] == [
        "Ghost · Physical recovery 1, 0, 1, 2, 1 hits"
    ]


def test_a_repeated_free_roll_keeps_all_its_dice(table):
    table("dice 6 2 | 6 2 | 6 2 | 6 2 | 6 2")
    card = public(table, '/roll dice:"5#2 shooting"')
    assert sum(each.text.endswith("6 2") for each in card.lines) == 5
