"""Whatever is typed or pressed in a fight with a chase beside it, the answer is a card or a refusal."""

import random

import msgspec
import pytest

from bot.console.output import as_json
from bot.resolver import views
from bot.resolver.state import ChannelState
from bot.rules.sr2 import rows
from tests.support.reach import assert_few_controls

SETUP = """
    /chase start range:{range} bids:{bids}
    /chase add name:Fox side:quarry stats:"Westwind skill=6 rig=1 driver=Sam" player:@alice
    /chase add name:Cop side:pursuer stats:"Patrol-1 skill=4 control-pool=3" player:@bob riders:Thug
    /chase add name:Bike side:pursuer count:2 stats:"Street Bike skill=3 sensor=2"
"""
FIGHTERS = ("Sam", "Thug", "G", "G1", "Sam,G2")
VEHICLES = ("Fox", "Fox", "Fox", "Cop", "Cop", "Bike", "Bike1")
MANEUVERS = [row.id for row in rows.MANEUVERS]
BUTTONS = (
    "Defend",
    "Counter",
    "React",
    "Block",
    "Do not",
    "Let",
    "End turn",
    "Again",
    "Force",
    "Blinded",
    "Run",
)


def any_line(generator):
    pick = generator.choice
    options = pick(["", "", "", "force:true", f"target:{pick(VEHICLES)}"])
    common = (
        f"/chase maneuver as:{pick(VEHICLES)} maneuver:{pick(MANEUVERS)} {options}",
        f"/attack as:{pick(FIGHTERS)} target:{pick(FIGHTERS + VEHICLES)} {pick(['', '', 'action:melee'])}",
        f"{pick(['', '@alice', '@bob'])} press {pick(BUTTONS)}",
        "/chase next",
    )
    rare = (
        "/combat next",
        "/combat undo",
        "wait 2m",
        f"/chase bid as:{pick(VEHICLES)} speed:{generator.randrange(150)}",
        f"/chase set name:{pick(VEHICLES)} range:close stats:damage={pick([0, 0, 10])}",
        f"/combat settings name:{pick(['auto-end value:on', 'auto-end value:off', 'deadline value:1m'])}",
        f"/heal target:{pick(FIGHTERS)} amount:all",
        f"/calledshot as:{pick(FIGHTERS)} target:{pick(FIGHTERS)} shot:head",
        pick(
            [
                f"/chase remove name:{pick(VEHICLES)}",
                f"/combat remove name:{pick(FIGHTERS)}",
                "/combat status",
            ]
        ),
    )
    return pick(common * 4 + rare)


@pytest.mark.parametrize("seed", range(2))
def test_random_play_keeps_the_state_sound(duel, seed):
    generator, table = random.Random(seed), duel(thug_player="bob")
    table(
        '/combat set name:Sam player:@alice\n/combat add name:G count:2 stats:firearms=3 weapons:"knife,smg"'
    )
    played = 0
    for _ in range(150):
        if table.state.chase is None:
            for text in SETUP.format(
                range=generator.choice(["close", "long"]), bids=seed % 2 == 1
            ).splitlines():
                table.attempt(text)
        before = table.state
        answer, state = table.run(table.session.play(any_line(generator))), table.state
        assert_few_controls(answer)
        assert as_json(answer)["text"]
        played += answer.ok
        assert answer.ok or state == before
        assert msgspec.json.decode(msgspec.json.encode(state), type=ChannelState) == state
        answerable = {offer.press.ref for card in views.waiting(state) for offer in card.offers}
        for running in state.running:
            assert running.actor is None or running.actor in running.combatants
            assert all(prompt.action in answerable for prompt in running.prompts)
        assert views.trackers(state)
    assert played > 30
