"""Release 0.2.0 stored display names where ids are stored now. They still mean the same rows."""

import msgspec

from bot.rules.sr5.mechanics.training import can_be_lucky, is_trained
from bot.rules.sr5.rows.actions import ATTACKS
from bot.rules.sr5.state.combatant import Combatant


def stored(**fields):
    return msgspec.convert({"id": 1, "name": "Ana", "edge_left": 3, **fields}, Combatant)


def test_a_technique_stored_by_name_is_still_known():
    who = stored(abilities={"techniques": ["Flying Kick"]})
    assert is_trained(who, ATTACKS["flying-kick"])
    assert not is_trained(who, ATTACKS["haymaker"])


def test_a_use_stored_by_name_is_still_spent():
    assert can_be_lucky(stored())
    assert not can_be_lucky(stored(this_turn={"used": ["Lucky Move"]}))


def test_a_dose_stored_by_name_is_still_of_its_toxin():
    (dose,) = stored(effects=[{"id": "poisoned", "name": "Neuro-Stun"}]).effects
    assert dose.toxin_id == "neuro-stun"
