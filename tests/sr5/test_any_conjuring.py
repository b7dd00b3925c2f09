"""Random play among spirits and critters: no power outlives its source, and no spirit its entry."""

from random import Random

import pytest

from bot.rules.sr5.engine.services import servant_of
from bot.rules.sr5.mechanics.magic.sustaining import upkeep_of
from bot.rules.sr5.rows.powers import POWERS, SPIRITS
from bot.table.channel import decode_state, encode_state
from tests.sr5.test_any_sequence import FIGHTS, check_invariants

SETUP = """
    /combat start
    /combat add name:Wren player:@alice stats:"magic=6 conjuring=9 sorcery=6 astral-combat=5 wil=9 edge=6"
    /combat add name:Gus stats:"B9 A6 automatics=6 armor=12" weapons:"flash-bang,gas grenade,AK-97"
    /combat add name:Gale template:"air spirit" spirit-force:6 stats:"optional-powers=guard services=9"
    /combat add name:Mud template:"earth spirit" spirit-force:6 stats:optional-powers=engulf,fear
    /combat add name:Grim template:barghest stats:"powers=howl,noxious-breath,venom,regeneration,dual-natured"
    /summon as:Wren spirit:fire spirit-force:3 name:Ash
    /act as:Wren action:bind force:true
"""
CONJURING = ("banish", "bind", "dismiss", "call-spirit", "command-spirit", "project", "perceive-astrally")
OTHER_ACTS = (
    "materialize",
    "materialize",
    "escape",
    "observe",
    "aid-sorcery",
    "take-over-spell",
    "drop-spell",
)
WEAPONS = ("engulf", "elemental", "noxious", "bite", "astral-stun", "flash-bang", "gas", "unarmed")
DOSES = ("jazz", "kamikaze", "cs-gas", "nausea-gas")


def random_line(random, table):
    everyone = list(table.state.encounter.combatants.values())
    who, other = random.choice(everyone), random.choice(everyone)
    acting, target = f'as:"{who.name}"', f'target:"{other.name}"'
    powers = [each.id for each in who.abilities.powers if each.id in POWERS and POWERS[each.id].use == "act"]
    buttons = [each for each in table.session.buttons.labels(table.gm)[:14] if each != "Undo"] or ["Defend"]
    weighted = {
        f"/attack {acting} {target}": 5,
        f"/attack {acting} {target} weapon:{random.choice(WEAPONS)}": 8,
        f"/act {acting} {target} action:{random.choice(powers or ['fear'])}": 10,
        f"/act {acting} action:{random.choice(OTHER_ACTS)}": 6,
        f"/act as:Wren action:{random.choice(CONJURING)} {random.choice([target, ''])}": 6,
        f"/summon as:Wren spirit:{random.choice(list(SPIRITS)).id} spirit-force:{random.randint(1, 7)}": 3,
        f"/cast as:Wren spell:{random.choice(['manabolt', 'fireball'])} spell-force:4 {target}": 2,
        f"/edge use:second-chance {acting}": 2,
        f"/heal {target} amount:all": 4,
        "/heal target:Wren amount:all": 2,
        f"/damage {target} amount:{random.choice(['12S', '30P'])}": 1,
        f"/act {acting} {target} action:guard value:{random.choice(['ask', 'always'])}": 1,
        f"/effect add {target} name:{random.choice(DOSES)}": 1,
        f"/check test:perception who:Gus,Wren vs:{random.choice(['Gale', 'Grim'])}": 1,
        f"choose {other.name}": 2,
        f'/combat remove name:"{who.name}"': 0.3 if len(everyone) > 3 else 0,
        "/combat next": 8,
        f"press {random.choice(buttons)}": 8,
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
        up = {key for key, each in encounter.combatants.items() if each.is_up}
        for who in encounter.combatants.values():
            assert all(each.source in up for each in who.effects if each.source)
            assert all(upkeep_of(encounter, each) for each in who.effects if each.casting)
            if who.summoner and who.is_up:
                assert encounter.combatants[who.summoner].status != "dead"
                assert servant_of(encounter, who).services == who.stat("services")
    assert accepted > 40
