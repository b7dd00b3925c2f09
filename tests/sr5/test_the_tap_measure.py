"""The measure of tapping: four runners, six guards, 25 attacks, and each kind of attack among them."""

import pytest

from tests.support.taps import Screen
from tests.support.terminal import Terminal

RUNNERS = {"Rivet": "alice", "Cinder": "bob", "Anvil": "carol", "Tally": "dave"}
# With these dice, neither side is wiped out before the 25th attack.
SEED = 3


@pytest.fixture
def table():
    terminal = Terminal(seed=SEED)
    yield terminal
    terminal.close()


def set_up(table):
    opening = Screen.after(table, "/combat start")
    for name, user in RUNNERS.items():
        joining = opening.seen_by(user).press("Join")
        joining.pick(next(each.label for each in joining.controls if each.options), name)
    opposition = opening.press("Opposition…")
    opposition.pick(opposition.labels[0], "Beat Cop").press("Add 6")
    return opening.press("Roll initiative").result


def burst(panel, foes):
    return panel.pick("Firing action", "Burst").press("Attack")


def called_shot(panel, foes):
    return panel.pick("Called shot", "Vitals").press("Attack")


def suppression(panel, foes):
    return (
        panel.pick("Firing action", "Suppressive Fire").pick("Who else is in", *foes[1:3]).press("Suppress")
    )


def grenade(panel, foes):
    return panel.pick("Weapon", "Frag").pick("Who is 2 m", foes[-1]).press("Attack")


def test_twenty_five_attacks_take_one_command_and_80_taps(table):
    turn, attacks, titles = set_up(table), 0, []
    planned = {"Rivet": [burst, grenade], "Tally": [called_shot], "Anvil": [suppression]}
    while attacks < 25:
        actor = turn.line.turn["actor"]
        turn = turn.seen_by(RUNNERS.get(actor, "GM"))
        menu = turn.controls[1] if turn.labels[1].startswith("Volley") else turn.controls[0]
        foes = [each.label for each in menu.options]
        if planned.get(actor):
            card = planned[actor].pop(0)(turn.press("Actions…"), foes).result
        else:
            card = turn.pick(menu.label, *foes[: menu.picks])
        attacks += len(card.line.rolls_of("attack"))
        titles.append(card.report.title)
        while prompts := table.state.encounter.prompts:
            asked = table.state.encounter.combatants[prompts[0].subject].name
            card = card.seen_by(RUNNERS.get(asked, "GM"))
            card = card.send(card.controls[0])
        turn = turn.press("End turn").result
    told = " | ".join(titles)
    assert all(each in told for each in ("Burst", "Vitals", "Suppressive", "Frag", "· Force 6", "Volley"))
    assert table.taps <= 80
