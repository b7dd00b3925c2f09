"""The odds against icepool's exact fractions. Its side is written from the rule text alone."""

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.model.odds_requests import AskOdds
from bot.model.requests import AddCombatant, Attack, StartCombat
from tests.odds.scenes import Resolver

TOLERANCE = 1e-9
DEPTH = 16
HIT = icepool.Die({0: 4, 1: 2})
REROLLED_HIT = icepool.Die({0: 16, 1: 20})
EXPLODING_HIT = icepool.d6.map(lambda face: 1000 if face == 6 else int(face == 5))
EXPLODING_HIT = EXPLODING_HIT.explode([1000], depth=DEPTH).map(lambda total: total // 1000 + total % 1000)


def assert_same(ours, die):
    assert sum(ours) == pytest.approx(1, abs=TOLERANCE)
    for number in range(max(len(ours), die.max_outcome() + 1)):
        mine = ours[number] if number < len(ours) else 0
        assert mine == pytest.approx(float(die.probability(number)), abs=TOLERANCE), number


def plain(**options):
    keys = {
        key: options.pop(key) for key in ("threshold", "tn", "difficulty", "edge_rating") if key in options
    }
    return Resolver().ask(AskOdds(attack=Attack(target="", **options), **keys))


@given(st.integers(0, 30), st.none() | st.integers(1, 12), st.integers(0, 8))
def test_a_pool(pool, limit, threshold):
    odds, hits = plain(pool=pool, limit=limit, threshold=threshold), (pool @ HIT).clip(0, limit)
    assert_same(odds["hits"], hits)
    assert odds["hit"] == pytest.approx(float(hits.probability(">=", threshold)), abs=TOLERANCE)


@pytest.mark.parametrize("pool", range(13))
def test_glitches(pool):
    ones_and_hits = pool @ icepool.d6.map(lambda face: 100 * (face == 1) + (face >= 5))
    glitch = ones_and_hits.map(lambda n: n // 100 > pool / 2)
    critical = ones_and_hits.map(lambda n: n // 100 > pool / 2 and n % 100 == 0)
    odds = plain(pool=pool)
    assert odds["glitch"] == pytest.approx(float(glitch.probability(True)), abs=TOLERANCE)
    assert odds["critical"] == pytest.approx(float(critical.probability(True)), abs=TOLERANCE)


@settings(max_examples=15)
@given(st.integers(0, 14), st.integers(1, 6))
def test_a_pool_with_push_the_limit(pool, edge):
    assert_same(plain(pool=pool, limit=2, edge=True, edge_rating=edge)["hits"], (pool + edge) @ EXPLODING_HIT)


@given(st.integers(0, 12), st.integers(-2, 26))
def test_a_shadowrun_2_test(pool, tn):
    success = icepool.d6.explode(depth=DEPTH) >= max(tn, 2)
    assert_same(plain(pool=pool, tn=tn)["hits"], pool @ success.if_else(1, 0))


@given(
    st.integers(-5, 15), st.integers(0, 35), st.sampled_from(["advantage", "disadvantage", None, "adv,dis"])
)
def test_a_newera_check(bonus, difficulty, switches):
    die = {"advantage": icepool.d20.highest(2), "disadvantage": icepool.d20.lowest(2)}.get(
        switches, icepool.d20
    )
    expected = float((die + bonus).probability(">=", difficulty))
    odds = plain(modifier=bonus, difficulty=difficulty, switches=switches)
    assert odds["hit"] == pytest.approx(expected, abs=TOLERANCE)


ATTACKS = st.fixed_dictionaries(
    {
        "skill": st.integers(1, 9),
        "accuracy": st.integers(1, 8),
        "dv": st.integers(1, 16),
        "track": st.sampled_from("PS"),
        "ap": st.integers(-6, 2),
        "reaction": st.integers(1, 8),
        "body": st.integers(1, 9),
        "armor": st.integers(0, 18),
        "physical": st.integers(0, 8),
        "stun": st.integers(0, 8),
        "shot": st.sampled_from([None, None, "vitals", "gut"]),
    }
)


def attack_odds(case):
    fight = Resolver()
    target = "reaction={reaction} body={body} armor={armor} physical={physical} stun={stun}"
    fight.play(
        StartCombat(),
        AddCombatant(name="A", stats=f"agility=6 edge=2 pistols={case['skill']}", weapons="Colt America L36"),
        AddCombatant(name="B", stats=target.format(**case)),
    )
    damage = "{dv}{track}".format(**case)
    attack = Attack(
        target="B", actor="A", limit=case["accuracy"], damage=damage, ap=case["ap"], shot=case["shot"]
    )
    return fight.ask(AskOdds(attack=attack))["edge"]


def assert_attack(odds, hits, case):
    defense = max(case["reaction"] + 3 - case["physical"] // 3 - case["stun"] // 3, 0)
    armor = max(case["armor"] + case["ap"], 0) if case["armor"] else 0
    soak, monitor = (case["body"] + armor) @ HIT, 8 + (case["body"] + 1) // 2

    def lands(net):
        if net <= 0:
            return 0, False, False
        dv = case["dv"] + {None: net, "vitals": net + 2, "gut": 0}[case["shot"]]
        boxes = (dv - soak).clip(0, 8 if case["shot"] == "gut" else None)
        return boxes.map(lambda n: marked(n, case["track"] == "P" and dv >= armor))

    def marked(boxes, physical):
        stun = case["stun"] + boxes * (not physical)
        wounds = case["physical"] + boxes * physical + max(stun - 10, 0) // 2
        return boxes, wounds >= monitor or stun >= 10, wounds > monitor + case["body"]

    net = hits - defense @ HIT
    result = net.clip(0, 40).map(lands).marginals
    assert_same(odds["boxes"], result[0])
    assert odds["hit"] == pytest.approx(float(net.probability(">", 0)), abs=TOLERANCE)
    assert odds["drop"] == pytest.approx(float(result[1].probability(True)), abs=TOLERANCE)
    assert odds["kill"] == pytest.approx(float(result[2].probability(True)), abs=TOLERANCE)


def attack_pool(case):
    return 6 + case["skill"] + {None: 0, "vitals": -4, "gut": -6}[case["shot"]]


@given(ATTACKS)
def test_an_attack(case):
    odds = attack_odds(case)
    assert_attack(odds["Without Edge"], (attack_pool(case) @ HIT).clip(0, case["accuracy"]), case)
    assert_attack(odds["Second Chance"], (attack_pool(case) @ REROLLED_HIT).clip(0, case["accuracy"]), case)


@settings(max_examples=12)
@given(ATTACKS)
def test_an_attack_with_push_the_limit(case):
    assert_attack(attack_odds(case)["Push the Limit"], (attack_pool(case) + 2) @ EXPLODING_HIT, case)
