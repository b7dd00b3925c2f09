"""Nobody can wreck another's saved character. Of these GMs only the terminal's own has Manage Server."""

import pytest

from tests.support.discord_sim import labels, text_of
from tests.support.sheets import play_in, weapon

BRING = "/combat join player:@alice"
GUN = "Ares Predator V"


@pytest.fixture
def ghost(stored_table):
    stored_table(f'@alice /character create name:Ghost stats:"A5 edge=4 pistols=5" weapons:"{GUN}"')
    return stored_table


def sheet(table):
    return table("@alice /character show").sheet


def pinged(table, text):
    played = table.run(table.session.play(text))
    assert played.ok
    return [player.name for report in played.reports for player in report.pings]


def is_in(table):
    return any(who.name == "Ghost" for who in table.state.encounter.combatants.values())


def test_a_stranger_must_ask_and_only_the_owner_answers(ghost):
    ghost("@mallory /combat start")
    assert pinged(ghost, f"@mallory {BRING}") == ["alice"]
    assert pinged(ghost, f"@mallory {BRING}") == []
    assert "Only alice" in ghost.refused("@mallory press Allow")
    assert "Only alice" in ghost.refused("press Allow")
    assert "Ghost" not in ghost(f"@mallory {BRING} character:Nobody").text
    ghost("@alice press Decline")
    assert not is_in(ghost)
    assert "No GM" in ghost("@alice /character consent").text


def test_allowing_completes_the_join_and_holds_for_that_gm_alone(ghost):
    ghost(f"@morgan /combat start\n@morgan /combat gm player:@mallory\n@morgan {BRING}")
    ghost.restart()
    assert "Ghost joins the fight, played by alice" in ghost("@alice press Allow").text
    ghost(f"@morgan /combat end\n@morgan /combat start\n@morgan {BRING}")
    assert is_in(ghost)
    ghost(f"@morgan /combat end\n@mallory /combat start\n@mallory {BRING}")
    assert not is_in(ghost)


def test_a_question_does_not_outlast_its_fight(ghost):
    ghost(f"@morgan /combat start\n@morgan {BRING}\n@morgan /combat end\n@mallory /combat start")
    assert "has ended" in ghost.refused("@alice press Allow")


def test_joining_is_consent_but_not_for_whoever_takes_over(ghost):
    ghost("@morgan /combat start\n@alice /combat join")
    assert pinged(ghost, "@morgan /combat gm player:@mallory") == ["alice"]
    ghost("@mallory /combat gm player:@morgan remove:true\n@alice /combat remove name:Ghost")
    assert "only a copy" in ghost("@mallory /combat undo").text
    ghost("@mallory /damage target:Ghost amount:5P\n@mallory /combat end")
    assert sheet(ghost)["physical"] == 0
    ghost(f"@morgan /combat start\n@morgan {BRING}")
    assert is_in(ghost)


@pytest.mark.parametrize(
    "withdrawal",
    ["@alice /character consent\n@alice press Withdraw", "@alice /character consent withdraw:@morgan"],
)
def test_withdrawing_frees_the_character_and_the_gm_must_ask_again(ghost, withdrawal):
    ghost(f"@morgan /combat start\n@alice /combat join\n@morgan /damage target:Ghost amount:2P\n{withdrawal}")
    ghost(
        f"@morgan /damage target:Ghost amount:5P\n@morgan /combat end\n@morgan /combat start\n@morgan {BRING}"
    )
    assert not is_in(ghost) and sheet(ghost)["physical"] == 2
    assert "does not have" in ghost.refused("@alice /character consent withdraw:@morgan")


def test_manage_server_needs_no_consent_but_the_owner_is_told(ghost):
    ghost("/combat start")
    assert pinged(ghost, BRING) == ["alice"]
    assert is_in(ghost)


