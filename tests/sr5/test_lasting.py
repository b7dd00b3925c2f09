"""Every lasting thing against each way in which its cause can end, as the texts and rulings have it."""

import pytest

from bot.rules.sr5.mechanics.lasting import CAUSES_OF
from bot.rules.sr5.rows.effects import EFFECTS
from tests.sr5.test_lasting_powers import LEFT_BY_SPIRITS
from tests.support.dojo import newcomer, play, spar

HIT = "dice 5 5 5 | 2 | 2"
# Ace's thing, or what Ace has done to Bo: the weapon in Ace's hand, how it begins, and what ends it.
ACE_OUT = "ace-damaged ace-set ace-removed"
BO_OUT = "bo-damaged bo-removed"
UNARMED = "weapon-removed weapon-dropped weapon-swapped shot-from-hand grip-broken arms-useless"
ADEPT = "/combat set name:Ace stats:powers=killing-hands"
LASTING = {
    "zone": (
        "AK-97",
        "dice 5 | 5 5\n/suppress as:Ace targets:Bo",
        f"{ACE_OUT} {UNARMED} ace-cowed ace-subdued ace-runs",
    ),
    "forced-zone": (
        "AK-97",
        "/effect add target:Ace name:cowed\ndice 5 | 5 5\n/suppress as:Ace targets:Bo force:true",
        f"{ACE_OUT} ace-runs",
    ),
    "aim": ("AK-97", '/act as:Ace action:"take aim"', f"{ACE_OUT} {UNARMED} ace-cowed ace-subdued ace-runs"),
    "entangled": (
        "Chain Whip",
        "dice 5 5 | 2\n/calledshot as:Ace target:Bo shot:entanglement",
        f"{ACE_OUT} {UNARMED} ace-subdued ace-runs bo-removed",
    ),
    "hold": (
        "Sword",
        f"{HIT}\n/attack as:Ace target:Bo action:clinch",
        f"{ACE_OUT} {BO_OUT} arms-useless ace-subdued",
    ),
    "feint": ("Sword", f"{HIT}\n/calledshot as:Ace target:Bo shot:feint", f"{ACE_OUT} {BO_OUT}"),
    "reading-the-defense": (
        "Sword",
        f'{HIT}\n/act as:Ace action:"reading the defense" target:Bo',
        f"{ACE_OUT} {BO_OUT}",
    ),
    "in-contact": ("Sword", f"{HIT}\n/attack as:Ace target:Bo action:touch", f"{ACE_OUT} {BO_OUT} bo-moves"),
    "opening": ("Sword", f"{HIT}\n/attack as:Ace target:Bo action:touch", f"{ACE_OUT} {BO_OUT}"),
    "evading": ("Sword", f"{HIT}\n/act as:Ace action:evade target:Cy", f"{ACE_OUT} ace-subdued ace-pinned"),
    "sprinting": (
        "Sword",
        f"{HIT}\n/act as:Ace action:sprint",
        f"{ACE_OUT} ace-subdued ace-pinned ace-slowed ace-prone",
    ),
    "playing-possum": ("Sword", '/effect add target:Ace name:"playing possum"', ACE_OUT),
    "killing-hands": ("Sword", f'{ADEPT}\n/act as:Ace action:"killing hands"', ACE_OUT),
    "stunning-hands": ("Sword", f'{ADEPT}\n/act as:Ace action:"killing hands" value:stun', ACE_OUT),
    "kipped-up": ("Sword", '/effect add target:Ace name:"kipped up"', f"{ACE_OUT} ace-subdued ace-prone"),
    "focus": (
        "Sword",
        '/combat set name:Ace stats:"magic=3 foci=weapon Sword 2"',
        f"{ACE_OUT} weapon-dropped shot-from-hand grip-broken",
    ),
    "unawareness": (
        "Sword",
        "/combat set name:Ace stats:unaware",
        "ace-damaged ace-removed ace-subdued ace-runs shot-from-hand",
    ),
}
ROUTES = {
    "ace-damaged": "/damage target:Ace amount:10S",
    "ace-set": "/combat set name:Ace stats:stun=10",
    "ace-removed": "/combat remove name:Ace",
    "ace-cowed": "/effect add target:Ace name:cowed",
    "ace-pinned": "/effect add target:Ace name:pinned",
    "ace-slowed": "/effect add target:Ace name:slowed",
    "ace-prone": "/effect add target:Ace name:prone",
    "ace-subdued": "dice 5 5 5 5 | 2\n/attack as:Cy target:Ace action:subduing weapon:unarmed",
    "ace-runs": "/act as:Ace action:run value:12",
    "bo-damaged": "/damage target:Bo amount:10S",
    "bo-removed": "/combat remove name:Bo",
    "bo-moves": "/act as:Bo action:move value:1",
    "weapon-removed": '/weapon remove as:Ace name:"{weapon}"',
    "weapon-dropped": '/weapon set as:Ace name:"{weapon}" stats:dropped',
    "weapon-swapped": "/weapon add as:Ace name:Katana",
    "shot-from-hand": f'{HIT}\n/calledshot as:Cy target:Ace shot:"blast out of hand" modifier:9',
    "grip-broken": '/effect add target:Ace name:"right broken grip"',
    "arms-useless": '/effect add target:Ace name:"left useless arm"\n'
    '/effect add target:Ace name:"right useless arm"',
}
# Nobody runs from a clinch.
IMPOSSIBLE = {("hold", "ace-runs")}


