"""Over random play among riggers, control stays in one piece."""

import os
from random import Random

import pytest

from bot.rules.sr5.mechanics.vehicles.control import control_of
from bot.rules.sr5.state.matrix import interface_of

FIGHTS = int(os.environ.get("NETHITS_FIGHTS", "3"))
RIGGER = "B6 W6 R6 edge=6 control-rig=2 console=2 gunnery=6 pilot-ground-craft=6 targeting=3 evasion=2"
SETUP = f"""
    /combat start
    /combat add name:Ana stats:"{RIGGER}" player:@alice
    /combat add name:Cy stats:"{RIGGER} interface=cold" weapons:AK-97
    /combat add name:Van template:americar stats:driver=Ana weapons:AK-97
    /combat add name:Lynx template:doberman stats:driver=Ana weapons:AK-97
    /combat add name:Roto template:rotodrone stats:owner=Cy weapons:AK-97
    /combat set name:Cy stats:marks=Lynx/3
    /combat next
"""
PEOPLE, MACHINES = ("Ana", "Cy"), ("Van", "Lynx", "Roto")
CHANGES = (
    "jump-in",
    "jump-in",
    "jump-out",
    "take-the-wheel",
    "remote-control",
    "hand-to-pilot",
    "command-drones",
)
OTHER_ACTS = ("sensor-lock", "shake-lock", "cancel-noise", "vehicle-test", "ram", "get-out")


def random_line(random, table):
    person, machine = random.choice(PEOPLE), random.choice(MACHINES)
    who, other = random.sample(PEOPLE + MACHINES, 2)
    buttons = [each for each in table.session.buttons.labels(table.gm)[:8] if each != "Undo"] or ["Defend"]
    weighted = [
        (10, f"/act as:{person} action:{random.choice(CHANGES)} target:{machine}"),
        (5, f"/act as:{who} action:{random.choice(OTHER_ACTS)} target:{other}"),
        (4, f"/attack as:{who} target:{other} {random.choice(['', 'with:passive'])}"),
        (2, f"/damage target:{who} amount:{random.choice(['2P', '9P'])}"),
        (2, f"/heal target:{who},{other} amount:all"),
        (2, f'/edge as:{person} use:"second chance"'),
        (1, f"/combat set name:{person} stats:interface={random.choice(['ar', 'hot'])}"),
        (1, f"/combat set name:{machine} stats:driver={random.choice([*PEOPLE, 'none'])}"),
        (0.2, f"/combat remove name:{who}"),
        (4, "/combat next"),
        (4, f"press {random.choice(buttons)}"),
    ]
    return random.choices([text for _, text in weighted], [weight for weight, _ in weighted])[0]


@pytest.mark.parametrize("seed", range(FIGHTS))
def test_whoever_is_jumped_in_is_up_in_vr_and_in_one_machine(table, seed):
    random = Random(seed)
    table(SETUP)
    for _ in range(80):
        table.attempt(random_line(random, table))
        if (encounter := table.state.encounter) is None:
            return
        machines = [each for each in encounter.combatants.values() if each.traits.piloted]
        rigged = [each for each in machines if control_of(encounter, each) == "jumped-in"]
        riggers = [encounter.operator(each) for each in rigged]
        assert len({each.id for each in riggers}) == len(riggers)
        assert all(each.is_up for each in rigged + riggers)
        assert all(interface_of(each) != "ar" for each in riggers)
        assert not any(each.rigging.feedback for each in machines)
        drones = (each for each in machines if each.kind == "drone" and each.is_up)
        assert all(encounter.score(each) is not None for each in drones)
