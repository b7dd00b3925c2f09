"""Two fights that differ only in a hidden NPC's numbers look alike to a player, until its dice are rolled."""

import random
from contextlib import closing

import pytest

from bot.cards.draw import draw
from bot.model.record import Roll
from bot.model.redaction import redact
from bot.rules.sr5.rows.actions import ACTS, ATTACKS, EDGE_USES, SPELLS
from bot.rules.sr5.rows.shots import SHOTS
from tests.support.terminal import Terminal

SR5_RUNNER = (
    'stats:"agility=5 strength=4 pistols=5 longarms=5 blades=4 unarmed=4 edge=4 magic=5 spellcasting=5 '
    'first-aid=3" weapons:"Katana, Ares Predator V"'
)
SR5_RATINGS = (
    "body",
    "agility",
    "reaction",
    "strength",
    "willpower",
    "intuition",
    "logic",
    "edge",
    "unarmed",
)
LOOKING = ("/combat status", "/combat status name:Foe", "/combat log", "/recap", "/attack target:Foe")


def ratings(rng, keys, most):
    return " ".join(f"{key}={rng.randint(1, most)}" for key in keys)


def sr5_fight(rng, tough):
    weapon = "dv=5P accuracy=6 reach=1" if tough else "dv=3P accuracy=2 reach=0"
    return f"""/combat start
        /combat add name:Ann {SR5_RUNNER} player:@alice
        /reload as:Ann ammo:apds
        /combat add name:Foe stats:"{ratings(rng, SR5_RATINGS, 7)} armor={17 if tough else 1}"
        /weapon add as:Foe name:Knife stats:"{weapon}"
        /combat add name:Rear stats:"{ratings(rng, SR5_RATINGS, 7)}"
        /effect add target:Foe name:"Armor spell" modifier:{4 if tough else 2} scope:soak"""


def sr2_fight(rng, tough):
    keys = ("body", "quickness", "strength", "intelligence", "willpower", "ballistic", "impact", "unarmed")
    return f"""/combat start rules:sr2
        /combat add name:Ann stats:"firearms=5 unarmed=4" weapons:"Ares Predator" player:@alice
        /combat add name:Foe stats:"{ratings(rng, keys, 7)}"
        /effect add target:Foe name:Hex modifier:{4 if tough else 2}"""


def newera_fight(rng, tough):
    return f"""/combat start rules:newera
        /combat add name:Ann stats:"hp=20" player:@alice
        /combat add name:Foe stats:"{ratings(rng, ("hp", "strength", "dexterity", "armor"), 19)}"
        /effect add target:Foe name:Ward modifier:{4 if tough else 2}"""


def sr5_lines(rng):
    for row in SHOTS:
        targets = "Foe,Rear" if row.through else "Foe"
        place = " location:hand" if row.located else ""
        for weapon in ("predator", "katana"):
            options = f"weapon:{weapon}{place} ap:-{rng.randint(0, 9)}"
            yield f'/calledshot target:{targets} shot:"{row.name}" {options}'
    yield from (f'/attack target:Foe action:"{row.name}" weapon:unarmed' for row in ATTACKS)
    yield from (f'/act action:"{row.name}" target:Foe' for row in ACTS)
    yield from (f'/edge use:"{row.name}" target:Foe' for row in EDGE_USES)
    yield from (f'/cast spell:"{row.name}" force:4 target:Foe' for row in SPELLS)
    yield from ("/odds target:Foe", '/odds target:Foe shot:"splitting damage"')


def seen_by_alice(table, line):
    """The whole answer if no dice were rolled, and else her own first roll."""
    before, played = table.state, table.run(table.session.play(f"@alice {line}"))
    if table.state != before:
        table("/combat undo")
    if not played.rolls:
        return played.ok, [
            (card.text, [(each.label, each.options) for each in card.offers])
            for card in (draw(each, for_gm=False) for each in played.reports)
        ]
    shown = (entry for each in played.reports for entry in redact(each, for_gm=False).entries)
    own = [each for each in shown if isinstance(each, Roll) and each.by == "Ann"]
    return played.ok, [(each.pool, each.size, each.limit, each.tn) for each in own[:1]]


def differences(fight, seed, look):
    views = []
    for tough in (True, False):
        with closing(Terminal()) as table:
            table(fight(random.Random(seed * 2 + tough), tough))
            views.append(look(table))
    return {key: (seen, views[1][key]) for key, seen in views[0].items() if seen != views[1][key]}


@pytest.mark.parametrize("seed", range(2))
def test_no_shadowrun_5_command_tells_two_hidden_npcs_apart(seed):
    def look(table):
        return {line: seen_by_alice(table, line) for line in sr5_lines(random.Random(seed))}

    assert differences(sr5_fight, seed, look) == {}


@pytest.mark.parametrize("fight", [sr5_fight, sr2_fight, newera_fight])
@pytest.mark.parametrize("seed", range(3))
def test_no_view_or_completion_tells_two_hidden_npcs_apart(fight, seed):
    def look(table):
        options = [("attack", each) for each in ("target", "action", "weapon", "with")]
        options += [("calledshot", "shot"), ("act", "action"), ("edge", "use"), ("effect remove", "name")]
        offered = {each: table.complete(*each, user="alice", target="Foe") for each in options}
        return offered | {line: seen_by_alice(table, line) for line in LOOKING}

    assert differences(fight, seed, look) == {}


@pytest.mark.parametrize("fight", [sr5_fight, sr2_fight, newera_fight])
def test_a_modifier_on_a_hidden_npc_is_announced_without_its_command(table, fight):
    table(fight(random.Random(1), True))
    (report,) = table.run(table.session.play("/effect add target:Foe name:Charm modifier:7")).reports
    assert report.discreet
    assert "7" not in draw(report, for_gm=False).text


@pytest.mark.parametrize("fight", [sr5_fight, newera_fight])
def test_the_gm_still_sees_the_modifier(table, fight):
    table(fight(random.Random(1), True))
    assert "+4" in table("/combat status").text


def test_through_and_through_hides_the_pool_but_not_the_players_edge(table):
    table(sr5_fight(random.Random(1), False))
    line = table('dice 5 2\n@alice /calledshot target:Foe,Rear shot:"through and through"')
    assert "called shot" not in line.text
    assert line.has_button("Push the Limit")


def test_a_shot_that_only_the_gm_would_be_refused_can_take_late_edge(table):
    table(sr5_fight(random.Random(1), False))
    shot = '/calledshot as:Ann target:Foe shot:"splitting damage"'
    assert "more armor" in table.refused(shot)
    table(f"dice 5 2\n@alice {shot}")
    assert table('@alice /edge use:"second chance"').rolls_of("attack")
