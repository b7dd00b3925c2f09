"""Suppressive fire: its three kinds, the answers to it, and the life of a zone."""

import pytest

from tests.support.discord_sim import labels, text_of
from tests.support.gunfight import GUARD, RUNNER, firefight, until_turn

STREET_SWEEPER = "class=shotgun damage=10P accuracy=5 modes=FA ammo=40(d) loaded=flechette"


@pytest.fixture
def fight(table):
    firefight(table)
    return table


def under_fire(table, options="", targets="Ghost"):
    """G1 lays down 3 hits."""
    return table(f"dice 6 6 6\n/suppress as:G1 targets:{targets} {options}")


def test_it_takes_twenty_rounds_and_neither_suffers_nor_adds_recoil(fight):
    fight('/combat set name:Ghost stats:"recoil=7"')
    fired = fight("dice 6 6 5 | 5 5 5\n@alice /suppress targets:G1")
    assert (fired.roll("attack")["pool"], fired.roll("attack")["limit"]) == (12, 5)
    assert (fired.of("Ghost")["rounds"], fired.of("Ghost")["recoil"]) == (18, 7)
    assert "10 m wide" in fired.text


def test_reaction_and_edge_must_match_the_hits_or_take_the_base_dv(fight):
    fired = fight("dice 6 6 5 | 5 5 5 | 5 5 | 6\n@alice /suppress targets:G1,G2")
    assert [roll["pool"] for roll in fired.rolls_of("defense")] == [6, 6]
    assert fired.roll("soak", "G2")["pool"] == 4 + 9 - 2
    assert (fired.of("G1")["physical"], fired.of("G2")["physical"]) == (0, 9)


def test_one_card_waits_for_everyone_and_they_answer_in_any_order(fight):
    card = under_fire(fight, targets="Ghost,Tank")
    assert "Ghost and Tank" in card.text
    for label in ("Defend", "Full Defense", "Drop Prone", "Dive for Cover", "Lucky Cover"):
        assert card.has_button(label)
    assert "prone" in fight("@bob press Drop Prone").of("Tank")["effects"]
    answered = fight("dice 5 5 5\n@alice press Defend")
    assert answered.roll("defense", "Ghost")["pool"] == 9 and not answered.has_button("Defend")


@pytest.mark.parametrize(
    ("label", "score", "edge", "cover", "prone"),
    [
        ("Drop Prone", 25, 4, "none", True),
        ("Dive for Cover", 20, 4, "partial", True),
        ("Lucky Cover", 25, 3, "partial", False),
    ],
)
def test_the_ways_out_of_the_test_and_their_prices(fight, label, score, edge, cover, prone):
    under_fire(fight)
    answered = fight(f"@alice press {label}")
    ghost = answered.of("Ghost")
    assert (ghost["score"], ghost["edge-left"], ghost["cover"]) == (score, edge, cover)
    assert ("prone" in ghost["effects"]) == prone
    assert not answered.rolls and "suppressed" in ghost["effects"]


def test_full_defense_adds_willpower(fight):
    under_fire(fight)
    answered = fight("dice 5 5 5\n@alice press Full Defense")
    assert answered.roll("defense")["pool"] == 5 + 4 + 3 and answered.of("Ghost")["score"] == 15


def test_hit_the_dirt_replaces_drop_prone_once_the_free_action_is_gone(fight):
    assert not under_fire(fight, targets="Tank").has_button("Hit the Dirt")
    fight("@alice /act action:speak\ndice 6 6 6")
    assert not fight("/suppress as:G2 targets:Ghost").has_button("Drop Prone")
    ghost = fight("@alice press Hit the Dirt").of("Ghost")
    assert ghost["score"] == 20 and "prone" in ghost["effects"]


def test_hit_the_dirt_needs_five_initiative(fight):
    fight('@alice /act action:speak\n/combat set name:Ghost stats:"score=4"')
    card = under_fire(fight)
    assert not card.has_button("Hit the Dirt") and not card.has_button("Dive for Cover")


