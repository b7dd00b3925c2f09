"""What a fight may hold, and how a step's work grows with it."""

import threading

import pytest

from bot.rules.sr5.exchange import runner
from bot.rules.sr5.state import exchange

ARMED = 'stats:"agility=5 throwing=5 automatics=5" weapons:"frag grenade, Ares Alpha"'


def crowd(table, attackers, targets):
    table(f"""/combat start
        /combat add name:A count:{attackers} {ARMED}
        /combat add name:P count:{targets} stats:"reaction=6 intuition=6" player:@alice
        /combat add name:N count:{targets} stats:"body=9 armor=40"
        /combat next""")


def counting(monkeypatch, module, name):
    calls, real = [], getattr(module, name)

    def counted(*arguments, **named):
        calls.append(threading.current_thread())
        return real(*arguments, **named)

    monkeypatch.setattr(module, name, counted)
    return calls


def test_a_volley_of_grenades_tries_each_strike_a_few_times(table, monkeypatch):
    crowd(table, 10, 10)
    tries = counting(monkeypatch, runner, "_try_stage")
    assert table("/attack as:A target:P,N weapon:frag").has_button("Defend")
    assert 200 <= len(tries) <= 4 * 200


def test_too_many_strikes_are_refused_before_any_is_made(table, monkeypatch):
    crowd(table, 30, 15)
    tries = counting(monkeypatch, runner, "_try_stage")
    assert "at most 200 strikes" in table.refused("/attack as:A target:P,N weapon:frag")
    assert not tries


def test_the_31st_live_grenade_is_refused(table):
    crowd(table, 31, 2)
    assert "30 live grenades" in table.refused("/attack as:A target:N1 weapon:frag with:timer")
    table(f"/attack as:{','.join(f'A{n}' for n in range(1, 31))} target:N1 weapon:frag with:timer")
    assert "30 live grenades" in table.refused("/attack as:A31 target:N1 weapon:frag")
    table("/attack as:A31 target:N1 weapon:alpha")


def test_the_31st_zone_is_refused(table):
    crowd(table, 31, 2)
    table("/effect add target:N1 name:prone")
    for number in range(1, 31):
        table(f"dice 6\n/suppress as:A{number} targets:N1")
    assert "30 zones" in table.refused("/suppress as:A31 targets:N1")


@pytest.mark.parametrize(
    ("rules", "attacker", "target", "dice"),
    [
        ("sr5", ARMED, "", "6 6 6"),
        ("sr2", 'stats:"firearms=5" weapons:"Ares Predator"', "", "5 5 5"),
        ("newera", "", 'stats:"hp=999"', "2"),
    ],
)
def test_the_31st_attack_waits_until_others_are_answered(table, rules, attacker, target, dice):
    table(f"""/combat start rules:{rules}
        /combat add name:A count:31 {attacker}
        /combat add name:P {target} player:@alice
        /combat next""")
    for number in range(1, 31):
        table(f"dice {dice}\n/attack as:A{number} target:P force:true")
    assert "At most 30 attacks can wait" in table.refused("/attack as:A31 target:P force:true")
    table("/combat next\n/attack as:A31 target:A1 force:true")


def test_no_attack_joins_200_waiting_strikes(table):
    crowd(table, 10, 20)
    table(f"dice {' | '.join(['6 6 6'] * 10)}\n/attack as:A target:P weapon:frag")
    assert "At most 200 strikes can wait" in table.refused("/attack as:N1 target:A1")


@pytest.mark.parametrize("rules", ["sr5", "sr2", "newera"])
def test_the_31st_effect_is_refused(table, rules):
    table(f"/combat start rules:{rules}\n/combat add name:Foe")
    for number in range(30):
        table(f"/effect add target:Foe name:Mark{number}x")
    assert "at most 30 effects" in table.refused("/effect add target:Foe name:Straw")


def test_a_list_of_over_100_names_is_refused_before_matching(table):
    crowd(table, 2, 2)
    assert "at most 100 names" in table.refused(f"/attack as:A1 target:{','.join(map(str, range(101)))}")


def test_finished_exchanges_are_unpacked_once_however_often_they_are_read(table, monkeypatch):
    crowd(table, 5, 5)
    for _ in range(12):
        table("/attack as:A target:N force:true")
    unpacked = counting(monkeypatch, exchange.json, "decode")
    table.complete("edge", "use", as_="N1")
    table.complete("act", "action", as_="P1")
    table("/combat remove name:A")
    assert len(unpacked) <= 2 * 12


@pytest.mark.parametrize(("attackers", "on_the_loop"), [(6, True), (40, False)])
def test_a_crowded_fight_is_played_off_the_event_loop(table, monkeypatch, attackers, on_the_loop):
    crowd(table, attackers, 2)
    threads = counting(monkeypatch, runner, "_try_stage")
    table("/attack as:A1 target:N1")
    assert {each is threading.main_thread() for each in threads} == {on_the_loop}
