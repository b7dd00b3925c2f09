"""An effect's own changes to the numbers of a sheet."""

from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.effect import Effect


def changed(*changes, stats=None, **fields):
    effects = tuple(Effect(id="custom", changes=each) for each in changes)
    return Combatant(id=1, name="Sam", stats=stats or {}, effects=effects, **fields)


def test_an_attribute_gains_four_at_most_whatever_raises_it():
    assert changed({"agility": 3}, {"agility": 3}).rating("agility") == 7
    assert changed({"agility": 3}, {"agility": 3}, {"agility": -2}).rating("agility") == 5
    assert changed({"armor": 3}, {"armor": 3}).armor == 6


def test_derived_values_follow_their_attributes():
    who = changed({"body": 4, "willpower": 2, "reaction": 2, "agility": 1})
    assert (who.physical_boxes, who.stun_boxes) == (12, 11)
    assert (who.physical_limit, who.initiative_base, who.walk_rate) == (6, 8, 8)


def test_a_limit_or_monitor_that_the_sheet_gives_moves_too():
    who = changed({"body": 3, "physical-limit": 1}, stats={"physical-limit": 7, "physical-boxes": 14})
    assert (who.physical_limit, who.physical_boxes) == (9, 15)


def test_pain_and_unreal_boxes_move_the_wound_modifier():
    assert changed({"pain-tolerance": 3}, physical=6, stun=3).wound_modifier == -1
    assert changed({"unreal-boxes": 3}).wound_modifier == -2


def test_movement_is_multiplied_and_divided():
    assert changed({"movement-times": 3}).run_rate == 36
    assert changed({"movement-divided-by": 4}).run_rate == 3
