"""/check."""

import pytest

GHOST = "A6 I4 C4 W2 edge=2 sneaking=2 perception=1 hardware=1 knowledge=Gangs 2"
TANK = "A3 I2 edge=1"
MAKE = f'@alice /character create name:Ghost stats:"{GHOST}"\n@bob /character create name:Tank stats:"{TANK}"'


@pytest.fixture
def fight(table):
    table(f"{MAKE}\n/combat start\n@alice /combat join\n@bob /combat join")
    table('/combat add name:G count:2 stats:"I3 C5 W1 perception=1 con=2 leadership=3"')
    return table


@pytest.fixture
def party(table):
    table(f"{MAKE}\n/party start\n@alice /party join\n@bob /party join")
    return table


def pools(line):
    return [(roll["by"], roll["pool"]) for roll in line.rolls]


@pytest.mark.parametrize("place", ["fight", "party"])
def test_players_tap_and_are_held_to_the_threshold(request, place):
    table = request.getfixturevalue(place)
    called = table("/check test:perception who:party threshold:2")
    assert "Waiting for Ghost and Tank" in called.text
    assert called.rolls == []
    assert "asks nothing of you" in table.refused("@carol press Roll")
    rolled = table("dice 6 5 5 2 2\n@alice press Roll")
    assert pools(rolled) == [("Ghost", 1 + 4)]
    assert "Ghost succeeds with 1 net hit" in rolled.text
    assert "already" in table.refused("@alice press Roll")
    absent = table("dice 6\npress Roll")
    assert pools(absent) == [("Tank", 2 - 1)]
    assert "Tank fails" in absent.text


def test_npcs_roll_at_once_and_their_best_is_to_beat(fight):
    called = fight("dice 6 2 2 2 | 6 6 2 2\n/check test:sneaking who:Ghost,Tank vs:G")
    assert pools(called) == [("G1", 1 + 3), ("G2", 1 + 3)]
    assert "Ghost wins by 1 net hit" in fight("dice 6 6 6 2 2 2 2 2\n@alice press Roll").text
    assert "Tank ties" in fight("dice 6 6\n@bob press Roll").text
    assert "Intuition 3" not in fight("@bob press Details").text


@pytest.mark.parametrize(
    ("options", "pool"),
    [
        ("test:con", 2 + 5),
        ("test:etiquette", 1 + 5),
        ("test:intimidation", 5 + 1),
        ("test:leadership", 3 + 1),
        ("test:impersonation", 1 + 3),
        ("test:con vs-test:judge-intentions", 5 + 3),
    ],
)
def test_the_usual_opposition(fight, options, pool):
    assert pools(fight(f"/check {options} who:Ghost vs:G1")) == [("G1", pool)]


@pytest.mark.parametrize("place", ["fight", "party"])
def test_edge_before_and_after(request, place):
    table = request.getfixturevalue(place)
    table("/check test:perception who:party\n@alice press Edge")
    pushed = table("dice 5 5 5 5 5 5 5\n@alice press Push the Limit").roll("test")
    assert (pushed["pool"], pushed["hits"]) == (5 + 2, 7)
    assert "Edge 1/2" in table("@alice /character show").text
    table("dice 2\n@bob press Roll\n@bob press Edge")
    assert table("dice 5\n@bob press Second Chance").roll("test")["hits"] == 1
    assert "Edge 0/1" in table("@bob /character show").text
    assert "No live button" in table.refused("@bob press Edge")


def test_a_secret_check_leaves_no_trace(fight):
    before = fight.state
    secret = fight("/check test:perception who:party threshold:1 secret:true")
    assert (pools(secret), fight.state) == ([("Ghost", 5), ("Tank", 1)], before)
    assert "Perception" not in fight("@alice /combat log").text


def test_the_party_against_a_pool_or_a_template(party):
    assert pools(party("/check test:sneaking who:Ghost vs:7")) == [("Opponent", 7)]
    # The template has Intuition 6 and Perception 7.
    assert pools(party("/check test:sneaking who:party vs:sniper")) == [("Sniper", 13)]
    assert "party" in party.complete("check", "who")
    assert party.complete("check", "test")[0] == "perception"


@pytest.mark.parametrize(("test", "excuse"), [("hardware", "has no Hardware"), ("gangs", "has no such")])
def test_one_who_cannot_try_is_excused(party, test, excuse):
    text = party(f"/check test:{test} who:party").text
    assert f"Tank {excuse}" in text
    assert "Waiting for Ghost" in text


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("/check test:percepshun who:party", "perception"),
        ("/check test:medicine who:party", "cannot be defaulted"),
        ("/check test:con who:Nobody", "Nobody"),
        ("/check test:2d6+1 who:party", "not one test"),
        ("/check test:con who:party vs:Ghost", "both sides"),
        ("/check test:con who:party vs:G threshold:2", "threshold or"),
        ("/check test:con who:party vs-test:con", "vs:"),
        ("@alice /check test:con who:party", "Only the GM"),
    ],
)
def test_bad_input(fight, line, reason):
    assert reason in fight.refused(line)


def test_with_no_fight_it_is_the_partys_gms(table):
    assert "/party start" in table.refused("/check test:con who:party")
    table(f"{MAKE}\n/party start\n@alice /party join")
    assert "party's GM" in table.refused("@alice /check test:con who:party")


def test_a_card_does_not_outlive_its_fight(fight):
    fight("/check test:con who:party\n/combat end")
    assert "no longer here" in fight.refused("@alice press Roll")


def test_the_active_character_rolls_beside_a_fight(table):
    table(f"{MAKE}\n/combat start\n/combat add name:G")
    assert pools(table("dice 2 2 2 2 2\n@alice /roll dice:perception")) == [("Ghost", 5)]
    table("@alice press Second Chance")
    assert "Edge 1/2" in table("@alice /character show").text
    assert table.complete("roll", "dice", "gan", user="alice") == ["gangs"]


def test_a_skill_from_the_characters_card(table):
    table(f"{MAKE}\n@alice /character show")
    assert pools(table("@alice choose Gangs")) == [("Ghost", 2 + 4)]


def test_the_partys_gm_sees_a_private_roll(table):
    table(f"{MAKE}\n@carol /party start\n@alice /party join\ndice 6 6 2\n@alice /roll dice:3 private:true")
    (card,) = table.run(table.session.play("@alice press Show the GM")).reports
    assert [each.name for each in card.pings] == ["carol"]
    table.refused("@bob press See it")
    assert "2 hits" in table("@carol press See it").text


def test_a_check_against_the_unseen_is_secret(fight):
    fight('/combat add name:Lurker stats:"A5 sneaking=4 unseen"')
    secret = fight("/check test:perception who:party vs:Lurker")
    assert pools(secret) == [("Ghost", 5), ("Tank", 1), ("Lurker", 4 + 5)]
    assert "Lurker" not in fight("@alice /combat log").text


@pytest.mark.parametrize(
    "rolling",
    [
        "/check test:perception who:Ghost\ndice 2 2 2 2 2\n@alice press Roll\n@alice press Edge",
        "dice 2 2 2 2 2\n@alice /roll dice:perception",
    ],
)
def test_undo_gives_back_the_edge_and_says_that_the_dice_stand(fight, rolling):
    assert fight(f"{rolling}\n@alice press Second Chance").of("Ghost")["edge-left"] == 1
    undone = fight("/combat undo")
    assert undone.of("Ghost")["edge-left"] == 2 and "its dice stand" in undone.text
