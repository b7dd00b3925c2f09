"""Corners where a rigger's, a decker's and a driver's rules meet the rest."""

import pytest

from bot.model.map_requests import NewMap
from bot.model.map_view import MapView
from bot.resolver.map import commands as map_commands
from bot.rules.sr5.odds.rehearsal import REFEREE
from tests.support.hacked import FIGHT
from tests.support.matrix import RUN, hack
from tests.support.resonance import SCENE
from tests.support.road import chase, ranges

JUMPED_IN = """
/combat start
/combat add name:Rig stats:"A4 R5 W4 L6 gunnery=5 pilot-ground-craft=4 control-rig=2 firewall=3 interface=hot"
/combat add name:Lynx stats:"kind=drone body=6 armor=0 pilot=3 handling=5 driver=Rig" weapons:AK-97
/combat add name:G stats:"A3 automatics=3" weapons:AK-97
/act as:Rig action:"jump in" target:Lynx
"""


@pytest.mark.parametrize("roller", ["Rig", "Lynx"])
@pytest.mark.parametrize(("skill", "dice"), [("gunnery", 5 + 4), ("pilot ground craft", 4 + 5)])
def test_a_roll_has_the_rig_and_hot_sim(table, roller, skill, dice):
    roll = table(f'{JUMPED_IN}/roll dice:"{skill}" as:{roller}').roll("test")
    # The AK-97's Accuracy is 5, and so is the Handling.
    assert (roll["pool"], roll["limit"]) == (dice + 2 + 2, 5 + 2)


@pytest.mark.parametrize(
    ("typed", "dice"), [("gunnery + logic", 5 + 6), ("pilot ground craft + reaction", 4 + 5)]
)
def test_so_has_one_that_names_its_attribute(table, typed, dice):
    roll = table(f'{JUMPED_IN}/roll dice:"{typed}" as:Rig').roll("test")
    assert (roll["pool"], roll["limit"]) == (dice + 2 + 2, 5 + 2)


def test_a_shot_that_wrecks_her_drone_dumps_the_rigger(table):
    table(f"{JUMPED_IN}/defend as:Lynx order:plain\n/combat next")
    # DV 10 + 2 net hits. The biofeedback is half of those boxes, and dumpshock is 6.
    line = table(
        "dice 5 5 | 2 | 2 | 5 5 5 5 5 2 2 | 5 5 5 5 2 2 2\n/attack as:G target:Lynx action:semi-auto"
    )
    rig = line.of("Rig")
    assert [roll["pool"] for roll in line.rolls_of("soak", "Rig")] == [4 + 3, 4 + 3]
    assert (rig["physical"], rig["interface"]) == ((6 - 5) + (6 - 4), "ar")
    assert table("/roll dice:gunnery as:Rig").roll("test")["pool"] == 5 + 4 - 2 - 1


def test_a_bikes_rider_is_not_cramped(table):
    line = table("""
        /combat start
        /combat add name:Kit stats:"R5 I3"
        /combat add name:Bike template:"Suzuki Mirage" stats:driver=Kit
        /combat add name:G stats:"A3 automatics=3" weapons:AK-97
        dice 5 | 5 5
        /attack as:G target:Kit action:semi-auto
    """)
    assert line.roll("defense")["pool"] == 5 + 3


def test_a_new_maps_first_picture_has_the_driver_in_their_vehicle(table):
    table('/combat start\n/combat add name:Kit\n/combat add name:Van template:"GMC Bulldog" stats:driver=Kit')
    (report,) = map_commands.resolve(table.state, NewMap(), REFEREE).reports
    (view,) = (each for each in report.entries if isinstance(each, MapView))
    assert len({token.at for token in view.tokens}) == 1


@pytest.fixture
def bricked(table):
    """The guard holds a bricked rifle."""
    table(f'{FIGHT}\n/act as:Guard action:ready value:"Ares Alpha"')
    hack(table, """action:"data spike" target:"Guard's Alpha" """, (3, 11), (0, 6), (0, 4))
    table("/combat set name:Guard stats:score=20\n/combat set name:Dex stats:score=30\n/combat next")
    return table


