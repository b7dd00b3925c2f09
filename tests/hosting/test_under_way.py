"""Exchanges that version 0.2.0 left half played. The databases are never regenerated."""

import shutil
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from tests.support.terminal import Terminal

# Agility 6 + Pistols 6, from a moving vehicle (−2) that is jinking (−1), before range.
FROM_THE_CAR = 12 - 2 - 1
LONG_RANGE = -3


@pytest.fixture
def stored(tmp_path):
    with ExitStack() as stack:

        def opened(name):
            copy = shutil.copy(Path(__file__).parent / "under_way" / f"{name}.sqlite", tmp_path)
            return stack.enter_context(closing(Terminal(Path(copy))))

        yield opened


def test_a_shot_in_a_chase_goes_on(stored):
    defense = stored("chase")("dice 6 6\n@bob press Defend").roll("defense")
    assert defense["modifiers"] == {"target in vehicle": 3}


def test_its_amendment_finds_the_road_as_it_was(stored):
    table = stored("chase")
    table("dice 6 6\n@bob press Defend\n/chase end")
    attack = table("@alice press Fix\ndice 2\n@alice form modifier:1").roll("attack")
    assert attack["pool"] == FROM_THE_CAR + LONG_RANGE + 1


def test_again_finds_the_road_as_it_is(stored):
    table = stored("chase")
    table("dice 6 6\n@bob press Defend\n/chase set range:close")
    assert table("dice 2\n@alice press Again").roll("attack")["pool"] == FROM_THE_CAR


def test_again_keeps_nothing_of_a_chase_that_has_ended(stored):
    table = stored("chase")
    table("dice 6 6\n@bob press Defend\n/chase end")
    modifiers = table("dice 2\n@alice press Again").roll("attack")["modifiers"]
    assert not {"moving vehicle", "own vehicle jinking"} & modifiers.keys()


def test_again_in_the_second_edition(stored):
    table = stored("sr2-chase")
    table("/chase set range:close")
    # Short range is target number 4, and the Jink and a second shot's recoil each add 1.
    assert table("dice 2 2 2 2 2 2\npress Again").roll("attack")["tn"] == 4 + 1 + 1


def test_spells_land(stored):
    ann = stored("blasts")("dice 2 | 2 | 2 | 2\n@ann press Defend").of("Ann")
    # Flamethrower is Force 6 and 3 net hits, with nothing soaked. Stunbolt is its 3 net hits.
    assert (ann["physical"], ann["stun"]) == (6 + 3, 3)


def test_a_grenade_goes_off(stored):
    line = stored("blasts")("dice 2\n@ben press Defend")
    # A fragmentation grenade is 18P, less 1 a metre, which is under Ben's armor of 12 + 5.
    assert "The blast hits Ben for 14 Stun" in line.text


def test_a_motion_sensor_meets_its_target(stored):
    table = stored("blasts")
    table("dice 2\n@cat press Defend")
    assert "The blast hits Cat" in table("dice 2\n@cat press Defend").text
