"""Spells, spirits, hosts and seats that tie someone unseen to someone seen."""

import pytest

from tests.sr5.test_unseen_rigger import to_a_player

MAGE = 'stats:"magic=6 sorcery=20 conjuring=20 W12 L12 score=15"'
OPENING = f"""
    /combat start
    /combat add name:Ann stats:"B9 W1 armor=20 pistols=5 deck=6543 score=20" weapons:Predator player:@alice
    /combat add name:Mage {MAGE}
    /combat add name:Orc stats:"pistols=5 score=9" weapons:Predator
    /defend as:Ann order:plain
    /combat next
"""
CAR = """
    /combat add name:Car template:americar stats:driver=Mage weapons:AK-97
    /combat set name:Orc stats:aboard=Car
"""
VAULT = '/combat add name:Vault stats:"kind=host device-rating=4 ic=killer alerted"'
ASH = "/summon as:Mage spirit:fire spirit-force:2 name:Ash force:true"


@pytest.fixture(autouse=True)
def opening(table):
    table(OPENING)


def cast(spell, target):
    return f"/cast as:Mage spell:{spell} spell-force:4 target:{target} force:true"


def hide(names):
    return f'/combat set name:"{names}" stats:unseen'


def everyone(table):
    return {who.name: who for who in table.state.encounter.with_unseen().combatants.values()}


def unseen(table):
    return {who.name for who in table.state.encounter.unseen.values()}


def spells_on(table, name):
    return [effect.name for effect in everyone(table)[name].effects if effect.casting]


def public(table, script):
    return "\n".join(to_a_player(table, script))


@pytest.mark.parametrize("hidden", ["Mage", "Orc", "Mage,Orc"])
def test_a_spell_outlasts_the_round_and_not_its_caster(table, hidden):
    table(f"{cast('armor', 'Orc')}\n{hide(hidden)}")
    table.end_round()
    assert spells_on(table, "Orc") == ["Armor"]
    table("/combat remove name:Mage")
    assert spells_on(table, "Orc") == []


def test_an_unseen_caster_keeps_a_hold_on_someone_seen(table):
    table(f"{cast('confusion', 'Ann')}\n{hide('Mage')}")
    table.end_round()
    assert spells_on(table, "Mage") == spells_on(table, "Ann") == ["Confusion"]
    told = public(table, "/combat remove name:Mage")
    assert "Confusion ends for Ann" in told and "Mage" not in told


@pytest.mark.parametrize("ending", ["/act as:Mage action:drop-spell", "/damage target:Mage amount:30P"])
def test_the_end_of_a_spell_on_someone_unseen_is_secret(table, ending):
    table(f"{cast('invisibility', 'Orc')}\n{hide('Orc')}")
    assert "Orc" not in public(table, f"@alice /combat status\n{ending}")
    assert spells_on(table, "Orc") == []


@pytest.mark.parametrize("hidden", ["Mage", "Orc"])
def test_heal_becomes_permanent(table, hidden):
    table(f"/damage target:Orc amount:3P\n{cast('heal', 'Orc')}\n{hide(hidden)}")
    for _ in range(5):
        table.end_round()
    assert spells_on(table, "Mage") == []
    assert everyone(table)["Orc"].physical == 0


@pytest.mark.parametrize("hidden", ["Mage", "Ash", "Mage,Ash"])
@pytest.mark.parametrize("loss", ["/combat remove name:Mage", "/damage target:Mage amount:30P"])
def test_a_spirit_goes_with_its_summoner(table, hidden, loss):
    table(f"{ASH}\n{hide(hidden)}\n{loss}")
    assert "Ash" not in everyone(table)


def test_an_unseen_spirit_that_is_removed_stays_away(table):
    table(f"{ASH}\n{hide('Ash')}\n/combat remove name:Ash\n/combat next")
    assert "Ash" not in everyone(table)


def test_an_unseen_spirit_is_shown_once_a_player_has_its_summoner(table):
    table(f"{ASH}\n{hide('Ash')}")
    assert "Ash" not in public(table, "/summon as:Mage spirit:air spirit-force:1 force:true")
    assert "Now in sight: Ash" in public(table, "/combat set name:Mage player:@bob")
    assert table.combatant("Ash").player.name == "bob"


@pytest.mark.parametrize("hidden", ["Vault", "Killer IC", "Vault,Killer IC"])
def test_ic_and_guests_leave_a_host_that_is_removed(table, hidden):
    table(f"{VAULT}\n/combat set name:Ann stats:host=Vault")
    table.end_round()
    table(f"{hide(hidden)}\n/combat remove name:Vault")
    assert "Killer IC" not in everyone(table)
    assert table.combatant("Ann").matrix.host is None


