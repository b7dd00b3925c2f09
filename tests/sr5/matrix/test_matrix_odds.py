"""/odds and /advise for Matrix actions, against sums done here and against play."""

from math import comb, sqrt
from random import Random

import pytest

from bot.model.people import REFEREE
from bot.model.requests import MatrixAction
from bot.model.step import Context, Ids
from bot.rules.sr5.ruleset import RULESET
from tests.support.matrix import give

PLAYS = 1500


def hits(dice, limit=99):
    chances = [0.0] * (min(dice, limit) + 1)
    for number in range(dice + 1):
        chances[min(number, limit)] += comb(dice, number) * 2 ** (dice - number) / 3**dice
    return list(enumerate(chances))


def to_beat(ours, theirs):
    return sum(p * q for mine, p in ours for other, q in theirs if mine > other)


def test_a_data_spike_is_the_sum_of_the_rule(run):
    """Cybercombat 5 + Logic 6 [6] v 3 + 3. DV 6 + net hits + 2 marks + Hammer, less 6 dice; 10 boxes."""
    give(run, "Dex", "marks=Door/1 programs=hammer")
    odds = run("/odds as:Dex action:data spike target:Door").odds
    cases = [
        (p * q * r, max(6 + mine - theirs + 2 + 2 - soaked, 0))
        for mine, p in hits(11, 6)
        for theirs, q in hits(6)
        for soaked, r in hits(6)
        if mine > theirs
    ]
    assert odds["hit"] == pytest.approx(sum(chance for chance, _ in cases))
    assert odds["expected"] == pytest.approx(sum(chance * boxes for chance, boxes in cases))
    assert odds["drop"] == pytest.approx(sum(chance for chance, boxes in cases if boxes >= 10))
    assert odds["overwatch"] == pytest.approx(2)


def test_a_number_after_the_action_is_its_marks(run):
    odds = run('/odds as:Dex action:"hack on the fly 2" target:Door').odds
    assert odds["hit"] == pytest.approx(to_beat(hits(8, 5), hits(6)))
    assert odds["marked"] == pytest.approx(1 - odds["hit"])
    assert "1 to 3 marks" in run.refused('/odds as:Dex action:"hack on the fly 4" target:Door')


def test_an_action_with_no_target_has_odds(run):
    assert run("@alice /odds action:check overwatch score").odds["hit"] == pytest.approx(
        to_beat(hits(9, 5), hits(6))
    )
    search = run("@alice /odds action:matrix search effects:limited").odds
    assert search["hit"] == pytest.approx(hits(9, 3)[3][1])


def test_what_play_would_refuse_has_no_odds(run):
    assert "needs 2 marks" in run.refused("@alice /odds action:trace icon target:Door")
    assert "weapon" in run.refused("@alice /odds action:data spike target:Door weapon:Predator")
    assert "no test" in run.refused("@alice /odds action:run silent")
    run.refused("@bob /odds as:Dex action:data spike target:Door")


class Dice:
    def __init__(self, seed):
        self.random = Random(seed)

    def draw(self, count, sides=6):
        return tuple(self.random.randint(1, sides) for _ in range(count))

    def tiebreak(self):
        return 0


@pytest.mark.parametrize("action", ["data spike", "brute force"])
def test_the_odds_are_what_play_gives(run, action):
    give(run, "Dex", "interface=hot marks=Spy/1 programs=mugger,biofeedback")
    give(run, "Spy", "interface=cold programs=armor,virtual-machine edge=0")
    odds = run(f"/odds as:Dex action:{action} target:Spy").odds
    start, dice, dex, spy = run.state.encounter, Dice(7), run.combatant("Dex").id, run.combatant("Spy").id
    request = MatrixAction(actor="Dex", action=action, target="Spy")
    ends = [RULESET.resolve(start, request, Context(REFEREE, dice, Ids())).state for _ in range(PLAYS)]
    bricked = [each.combatants[spy].has("bricked") for each in ends]
    size = 10
    expected = sum(chance * min(boxes, size) for boxes, chance in enumerate(odds["boxes"]))
    samples = {
        odds["drop"]: bricked,
        expected: [each.combatants[spy].matrix.own.boxes for each in ends],
        odds["rebound"]: [each.combatants[dex].matrix.own.boxes for each in ends],
        odds["overwatch"]: [each.combatants[dex].matrix.overwatch for each in ends],
    }
    for exact, played in samples.items():
        mean = sum(played) / PLAYS
        error = sqrt(sum((each - mean) ** 2 for each in played)) / PLAYS
        assert abs(mean - exact) <= 4 * error + 0.002


