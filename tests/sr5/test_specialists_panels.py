"""The panels and cards of a mage, a hacker and a rigger, as someone who only taps meets them."""

import pytest

from bot.cards.brief import brief
from bot.model.pictures import RoadPicture
from bot.model.record import Report
from bot.resolver.views import turn_card
from tests.support.reach import open_actions
from tests.support.taps import Screen

SPELLS = "manabolt,fireball,armor,heal,confusion,levitate,stunball"
MAGE = f"""
/combat start
/combat add name:Wisp player:@alice weapons:"Colt America L36" \
stats:"magic=5 spellcasting=6 summoning=1 counterspelling=3 willpower=5 logic=5 score=40 spells={SPELLS}"
/combat add name:Sam player:@bob stats:"score=2"
/combat add name:Guard stats:"score=1"
"""
HOST = """
/combat start
/combat add name:Office template:"office host"
/combat add name:Dex player:@alice stats:"logic=6 hacking=6 deck=5643 host=Office score=5"
/combat add name:Killer stats:"kind=ic ic=killer score=40"
/combat next
"""


@pytest.fixture
def mage(table):
    table(f"{MAGE}/combat next")
    return table


@pytest.fixture
def mapped(table):
    table(f"""{MAGE}/map new size:30x30
        /map place name:Wisp at:J10
        /map place name:Sam at:K10
        /map place name:Guard at:T20
        /combat next
    """)
    return table


def actions(table, name="Wisp", user="alice"):
    return open_actions(table, name, user)


def turn(table, user="alice"):
    return Screen(table, user, turn_card(table.state))


def menus(panel):
    return {each.label for screen in panel.screens() for each in screen.controls if each.options}


def details(screen, menu):
    return {each.label: each.detail for each in screen.control(menu).options}


def test_picking_a_friend_offers_a_spell_that_helps(mage):
    assert actions(mage).picked("Weapon") == ["Manabolt"]
    assert actions(mage).pick("Target", "Sam").picked("Weapon") == ["Armor"]
    mage("/combat set name:Sam stats:physical=3")
    assert actions(mage).pick("Target", "Sam").picked("Weapon") == ["Heal"]


@pytest.mark.parametrize(
    ("spell", "target", "warning"),
    [
        ("Manabolt", "Sam", "would harm Sam, who is on your side"),
        ("Manabolt", "Wisp", "would harm you"),
        ("Armor", "Guard", "would help Guard, who is not on your side"),
        ("Heal", "Sam", "Sam has no Physical damage"),
    ],
)
def test_an_unlikely_target_is_pointed_out(mage, spell, target, warning):
    assert warning in actions(mage).pick("Weapon", spell).pick("Target", target).line.text


def test_a_spell_on_oneself_asks_nothing_about_range_or_defense(mage):
    panel = actions(mage).pick("Weapon", "Armor")
    assert not menus(panel) & {"Range", "Defense modifier"}
    assert panel.options("Switches") == {"Reckless"}
    assert "Adds the hits to armor" in panel.line.text
    assert {"Range", "Defense modifier"} <= menus(actions(mage).pick("Weapon", "Confusion"))


def test_an_area_spell_has_its_force_on_the_first_screen_and_each_force_its_drain(mage):
    panel = actions(mage).pick("Weapon", "Fireball")
    # Fireball's Drain is Force − 1, and at least 2.
    forces = details(panel, "Force")
    assert forces["Force 1"] == "Drain 2 · reaches 1 m"
    assert forces["Force 6"] == "Drain 5 · Physical with over 5 hits · reaches 6 m"
    caught = panel.pick("Who is 2 m", "Sam").pick("How near", "4 m")
    caught = caught.press("More…").press("Back").pick("Who is 4 m", "Wisp")
    assert "Also near: Sam at 2 m, Wisp at 4 m." in caught.line.text


