"""Random play among technomancers and sprites: no form outlives its upkeep, and no sprite its entry."""

from random import Random

import pytest

from bot.rules.sr5.engine.services import servant_of
from bot.rules.sr5.mechanics.magic.sustaining import upkeep_of
from bot.rules.sr5.rows.resonance import FORMS, SPRITE_ACTIONS, SPRITES
from bot.table.channel import decode_state, encode_state
from tests.sr5.test_any_sequence import FIGHTS, check_invariants

SETUP = """
    /combat start
    /combat add name:Echo player:@alice stats:"resonance=8 software=9 tasking=9 wil=9 edge=6 overwatch=30"
    /combat add name:Null stats:"resonance=7 software=6 tasking=6 wil=9 sprites=machine/5/4,fault/5/4"
    /combat add name:Rook stats:"deck=6543 cybercombat=6 logic=6 interface=hot programs=fork devices=Lock/3"
    /combat add name:Zap template:"fault sprite" stats:"level=6 tasks=3 matrix=3"
    /combat add name:Vault stats:"kind=host device-rating=3"
    /matrix as:Null action:call-sprite
"""
VALUES = {
    "diffusion": ("attack", "firewall", "dp"),
    "infusion": ("sleaze", "firewall", "dp"),
    "puppeteer": ("free", "invite-mark", "reboot-device"),
    "compile-sprite": tuple(SPRITES.rows),
}
OTHERS = ("data-spike", "reboot-device", "jack-out", "matrix-perception")


def random_line(random, table):
    everyone = [each.name for each in table.state.encounter.combatants.values()]
    anyone, target = random.choice(everyone), random.choice([*everyone, "Rook/Lock"])
    row = random.choice([*FORMS, *SPRITE_ACTIONS, *SPRITE_ACTIONS])
    actor = anyone if row.power_of else random.choice(["Echo", "Null"])
    options = f'target:"{target}"' if row.target != "none" else ""
    if row.id in VALUES:
        options += f" value:{random.choice(VALUES[row.id])}"
    buttons = [each for each in table.session.buttons.labels(table.gm)[:14] if each != "Undo"] or ["Defend"]
    weighted = {
        f'/matrix as:"{actor}" action:{row.id} {options}': 24,
        f'/matrix as:"{anyone}" action:{random.choice(OTHERS)} target:"{target}"': 4,
        f'/act as:"{anyone}" action:drop-spell value:all': 4,
        f'/edge use:second-chance as:"{actor}"': 2,
        f'/heal target:"{anyone}" amount:all': 4,
        f'/combat remove name:"{anyone}"': 0.3 if len(everyone) > 4 else 0,
        "/combat next": 8,
        f"press {random.choice(buttons)}": 6,
    }
    return random.choices(list(weighted), list(weighted.values()))[0]


@pytest.mark.parametrize("seed", range(max(FIGHTS // 2, 1)))
def test_nothing_outlives_its_source(table, seed):
    random, accepted = Random(seed), 0
    table(SETUP)
    for _ in range(150):
        before, text = table.state, random_line(random, table)
        print(text)
        if not table.attempt(text).ok:
            assert table.state == before
            continue
        accepted += 1
        encounter = table.state.encounter
        check_invariants(encounter)
        assert decode_state(encode_state(table.state)) == table.state
        for who in encounter.combatants.values():
            assert all(upkeep_of(encounter, each) for each in who.effects if each.casting)
            if who.summoner and who.is_up:
                assert servant_of(encounter, who).services == who.stat("services")
    assert accepted > 30