def test_the_prone_and_the_covered_are_penalized_but_not_tested(fight):
    fight("/act as:G1 action:drop prone\n/act as:G2 action:take cover\ndice 6 6")
    fired = fight("@alice /suppress targets:G1,G2")
    assert not fired.rolls_of("defense")
    assert all("suppressed" in fired.of(name)["effects"] for name in ("G1", "G2"))


def test_enhanced_suppression_is_five_metres_and_reaches_the_prone(fight):
    fight("@bob /act action:drop prone")
    card = under_fire(fight, "kind:enhanced", "Ghost,Tank")
    assert "5 m wide" in card.text and card.has_button("Lucky Cover")
    assert not card.has_button("Drop Prone") and not card.has_button("Hit the Dirt")
    assert fight("dice 5 5 5\n@bob press Defend").roll("defense")["by"] == "Tank"


def test_a_waiting_test_keeps_its_kind_when_the_firer_stops(fight):
    fight("@alice /act action:drop prone")
    under_fire(fight, "kind:enhanced")
    fight("/act as:G1 action:move value:2")
    assert fight("dice 5 5 5\n@alice press Defend").roll("defense")["by"] == "Ghost"


@pytest.mark.parametrize(
    ("choke", "band", "dv", "accuracy", "defense", "width"),
    [
        ("narrow", "short", 0, 0, -1, 5),
        ("medium", "short", -1, 0, -3, 10 + 4),
        ("medium", "medium", -3, 0, -3, 10 + 8),
        ("medium", "long", -5, -1, -3, 10 + 12),
        ("medium", "extreme", -7, -1, -3, 10 + 16),
        ("wide", "short", -3, 0, -5, 10 + 6),
        ("wide", "medium", -5, 0, -5, 10 + 12),
        ("wide", "long", -7, -1, -5, 10 + 18),
        ("wide", "extreme", -9, -1, -5, 10 + 24),
    ],
)
def test_each_row_of_the_flechette_suppression_table(fight, choke, band, dv, accuracy, defense, width):
    fired = fight(f"""
        /weapon add as:Ghost name:Sweeper stats:"{STREET_SWEEPER} choke={choke}"
        /combat set name:G1 stats:"body=10 armor=0"
        /act as:G1 action:drop prone
        dice 6 6 | 2 | 2
        @alice /suppress targets:G1 kind:flechette range:{band}
    """)
    assert fired.roll("attack")["limit"] == 5 + accuracy
    assert fired.roll("defense")["pool"] == 6 + defense
    assert fired.of("G1")["physical"] == 10 + 2 + dv
    assert f"is {width} m wide" in fired.text


def test_a_short_clip_narrows_the_zone_a_metre_for_two_rounds(fight):
    fight('/weapon set as:Ghost name:AK stats:"rounds=13"\ndice 6 | 6')
    fired = fight("@alice /suppress targets:G1")
    assert "7 m wide" in fired.text and fired.of("Ghost")["rounds"] == 0


def test_the_penalty_is_on_actions_only_and_reaches_those_beside(fight):
    fired = fight("dice 6 6 5 | 5 5 5\n@alice /suppress targets:G1 beside:G2")
    assert not fired.rolls_of("defense", "G2")
    assert fight("dice 2\n/attack as:G2 target:Tank").roll("attack")["pool"] == 8 - 3
    assert fight("dice 2\n/attack as:G3 target:Tank").roll("attack")["pool"] == 8
    shot = fight("dice 6 | 2 | 2\n@bob /attack target:G2")
    assert (shot.roll("defense")["pool"], shot.roll("soak")["pool"]) == (7, 11)


def test_the_unaware_take_the_test_but_no_penalty(fight):
    fight('/combat set name:G1 stats:"unaware=yes"\ndice 6 6 | 5 5')
    fired = fight("@alice /suppress targets:G1")
    assert fired.roll("defense")["pool"] == 6 and "suppressed" not in fired.of("G1")["effects"]


