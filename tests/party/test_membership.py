import asyncio
import json

import pytest

from bot.console.session import CHANNEL
from bot.errors import Refusal
from bot.table.pruning import prune
from tests.support.party import elsewhere, played_in, sheet
from tests.support.taps import Screen

THREAD, OTHER = 20, 30


def members(table):
    return [each["name"] for each in table("/party show")["party"]["members"]]


def test_the_card_shows_health_and_edge(party):
    party('@alice /character set stats:"physical=4 stun=2 edge-left=1"')
    text = party("@carol /party show").text
    assert "4/10P" in text and "2/10S" in text and "Edge 1/4" in text


def test_threads_share_it_and_other_channels_do_not(party):
    assert elsewhere(party, THREAD, "carol", "/damage target:Ghost amount:2P", parent=CHANNEL).ok
    assert sheet(party, "Ghost").physical == 2
    assert "has a party" in elsewhere(party, THREAD, "dave", "/party start", parent=CHANNEL).text
    assert "/party start" in elsewhere(party, OTHER, "carol", "/party show").text


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("@dave /party start", "carol is the GM"),
        ("@dave /party join", "/character import"),
        ("@alice /party join", "in the party already"),
        ("@alice /party join character:Nobody", "no saved character"),
        ("@dave /party leave", "no character in the party"),
        ("@bob /party leave character:Ghost", "Only alice or the GM"),
        ("@alice /party end", "Ask carol"),
        ("@alice /party refresh", "Ask carol"),
        ("@alice /party fight", "Ask carol"),
        ("@dave /party rest time:1h", "/party join"),
        ("@alice /party rest time:1h who:Doc", "Only bob or the GM"),
        ("@carol /party rest time:1h who:Nobody", "Nobody"),
        ("@carol /party rest time:soon", "length of time"),
        ("@carol /party rest time:59m", "1 hour to 30 days"),
        ("@carol /party rest time:31d", "1 hour to 30 days"),
        ("@bob /damage target:Ghost amount:3P", "Only alice or the GM"),
        ("@bob /heal target:party amount:all", "Only alice or the GM"),
        ("@dave /damage target:Ghost amount:3P", "no fight"),
        ("@wanda /cast spell:manabolt spell-force:6 target:Ghost", "takes a fight"),
    ],
)
def test_refusals(party, line, reason):
    before = party("/party show")["party"]
    assert reason in party.refused(line)
    assert party("/party show")["party"] == before


def test_the_last_fights_gm_is_not_the_partys(party):
    party("@bob /combat start\n@bob /combat end")
    assert "Only alice" in party.refused("@bob /damage target:Ghost amount:3P")


def test_a_name_is_in_it_once(party):
    party("@dave /character create name:ghost")
    assert "rename" in party.refused("@dave /party join")


def test_namesakes_by_renaming_are_told_apart(party):
    party("@bob /character set rename:Ghost")
    assert "could be" in party.refused("@carol /damage target:Ghost amount:1P")
    party('@carol /damage target:"Ghost (bob)" amount:3P')
    assert party("@bob /character show")["sheet"]["name"] == "Ghost"
    assert (party("@bob /character show")["sheet"]["physical"], sheet(party, "Ghost").physical) == (3, 0)


def test_it_holds_twelve_even_when_two_race_for_the_last_place(table):
    table("/party start")
    for number in range(13):
        table(f"@p{number} /character create name:R{number}")
    for number in range(11):
        table(f"@p{number} /party join")

    async def race():
        joins = (played_in(table, 100 + each, f"p{each}", "/party join", CHANNEL) for each in (11, 12))
        return await asyncio.gather(*joins, return_exceptions=True)

    table.run(race())
    assert len(members(table)) == 12
    table("@late /character create name:Late")
    assert "holds 12" in table.refused("@late /party join")


def test_one_user_runs_25(table):
    for channel in range(100, 125):
        assert elsewhere(table, channel, "carol", "/party start").ok
    assert "25 parties" in table.refused("@carol /party start")
    table("@carol press End the idlest\n@carol /party start")
    assert not elsewhere(table, 100, "carol", "/party show").ok


def test_joining_is_consent_and_withdrawing_it_leaves(party):
    assert "carol" in party("@alice /character consent").text
    party("@alice /character consent withdraw:@carol")
    assert members(party) == ["Doc", "Wisp"]
    party.refused("@carol /damage target:Ghost amount:1P")