def test_stats_may_name_an_unseen_host(table):
    table(
        f"/combat settings name:npcs value:open\n{VAULT} unseen:true\n/combat add name:Cam stats:kind=device"
    )
    script = """/combat add name:Door stats:"kind=device master=Vault"
/combat set name:Cam stats:master=Vault
/combat set name:Orc stats:"deck=4321 marks=Ann/1,Vault/2"
@alice /combat status name:Door"""
    assert "Vault" not in public(table, script)
    vault = everyone(table)["Vault"]
    assert [table.combatant(each).matrix.own.master for each in ("Door", "Cam")] == [vault.id] * 2
    assert [mark.count for mark in table.combatant("Orc").matrix.marks if mark.on.who == vault.id] == [2]
    assert unseen(table) == {"Vault"}


@pytest.mark.parametrize(
    "showing",
    [
        "/attack as:Orc target:Ann",
        "/attack as:Car target:Ann",
        *(f"/combat set name:{each} stats:unseen=no" for each in ("Car", "Mage", "Orc")),
        "/combat set name:Ann stats:aboard=Car",
    ],
)
def test_a_vehicle_and_those_in_it_are_hidden_and_shown_together(table, showing):
    table(f"{CAR}\n{hide('Car')}")
    assert unseen(table) == {"Car", "Mage", "Orc"}
    assert "turn" not in table(showing).text.partition("Now in sight")[0]
    assert unseen(table) == set()
    car = table.combatant("Car")
    assert (car.driver, table.combatant("Orc").ride.vehicle) == (table.combatant("Mage").id, car.id)


def test_a_vehicle_with_a_player_in_it_stays_in_sight(table):
    table(f"{CAR}\n/combat set name:Ann stats:aboard=Car")
    assert "cannot be unseen with Ann in it" in table.refused(hide("Car"))


def test_an_unseen_passenger_travels_with_the_vehicle_and_gets_out_in_secret(table):
    table(f"{CAR}\n/map new size:12x8\n{hide('Orc')}\n/map place name:Car at:H5")
    whole = table.state.encounter.with_unseen()
    assert whole.square_of(everyone(table)["Orc"].id) == whole.square_of(table.combatant("Car").id)
    table(hide("Car"))
    assert "Orc" not in public(table, "/act as:Orc action:get-out")
    assert everyone(table)["Orc"].ride is None


def test_a_hack_that_shows_them_is_their_turn(table):
    table(f'/combat set name:Mage stats:"deck=6543 cracking=6"\n{hide("Mage")}')
    table("/matrix as:Mage action:data-spike target:Ann")
    assert table("/combat next").turn["actor"] == "Orc"


def test_a_group_shares_edge_with_its_unseen_up_to_the_rating_of_each(table):
    table(f"""
        /combat add name:G count:3 grunt:true stats:"edge=3 pistols=4" weapons:Predator
        {hide("G3")}
        /attack as:G1 target:Ann edge:true
    """)
    assert [everyone(table)[f"G{n}"].edge_left for n in (1, 2, 3)] == [2, 2, 2]
    table('/combat set name:G1 stats:"edge=6 edge-left=6"\n/attack as:G1 target:Ann edge:true force:true')
    assert [everyone(table)[f"G{n}"].edge_left for n in (1, 2, 3)] == [5, 3, 3]


def test_an_unseen_spirit_that_gives_up_its_name_stays_in_service(table):
    table(f"{ASH}\n{cast('combat-sense', 'Ash')}\n{hide('Ash')}")
    spirit = everyone(table)["Ash"]
    table("/combat add name:Ash\n/combat next")
    assert (everyone(table)["Ash2"].id, unseen(table)) == (spirit.id, {"Ash2"})
    assert [each.name for each in table.combatant("Mage").abilities.spirits] == ["Ash2"]
    assert "on Ash" not in public(table, "@alice /combat status")


def test_a_background_count_ends_an_unseen_casters_spell_on_someone_seen(table):
    table(f"{cast('confusion', 'Ann')}\n{hide('Mage')}")
    told = public(table, "/combat scene background:5")
    assert "Confusion ends for Ann" in told and "Mage" not in told
    assert spells_on(table, "Mage") == spells_on(table, "Ann") == []


def test_a_spell_that_lies_on_the_map_shows_its_caster(table):
    table(f"/map new size:20x10\n/map place name:Orc at:J2\n{hide('Mage,Orc')}")
    assert "Now in sight" in public(table, cast("ice-sheet", "Orc"))
    assert [each.name for each in table.state.encounter.areas] == ["Ice Sheet"]


def test_a_distance_from_a_blast_is_no_part_of_an_unseen_name(table):
    table("/combat add name:Orc2 unseen:true\n/weapon add as:Mage name:frag")
    table("/attack as:Mage weapon:frag target:Ann@0,Orc@2 range:20")
    assert unseen(table) == {"Orc2"}


def test_a_saved_casters_spell_on_someone_unseen_ends_with_the_fight(table):
    table(f"""
        @bob /character create name:Wren stats:"magic=6 sorcery=20 W12 L12"
        @bob /combat join
        @bob /cast spell:armor spell-force:4 target:Orc
        {hide("Orc")}
        /combat end
    """)
    assert "sustaining something" in table.refused("@bob /act action:drop-spell")
