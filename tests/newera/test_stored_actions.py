"""What version 0.2.0 stored of an action under way still opens."""

import msgspec

from bot.rules.newera.state.encounter import Encounter

STORED = b'{"rules":"newera","actions":[{"type":"Deed","id":7,"actor":1,"kind":"move","cost":[],"feet":10}]}'


def test_an_act_under_way_keeps_its_stored_tag():
    encounter = msgspec.json.decode(STORED, type=Encounter)
    assert encounter.actions[0].feet == 10
    assert msgspec.json.encode(encounter) == STORED