@pytest.mark.parametrize("target", ["Door", "Spy", "Spy's Maglock"])
def test_a_players_odds_are_the_same_whatever_a_hidden_npcs_numbers(run, target):
    give(run, "Spy", "devices=Maglock/2")
    asks = [
        f'@alice /odds action:data spike target:"{target}"',
        f'@alice /advise action:matrix target:"{target}"',
    ]
    before, gms = (
        [run(each).text for each in asks],
        run(f'/odds as:Dex action:data spike target:"{target}"').text,
    )
    give(run, "Spy", "intuition=7 logic=7 firewall=9 programs=armor,guard devices=Maglock/6 noise=3")
    give(run, "Door", "device-rating=6 master=Spy owner=Spy noise=3")
    assert [run(each).text for each in asks] == before and "typical" in before[0]
    assert run(f'/odds as:Dex action:data spike target:"{target}"').text != gms


def test_advice_for_someone_in_vr_is_about_the_matrix(run):
    give(run, "Dex", "interface=hot")
    advice = run("@alice /advise target:Door")
    assert advice.advice[0]["action"] == "Data Spike" and advice.has_button("Data Spike")
    assert "Trace Icon" not in advice.text


def test_autocomplete_offers_matrix_actions_only_to_a_hacker(run):
    run("/combat add name:Sam player:@bob")
    assert "Data Spike" in run.complete("odds", "action", "data", user="alice")
    assert "Data Spike" not in run.complete("odds", "action", "data", user="bob")


@pytest.mark.parametrize(
    ("program", "interface", "unit"),
    [("biofeedback", "hot", "Physical"), ("biofeedback", "cold", "Stun"), ("blackout", "hot", "Stun")],
)
def test_biofeedback_is_the_boxes_dealt_less_willpower_and_firewall(run, program, interface, unit):
    """11 dice [6] v Intuition 3 + Firewall 6. DV 6 + net hits, less 3 + 6 dice, and then less 2 + 6."""
    give(run, "Dex", f"programs={program}")
    assert run("/odds as:Dex action:data spike target:Spy").odds["biofeedback"] == 0
    give(run, "Spy", f"interface={interface}")
    line = run("/odds as:Dex action:data spike target:Spy")
    felt = sum(
        p * q * r * s * max(6 + mine - theirs - soaked - resisted, 0)
        for mine, p in hits(11, 6)
        for theirs, q in hits(9)
        for soaked, r in hits(9)
        for resisted, s in hits(8)
        if mine > theirs
    )
    assert line.odds["biofeedback"] == pytest.approx(felt)
    assert f"{felt:.1f} {unit} from biofeedback" in line.text


@pytest.mark.parametrize(
    ("demand", "net"),
    [("free", 1), ("jack out", 2), ("reboot device", 3), ("control device at Door: free blink", 1)],
)
def test_puppeteer_needs_the_net_hits_of_what_it_forces(run, demand, net):
    """Software 6 + Resonance 4 [5] v Willpower 2 + Firewall 6."""
    run('/combat add name:Echo stats:"resonance=4 software=6"')
    give(run, "Spy", "marks=Door/1")
    line = run(f'/odds as:Echo action:"puppeteer 5" target:Spy effects:"{demand}"')
    chance = sum(p * q for mine, p in hits(10, 5) for theirs, q in hits(8) if mine - theirs >= net)
    assert (line.odds["hit"], line.odds["needed"]) == (pytest.approx(chance), net)
    assert (f"{net} net hits" in line.text) == (net > 1)


@pytest.mark.parametrize("asked", ["/odds", "/odds action:attack", "/advise target:Dex"])
def test_ics_attack_needs_no_name(run, asked):
    """Twice rating 4 [Attack 6] v Intuition 5 + Firewall 4."""
    run('/combat add name:Killer stats:"kind=ic ic=killer device-rating=4 attack=6"')
    assert run(f"{asked} as:Killer").odds["hit"] == pytest.approx(to_beat(hits(8, 6), hits(9)))


def test_compiling_fades_by_twice_the_sprites_hits_and_two_at_least(run):
    run('/combat add name:Echo stats:"resonance=4 compiling=5 willpower=4"')
    line = run('/odds as:Echo action:"compile 5" effects:fault')
    taken = sum(p * q * max(max(2 * its, 2) - resisted, 0) for its, p in hits(5) for resisted, q in hits(8))
    assert line.odds["expected_fading"] == pytest.approx(taken)
    assert "100% Physical" in line.text
