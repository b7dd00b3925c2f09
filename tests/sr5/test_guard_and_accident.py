"""A spirit's Guard and Accident on the tests that are no action: /roll and /check."""

import pytest

GLITCH = "dice 1 1 1 1 5"


@pytest.fixture
def fight(table):
    """Sam rolls 6 dice for Perception. Ash is Wren's, and owes 3 services."""
    table("""
        /combat start
        /combat add name:Sam stats:"I3 W3 L3 C3 perception=3 edge=3" player:@bob
        /combat add name:Ash template:"earth spirit" stats:"services=4" player:@alice
        /combat add name:Imp template:"air spirit"
    """)
    return table


def guarded(table, how):
    table(f"@alice /act as:Ash action:guard target:Sam value:{how}")


def struck(table, net_hits):
    table(f"dice {'6 ' * net_hits}| 2\n/act as:Imp action:accident target:Sam")


def test_an_accident_falls_on_one_roll(fight):
    struck(fight, 1)
    roll = fight("dice 6 6\n@bob /roll dice:perception").roll("test")
    assert (roll["glitch"], roll["hits"]) == ("glitch", 2)
    assert not fight("dice 6 6\n@bob /roll dice:perception").roll("test")["glitch"]


def test_a_bare_pool_is_not_the_characters_test(fight):
    struck(fight, 1)
    line = fight("dice 6 6\n@bob /roll dice:6")
    assert not line.roll("test")["glitch"] and "accident" in line.of("Sam")["effects"]


def test_four_net_hits_end_an_extended_test(fight):
    struck(fight, 4)
    roll = fight("dice 6 6\n@bob /roll dice:perception extended:true threshold:9").roll("test")
    assert (roll["glitch"], roll["hits"]) == ("critical", 0)


def test_a_guard_that_needs_no_asking_cancels_a_rolls_glitch(fight):
    guarded(fight, "always")
    line = fight(f"{GLITCH}\n@bob /roll dice:perception")
    assert not line.roll("test")["glitch"] and line.of("Ash")["services"] == 2
    assert not fight("dice 5\n@bob press Second Chance").roll("test")["glitch"]


ROLLS = ["{dice}\n@bob /roll dice:perception", "/check test:perception who:Sam\n{dice}\n@bob press Roll"]


@pytest.mark.parametrize("rolling", ROLLS)
def test_the_spirits_player_presses_guard_once(fight, rolling):
    guarded(fight, "ask")
    line = fight(rolling.format(dice=GLITCH))
    assert line.roll("test")["glitch"] == "glitch"
    assert "Guard (1 service)" in line.controls and len(line.controls) <= 5
    fight.refused("@bob press Guard")
    line = fight("@alice press Guard")
    assert not line.roll("test")["glitch"] and line.of("Ash")["services"] == 2
    assert not line.has_button("Guard")


@pytest.mark.parametrize("rolling", ROLLS)
def test_guard_gives_back_the_hits_of_a_grave_accident(fight, rolling):
    guarded(fight, "ask")
    struck(fight, 4)
    assert fight(rolling.format(dice="dice 6 6")).roll("test")["hits"] == 0
    roll = fight("@alice press Guard").roll("test")
    assert (roll["glitch"], roll["hits"]) == (None, 2)


@pytest.mark.parametrize("rolling", [*ROLLS, "{dice}\n@bob /act action:observe"])
@pytest.mark.parametrize(
    ("net_hits", "use", "left"),
    [(1, "Second Chance", "glitch"), (1, "Close Call", None), (4, "Close Call", "glitch")],
)
def test_only_close_call_eases_an_accident(fight, rolling, net_hits, use, left):
    struck(fight, net_hits)
    fight(rolling.format(dice="dice 6 6"))
    assert fight(f"dice 5\n@bob press {use}").roll("test")["glitch"] == left
