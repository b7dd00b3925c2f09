"""Every command, with whatever its options may hold, gets a card or a refusal in every kind of channel."""

import os
from random import Random

import pytest
from discord import AppCommandOptionType as OptionType

from bot.cards.draw import draw
from bot.client.messages import Message
from bot.console.commands import all_commands
from bot.console.output import as_json
from tests.support.discord_limits import check_message

ROUNDS = int(os.environ.get("NETHITS_FIGHTS", "10")) // 10
ROSTER = "/combat add name:Ana player:@alice\n/combat add name:G count:2\n/combat next"
CHASE = "/chase start\n/chase add name:Fox side:quarry\n/chase add name:Cop side:pursuer\n/chase next"
CHANNELS = {
    "empty": "/help",
    "sr5": f"/combat start\n{ROSTER}",
    "sr2": f"/combat start rules:sr2\n{ROSTER}",
    "newera": f"/combat start rules:newera\n{ROSTER}",
    "chase": CHASE,
    "sr5 and a chase": f"/combat start\n{ROSTER}\n{CHASE}",
}
ODD_TEXT = (
    "0", "-1", "3", "99999999999999999999", "²", "٣", "1e9", "nan", ",", ",,G1", "@",
    "G1@x", "G1@3", "%s{0}", "🔥", "'",
    "a" * 90, "=", "body=", "body=4", "score=5", "5P", "6M", "1d6",
    "2 turns", "none", "all", "left", "long", "(", "\\\\",
    "Ana", "G", "G1", "G1,G2", "Fox", "Cop",
)  # fmt: skip


def value_for(random, table, command, parameter):
    if parameter.choices:
        return random.choice(parameter.choices).name
    if parameter.type == OptionType.integer:
        return random.choice([parameter.min_value, parameter.max_value, max(parameter.min_value, 3)])
    if parameter.type == OptionType.boolean:
        return "true"
    if parameter.type == OptionType.user:
        return "@alice"
    offered = table.complete(command, parameter.display_name) if parameter.autocomplete else []
    return random.choice(offered if offered and random.random() < 0.7 else ODD_TEXT)


@pytest.mark.parametrize("seed", range(max(ROUNDS, 1)))
@pytest.mark.parametrize("channel", CHANNELS)
def test_any_command_is_answered_within_discords_limits(table, channel, seed):
    random = Random(f"{channel}{seed}")
    table(CHANNELS[channel])
    commands = [each for each in all_commands().items() if not each[0].endswith(" end")]
    for name, command in random.choices(commands, k=250):
        given = [each for each in command.parameters if each.required or random.random() < 0.15]
        options = [f'{each.display_name}:"{value_for(random, table, name, each)}"' for each in given]
        text = " ".join([random.choice(["", "", "@alice"]), f"/{name}", *options])
        if random.random() < 0.2 and (labels := table.session.buttons.labels(table.gm)[:8]):
            text = f"press {random.choice(labels)}"
        print(text)
        before, played = table.state, table.run(table.session.play(text))
        assert as_json(played)["text"]
        assert played.ok or table.state == before
        for report in played.reports:
            check_message(Message(draw(report, for_gm=played.is_gm)).payload())
