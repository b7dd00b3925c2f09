"""A rigger's gear in a Chummer save."""

import pytest

from tests.characters.test_chummer import SAMPLES
from tests.support.sheets import SAVE, edited, sheet_in

CONSOLE = """<gear><name>Maser Industrial Electronics</name><category>Rigger Command Consoles</category>
<devicerating>5</devicerating><children>
<gear><name>Clearsight Autosoft</name><category>Autosofts</category><rating>4</rating></gear>
<gear><name>[Weapon] Targeting Autosoft</name><category>Autosofts</category><rating>3</rating>
<extra>AK-97</extra></gear></children></gear>"""
RIG = "<cyberware><name>Control Rig</name><rating>2</rating></cyberware>"
DRONE = """<vehicle><name>MCT-Nissan Roto-drone (Medium)</name><vehiclename>Wasp</vehiclename>
<category>Drones: Medium</category><handling>4</handling><offroadhandling>3</offroadhandling>
<speed>4</speed><offroadspeed>4</offroadspeed><accel>2</accel><sensor>3</sensor>
<body>4</body><armor>4</armor><pilot>3</pilot><mods>
<mod><name>Speed Enhancement</name><rating>1</rating><bonus><speed>+Rating</speed></bonus></mod>
</mods></vehicle>"""


def rigger():
    added = f"<gears>{CONSOLE}</gears><cyberwares>{RIG}</cyberwares><vehicles>{DRONE}</vehicles>"
    return edited(SAVE, ("</character>", f"{added}</character>"))


def test_a_rig_a_console_its_autosofts_and_a_drones_ratings_come_in(table, tmp_path):
    (tmp_path / "rigger.chum5").write_text(rigger(), "utf-8")
    line = table(f"""
@erin /character import file:{tmp_path / "rigger.chum5"} name:Rig
/combat start
@erin /combat join vehicle:Wasp
""")
    rig, wasp = line.of("Rig"), line.of("Wasp")
    assert (rig["control-rig"], rig["console"], rig["targeting"]) == (2, 5, ["AK-97 3"])
    ratings = ("handling", "off-road-handling", "speed", "off-road-speed", "acceleration", "sensor")
    assert [wasp[key] for key in ratings] == [4, 3, 5, 4, 2, 3]
    assert wasp["piloting"] == "pilot-aircraft"
    table("@erin /combat set name:Wasp stats:driver=none")
    assert table("@erin /act as:Wasp action:observe").roll("test")["pool"] == 3 + 4


def test_none_of_it_is_listed_as_unread():
    assert sheet_in(rigger())["not_understood"] == sheet_in(SAVE)["not_understood"]


@pytest.mark.skipif(not SAMPLES.exists(), reason="Chummer's own sample saves are not here")
def test_with_no_console_targeting_goes_into_the_drone_with_that_gun(table):
    line = table(f"""
@erin /character import file:{SAMPLES / "serpent-drone-rigger.chum5"}
/combat start
@erin /combat join vehicle:Lynxer
/combat add name:G
@erin /combat set name:Lynxer stats:driver=none
@erin /attack as:Lynxer target:G
""")
    assert line.roll("attack")["pool"] == 3 + 3


def with_added(xml):
    return edited(SAVE, ("</character>", f"{xml}</character>"))


def test_each_mind_over_machine_echo_is_a_point_of_control_rig(table, tmp_path):
    echo = "<metamagic><name>Mind Over Machine</name></metamagic>"
    save = with_added(f"<metamagics>{echo}{echo}</metamagics>")
    (tmp_path / "own.chum5").write_text(save, "utf-8")
    table(f"@erin /character import file:{tmp_path / 'own.chum5'} name:Rig")
    assert table("/combat start\n@erin /combat join").of("Rig")["control-rig"] == 2
    assert sheet_in(save)["not_understood"] == sheet_in(SAVE)["not_understood"]


def test_a_bike_is_open_and_an_unknown_drones_skill_is_said_to_be_assumed(table, tmp_path):
    vehicles = "".join(
        f"<vehicle><name>{name}</name><category>{category}</category><body>4</body><pilot>2</pilot></vehicle>"
        for name, category in (("Zipper", "Bikes"), ("Gnat", "Drones: Small"))
    )
    (tmp_path / "own.chum5").write_text(with_added(f"<vehicles>{vehicles}</vehicles>"), "utf-8")
    card = table(f"@erin /character import file:{tmp_path / 'own.chum5'} name:Rig")
    assert "Gnat is steered as a ground craft" in card["text"]
    bike = table("/combat start\n@erin /combat join vehicle:Zipper").of("Zipper")
    assert (bike["chassis"], bool(bike["open-top"])) == ("bike", True)