def test_overlapping_zones_give_the_highest_penalty_and_a_test_each(fight):
    fight("dice 6 6 6 | 5 5 5\n@alice /suppress targets:G1")
    second = fight("dice 6 6 | 5 5\n@bob /suppress targets:G1")
    assert second.roll("defense")["pool"] == 6 - 1
    assert fight("dice 2\n/attack as:G1 target:G2").roll("attack")["pool"] == 8 - 3
    stood = fight("/act as:G1 action:drop prone\ndice 5 5 5 | 5 5\n/act as:G1 action:stand")
    assert [roll["pool"] for roll in stood.rolls_of("defense")] == [4, 3]


@pytest.mark.parametrize(
    "leaving", ["/act action:leave cover", "/act action:move value:2", "/act action:run"]
)
def test_leaving_cover_by_any_means_takes_one_test(fight, leaving):
    fight("/act as:G1 action:take cover\ndice 6 6\n@alice /suppress targets:G1\ndice 5 5")
    assert fight(f"{leaving} as:G1").roll("defense")["by"] == "G1"


def test_standing_up_behind_cover_is_safe(fight):
    under_fire(fight)
    assert not fight("@alice press Dive for Cover\n@alice /act action:stand").rolls


def test_a_zone_takes_people_in_and_lets_them_out(fight):
    fight("dice 6 6 | 5 5\n@alice /suppress targets:G1")
    beside = fight("/act as:G2 action:enter zone value:beside")
    assert not beside.rolls and "suppressed" in beside.of("G2")["effects"]
    assert fight("dice 5 5\n/act as:G2 action:enter zone").roll("defense")["pool"] == 6
    left = fight("/act as:G2 action:leave zone")
    assert "suppressed" not in left.of("G2")["effects"] and "suppressed" in left.of("G1")["effects"]
    assert "in or beside" in fight.refused("/act as:G2 action:leave zone")


def test_the_phase_card_of_someone_in_a_zone_offers_the_way_out(fight):
    under_fire(fight, targets="Tank")
    assert fight("@bob press Drop Prone\n/combat next").has_button("Leave Zone")
    assert "suppressed" not in fight("@bob press Leave Zone").of("Tank")["effects"]


def test_entering_one_of_two_zones_needs_its_firer(fight):
    fight("dice 6 | 5 | 6 | 5\n@alice /suppress targets:G1\n@bob /suppress targets:G2")
    assert "Ghost or Tank" in fight.refused("/act as:G3 action:enter zone")
    assert "Tank's fire" in fight("dice 5\n/act as:G3 action:enter zone target:Tank").text


@pytest.mark.parametrize(
    "ending",
    [
        "@alice /act action:move value:1",
        "@alice /act action:take aim",
        "@alice /reload",
        "@alice /attack target:G2",
        "/damage target:Ghost amount:10S",
        "/combat remove name:Ghost",
    ],
)
def test_a_zone_ends_when_the_firer_moves_acts_or_drops(fight, ending):
    assert "suppressed" in fight("dice 6 6 | 5 5\n@alice /suppress targets:G1").of("G1")["effects"]
    assert "suppressed" not in fight(ending).of("G1")["effects"]


def test_a_firer_who_gets_out_of_another_zone_has_moved(fight):
    fight("dice 6 | 5\n@alice /suppress targets:G3")
    under_fire(fight)
    assert "suppressed" in fight("dice 5 5 5\n@alice press Defend").of("G3")["effects"]
    assert "suppressed" not in fight("@alice /act action:leave zone").of("G3")["effects"]


def test_a_zone_lasts_through_the_passes_and_ends_with_the_combat_turn(fight):
    played = fight("dice 6 6 | 5 5\n@alice /suppress targets:G1")
    while played.turn["pass"] < 3:
        played = fight("/combat next")
    assert "suppressed" in played.of("G1")["effects"] and "Still suppressing" in played.text
    assert "suppressed" not in until_turn(fight, 2).of("G1")["effects"]


