"""Implants, decks, consoles and drones, as Chummer writes them."""

import pytest

from bot.sheets.read import read_file
from tests.support.chummer import bonus, export, gear, joined, read, save, vehicle, xml

DECK = {"devicerating": 3, "attack": 4, "sleaze": 6, "dataprocessing": 5, "firewall": 3}
LINK = {"devicerating": 4, "attack": 0, "sleaze": 0, "dataprocessing": 4, "firewall": 4}


def implant(name, grade, *children, **fields):
    return xml("cyberware", xml("children", *children), name=name, grade=grade, **fields)


def test_an_implants_grade_is_its_device_rating():
    implants = (
        implant("Cybereyes Basic System", "Alphaware (Adapsin)", implant("Smartlink", "Alphaware"))
        + implant("Wired Reflexes", "Used", rating=1)
        + implant("Control Rig", "Deltaware", rating=1)
    )
    stats, unread, _ = read(save(cyberwares=implants))
    assert (stats["devices"], unread) == ("cybereyes/3,smartlink/3,control rig/5", "")
    stats, _, _ = read(export(cyberwares=implant("Wired Reflexes", "Bêtaware", devicerating=4)))
    assert stats["devices"] == "wired reflexes/4"


@pytest.mark.parametrize(("name", "is_there"), [("Wired Reflexes", True), ("Synaptic Booster", False)])
def test_a_hacker_reaches_only_the_implants_that_the_file_has(table, tmp_path, name, is_there):
    content = save(
        resenabled=is_there,
        cyberwares=implant(name, "Standard", guid="i", rating=1),
        improvements=bonus("InitiativeDice", "i", val=1),
    )
    joined(table, tmp_path, content)
    table('/combat add name:Hex stats:"deck=6543 cybercombat=5"')
    spike = '/matrix as:Hex action:"data spike" force:true target:'
    assert not table.attempt(f'{spike}"Wren\'s cybereyes"')["ok"]
    assert table.attempt(f'{spike}"Wren\'s wired reflexes"')["ok"] == is_there


def test_a_deck_has_its_overclocking_its_modifications_and_its_damage():
    tweak = gear("Increase Firewall Modification", "Electronic Modification", modfirewall=1)
    deck = gear("Slab", "Cyberdecks", tweak, **DECK, overclocked="Data Processing", matrixcmfilled=2)
    stats, unread, _ = read(save(gears=deck))
    keys = ("attack", "sleaze", "data-processing", "firewall", "matrix")
    assert ([stats[key] for key in keys], unread) == ([4, 6, 5 + 1, 3 + 1, 2], "")


@pytest.mark.parametrize("fields", [{}, {"modsleaze": "{Rating}"}], ids=["old", "new"])
def test_a_dongle_gives_a_commlink_its_attribute_once(fields):
    dongle = gear("Stealth Dongle", "Commlink Accessories", rating=2, **fields)
    assert read(save(gears=gear("Link", "Commlinks", dongle, **LINK)))[0]["sleaze"] == 2
    assert read(export(gears=gear("Link", "Commlinks", dongle, **LINK | {"sleaze": 2})))[0]["sleaze"] == 2


def test_numbers_that_the_rules_here_overrule_are_named():
    form = xml("complexform", name="Puppeteer", fv="L+4", duration="I")
    _, _, assumed = read(save(gears=gear("Slab", "Cyberdecks", **DECK, programlimit=2), complexforms=form))
    assert "Slab runs 3 programs, by its Device Rating. The file says 2" in assumed
    assert "Puppeteer has the Fading L+1. The file says L+4" in assumed


def test_a_console_in_the_van_is_the_riggers_and_a_drones_program_is_not():
    on_it = gear("Clearsight Autosoft", "Autosofts", rating=4), gear("Signal Scrub", "Common Programs")
    van = vehicle("Van", "Trucks", gears=gear("Desk", "Rigger Command Consoles", *on_it, **LINK))
    drone = vehicle("Gnat", "Drones: Small", gears=gear("Encryption", "Common Programs"))
    content = save(vehicles=van + drone)
    stats, unread, _ = read(content)
    assert (stats["console"], stats["clearsight"], stats["programs"]) == (4, 4, "signal-scrub")
    assert unread == "On vehicles: Encryption"
    assert "clearsight" not in read_file(content.encode()).character.sheet.vehicles["Van"].stats


@pytest.mark.parametrize(
    ("model", "skill"),
    [
        ("F-B Bumblebee", "pilot-aircraft"),
        ("Horizon Noizquito (Microdrone)", "pilot-aircraft"),
        ("Mitsuhama Seven (Swims)", "pilot-watercraft"),
        ("Ares Cheetah (Medium)", "pilot-walker"),
        ("Telestrian Shamus", "pilot-ground-craft"),
    ],
)
def test_a_drone_that_the_catalogue_lacks_is_steered_by_its_model(table, tmp_path, model, skill):
    content = save(vehicles=vehicle(model, "Drones: Small", vehiclename="Pet"))
    (tmp_path / "own.chum5").write_text(content, "utf-8")
    table(f"@erin /character import file:{tmp_path / 'own.chum5'}\n/combat start")
    assert table("@erin /combat join vehicle:Pet").of("Pet")["piloting"] == skill
    assert "steered" not in read(content)[2]