def test_summoning_gives_the_chance_that_the_spirit_comes(mage):
    panel = actions(mage).press("Other actions…").press("Summon…").pick("Force", "Force 1")
    # The limit of 1 needs a hit among 6 dice and none on the spirit's one: (1 − (2/3)^6) × 2/3.
    assert "6 dice · 61% that it comes · Drain about 2" in panel.line.text


def test_a_spirit_that_is_in_the_way_of_another_is_dismissed_from_the_same_page(mage):
    mage("dice 6 6 6 | 1 | 6 6\n@alice /summon spirit:air spirit-force:3")
    page = actions(mage).press("Summon…")
    assert "one unbound spirit at a time" in page.line.text
    assert page.press("Dismiss Air Spirit").played.changed
    assert not mage.combatant("Wisp").abilities.spirits


@pytest.mark.parametrize(("resisted", "is_offered"), [("6 6", False), ("6", True)])
def test_edge_is_offered_on_drain_only_if_some_was_taken(mage, resisted, is_offered):
    mage(f"dice 6 6 | {resisted}")
    card = Screen.after(mage, "@alice /cast spell:armor spell-force:4", "alice")
    assert any("Drain 2" in each for each in card.press("Edge…").labels) is is_offered


def test_magic_leads_the_actions_and_one_with_no_roll_has_no_menus_for_it(mage):
    overview = actions(mage).press("Other actions…")
    assert {"Perceive Astrally", "Project", "Spell Defense"} <= set(details(overview, "Any action"))
    assert menus(overview.pick("Any action", "Project")) == {"Any action…"}
    assert {"Edge", "Modifier"} <= menus(overview.pick("Any action", "Observe"))
    assert "Target" in menus(overview.pick("Any action", "Take Drug"))
    order = overview.pick("Any action", "Spell Defense").pick("Dice", "Up to 1 die").press("Spell Defense")
    assert "met with 1 die" in order.line.text


def test_a_projecting_mage_keeps_her_quick_spell_for_those_on_the_astral(mage):
    mage('/combat add name:Ash template:"fire spirit" stats:score=1')
    mage("@alice /act action:project\n/combat set name:Wisp stats:score=60")
    while mage("/combat next").turn["actor"] != "Wisp":
        pass
    card = turn(mage)
    assert card.options("Attack with Manabolt") == {"Ash"}
    assert "Colt" not in brief(card.report).text
    assert card.pick("Attack with Manabolt", "Ash").played.changed


def test_a_spell_cast_in_ones_turn_is_dropped_from_the_turn_card_or_under_other(mage):
    mage("dice 6 6 5 | 6 6 6")
    card = actions(mage).pick("Weapon", "Armor").press("Cast").result
    assert "Drop Armor" not in card.labels and "Drop Armor" in turn(mage).labels
    assert card.press("Other…").press("Drop Armor").played.changed
    assert "Drop Armor" not in turn(mage).labels


def test_someone_levitated_is_floated_to_a_square_by_taps(mapped):
    mapped("dice 6 6 5 | 6 6 6\n@alice /cast spell:levitate spell-force:4 target:Sam")
    page = actions(mapped).pick("Any action", "Move Levitated")
    assert {"4 m north, to K6", "2 m east, to M10", "toward Guard"} <= page.options("Where to")
    assert "floats 4 m to K6" in page.pick("Where to", "4 m north,").press("Move Levitated").line.text


def test_an_area_spell_on_a_map_names_whom_it_catches(mapped):
    mapped("/combat add name:Dog\n/map place name:Dog at:T23")
    # A mana spell passes a machine by.
    mapped("/combat add name:Eye stats:kind=drone\n/map place name:Eye at:T21")
    panel = actions(mapped).pick("Weapon", "Stunball").pick("Target", "Guard")
    assert "It catches Guard and Dog." in panel.line.text
    assert "It catches Guard." in panel.pick("Force", "Force 2").line.text


def test_a_turn_card_with_a_map_has_one_row_of_buttons(mapped):
    card = Screen.after(mapped, "/combat next")
    assert [each.label for each in card.controls if not each.options] == ["Actions…", "End turn", "Details"]