def test_no_hits_make_no_zone(fight):
    fired = fight("dice 2\n@alice /suppress targets:G")
    assert "suppresses nobody" in fired.text and fired.of("Ghost")["rounds"] == 18
    assert "suppresses" not in fight("/combat status").text


def test_second_chance_on_the_burst_raises_the_threshold_and_the_penalty(fight):
    fight("dice 6 | 5\n@alice /suppress targets:G1")
    assert fight("dice 6 6 | 6 6 6 6 6 6 6 6\n@alice press Second Chance").of("G1")["physical"] == 2
    assert fight("dice 2\n/attack as:G1 target:G2").roll("attack")["modifiers"]["suppressed"] == -3


def test_explosive_rounds_misfire_in_suppression_too(fight):
    fight('/weapon set as:Ghost name:AK stats:"loaded=explosive"\ndice 1 1 1 1 1 1 1 | 6 6 6 6 6')
    fired = fight("@alice /suppress targets:G1")
    assert fired.of("Ghost")["physical"] == 11 - 5 and fired.of("Ghost")["weapon"] is None


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("/suppress targets:G1 kind:flechette", "flechette ammunition"),
        ("/suppress targets:G1 weapon:Colt", "full auto"),
        ("/suppress targets:G1 weapon:unarmed", "full auto"),
        ("/suppress targets:G1,Ghost", "their own zone"),
        ("/suppress targets:G1 range:551", "extreme range"),
        ("/suppress targets:G1 with:quick draw", "does not go with"),
        ("/suppress targets:Nobody", "no combatant"),
    ],
)
def test_bad_suppression_is_refused_and_spends_nothing(table, command, reason):
    firefight(table, ghost="Colt America L36, AK-97")
    assert reason in table.refused(f"@alice {command} edge:true")


def test_a_zone_survives_a_restart_and_an_undo(stored_table):
    firefight(stored_table)
    under_fire(stored_table)
    stored_table.restart()
    stored_table("@alice press Drop Prone\n/act as:G1 action:move value:1\n/combat undo")
    stored_table.restart()
    assert stored_table("dice 2\n@alice /attack target:G2").roll("attack")["pool"] == 12 - 3
    reopened = stored_table("/combat undo\n/combat undo")
    assert "prone" not in reopened.of("Ghost")["effects"]
    assert stored_table("dice 5 5 5\n@alice press Defend").roll("defense")["pool"] == 9
    assert "suppressed" not in stored_table("/combat undo\n/combat undo").of("Ghost")["effects"]


@pytest.mark.parametrize("players", [False, True])
async def test_a_zone_of_twenty_fits_one_discord_message(server, players):
    group = "Corporate Security Sergeant No"
    owner = {"player": server.bob} if players else {}
    await server.slash(server.gm, "combat start")
    await server.slash(server.alice, "combat add", name="Ghost", stats=RUNNER, weapons="AK-97")
    await server.slash(server.gm, "combat add", name=group, count=20, stats=GUARD, **owner)
    await server.slash(server.gm, "combat next")
    server.queue("66666", *"2" * 40)
    card = (await server.slash(server.alice, "suppress", targets=group)).response
    if players:
        assert labels(card).count("Drop Prone") == 1
        assert all(f"{group}{number}" in text_of(card) for number in range(1, 21))
        for _ in range(20):
            await server.click(server.bob, card, "Defend")
            card = next(each for each in server.channel.history() if each.id == card.id)
    (embed,) = card.embeds
    assert len(embed) <= 6000 and len(embed.description) <= 4096 and len(labels(card)) <= 25
    assert all(len(field.value) <= 1024 for field in embed.fields)
    assert all(f"hits {group}{number} for 10 Physical" in text_of(card) for number in range(1, 21))
