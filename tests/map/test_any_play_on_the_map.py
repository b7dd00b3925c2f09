"""Seeded random play on a cramped map: nothing breaks, and nobody ends up in a wall."""

import random

import pytest

from bot.geometry.squares import Square

SR5 = "A5 S6 edge=3 automatics=5 throwing=4 unarmed=5 magic=5 spellcasting=5 techniques=herding"
GAMES = {
    "sr5": (SR5, "AK-97,sword,high explosive grenade"),
    "sr2": ("quickness=5", "sword,heavy pistol"),
    "newera": ("strength=12", "longsword"),
}
ANY_GAME = (
    "/move as:{who} to:{square}",
    "/move as:{who} toward:{other}",
    "/move as:{who} away:{other}",
    "/move as:{who} through:F4",
    "/move as:G to:{square}",
    "/attack as:{who} target:{other}",
    "/attack as:{who} target:{other} weapon:unarmed",
    "/attack as:G target:{other}",
    "/combat next",
    "/map place name:{who} at:{square}",
    "/map place name:{who} at:off",
    "/map door at:F4",
    "press Actions",
    "press Move",
    "/heal target:{who} amount:9",
    "/combat undo",
)
SR5_ONLY = (
    "/suppress as:{who} at:{square} weapon:AK",
    "/suppress as:{who} targets:{other} weapon:AK",
    "/attack as:{who} at:{square} weapon:high",
    "/attack as:{who} target:{other} weapon:high with:timer",
    "/attack as:{who} target:{other} weapon:high with:motion",
    "/odds as:{who} target:{other} weapon:sword",
    "/cast as:{who} spell:fireball spell-force:3 at:{square}",
    "/cast as:{who} spell:heal spell-force:3 target:{other}",
    "/cast as:{who} spell:manaball spell-force:3 target:{other}",
    "/act as:{who} action:leave zone",
    "/attack as:{who} target:{other} action:herding at:{square}",
    "/attack as:{who} target:{other} action:push",
    "/attack as:{who} target:{other} action:subduing",
    "/act as:{who} action:right back",
    "/act as:{who} action:stand",
    "/act as:{who} action:run for your life",
    "/act as:{who} action:dive on the grenade",
    "press Interception",
    "press Go on anyway",
    "press Blind Fire",
    "/edge as:{who} use:second chance",
    "/reload as:{who} weapon:AK",
)


@pytest.mark.parametrize(("rules", "seed"), [("sr5", 1), ("sr5", 2), ("sr5", 3), ("sr2", 1), ("newera", 1)])
def test_random_play(table, rules, seed):
    chance, (stats, weapons) = random.Random(seed), GAMES[rules]
    table(f"""
        /combat start rules:{rules}
        /combat add name:Kit stats:"{stats}" weapons:"{weapons}" player:@alice
        /combat add name:G count:3 stats:"{stats}" weapons:"{weapons}"
        /map new size:14x9
        /map wall from:F1 to:F7
        /map door at:F4
        /map cover from:J3 to:J5
        /combat next
    """)
    lines, played = ANY_GAME + SR5_ONLY if rules == "sr5" else ANY_GAME, 0
    for _ in range(120):
        who, other = chance.sample(["Kit", "G1", "G2", "G3"], 2)
        square = Square(chance.randrange(15), chance.randrange(10))
        played += table.attempt(chance.choice(lines).format(who=who, other=other, square=square)).ok
        encounter = table.state.encounter
        if encounter.map is None:
            break
        assert all(map(encounter.ground.has_room, encounter.placement.squares.values()))
    assert played > 20
