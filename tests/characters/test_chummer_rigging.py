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