def test_an_interrupt_can_swing_a_bricked_gun(bricked):
    line = bricked('dice 2\n/act as:Guard action:interception target:Dex with:"as club"')
    # Agility 5, defaulting on Clubs.
    assert (line.roll("attack")["pool"], line.of("Guard")["score"]) == (5 - 1, 20 - 5)


@pytest.mark.parametrize(
    ("shot", "penalty", "effect", "where"),
    [
        ("engine block", 4, "disabled", "lost"),
        ("fuel tank", 6, "leaking", "lost"),
        ("axle", 6, "broken-axle", "short"),
        ("antenna", 8, "antenna-down", "short"),
        ("door lock", 6, "door-jammed", "short"),
        ("window motor", 4, "window-jammed", "short"),
    ],
)
def test_a_vehicle_called_shot_in_a_chase(table, shot, penalty, effect, where):
    chase(table, "short")
    table('/combat set name:Ghost stats:"agility=9 longarms=9"')
    table('/weapon add as:Ghost name:"Ranger Arms SM-5"\n/act as:Ghost action:ready value:Ranger')
    line = table(f'dice 6 6 | 2 | 2\n@bob /calledshot target:Cop shot:"{shot}"')
    # A hand-held weapon fires at −2.
    assert line.roll("attack")["pool"] == 9 + 9 - 2 - penalty
    assert effect in line.of("Cop")["effects"]
    assert ranges(line) == {"Cop": where}


def test_the_odds_of_a_complex_form_have_its_fading(table):
    line = table(f'{SCENE}\n@alice /odds action:"resonance spike 5" target:Door')
    # Fading 2 against 8 dice: both boxes with no hit, and one with one hit.
    taken = 2 * (2 / 3) ** 8 + 8 * (1 / 3) * (2 / 3) ** 7
    assert line.odds["expected_fading"] == pytest.approx(taken)
    assert "Fading 2, 0.2 taken (21% Physical)" in line.text


def test_ic_has_turns_only_while_an_intruder_is_in_its_host(table):
    table("""
        /combat start
        /combat add name:Archive stats:"kind=host device-rating=3 ic=killer alerted"
        /combat add name:Dex stats:"deck=5432 host=Archive" player:@alice
        /combat next
    """)

    def actors_of_the_next_round():
        table.end_round()
        number, names = table.state.encounter.turn.number, set()
        while (encounter := table.state.encounter).turn.number == number:
            names.add(encounter.combatants[encounter.actor].name)
            table("/combat next")
        return names

    assert actors_of_the_next_round() == {"Dex", "Killer IC"}
    table('@alice /matrix action:"exit host"')
    assert actors_of_the_next_round() == {"Dex"}


def test_a_spike_and_its_biofeedback_are_one_attack(table):
    table(f"{RUN}\n/combat set name:Dex stats:programs=biofeedback\n/combat set name:Spy stats:interface=hot")
    # Attack 6 + 1 net hit, less 2 soaked, and those 5 boxes again less 1.
    line = hack(table, 'action:"data spike" target:Spy', (1, 11), (0, 9), (2, 9), (1, 8))
    assert "2 attacks" not in line.text
    assert "Dex: 9 damage in 1 attack" in table("/combat end").text


@pytest.mark.parametrize(
    ("weapon", "counted"),
    [
        ('name:"Flash-Bang" stats:ammo=3(c)', "2/3 left"),
        ('name:Bow stats:"class=bow damage=6P ammo=3(c)"', "2/3 arrows"),
        ('name:Crossbow stats:"class=light-crossbow damage=5P ammo=4(m)"', "3/4 bolts"),
    ],
)
def test_only_a_gun_counts_bullets(table, weapon, counted):
    table(
        f"/combat start\n/combat add name:Kit player:@alice\n/combat add name:G\n/weapon add as:Kit {weapon}"
    )
    table("/attack as:Kit target:G range:10\n/combat set name:Kit stats:score=30")
    assert counted in table("/combat next").text


def test_the_tracker_shows_no_more_of_a_boost_than_the_cap_allows(table):
    line = table("""
        /combat start
        /combat add name:Kai stats:"A4 M5 powers=attribute-boost/agility/2" player:@alice
        dice 5 5 5 5 5 5 2
        @alice /act action:"attribute boost"
        /combat status
    """)
    assert "agility +4" in line.text and "+6" not in line.text
