"""Decks, devices and interface modes on a stat line. The numbers are from the rules."""

import pytest

DECK = "device-rating=3 attack=6 sleaze=5 data-processing=4 firewall=3"


@pytest.fixture
def fight(table):
    table(f'/combat start\n/combat add name:Dex player:@alice stats:"{DECK} intuition=5 reaction=2"')
    return table


@pytest.mark.parametrize(("interface", "base", "dice"), [("ar", 7, 1), ("cold", 9, 3), ("hot-sim", 9, 4)])
def test_each_interface_has_its_initiative(fight, interface, base, dice):
    fight(f'/combat set name:Dex stats:"interface={interface}"\n/combat add name:Door stats:"kind=device"')
    line = fight(f"dice {' '.join('1' for _ in range(dice))}\n/combat next")
    assert (line.of("Dex")["score"], line.of("Door")["score"]) == (base + dice, None)


def test_a_body_in_vr_is_limp(fight):
    fight('/combat set name:Dex stats:"interface=cold"\n/combat add name:Gus weapons:Predator')
    assert "limp in VR" in fight.refused("@alice /attack target:Gus")
    assert not fight("/attack as:Gus target:Dex").rolls_of("defense")
    assert not fight.state.encounter.prompts


def test_a_device_has_its_rating_for_data_processing_and_firewall(fight):
    door = fight('/combat add name:Door stats:"kind=device device-rating=3"').of("Door")
    assert [door[key] for key in ("attack", "data-processing", "firewall", "matrix-boxes")] == [0, 3, 3, 10]


def test_a_deck_is_dealt_in_one_word(fight):
    dex = fight('/combat set name:Dex stats:"deck=4523"').of("Dex")
    assert [dex[key] for key in ("device-rating", "attack", "sleaze", "firewall")] == [2, 4, 5, 3]
    assert "arrays are" in fight.refused('/combat set name:Dex stats:"deck=9999"')


@pytest.mark.parametrize("typed", ["Hermes Chariot", "chariot", "'Hermes Chariot'", "5/4/4/2", "5-4-4-2"])
def test_a_deck_is_given_as_people_write_it(fight, typed):
    dex = fight(f'/combat set name:Dex stats:"deck={typed} logic 6"').of("Dex")
    numbers = [dex[key] for key in ("device-rating", "attack", "sleaze", "data-processing", "firewall")]
    assert numbers == [2, 5, 4, 4, 2]
    assert fight.combatant("Dex").stat("logic") == 6


def test_a_commlink_is_not_taken_for_its_makers_deck(fight):
    assert "no deck called" in fight.refused('/combat set name:Dex stats:"deck=Hermes Ikon"')


def test_a_deck_runs_as_many_programs_as_its_rating(fight):
    assert "stored-programs" in fight.refused('/combat set name:Dex stats:"programs=armor,edit,fork,guard"')
    fight('/combat set name:Dex stats:"programs=armor,edit,fork,guard,virtual machine"')


@pytest.mark.parametrize("typed", ["Door/2", "Door:2", "Door 2", "Door x2", "2"])
def test_marks_are_understood_as_people_type_them(fight, typed):
    fight('/combat add name:Door stats:"kind=device"')
    assert fight(f'/combat set name:Dex stats:"marks={typed} silent"').of("Dex")["marks"] == {"Door": 2}


def test_a_number_of_marks_on_a_device_means_the_only_decker_s(fight):
    fight('/combat add name:Door stats:"kind=device"')
    assert fight('/combat set name:Door stats:"marks=2"').of("Dex")["marks"] == {"Door": 2}
    fight('/combat add name:Spy stats:"deck=5432"')
    assert "Say whose" in fight.refused('/combat set name:Door stats:"marks=1"')


def test_a_knowledge_skill_may_still_be_called_matrix(fight):
    dex = fight('/combat set name:Dex stats:"knowledge=Gangs 3, Matrix 4"').of("Dex")
    assert (len(dex["knowledge"]), dex["matrix"]) == (2, 0)


def test_only_the_gm_sets_the_overwatch_score(fight):
    assert "Only the GM" in fight.refused('@alice /combat set name:Dex stats:"overwatch=0"')
    fight('/combat set name:Dex stats:"overwatch=37"')
    assert "37" not in fight("@alice /combat status name:Dex").text


def test_a_character_keeps_the_deck_and_its_damage(table):
    table(f"""
        @alice /character create name:Dex stats:"{DECK} programs=hammer"
        /combat start
        @alice /combat join
        /combat set name:Dex stats:"matrix=10"
        /combat end
        /combat start
    """)
    dex = table("@alice /combat join").of("Dex")
    assert (dex["attack"], dex["programs"], dex["effects"]) == (6, ["hammer"], ["bricked"])


@pytest.mark.parametrize(("given", "rating"), [("", 3), ("device-rating=2", 2)])
def test_four_attributes_bring_the_rating_of_their_array(run, given, rating):
    line = run(f'/combat add name:New stats:"attack=5 sleaze=6 data-processing=3 firewall=4 {given}"')
    assert line.of("New")["device-rating"] == rating


def test_an_action_is_refused_without_the_attribute_that_limits_it(run):
    run('/combat add name:New stats:"hacking=4 attack=5"')
    assert "sleaze=4" in run.refused("/matrix as:New action:hack on the fly target:Door")
