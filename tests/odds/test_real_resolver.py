"""The odds against the attacks that the resolver really plays."""

from math import sqrt

import pytest
from msgspec.structs import replace

from bot.model.odds_requests import Advise, AskOdds
from bot.model.record import Verdict
from bot.model.requests import Attack
from bot.rules.sr5.odds import forecast
from bot.rules.sr5.rows.gear import AMMO
from tests.odds.scenes import GHOST, Resolver, duel

RUNS = 250
TRAINED = f"{GHOST} techniques=finishing-move"


def scene(attack=None, *, setup="", **sheets):
    return Attack(**{"target": "G1", "actor": "Ghost"} | (attack or {})), sheets | {"extra": setup}


SCENES = {
    "push the limit": scene({"edge": True}),
    "through cover": scene({"modifier": -4}, guard="body=2 cover=good", weapons="Panther XXL"),
    "unaware": scene({"modifier": -8, "switches": "unaware"}),
    "full defense": scene(
        guard="willpower=6 reaction=5 intuition=5", setup="/defend as:G1 order:full defense"
    ),
    "failed riposte": scene(
        weapons="sword", guard="blades=6 reaction=5 techniques=riposte", setup="/defend as:G1 order:riposte"
    ),
    "touch wins ties": scene({"action": "touch"}, weapons="stun baton"),
    "subduing": scene({"action": "subduing"}),
    "grunt": scene({"target": "Mook"}, setup="/combat add name:Mook grunt:true stats:physical=4"),
    "drone": scene({"target": "Eye"}, setup='/combat add name:Eye stats:"kind=drone body=3 armor=12"'),
    "two guns": scene({"weapon": "Colt,Ares", "modifier": 4}, weapons="Colt America L36,Ares Predator V"),
    "finishing move": scene({"action": "finishing move"}, weapons="club", ghost=TRAINED),
    "quick draw": scene(
        {"switches": "quick draw"}, weapons="Ares Predator V,club", ghost="pistols=5 agility=6"
    ),
    "possum": scene({"modifier": -5}, weapons="club", setup="/act action:playing possum"),
    "grenade": scene({"target": "G1@3"}, weapons="HE grenade"),
    "through and through": scene(
        {"target": "G2,G1", "shot": "through and through", "modifier": 8},
        setup="/weapon set name:Ares stats:loaded=apds",
    ),
    "finger popper": scene({"shot": "finger popper"}, setup="/weapon set name:Ares stats:loaded=gel"),
    "edge on soak": scene(setup="/edge as:G1 use:push the limit roll:soak"),
    "smackdown": scene({"switches": "smackdown"}),
}


@pytest.mark.parametrize("name", SCENES)
def test_seeded_attacks_agree_with_their_odds(table, name):
    attack, sheets = SCENES[name]
    fight = Resolver(duel(table, **sheets).state)
    victim = attack.target.split(",")[-1].split("@")[0]
    odds = fight.ask(AskOdds(attack=attack))["targets"][victim]
    dealt, drops = [], 0
    for _ in range(RUNS):
        outcome = fight.trying(attack)
        entries = [entry for report in outcome.reports for entry in report.entries]
        dealt.append(
            sum(each.boxes for each in entries if isinstance(each, Verdict) and each.target == victim)
        )
        drops += any(
            who.name == victim and not who.is_up for who in outcome.state.encounter.combatants.values()
        )
    assert sum(odds["boxes"]) == pytest.approx(1)
    assert all(odds["boxes"][boxes] > 0 for boxes in dealt)
    variance = sum(chance * (boxes - odds["expected"]) ** 2 for boxes, chance in enumerate(odds["boxes"]))
    assert sum(dealt) / RUNS == pytest.approx(odds["expected"], abs=3.5 * sqrt(variance / RUNS) + 1e-9)
    for seen, chance in ((drops, odds["drop"]), (sum(map(bool, dealt)), odds["wound"])):
        assert abs(seen - RUNS * chance) <= 3.5 * sqrt(RUNS * chance * (1 - chance)) + 1


@pytest.mark.parametrize(
    "guard",
    ["body=3 armor=12 stun=7", "body=2 armor=4 hardened=6 cover=partial", "kind=drone body=3 armor=11"],
)
def test_the_quick_sums_equal_landing_every_strike_for_real(table, monkeypatch, guard):
    """Over all the called shots and ammunition: the sums rest on how soak works, and must follow it."""
    fight = Resolver(duel(table, guard=guard, ghost="agility=6 pistols=7").state)
    attack = Attack(target="G1", actor="Ghost", weapon="Ares", action="double tap", limit=3)
    questions = {}
    for ammo in AMMO:
        table(f"@alice /weapon set name:Ares stats:loaded={ammo.id}")
        fight.state = table.state
        for option in fight.ask(Advise(attack=attack), "advice"):
            key = option["shot"] or ammo.id
            questions.setdefault(key, (fight.state, option))
    assert len(questions) > 40
    monkeypatch.setattr(forecast, "is_plain", lambda strike: False)
    for key, (state, option) in questions.items():
        ghost = next(iter(state.encounter.combatants))
        request = replace(attack, shot=option["shot"], location=option["location"])
        real = forecast.Forecaster(state.encounter).forecast(ghost, request).first
        assert [real.hit, real.drop, real.kill] == pytest.approx(
            [option[k] for k in ("hit", "drop", "kill")]
        ), key
        assert real.boxes == pytest.approx(option["boxes"]), key