def present(table):
    encounter = table.state.encounter
    found = {"zone", "forced-zone"} if encounter.field.zones else set()
    for who in encounter.combatants.values():
        marks = {
            "hold": who.name == "Ace" and any(hold.holder == who.id for hold in encounter.field.holds),
            "aim": who.aims,
            "opening": who.name == "Bo" and who.openings,
            "unawareness": who.unaware,
            "focus": encounter.working_foci(who),
        }
        found |= {name for name, mark in marks.items() if mark} | {effect.id for effect in who.effects}
    return found


def begin(table, thing):
    weapon, script, _ = LASTING[thing]
    spar(table, ace="automatics=4 exotic-melee=9", ace_has=weapon)
    newcomer(table)
    table("/combat set name:Ace stats:techniques=entanglement,clinch,feint")
    table(script)
    assert thing in present(table)


def test_every_lasting_thing_has_an_entry():
    effects = {row.id for row in EFFECTS if row.lasts_while and not row.upkeep} - {"pain-dulled"}
    # Resist Pain is tested with the spells.
    # Last Action has a test of its own, since it begins where the others end. Led is a grunt's, and is
    # tested with Leadership.
    # What powers and planes leave has its table, with a spirit's routes, in test_lasting_powers.py.
    effects -= {*LEFT_BY_SPIRITS, "past-regenerating"}
    # A sensor lock is ended in test_rigging.py.
    effects -= {"sensor-lock"}
    # What hacking leaves is ended in matrix/test_hacked_gear.py and matrix/test_hacked_drones.py.
    effects -= {"blinded", "reflexes-out", "taken-over"}
    # A link-lock is ended in matrix/test_matrix_actions.py.
    assert {*LASTING, "link-locked", "last-action", "led"} == effects | set(CAUSES_OF)


@pytest.mark.parametrize("thing", LASTING)
def test_each_ends_by_just_these_routes(table, thing):
    begin(table, thing)
    start, ended = table.state.encounter, set()
    for route, script in ROUTES.items():
        if (thing, route) in IMPOSSIBLE:
            continue
        table(script.format(weapon=LASTING[thing][0]))
        if thing not in present(table):
            ended.add(route)
        while table.state.encounter != start:
            table("/combat undo")
    assert ended == set(LASTING[thing][2].split())


@pytest.mark.parametrize("route", f"{ACE_OUT} {UNARMED}".split())
@pytest.mark.parametrize(
    ("thing", "said"), [("zone", "suppressive fire ends"), ("entangled", "Entangled ends")]
)
def test_the_card_says_so(table, thing, said, route):
    begin(table, thing)
    assert said in table(ROUTES[route].format(weapon=LASTING[thing][0])).text


def test_a_last_action_ends_when_they_are_up_again(table):
    spar(table)
    table('/damage target:Bo amount:10S\n/effect add target:Bo name:"last action"')
    assert "Last Action ends" in table("/combat set name:Bo stats:stun=0").text
    table("/act as:Bo action:move value:1")


def test_nobody_walks_into_the_fire_of_a_gun_that_was_shot_away(table):
    begin(table, "zone")
    table(ROUTES["shot-from-hand"])
    assert "suppressive fire" in table.refused('/act as:Cy action:"enter zone"')


def test_late_edge_that_shoots_the_gun_away_ends_the_zone(table):
    begin(table, "zone")
    play(table, '/calledshot as:Cy target:Ace shot:"blast out of hand" modifier:9', 0, 0)
    assert "zone" in present(table)
    line = play(table, '/edge as:Cy use:"second chance"', 2)
    assert "zone" not in present(table) and "suppressive fire ends" in line.text


def test_the_entangled_move_within_the_whips_length(table):
    begin(table, "entangled")
    assert "3 m" in table.refused("/act as:Bo action:move value:4")
    table("/act as:Bo action:move value:3")
    assert "entangled" in present(table)


@pytest.mark.parametrize(("target", "holds"), [("Bo", True), ("Cy", False)])
def test_a_whip_holds_nobody_once_it_is_turned_on_another(table, target, holds):
    begin(table, "entangled")
    play(table, f"/attack as:Ace target:{target}", 0, 1)
    assert ("entangled" in present(table)) == holds


def test_whoever_is_hit_by_suppressive_fire_is_suppressed_by_it(table):
    spar(table, ace="automatics=6", ace_has="AK-97", bo="armor=9 unaware")
    assert "no longer unaware" in play(table, "/suppress as:Ace targets:Bo", 3, 0, 9).text
    assert play(table, "/attack as:Bo target:Ace", 0).roll("attack")["pool"] == 7 - 3


def test_a_miss_leaves_them_unaware_and_sixth_sense_still_answers_a_hit(table):
    spar(table, bo="unaware")
    assert play(table, "/attack as:Ace target:Bo", 0).of("Bo")["unaware"]
    assert not play(table, "/attack as:Ace target:Bo", 1, 0).of("Bo")["unaware"]
    line = play(table, '/edge as:Bo use:"sixth sense"', 3)
    assert line.of("Bo")["stun"] == 0
