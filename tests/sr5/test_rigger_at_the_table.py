"""What a rigger asks of the table: specializations, evasive driving, swarms, and the odds of a ram."""

from math import comb

import pytest

from bot.cards.brief import brief
from bot.rules.sr5.ruleset import RULESET
from tests.support.taps import Screen

RIG = "R5 I4 W3 pilot-ground-craft=4 pilot-aircraft=2 perception=2 control-rig=2 console=2 score=30"


def garage(table, rig="", model="americar"):
    return table(f"""
/combat start
/combat add name:Rig stats:"{RIG} {rig}" player:@erin
/combat add name:Car template:{model} stats:driver=Rig
/combat add name:G stats:"B4 R3 I3 armor=12 score=1" weapons:AK-97
/combat next
""")


def shot_at(table, target):
    return table(f"dice 5\n/attack as:G target:{target} pool:1 damage:1P")


@pytest.mark.parametrize("control", ["", '/act as:Rig action:"jump in" target:Car'])
@pytest.mark.parametrize(("action", "pool"), [("evasive driving", 9 + 4), ("full defense", 9 + 3)])
def test_a_defense_that_was_paid_for_counts_however_the_vehicle_is_driven(table, control, action, pool):
    garage(table)
    table(f'{control}\n/act as:Rig action:"{action}"\n/defend as:Car order:plain')
    assert shot_at(table, "Car").roll("defense")["pool"] == pool


@pytest.mark.parametrize("control", ["", 'dice 1 1\n/act as:Rig action:"jump in" target:Car'])
def test_the_defense_prompt_offers_evasive_driving_once_under_other(table, control):
    garage(table)
    table(control or "/combat status")
    before = table("/combat status").of("Rig")["score"]
    prompt = Screen.after(table, "/attack as:G target:Car pool:20 damage:1P").seen_by("erin")
    assert not any("Evasive" in each for each in prompt.labels)
    line = prompt.press("Other").press("Evasive Driving (−10)").line
    assert (line.roll("defense")["pool"], line.of("Rig")["score"]) == (5 + 4 + 4, before - 10)
    assert not shot_at(table, "Car").has_button("Evasive")


def test_evasive_driving_answers_neither_a_ram_nor_a_shot_at_a_person(table):
    garage(table)
    table('/combat add name:Van template:bulldog stats:"driver=G"\n/defend as:Rig,Car order:ask')
    for line in (shot_at(table, "Rig"), table("dice 5 5\n/act as:G action:ram target:Car")):
        assert line.has_button("Defend")
        assert not line.has_button("Evasive")


@pytest.mark.parametrize(
    ("specialization", "model", "pool"),
    [
        ("Wheeled", "americar", 11),
        ("Pilot Ground Craft (Wheeled)", "americar", 11),
        ("Pilot Ground Craft (Bikes)", "mirage", 11),
        ("Pilot Ground Craft (Bike)", "americar", 9),
        ("Pilot Ground Craft (Wheeled)", "doberman", 9),
        ("Pilot Ground Craft (Tracked)", "doberman", 11),
        ("Pilot Ground Craft (Remote Operation)", "doberman", 11),
        ("Pilot Ground Craft (Remote Operation)", "americar", 9),
        ("Pilot Aircraft (Remote Operation)", "doberman", 9),
        ("Pilot Aircraft (Rotary Wing)", "rotodrone", 2 + 5 + 2),
    ],
)
def test_a_piloting_specialization_counts_where_it_fits(table, specialization, model, pool):
    garage(table, f"specializations={specialization}", model)
    assert table('/act as:Rig action:"vehicle test"').roll("test")["pool"] == pool


@pytest.mark.parametrize("rig", ["", "specializations=Wheeled"])
@pytest.mark.parametrize("action", ['"vehicle test"', "ram target:G"])
def test_a_typed_specialization_counts_once(table, rig, action):
    garage(table, rig)
    assert table(f"/act as:Rig action:{action} with:specialization")["rolls"][0]["pool"] == 9 + 2


def test_a_roll_that_names_the_specialization_counts_it_once(table):
    garage(table, "specializations=Wheeled")
    assert table('/roll as:Rig dice:"pilot ground craft (wheeled)"')["rolls"][0]["pool"] == 9 + 2