def test_an_old_cards_join_gives_no_consent_to_a_later_gm(table):
    old = Screen.after(table, "@carol /party start", "carol").seen_by("alice")
    table("@alice /character create name:Ghost\n@carol /party end\n@dave /party start")
    assert "has ended" in old.press("Join").line.text


def test_leaving_deleting_and_ending(party):
    party("@alice /party leave\n@bob /character delete name:Doc")
    assert members(party) == ["Wisp"]
    party("@carol /party leave character:Wisp\n@carol /party end")
    assert "/party start" in party.refused("/party show")


def test_one_tap_brings_everyone_but_the_busy(party):
    elsewhere(party, OTHER, "bob", "/combat start")
    elsewhere(party, OTHER, "bob", "/combat join")
    opening = Screen.after(party, "@carol /combat start", "carol")
    assert len(opening.labels) <= 5
    assert "Only the fight's GM" in opening.seen_by("alice").press("Bring party").line.text
    line = opening.press("Bring party").line
    assert list(line["combatants"]) == ["Ghost", "Wisp"]
    assert "Doc is in a fight in another channel" in line.text
    party("@carol /damage target:Ghost amount:3P\n@carol /combat end")
    assert sheet(party, "Ghost").physical == 3


def test_a_table_with_no_party_sees_no_button(table):
    assert not table("/combat start").has_button("Bring party")


def test_another_gm_cannot_bring_them_without_consent(party):
    party("@dave /combat start")
    assert "has not given this GM consent" in party.refused("@dave press Bring party")


def test_the_card_starts_a_fight(party):
    line = party("@carol /party show\n@carol press Start fight")
    assert list(line["combatants"]) == ["Ghost", "Doc", "Wisp"]
    party("@carol /combat next")


def test_the_owner_takes_back_the_gms_change(party):
    party("@carol /damage target:party amount:3P\n@alice press Revert mine")
    assert [sheet(party, each).physical for each in ("Ghost", "Doc")] == [0, 3]
    party("@bob /character revert")
    assert sheet(party, "Doc").physical == 0


def test_the_busy_are_named_and_left_alone(party):
    elsewhere(party, OTHER, "bob", "/combat start")
    elsewhere(party, OTHER, "bob", "/combat join")
    assert "being in a fight: Doc" in party("@carol /damage target:party amount:3P").text
    assert "another channel" in party.refused("@carol /damage target:Doc amount:3P")
    assert "being in a fight: Doc" in party("@carol /party rest time:1h").text
    assert sheet(party, "Doc").physical == 0


def test_racing_threads_lose_no_damage(party):
    async def race():
        blows = (
            played_in(party, 100 + each, "carol", "/damage target:Ghost,Doc amount:1P", CHANNEL)
            for each in range(5)
        )
        return await asyncio.gather(*blows, return_exceptions=True)

    results = party.run(race())
    lost = [each for each in results if isinstance(each, Refusal)]
    assert 0 < len(lost) < 5 and all("try again" in each.text for each in lost)
    assert sheet(party, "Ghost").physical == sheet(party, "Doc").physical == 5 - len(lost)


def test_data_export_and_delete(party):
    exported = json.loads(party("@alice /data export")["files"]["nethits-data.json"])
    assert exported["parties"] == [{"channel": str(CHANNEL), "gm": "carol", "characters": ["Ghost"]}]
    party("@alice /data delete\n@alice press Delete my data")
    assert members(party) == ["Doc", "Wisp"]
    party("@carol /data delete\n@carol press Delete my data")
    database = party.session.table.database
    assert (
        party.run(database.query("SELECT * FROM parties UNION ALL SELECT *, 0, 0 FROM party_members")) == []
    )
    assert party.run(database.query("SELECT id FROM steps WHERE instr(entry, 'carol')")) == []


def test_it_is_pruned_after_a_year_without_play(party):
    party("wait 364d")
    party.run(prune(party.session.table))
    assert len(members(party)) == 3
    party("wait 2d")
    party.run(prune(party.session.table))
    party.refused("/party show")


def test_completions(party):
    assert party.complete("party rest", "who", user="carol") == ["Ghost", "Doc", "Wisp", "party"]
    assert party.complete("party rest", "who", user="bob") == ["Doc"]
    assert party.complete("act", "target", user="bob") == ["Doc", "Ghost", "Wisp"]
    assert party.complete("damage", "target", user="dave") == []
    party("@carol /damage target:Ghost amount:3P")
    assert set(party.complete("act", "action", user="bob")) >= {"First Aid", "Medicine"}
    assert "Take Aim" not in party.complete("act", "action", user="bob")
