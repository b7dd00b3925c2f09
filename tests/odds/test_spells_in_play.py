"""The odds of spells against the casts that the resolver really plays."""

from statistics import mean, pstdev

import pytest

from bot.model.odds_requests import AskOdds
from bot.model.requests import Attack, Cast
from tests.odds.scenes import Resolver

RUNS = 250
FIGHT = """/combat start
    /combat add name:Mage stats:"magic=5 spellcasting=4 willpower=3 logic=3 unarmed=3"
    /combat add name:Foe stats:"armor=9 physical-boxes=40 stun-boxes=40 side=them"
    /combat add name:Ward stats:"magic=6 spellcasting=6 side=them"
"""
BARRIER = "dice 6 6 6 | 6 6 6\n/cast as:Ward spell:physical barrier spell-force:3 target:Foe"
MAP = (
    "/map new size:30x30\n/map place name:Mage at:A1\n/map place name:Foe at:P15\n/map place name:Ward at:Z29"
)
SCENES = {
    "direct": ("manabolt", ""),
    "direct area": ("stunball", ""),
    "indirect": ("clout", ""),
    "indirect area": ("blast", ""),
    "countered area": ("blast", "/combat set name:Ward stats:counterspelling=6"),
    "area on a map": ("blast", MAP),
    "area at a barrier": ("ice storm", BARRIER),
    "bolt at a barrier": ("ice spear", BARRIER),
    "direct touch": ("knockout", ""),
    "indirect touch": ("punch", ""),
}


@pytest.mark.parametrize("name", SCENES)
def test_seeded_casts_agree_with_their_odds(table, name):
    spell, setup = SCENES[name]
    table(FIGHT + setup)
    fight = Resolver(table.state)
    odds = fight.ask(AskOdds(attack=Attack(actor="Mage", target="Foe"), spell=f"{spell} 7"))
    boxes = {"Mage": [], "Foe": [], "Ward": []}
    for _ in range(RUNS):
        outcome = fight.trying(
            Cast(actor="Mage", spell=spell, spell_force=7, target="Foe", touch_attack=True)
        )
        for who in outcome.state.encounter.combatants.values():
            boxes[who.name].append(who.physical + who.stun)
    dealt = sum(number * chance for number, chance in enumerate(odds["boxes"]))
    for expected, played in ((dealt, boxes["Foe"]), (odds["expected_drain"], boxes["Mage"])):
        assert mean(played) == pytest.approx(expected, abs=3.5 * pstdev(played) / RUNS**0.5 + 1e-9)


def test_advice_ranks_area_touch_and_lasting_spells_with_their_drain(table):
    table(f'{FIGHT}/combat set name:Mage stats:"spells=fireball,knockout,confusion,armor"')
    advice = {
        each["spell"]: each for each in table("/advise as:Mage target:Foe")["advice"] if "spell" in each
    }
    assert {name: each["drain"] for name, each in advice.items()} == {
        "Fireball": 4,
        "Knockout": 2,
        "Confusion": 2,
    }


def test_a_players_odds_do_not_show_a_hidden_counterspeller(table):
    table(f"{FIGHT}/combat set name:Mage player:@alice")
    question = "@alice /odds spell:manabolt 5 target:Foe"
    unguarded = table(question)["odds"]
    table("/combat set name:Ward stats:counterspelling=6")
    assert table(question)["odds"] == unguarded


def test_levitate_on_a_foe_must_beat_their_strength_and_body(table):
    table(FIGHT)
    # With Force 1 it has one hit at most, from 9 dice against 6.
    assert table("/odds as:Mage spell:levitate 1 target:Foe")["odds"]["hit"] == pytest.approx(
        (1 - (2 / 3) ** 9) * (2 / 3) ** 6
    )
