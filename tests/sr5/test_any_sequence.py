"""Whatever is played, in whatever order, the fight stays sound."""

import os
from random import Random

import pytest

from bot.cards.draw import draw
from bot.client.messages import Message
from bot.resolver import views
from bot.table.channel import decode_state, encode_state
from tests.sr5.random_play import SETUP, random_line
from tests.support.discord_limits import check_message

# NETHITS_FIGHTS=500 pytest tests/sr5/test_any_sequence.py looks further.
FIGHTS = int(os.environ.get("NETHITS_FIGHTS", "10"))
LINES = 200


def check_nothing_outlives_its_source(encounter):
    borne = [(who, effect) for who in encounter.combatants.values() for effect in who.effects]
    upkeeps = {(who.id, effect.casting) for who, effect in borne if effect.id.startswith("sustained-")}
    assert all(encounter.combatants[source].is_up for source, _ in upkeeps)
    for effect in [effect for _, effect in borne] + [area.effect for area in encounter.field.spell_areas]:
        assert not effect.casting or (effect.source, effect.casting) in upkeeps
    for who in encounter.combatants.values():
        assert who.physical_drain <= who.physical and who.stun_drain <= who.stun


def check_invariants(encounter):
    present = set(encounter.combatants)
    up = {key for key, each in encounter.combatants.items() if each.is_up}
    assert encounter.actor in {None, *present}
    for who in encounter.combatants.values():
        assert who.physical >= 0 and who.stun >= 0 and who.recoil >= 0
        assert who.has_one_monitor or who.stun <= who.stun_boxes
        assert 0 <= who.edge_left <= who.stat("edge")
        assert all(0 <= weapon.rounds <= weapon.capacity for weapon in who.weapons)
        assert all(who.weapon(hand) for hand in (who.main_hand, who.off_hand) if hand)
        assert {who.driver, *(effect.against for effect in who.effects)} <= {None, *present}
    check_nothing_outlives_its_source(encounter.with_unseen())
    gripping = [each for hold in encounter.field.holds for each in (hold.holder, hold.held)]
    assert set(gripping) <= up and len(gripping) == len(set(gripping))
    assert all(
        zone.firer in up and set(zone.typed_inside + zone.typed_beside) <= present
        for zone in encounter.field.zones
    )
    for cloud in encounter.field.clouds:
        assert {*cloud.typed_inside, *cloud.entered} <= present and cloud.until >= encounter.turn.number
    assert all(
        effect.turns_left > 0
        for who in encounter.combatants.values()
        for effect in who.effects
        if effect.drug
    )
    assert all(set(grenade.typed_metres) <= present for grenade in encounter.field.grenades)
    waiting = {exchange.id for exchange in encounter.exchanges if exchange.strikes}
    assert bool(waiting) == bool(encounter.prompts), "something waits that nobody can answer"
    for prompt in encounter.prompts:
        assert prompt.subject in present and prompt.action in waiting
        assert set(prompt.default) <= {option.id for option in prompt.options}


@pytest.mark.parametrize("seed", range(FIGHTS))
def test_any_sequence_keeps_the_invariants_and_can_be_stored_and_undone(table, seed):
    random, accepted = Random(seed), 0
    table(SETUP)
    for _ in range(LINES):
        before, text = table.state, random_line(random, table)
        print(text)
        played = table.run(table.session.play(text))
        for report in (*played.reports, *views.trackers(played.state).values()):
            check_message(Message(draw(report, for_gm=True)).payload())
        if not played.changed:
            assert table.state == before
            continue
        assert played.ok
        accepted += 1
        check_invariants(table.state.encounter)
        assert decode_state(encode_state(table.state)) == table.state
        if random.random() < 0.1:
            print("/combat undo")
            table("/combat undo")
            assert table.state == before
    assert accepted > LINES / 5
