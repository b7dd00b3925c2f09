"""Leadership, and when grunts break."""

import pytest


@pytest.fixture
def team(table):
    table('/combat start\n/combat add name:Face player:alice stats:"R9 I9 C6 W6 leadership=2"')
    table('/combat add name:Sam player:bob stats:"A4 R2 I4 sneaking=2 pistols=3" weapons:"Ares Predator V"')
    table("/combat add name:Foe\n/combat next")
    return table


def lead(team, options, hits):
    faces = " ".join("5" if die < hits else "2" for die in range(6 + 2))
    return team(f"dice {faces}\n@alice /act {options}")


def test_rally_gives_one_initiative_for_two_full_hits(team):
    before = team("/combat status")
    after = lead(team, "action:rally", 5)
    assert [after.of(name)["score"] - before.of(name)["score"] for name in ("Face", "Sam", "Foe")] == [
        0,
        2,
        0,
    ]


def test_direct_is_teamwork_for_one_skill_test(team):
    plain = team("@bob /roll dice:sneaking").roll("test")
    lead(team, "action:direct target:Sam", 4)
    assert team("@bob /roll dice:memory").roll("test")["pool"] == 3 + 3
    helped = team("@bob /roll dice:sneaking").roll("test")
    assert (helped["pool"], helped["limit"]) == (4 + 2 + 2, plain["limit"] + 1)
    assert team("@bob /roll dice:sneaking").roll("test")["pool"] == 4 + 2


def test_direct_helps_an_attack(team):
    lead(team, "action:direct target:Sam", 2)
    assert team("@bob /attack target:Foe").roll("attack")["modifiers"]["teamwork"] == 2


def test_inspire_helps_against_surprise(team):
    lead(team, "action:inspire", 3)
    assert team("/combat surprise").roll("test", "Sam")["pool"] == 2 + 4 + 3


def test_a_leader_needs_followers(team):
    assert "follower" in team.refused("/act as:Foe action:rally")


def squad(table, rating):
    table(f'/combat start\n/combat add name:G count:8 grunt:true stats:"professional-rating={rating}"')


def fell(table, number):
    return table(f"/combat set name:G{number} stats:physical=10").text


@pytest.mark.parametrize(("rating", "down"), [(0, 1), (1, 3), (2, 3), (3, 5), (4, 5), (5, None), (6, None)])
def test_the_gm_is_told_once_when_eight_grunts_would_break(table, rating, down):
    squad(table, rating)
    told = [number for number in range(1, 8) if "would break" in fell(table, number)]
    assert told == ([down] if down else [])


def test_a_players_shot_tells_only_the_gm(table):
    squad(table, 0)
    table("/combat add name:Sam player:bob\n/combat next")
    shot = table("dice 6 6 6 | 2 2 2 2 2 2\n@bob /attack target:G1 pool:3 damage:30P")
    assert shot.of("G1")["status"] != "up"
    assert "break" not in shot.text + table("@bob /combat status").text + table("@bob /combat log").text
    assert "G would break: 1 of 8 down" in table("/rule pistols").text
    assert "G would break: 1 of 8 down" in table("/combat status").text
    assert "G would break" not in table("/combat next").text


def test_a_lieutenant_raises_the_rating_while_up(table):
    squad(table, 2)
    table('/combat add name:Boss stats:"leadership=3"\n/combat next')
    assert table("/act as:Boss action:rally\n/act as:Boss action:rally").of("G1")["edge-left"] == 2 + 1
    assert "would break" not in "".join(fell(table, number) for number in (1, 2, 3))
    assert "would break" in table("/combat set name:Boss stats:physical=10").text
