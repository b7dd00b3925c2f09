"""Whatever the party does in whatever order, a refusal changes no sheet and every sheet still opens."""

import random

import pytest

from tests.support.party import OWNERS, sheet

LINES = (
    "/damage target:{who} amount:{boxes}P",
    "/damage target:party amount:{boxes}S",
    "/damage target:{who} amount:{boxes}P(fire)",
    "/heal target:{who} amount:all",
    '/act action:"first aid" as:Doc target:{who}',
    "/act action:medicine as:Doc target:{who}",
    "/act action:stabilize as:Doc target:{who}",
    "/cast spell:heal spell-force:{boxes} as:Wisp target:{who}",
    "/effect add target:{who} name:neuro-stun",
    '/effect add target:{who} name:"slow death"',
    "/effect add target:{who} name:acid",
    "/attack as:Ghost target:{who}",
    "/party rest time:{boxes}d",
    "/party refresh",
    "/party fight",
    "/party show",
    "/combat next",
    "/combat end",
    "/combat undo",
    "/combat remove name:{who}",
    "press Care",
    "press Revert",
)


@pytest.mark.parametrize("seed", range(3))
def test_a_random_evening(party, seed):
    chance, played = random.Random(seed), 0
    sheets = [sheet(party, name) for name in OWNERS]
    for _ in range(120):
        user = chance.choice(["carol", "carol", "carol", *OWNERS.values()])
        line = chance.choice(LINES).format(who=chance.choice(list(OWNERS)), boxes=chance.randint(1, 7))
        result = party.attempt(f"@{user} {line}")
        before, sheets = sheets, [sheet(party, name) for name in OWNERS]
        assert result.ok or sheets == before, line
        played += result.ok
    assert played > 30