def test_a_sensor_lock_takes_a_typed_specialization_and_no_dead_target(table):
    garage(table)
    lock = '/act as:Rig action:"sensor lock" target:G'
    assert table(f"{lock} with:specialization")["rolls"][0]["pool"] == 2 + 4 + 2 - 3
    table("/damage target:G amount:30P")
    assert "dead already" in table.refused(lock)


def test_a_catalogue_bike_gives_its_rider_no_armor(table):
    garage(table, model="mirage")
    table("/defend as:Rig order:plain")
    line = table("dice 5 | 2\n/attack as:G target:Rig pool:1 damage:5P")
    assert line.roll("soak")["pool"] == 3


def test_a_target_says_which_vehicle_is_meant(table):
    garage(table)
    table("/combat add name:Lynx template:lynx stats:driver=Rig\n/combat add name:Van template:bulldog")
    line = table("dice 2\n/act as:Rig action:crash target:Lynx")
    assert [each["by"] for each in line["rolls"]] == ["Lynx"]
    assert "one vehicle that Rig drives" in table.refused("/act as:Rig action:crash target:Van")


def test_each_machine_that_a_rigger_works_can_lock_on_by_tapping(table):
    garage(table)
    table("/combat add name:Lynx template:lynx stats:driver=Rig\n/combat next")
    page = Screen.after(table, "/combat next").seen_by("erin").press("Rigging")
    assert page.pick("Lock sensors", "Lynx: lock on to G").line["rolls"][0]["by"] == "Lynx"


def test_a_drone_with_no_autosoft_says_that_it_fires_on_its_bare_pilot(table):
    garage(table)
    table("/combat add name:Lynx template:lynx weapons:AK-97 player:@erin")
    assert table("/attack as:Lynx target:G")["text"].count("bare Pilot") == 1
    table("/combat set name:Lynx stats:targeting=3")
    assert "bare Pilot" not in table("/attack as:Lynx target:G")["text"]


def test_a_swarm_with_different_guns_fires_its_volley_from_the_actions_page(table):
    garage(table)
    table("""
/combat add name:Lynx template:lynx weapons:AK-97 stats:"owner=Rig targeting=3 score=20" player:@erin
/combat add name:Roto template:rotodrone weapons:L36 stats:"owner=Rig targeting=2 score=19" player:@erin
""")
    page = Screen.after(table, "/combat next").seen_by("erin").press("Actions")
    line = page.pick("Alone or together", "Volley by all 2 drones").press("Attack").line
    attacks = [(each["by"], each["pool"]) for each in line["rolls"] if each["kind"] == "attack"]
    assert attacks == [("Lynx", 3 + 3), ("Roto", 3 + 2)]


def test_a_second_tap_on_a_volley_fires_nobody_again_when_its_leader_held_fire(table):
    garage(table)
    table("""
/combat add name:Lynx template:lynx weapons:AK-97 stats:"owner=Rig evasion=3 score=20" player:@erin
/combat add name:Roto template:rotodrone weapons:L36 stats:"owner=Rig targeting=2 score=19" player:@erin
""")
    card = Screen.after(table, "/combat next").seen_by("erin")
    assert [each["by"] for each in card.pick("Volley", "G").line.rolls_of("attack")] == ["Roto"]
    assert not card.pick("Volley", "G").played.changed


def test_a_machine_that_a_rigger_works_joins_no_volley_of_its_group(table):
    garage(table)
    table("""
/combat add name:Roto count:2 template:rotodrone weapons:L36 stats:"owner=Rig score=5" player:@erin
/act as:Rig action:"jump in" target:Roto1
""")
    cards = [Screen.after(table, "/combat next") for _ in range(4)]
    assert any("Attack with Roto1" in label for card in cards for label in card.labels)
    assert not any("Volley" in label for card in cards for label in card.labels)


def test_rolling_a_vehicle_test_points_to_the_action(table):
    garage(table, "pilot-exotic-vehicle=3")
    assert "/act action:vehicle test" in table.refused('/roll as:Rig dice:"vehicle test"')


