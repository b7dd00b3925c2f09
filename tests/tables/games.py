"""What the transcript plays in each game. Rows are typed by id, and carried weapons by the name they have."""

import re
from collections.abc import Callable
from typing import NamedTuple
from unittest.mock import patch

from bot.model import choices
from bot.rules.newera import rows as newera
from bot.rules.sr2 import rows as sr2
from bot.rules.sr5.rows.gear import WEAPONS
from tests.newera import test_any_sequence as newera_play
from tests.sr2 import test_random_play as sr2_play
from tests.sr5 import random_play as sr5_play

# What random play seldom reaches: each of these turns on one row being recognised later.
SR5_SCENES = """
    /combat set name:Bo stats:"spells=manabolt,stunbolt,fireball,heal"
    /cast as:Bo spell:manabolt spell-force:3 target:G2
    /cast as:Bo spell:stunball spell-force:3 target:G2
    /defend as:Cy order:dodge
    /attack as:G1 target:Cy weapon:unarmed
    /act as:Ana action:shadow-block target:Cy
    /defend as:Cy order:plain
    /act as:Ana action:run
    /attack as:Ana target:G1 weapon:katana
    /act as:Ana action:sprint
    /attack as:Bo target:G1 weapon:unarmed action:haymaker with:lucky-move
    /attack as:Bo target:G1 weapon:unarmed action:haymaker with:lucky-move
    /effect add target:G2 name:narcoject
    /effect add target:G2 name:narcoject
    /effect add target:G2 name:prone
    /effect remove target:G2 name:prone
    /combat add name:Mage template:security-mage
    /cast as:Mage spell:lightning-bolt spell-force:3 target:G2
    /combat remove name:Mage
    /heal target:G1,G2,Cy amount:all
"""
NOT_PRESSED = ("Undo", "Opposition…")
SR2_SETUP = """
    /combat start rules:sr2
    /combat add name:Sam stats:"quickness=6 firearms=6 armed-combat=4" weapons:heavy-pistol player:@alice
    /combat add name:Thug stats:"body=4 ballistic=5 impact=3 firearms=4" weapons:assault-rifle player:@bob
    /combat add name:G count:2 stats:firearms=3 weapons:knife,submachine-gun
"""
NEWERA_SETUP = """
    /combat start rules:newera
    /combat add name:Ann stats:"hp=40 strength=17" weapons:dagger,greatsword player:@ann
    /combat add name:Bo stats:"hp=40 shield=3" weapons:dagger,longsword player:@bo
    /combat add name:G count:2 weapons:dagger,club
"""
# The sample fight's short words for weapons, each of which is part of a display name.
SR5_WEAPONS = {
    "frag": "fragmentation-grenade", "whip": "chain-whip", "chain": "chain-whip", "baton": "stun-baton",
    "Enfield": "enfield-as-7", "Predator": "ares-predator-v", "Valiant": "ingram-valiant",
}  # fmt: skip


def one_of(random, rows):
    return random.choice(list(rows)).id


def press(random, table):
    # Opposition is called after its row, as it should be, so its names would differ.
    labels = [each for each in table.session.buttons.labels(table.gm)[:10] if each not in NOT_PRESSED]
    return f"press {random.choice(labels)}" if labels else "/combat next"


def sr5_lines(random, table):
    yield from (sr5_play.SETUP + SR5_SCENES).splitlines()
    for _ in range(250):
        yield sr5_play.random_line(random, table)


def sr2_lines(random, table):
    yield from SR2_SETUP.splitlines()
    for _ in range(200):
        if table.state.chase is None:
            yield from sr2_play.SETUP.format(range="close", bids=False).splitlines()
        who, other = random.sample(("Sam", "Thug", "G1", "G2"), 2)
        aimed = f"as:{who} target:{other} with:{one_of(random, sr2.MODIFIERS)}"
        line = random.choice(
            [
                *(sr2_play.any_line(random) for _ in range(4)),
                f"/act as:{who} action:{one_of(random, sr2.ACTS)}",
                f"/attack {aimed} action:{one_of(random, sr2.STRIKES)}",
                f"/calledshot {aimed} shot:{one_of(random, sr2.LOCATIONS)}",
            ]
        )
        yield press(random, table) if "press" in line else line


def newera_lines(random, table):
    yield from NEWERA_SETUP.splitlines()
    for _ in range(200):
        parts = {key: random.choice(each) for key, each in newera_play.PARTS.items()}
        parts |= {"shot": one_of(random, newera.LOCATIONS), "effect": one_of(random, newera.CONDITIONS)}
        script = random.choice(newera_play.LINES).format(**parts)
        yield from [press(random, table)] if script.startswith("press") else script.splitlines()


class Game(NamedTuple):
    lines: Callable
    weapons: object
    fighters: tuple
    # The options whose autocomplete is compared.
    options: tuple


EVERYWHERE = (("attack", "action"), ("attack", "with"), ("act", "action"), ("calledshot", "shot"))
GAMES = {
    "sr5": Game(
        sr5_lines,
        WEAPONS,
        sr5_play.NAMES,
        (*EVERYWHERE, ("edge", "use"), ("cast", "spell"), ("reload", "ammo"), ("defend", "order")),
    ),
    "sr2": Game(sr2_lines, sr2.WEAPONS, ("Sam", "Thug", "G1"), (*EVERYWHERE, ("chase maneuver", "maneuver"))),
    "newera": Game(newera_lines, newera.WEAPONS, newera_play.NAMES, EVERYWHERE),
}


def with_shown_names(text, game):
    """A weapon on a sheet is known by its name, so that is what a player types."""

    def shown(match):
        typed = match[3].strip('"').split(",")
        names = ",".join(game.weapons.find(SR5_WEAPONS.get(each, each)).name for each in typed)
        return f'{match[1] or match[2]}"{names}"'

    return re.sub(
        r'(?:(weapons?:|action:ready value:)|(?<=/weapon remove )(as:\w+ name:))("[^"]*"|\S+)', shown, text
    )


def offered(random, table, game):
    """Every value that autocomplete offers for one option, not only the first 25."""
    command, option = random.choice(game.options)
    who, other = random.sample(game.fighters, 2)
    others = {} if command.startswith("chase") else {"as_": who, "target": other}
    with patch.object(choices, "MAX_CHOICES", 500):
        return table.complete(command, option, **others)
