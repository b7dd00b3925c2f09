"""What a newcomer or a hurried GM must be able to find by tapping."""

from tests.sr5.test_action_panel import begin
from tests.support.taps import Screen


def test_someone_who_is_not_in_the_fight_is_offered_join(table):
    refused = begin(table).seen_by("carol").press("Actions…")
    joined = refused.press("Join").pick("A ready-made", "Rivet")
    assert joined.report.title == "✓ You play Rivet"


def test_with_no_action_left_the_panel_opens_on_the_overview(table):
    turn = begin(table)
    table('@alice /act action:"complex action"')
    assert turn.press("Actions…").report.title == "Sam's actions"


def test_the_gm_is_told_that_ending_the_turn_answers_for_the_target(table):
    panel = begin(table, first="G1").press("Actions…").pick("Target", "Sam")
    table("dice 6 6 6")
    closed = panel.press("Attack")
    assert [each.text for each in closed.report.entries] == [
        "Waiting for alice. Ending the turn now answers for them."
    ]


def test_help_against_two_attacks_on_one_ally_names_each_attacker(table):
    begin(table, first="G1")
    table("dice 6 6 | 6 6")
    volley = Screen.after(table, "/attack as:G1,G2 target:Wiz", "alice")
    offered = volley.press("Other…").labels
    assert {f"Lucky Duck (2 Edge): Wiz against {name}" for name in ("G1", "G2")} <= set(offered)


def test_adding_opposition_keeps_the_template_for_the_next_squad(table):
    page = Screen.after(table, "/combat start").press("Opposition…").pick("Who", "Ganger")
    assert page.press("Add 2").picked("Who") == ["Ganger"]


def edge_page(turn):
    """A round's first turn card has Details in the place of Edge…."""
    return turn.press("Actions…").press("Other actions…").press("Edge…")


def test_edge_lists_the_pressers_free_rolls_and_spends_on_them(table):
    turn = begin(table)
    table("""
        dice 5 2 2 2 | 5 2 2
        @alice /roll dice:"4 sneaking"
        @bob /roll dice:3
        dice 6 6 2
    """)
    page = edge_page(turn)
    assert [each for each in page.labels if ":" in each] == [
        "Second Chance: Sam's sneaking",
        "Push the Limit: Sam's sneaking",
    ]
    assert "3 hits" in page.press("Second Chance").result.report.headline
    afterwards = edge_page(turn)
    # The other point seized the initiative.
    assert afterwards.report.title == "Sam has 1 of 3 Edge left"
    assert not [each for each in afterwards.labels if ":" in each]


def test_edge_shows_nobody_anothers_private_roll(table):
    turn = begin(table)
    table('@alice /roll dice:"4 palming" private:true')
    assert "palming" not in str(edge_page(turn.seen_by("GM")).report)
    assert "palming" in str(edge_page(turn).report)
