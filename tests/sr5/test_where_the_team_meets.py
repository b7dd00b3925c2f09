"""Magic, machines and the Matrix, where they meet each other, unseen NPCs and prepared encounters."""

import pytest

from tests.support.matrix import faces

SCENE = """
    /combat start
    /combat add name:Dex player:@alice stats:"logic=6 intuition=5 cracking=6 deck=6543"
    /combat add name:Rig stats:"reaction=5 intuition=4 pilot-ground-craft=5 control-rig=2 side=corp"
    /combat add name:Wren stats:"magic=6 sorcery=6 willpower=9 spirits=air/3/2"
    /combat add name:Van template:bulldog stats:"driver=Rig side=corp"
    /combat add name:Vault stats:"kind=host device-rating=4"
    /combat add name:Ice stats:"kind=ic ic=black"
    /combat add name:Door stats:kind=device
"""


@pytest.fixture
def scene(table):
    table(SCENE)
    return table


def names(table):
    return [each.name for each in table.state.encounter.combatants.values()]


def take_over_the_van(scene):
    scene(f"""
        /combat set name:Dex stats:marks=Van/3
        {faces((3, 11), (0, 6))}
        @alice /matrix action:control-device target:Van value:"take over"
    """)


def test_a_device_resists_a_spell_as_electronics_do(scene):
    line = scene("/cast as:Wren spell:powerbolt spell-force:3 target:Door")
    assert line.roll("defense")["pool"] == 9


def test_ic_cannot_be_rammed(scene):
    assert "no body" in scene.refused("/act as:Rig action:ram target:Ice")


def test_a_driver_resists_an_accident_for_the_vehicle_and_then_it_crashes(scene):
    scene(f"""
        /combat add name:Gale template:"air spirit" spirit-force:4 stats:plane=physical
        {faces((5, 8), (1, 9))}
        /act as:Gale action:accident target:Van
    """)
    assert "Van crashes" in scene("/act as:Rig action:vehicle-test").text
    assert not scene.combatant("Van").has("grave-accident")


def test_a_bricked_vehicle_cannot_join_a_chase(scene):
    scene("/combat set name:Van stats:matrix=9\n/chase start rules:sr5")
    assert "Van is bricked" in scene.refused("/chase add name:Van")


def test_a_drone_that_is_added_for_a_players_character_is_theirs_to_play(scene):
    scene("/combat add name:Fly template:rotodrone stats:owner=Dex weapons:AK-97")
    assert scene("@alice /attack as:Fly target:Wren").ok


def test_a_mage_who_goes_out_of_sight_keeps_her_spell_and_her_spirit(scene):
    scene(f"""
        /act as:Wren action:call-spirit
        {faces((3, 12), (12, 12))}
        /cast as:Wren spell:armor spell-force:3 target:Rig
        /combat set name:Wren stats:unseen
    """)
    assert "Air Spirit" in names(scene)
    assert scene.combatant("Rig").change_to("armor") == 3


def test_a_spirit_that_goes_out_of_sight_is_still_in_service(scene):
    scene("""
        /act as:Wren action:call-spirit
        /combat set name:"Air Spirit" stats:unseen
        /combat set name:"Air Spirit" stats:unseen=no
        /combat next
    """)
    assert names(scene).count("Air Spirit") == 1


def test_a_host_that_goes_out_of_sight_keeps_its_ic_and_its_intruder(scene):
    scene("/combat set name:Dex stats:host=Vault\n/combat set name:Vault stats:unseen")
    assert "Vault" not in scene("@alice /combat status").text
    scene("/combat set name:Vault stats:unseen=no")
    assert scene.combatant("Ice").matrix.host == scene.combatant("Vault").id
    assert scene.combatant("Dex").matrix.host == scene.combatant("Vault").id


def test_a_prepared_spirit_serves_the_summoner_that_it_came_with_under_any_name(scene):
    scene("""
        /act as:Wren action:call-spirit
        /encounter save name:Lab
        /combat end
        /encounter load name:Lab
        /encounter load name:Lab
        /combat next
    """)
    assert [each for each in names(scene) if "Spirit" in each] == ["Air Spirit", "Air Spirit2"]
    assert scene.combatant("Air Spirit").summoner == scene.combatant("Wren").id
    assert scene.combatant("Air Spirit2").summoner == scene.combatant("Wren2").id


def test_a_vehicle_that_a_player_has_taken_over_is_prepared_with_its_own_driver(scene):
    take_over_the_van(scene)
    scene("/encounter save name:Lab\n/combat end\n/encounter load name:Lab")
    van = scene.combatant("Van")
    assert (van.driver, van.player, van.side, van.effects) == (scene.combatant("Rig").id, None, "corp", ())