def test_with_a_map_the_rounds_card_and_the_maneuver_page_show_the_road(table):
    table(f"""{MAGE}/map new size:30x30
        /chase start rules:sr5
        /chase add name:Van side:quarry vehicle:"GMC Bulldog" stats:"driver=Wisp"
        /chase add name:Bike side:pursuer vehicle:"Suzuki Mirage" stats:"driver=Guard"
    """)
    card = Screen.after(table, "/combat next")
    (opening,) = (each for each in card.played.reports if "environment" in each.title)
    assert [type(each) for each in opening.entries] == [RoadPicture]
    assert "Medium: Bike" in card.seen_by("alice").press("Maneuver…").line.text


def test_the_gm_alerts_a_host_by_taps_and_a_player_cannot(table):
    table(HOST)
    assert not [each for each in actions(table, "Dex").options("Answer") if "Alert" in each]
    overview = actions(table, "Killer", "GM").press("Other actions…")
    overview.pick("What suits", "Alert Office")
    assert table.combatant("Office").matrix.alerted
    actions(table, "Killer", "GM").press("Other actions…").pick("What suits", "End Office's alert")
    assert not table.combatant("Office").matrix.alerted


def test_ic_says_what_its_type_does_and_its_target_how_the_matrix_is_defended(table):
    table(HOST)
    page = actions(table, "Killer", "GM")
    assert "Matrix damage" in page.line.text and "what its type does" not in page.line.text
    table("/combat set name:Dex stats:score=15\ndice 6 6")
    prompt = page.press("IC Attack").result
    legend = Screen(table, "alice", Report(title="", offers=prompt.report.offers)).press("Other…").line.text
    assert "Reaction" not in legend and "Full Matrix Defense: For 10 initiative" in legend


def test_a_riggers_choices_are_told_apart_and_her_card_has_her_drones_boxes(table):
    table("/combat start\n@alice press Join\n@alice choose Gimbal\n/combat add name:Guard stats:score=1")
    table("/combat set name:Gimbal stats:score=60\n/combat next")
    rigging = turn(table).press("Rigging…")
    changes = details(rigging, "Change control")
    assert "Stun" in changes["Jump into Roto-drone, cold-sim"]
    assert "Physical" in changes["Jump into Roto-drone, hot-sim"]
    rigging.pick("Change control", "Jump into Roto-drone, hot-sim")
    assert "Jumped into Roto-drone · 0/8 boxes" in brief(turn(table).report).text


def test_a_rigger_in_a_chase_has_three_buttons_and_her_overview_all_its_menus(table):
    table("""
        /combat start
        @alice press Join
        @alice choose Gimbal
        /combat add name:Guard stats:score=1
        /map new size:20x20
    """)
    adding = Screen.after(table, "/chase start rules:sr5").press("Add vehicles…")
    drivers = details(adding, "Driver")
    assert drivers["Gimbal drives"] == "Pilot Ground Craft 5"
    assert drivers["Guard drives"] == "No Pilot Ground Craft skill"
    adding.pick("Driver", "Gimbal").press("Add Americar")
    table("/combat set name:Gimbal stats:score=60\n/combat next")
    assert [each.label for each in turn(table).controls if not each.options] == [
        "Maneuver…",
        "Actions…",
        "End turn",
    ]
    overview = turn(table).press("Actions…").press("Other actions…")
    assert "More…" not in overview.labels and "Drive" in overview.options("What suits")


def test_a_technomancers_forms_lead_her_actions_and_each_sprite_is_described(table):
    table("/combat start\n@alice press Join\n@alice choose Static\n/combat add name:Guard stats:score=1")
    table("/combat set name:Static stats:score=60\n/combat next")
    assert details(turn(table), "Hack…")["Guard: Hack on the Fly"] == "Mark it quietly"
    page = actions(table, "Static")
    assert next(iter(details(page, "Action"))) == "Resonance Spike"
    assert details(page.pick("Action", "Compile"), "Its type")["Crack Sprite"] == "A quiet hacker."
