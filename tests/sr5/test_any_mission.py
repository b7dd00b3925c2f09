"""Guns, magic, the Matrix, rigging and a chase in one random fight: nothing outlives its source."""

import os
from random import Random

import pytest

from bot.cards.brief import brief
from bot.cards.draw import draw
from bot.client.messages import Message
from bot.resolver import views
from bot.rules.sr5.mechanics.vehicles.control import control_of
from bot.rules.sr5.state.devices import is_out
from bot.rules.sr5.state.matrix import Icon, interface_of, matrix_boxes
from bot.table.channel import decode_state, encode_state
from tests.sr5.random_mission import ON_A_MAP, SETUP, line_about_the_unseen, random_line
from tests.sr5.test_any_sequence import check_invariants
from tests.support.discord_limits import check_message

MISSIONS = int(os.environ.get("NETHITS_FIGHTS", "3"))
LINES = 150


def check_the_matrix(encounter):
    everyone = encounter.combatants
    for who in everyone.values():
        presence = who.matrix
        assert presence.host in {None, *everyone}, f"{who.name} is in a host that has left"
        assert all(1 <= mark.count <= 3 for mark in presence.marks)
        assert presence.own.boxes <= matrix_boxes(who)
        assert not (is_out(who) and interface_of(who) != "ar"), f"{who.name} is in VR on a dead deck"
        assert not (who.traits.virtual and (who.stun or who.ride))
        assert not (who.plane == "astral" and interface_of(who) != "ar")
        for lock in (each for each in who.effects if each.id == "link-locked" and each.against):
            assert everyone[lock.against].is_up


def check_controls(encounter):
    everyone = encounter.combatants
    machines = [each for each in everyone.values() if each.traits.piloted]
    rigged = [each for each in machines if control_of(encounter, each) == "jumped-in"]
    riggers = [encounter.operator(each) for each in rigged]
    assert len({each.id for each in riggers}) == len(riggers)
    assert all(each.is_up and not is_out(each) for each in rigged + riggers)
    assert all(interface_of(each) != "ar" for each in riggers)
    assert not any(each.rigging.feedback for each in machines)
    for who in everyone.values():
        assert {who.driver, who.ride and who.ride.vehicle} <= {None, *everyone}
        assert not who.is_up or who.summoner in {None, *everyone}
    for hijack in encounter.field.hijacks:
        hacker = everyone[hijack.by]
        assert hacker.is_up and everyone[hijack.vehicle].driver == hacker.id
        assert any(mark.on == Icon(hijack.vehicle) and mark.count == 3 for mark in hacker.matrix.marks)
    if road := encounter.field.chase:
        assert all(everyone[each].traits.piloted for each in road.on_the_road)
        assert all(everyone[each].is_up and not is_out(everyone[each]) for each in road.pursuers)


def check_the_unseen(before, encounter, text):
    everyone = encounter.with_unseen().combatants
    assert not encounter.combatants.keys() & encounter.unseen.keys()
    assert all(who.unseen == (key in encounter.unseen) for key, who in everyone.items())
    for key, who in before.with_unseen().combatants.items():
        comes_and_goes = who.summoner or who.traits.is_ic or who.traits.runs_on_a_deck
        assert key in everyone or comes_and_goes or "remove" in text, f"{who.name} is lost"
    for who in everyone.values():
        called = [each.name for each in who.abilities.spirits if each.called and who.status != "dead"]
        serving = [each.name for each in everyone.values() if each.summoner == who.id]
        assert all(serving.count(name) == 1 for name in called)
    assert not encounter.unseen.keys() & set(encounter.carriers.values())


def check_no_tracker_names_the_unseen(state):
    encounter = state.encounter
    (text,) = (brief(each).text for each in views.trackers(state).values())
    for who in encounter.unseen.values():
        assert who.name not in text or any(who.name in each.name for each in encounter.combatants.values())


@pytest.mark.parametrize("lurking", [0, 0.3])
@pytest.mark.parametrize("seed", range(MISSIONS))
def test_no_effect_mark_lock_or_control_outlives_its_source(table, seed, lurking):
    random, accepted = Random(seed), 0
    table(SETUP)
    if seed % 2:
        table(ON_A_MAP)
    for _ in range(LINES):
        draw_line = line_about_the_unseen if lurking and random.random() < lurking else random_line
        before, text = table.state, draw_line(random, table)
        print(text)
        played = table.run(table.session.play(text))
        for report in (*played.reports, *views.trackers(played.state).values()):
            check_message(Message(draw(report, for_gm=True)).payload())
        if not played.changed:
            assert table.state == before
            continue
        accepted += 1
        check_invariants(table.state.encounter)
        check_the_unseen(before.encounter, table.state.encounter, text)
        check_no_tracker_names_the_unseen(table.state)
        check_the_matrix(table.state.encounter.with_unseen())
        check_controls(table.state.encounter.with_unseen())
        assert decode_state(encode_state(table.state)) == table.state
        if random.random() < 0.05:
            print("/combat undo")
            table("/combat undo")
            assert table.state == before
    assert accepted > LINES / 5
    table("/combat end")