def test_direct_messages_are_not_one_server(table):
    def direct(user, channel, text):
        return table.run(play_in(table, text, channel=channel, server=0, user=user))

    for name in ("One", "Two"):
        direct("alice", 5, f"/character create name:{name}")
    direct("mallory", 6, "/combat start")
    assert "no saved character here" in direct("mallory", 6, BRING).text
    assert direct("alice", 5, "/character show").sheet["name"] == "Two"


def test_edits_of_gear_end_with_the_fight(ghost):
    before = sheet(ghost)
    ghost(f"""/combat start
        {BRING}
        /combat set name:Ghost stats:"agility=1 pistols=1 armor=1"
        /weapon set as:Ghost name:Ares stats:"ammo=1(c) damage=1S"
        /combat end""")
    assert sheet(ghost) == before


@pytest.mark.parametrize(
    ("play", "rating", "left"),
    [
        ("/combat set name:Ghost stats:edge=0", 4, 4),
        ("/attack as:Ghost target:G edge:true\n/combat set name:Ghost stats:edge=0", 4, 3),
        ("/combat set name:Ghost stats:edge=7\n/attack as:Ghost target:G edge:true", 4, 3),
        ("/edge as:Ghost use:smackdown\n/attack as:Ghost target:G", 3, 3),
        (
            "/combat set name:Ghost stats:edge=7\n/edge as:Ghost use:smackdown\n/attack as:Ghost target:G",
            3,
            3,
        ),
        ("/combat set name:Ghost stats:edge=0\n/combat remove name:Ghost\n/combat undo\n/combat undo", 4, 4),
    ],
)
def test_edge_that_is_spent_or_burnt_goes_back_and_an_edited_rating_does_not(ghost, play, rating, left):
    ghost(f"/combat start\n{BRING}\n/combat add name:G\n{play}\n/combat end")
    assert (sheet(ghost)["attributes"]["edge"], sheet(ghost)["edge_left"]) == (rating, left)


def test_the_owner_takes_fights_back_one_by_one_and_keeps_later_corrections(ghost):
    ghost(f"/combat start\n{BRING}\n/combat add name:G\n/attack as:Ghost target:G")
    assert "/character revert" in ghost("/damage target:Ghost amount:30P\n/combat end").text
    ghost(f"/combat start\n{BRING}\n/combat set name:Ghost stats:edge-left=1")
    assert "in this fight" in ghost.refused("@alice /character revert")
    ghost("/combat end\n@alice /character set stats:armor=15\n@alice /character show")
    assert ghost("@alice press Revert last fight").sheet["edge_left"] == 4
    assert "no longer" in ghost.refused("@alice press Revert last fight")
    assert "no saved character" in ghost.refused("@mallory /character revert name:Ghost")
    after = ghost("@alice /character revert").sheet
    assert (after["physical"], weapon(after, GUN)["rounds"], after["armor"]) == (0, 15, 15)
    assert "left to take back" in ghost.refused("@alice /character revert")


def test_data_covers_consents_and_write_backs(ghost):
    ghost("@morgan /combat start\n@alice /combat join\n/damage target:Ghost amount:2P\n/combat end")
    exported = ghost("@alice /data export").files["nethits-data.json"]
    assert '"name":"morgan"}],"write-backs":[{' in exported
    ghost("@morgan /data delete\n@morgan press Delete")
    assert "No GM" in ghost("@alice /character consent").text
    ghost("@alice /data delete\n@alice press Delete")
    assert ghost.run(ghost.session.table.database.query("SELECT * FROM write_backs")) == []


async def test_in_discord_the_owner_is_pinged_and_the_join_replaces_the_question(server):
    await server.slash(server.alice, "character create", name="Ghost")
    await server.slash(server.gm, "combat start")
    question = (await server.slash(server.gm, "combat join", player=server.alice)).response
    assert f"<@{server.alice.id}>" in question.content and labels(question) == ["Allow", "Decline"]
    joined = (await server.click(server.alice, question, "Allow")).response
    assert "Ghost joins the fight" in text_of(joined) and "Allow" not in labels(joined)
