"""An option that a handler has not declared is refused, never ignored."""

import importlib

import msgspec
import pytest

from bot.dice.source import RandomDice
from bot.errors import Refusal
from bot.model import chase_requests, odds_requests, requests
from bot.model.people import REFEREE
from bot.model.step import Context, Ids
from bot.resolver.resolve import resolve
from bot.resolver.state import ChannelState
from bot.rules.common.handlers import Handler, Handlers

TABLES = ["sr5.ruleset", "sr2.ruleset", "newera.ruleset", "sr2.chase.play"]


def with_a_new_option(kind):
    return msgspec.defstruct(
        kind.__name__, [("called_wind", int, 0)], bases=(kind,), frozen=True, kw_only=True
    )


def played(state, request):
    return resolve(state, request, Context(REFEREE, RandomDice(1), Ids(100))).state


def fight(rules):
    return played(ChannelState(), requests.StartCombat(rules)) if rules else ChannelState()


def handled():
    for name in TABLES:
        handlers = importlib.import_module(f"bot.rules.{name}").HANDLERS
        for kind in handlers.by_request:
            yield pytest.param(handlers, kind, id=f"{name}-{kind.__name__}")


@pytest.mark.parametrize(("handlers", "kind"), list(handled()))
def test_every_handler_refuses_a_new_option(handlers, kind):
    newer = with_a_new_option(kind)
    required = {field.name: "x" for field in msgspec.structs.fields(kind) if field.required}
    table = Handlers("A game", {newer: handlers.by_request[kind]})
    table.check(newer(**required))
    with pytest.raises(Refusal, match=r"takes no called-wind option\. Leave it out"):
        table.play(None, newer(**required, called_wind=2))


@pytest.mark.parametrize(
    ("rules", "options"),
    [
        (None, {"dice": "12"}),
        (None, {"dice": "2d8+1"}),
        (None, {"dice": "6", "tn": 5}),
        ("sr5", {"dice": "12"}),
        ("sr2", {"dice": "6"}),
    ],
)
def test_every_kind_of_roll_refuses_a_new_option(rules, options):
    newer = with_a_new_option(requests.RollDice)
    played(fight(rules), newer(**options))
    with pytest.raises(Refusal, match="takes no called-wind"):
        played(fight(rules), newer(**options, called_wind=2))


@pytest.mark.parametrize(
    ("attack", "question"),
    [
        ({"target": "", "pool": 6}, {}),
        ({"target": "", "pool": 6}, {"tn": 5}),
        ({"target": ""}, {"difficulty": 15}),
        ({"target": "Ganger", "pool": 6, "limit": 5, "damage": "8P"}, {}),
    ],
)
def test_every_kind_of_odds_refuses_a_new_option_of_the_attack(attack, question):
    newer = with_a_new_option(requests.Attack)
    played(ChannelState(), odds_requests.AskOdds(attack=newer(**attack), **question))
    with pytest.raises(Refusal, match="takes no called-wind"):
        played(ChannelState(), odds_requests.AskOdds(attack=newer(**attack, called_wind=2), **question))


@pytest.mark.parametrize(
    ("rules", "asked", "refusal"),
    [
        (
            "sr5",
            requests.Attack(target="G", pool_dice=2),
            "Combat Pool. In Shadowrun 5, add dice with modifier",
        ),
        (None, requests.Attack(target="G", pool=9, damage="8P", pool_dice=2), "add dice with modifier"),
        ("sr2", requests.Attack(target="G", edge=True), "add spare dice with pool-dice"),
        ("sr2", requests.Act(action="jink", switches="cover"), "/act takes no with option"),
        ("sr2", requests.Damage(target="G", amount="3", ap=-1), "resistance test's TN, use modifier"),
        ("sr2", requests.Damage(target="G", amount="3", actor="G"), "/damage takes no as option"),
        ("newera", requests.Attack(target="G", pool_dice=2), "no pool-dice option. It offers modifier"),
        ("newera", requests.RollDice(dice="perception", skill=2), "no skill option. A check is"),
        (None, requests.RollDice(dice="2d8", limit=3), "limit belongs to a pool that counts hits"),
    ],
)
def test_a_refusal_names_the_option_as_typed_and_the_way_out(rules, asked, refusal):
    with pytest.raises(Refusal, match=refusal):
        played(fight(rules), asked)


def test_a_chase_refuses_what_it_does_not_take():
    chase = played(ChannelState(), chase_requests.StartChase())
    with pytest.raises(Refusal, match="/chase maneuver takes no edge option"):
        played(chase, chase_requests.MakeManeuver(maneuver="flee", edge=True))


def test_a_misspelt_declaration_stops_the_start():
    with pytest.raises(ValueError, match="Attack has no optional field wepon"):
        Handlers("A game", {requests.Attack: Handler(print, takes="actor wepon")})