def test_a_push_leaves_a_rider_on_their_vehicles_square(table):
    garage(table, model="mirage")
    line = table("""
/map new size:12x12
/map place name:Car at:E5
/map place name:G at:D5
/combat set name:G stats:strength=9
/defend as:Rig order:plain
dice 6 6 6 | 2
/attack as:G target:Rig action:push weapon:unarmed modifier:8
""")
    assert "Rig stays aboard Car" in line["text"]
    assert (line.of("Rig")["at"], line.of("Car")["at"]) == ("E5", "E5")


@pytest.mark.parametrize("name", ["rcc", "passenger", "autosoft", "control rig", "evasive driving"])
def test_a_riggers_words_have_a_rule(table, name):
    assert "SR5 p." in table(f'/rule name:"{name}"')["text"]


def chance(dice, hits):
    return comb(dice, hits) * 2 ** (dice - hits) / 3**dice


def test_the_odds_of_a_ram(table):
    """9 dice [4] against 6, and then DV 11 against Body 4 + armor 12 − 6."""
    garage(table)
    odds = table("/odds as:Rig weapon:ram target:G range:20")["odds"]
    hit = sum(chance(9, own) * chance(6, theirs) for own in range(10) for theirs in range(min(own, 4)))
    assert odds["hit"] == pytest.approx(hit)
    assert odds["expected"] == pytest.approx(hit * (11 - 10 / 3))


def drones_turn(table, owner="owner=Rig"):
    return table(f"""
/combat start
/combat add name:Rig stats:"{RIG}" player:@erin
/combat add name:Lynx template:"steel lynx" stats:"{owner} score=1"
/combat add name:Roto template:rotodrone stats:"{owner} score=40"
/combat next
""")


@pytest.mark.parametrize(
    ("typed", "machine", "control"),
    [
        ('"jump in"', "Roto", "jumped-in"),
        ('"jump in" target:Lynx', "Lynx", "jumped-in"),
        ('"remote control"', "Roto", "remote"),
    ],
)
def test_a_change_of_control_in_her_drones_turn_is_the_riggers(table, typed, machine, control):
    drones_turn(table)
    line = table(f"@erin /act action:{typed}")
    assert (line.of(machine)["control"], line.of(machine)["driver"]) == (control, "Rig")
    assert "It is not Rig's turn" in line.text


def test_the_turn_card_of_a_drone_that_was_taken_over_says_so(table):
    assert "taken it over" not in drones_turn(table).text
    table('@erin /act action:"remote control"')
    assert "Rig has taken it over" in brief(RULESET.turn_card(table.state.encounter)).text


def test_an_order_in_her_drones_turn_reaches_all_her_drones(table):
    drones_turn(table)
    assert "Rig orders Lynx and Roto" in table('@erin /act action:"command drones"').text


def test_for_a_machine_that_is_nobodys_the_refusal_says_what_to_type(table):
    drones_turn(table, owner="side=players")
    assert "as:Rig" in table.refused('/act action:"jump in"')


def test_the_tracker_marks_one_turn(table):
    garage(table)
    tracker = table("/combat status").text
    assert tracker.count("▶") == 1
    assert "▶ Rig" in tracker.replace("30 ", "")


def test_fix_corrects_a_rams_pace_and_keeps_its_dice(table):
    """Body 11 is DV 6 at 10 m a round and 11 at 20, and G soaks one box of either."""
    garage(table)
    table("/combat set name:G stats:armor=0")
    line = table("dice 5 5 5 2 2 2 2 2 2 | 2 2 2 2 2 2 | 5 2 2 2\n@erin /act action:ram target:G value:10")
    assert line.of("G")["physical"] == 5
    assert table("@erin press Fix\n@erin form value:20").of("G")["physical"] == 10


def test_fix_corrects_a_vehicle_tests_threshold(table):
    garage(table)
    assert "fails" in table('dice 5 5 2 2 2 2 2 2 2\n@erin /act action:"vehicle test" value:3').text
    line = table("@erin press Fix\n@erin form value:2")
    assert "passes" in line.text
    assert "uncontrolled" not in table("/combat status").text.lower()
