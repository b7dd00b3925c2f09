"""The demo is the measure of input: four runners, six guards, 25 attacks."""

import re
from importlib.resources import files

from bot.console.run import DEMO_SEED, SAMPLE_READY
from tests.support.terminal import Terminal


def test_twenty_five_attacks_take_at_most_25_commands_and_40_clicks():
    setup, _, fight = (files("bot.console") / "sample.play").read_text().partition(SAMPLE_READY)
    *inputs, end = fight.strip().splitlines()
    table = Terminal(seed=DEMO_SEED)
    try:
        table(setup)
        results = [table(text) for text in inputs]
        table(end)
    finally:
        table.close()
    typed = [text for text in (*inputs, end) if re.match(r"(@\w+ )?/", text)]
    assert sum(len(result.rolls_of("attack")) for result in results) == 25
    assert len(typed) <= 25 and len(inputs) + 1 - len(typed) <= 40
    statuses = [each["status"] == "up" for each in results[-1].combatants.values()]
    assert statuses == [True] * 4 + [False] * 6
