"""Every barring state against every kind of action. What each bars is typed from the texts and rulings."""

import pytest

from bot.rules.sr5.mechanics.gate import may
from bot.rules.sr5.rows.deeds import DEEDS, STATES
from bot.rules.sr5.rows.effects import EFFECTS
from tests.support.dojo import move, newcomer, play, spar

ATTACKS = "melee-attack ranged-attack suppress combat-spell astral-attack hostile-power"
ACTIONS = f"action {ATTACKS} spell reload maneuver power conjure matrix"
MOVES = "move travel run sprint maneuver"
ACTIVE = "active-defense block parry"
OUT = f"{ACTIONS} {MOVES} {ACTIVE} interrupt defend warn counterspell"
NEEDS_A_BODY = "melee-attack ranged-attack suppress reload spell combat-spell conjure"
LIMP = f"{MOVES} {ACTIVE} {NEEDS_A_BODY} bodily defend"
OTHERS = (
    "bodily attack complex stand escape break-free speed speak "
    "seeing hearing hand arms wireless displacement disconnect"
)


def effect(name, more=""):
    return f'/effect add target:Bo name:"{name}" {more}'


def both(name):
    return f"{effect('left ' + name)}\n{effect('right ' + name)}"


SUBDUE = "dice 5 5 5 | 2\n/attack as:Ace target:Bo action:subduing"


def cast(spell, side):
    return f"""/combat add name:Wisp stats:"magic=6 spellcasting=6 side={side}"
        dice 5 5 5 5 5 5 | 2 | 2
        /cast as:Wisp spell:{spell} spell-force:6 target:Bo"""


def spirit(element, does):
    return f'/combat add name:It template:"{element} spirit"\n{does}'


# Each state: how Bo gets into it, and all that it bars.
BARRED = {
    "dead": ("/damage target:Bo amount:30P", OUT),
    "down": ("/damage target:Bo amount:10S", OUT),
    "last-action": (
        f"/damage target:Bo amount:10S\n{effect('last action')}",
        f"{MOVES} stand defend {ACTIVE} warn counterspell",
    ),
    "subdued": (SUBDUE, f"{MOVES} stand bodily melee-attack ranged-attack suppress reload {ACTIVE}"),
    "helpless": (
        f"/combat set name:Bo stats:agility=1\n{effect('entangled')}",
        f"{ACTIONS} interrupt {ACTIVE} travel run sprint",
    ),
    "unaware": ("/combat set name:Bo stats:unaware", "interrupt warn counterspell"),
    "surprised": (effect("surprised"), f"{ACTIONS} interrupt warn counterspell"),
    "retching": (effect("retching"), f"{ACTIONS} interrupt"),
    "cowed": (effect("cowed"), f"attack {ATTACKS}"),
    "prone": (effect("prone"), "run sprint"),
    "slowed": (effect("slowed"), "sprint"),
    "winded": (effect("winded"), "complex"),
    "buckled": (effect("buckled"), "stand run sprint"),
    "pinned": (effect("pinned"), f"{MOVES} stand displacement"),
    "entangled": (effect("entangled"), "travel run sprint"),
    "intercepted": (effect("intercepted"), MOVES),
    "overextended": (effect("overextended"), ACTIVE),
    "full-offense": (effect("full offense"), ACTIVE),
    "open-guard": (effect("open guard"), "block parry"),
    "unable-to-speak": (effect("unable to speak"), "speak"),
    "dazzled": (effect("dazzled"), "seeing"),
    "blinded": (both("blinded"), "seeing"),
    "deafened": (both("deafened"), "hearing"),
    "broken-grip": (effect("left broken grip"), "hand"),
    "useless-arm": (both("useless arm"), "hand arms"),
    "disabled": (effect("disabled"), f"{MOVES} speed defend {ACTIVE}"),
    "broken-axle": (effect("broken axle"), "speed run sprint"),
    "astral": (
        "/combat set name:Bo stats:plane=astral",
        f"bodily melee-attack ranged-attack suppress reload maneuver matrix {ACTIVE}",
    ),
    "banished": (
        '/combat set name:Bo stats:kind=spirit\n/combat set name:Ace stats:"magic=1 banishing=2"\n'
        "dice 5 2 2 | 2 2 2 2 | 5 5\n/act as:Ace action:banish target:Bo",
        f"{ACTIONS} interrupt",
    ),
    "engulfed": (
        spirit("air", "dice 5 | 2 | 5 5 5 5 5\n/attack as:It target:Bo weapon:engulf"),
        f"{MOVES} stand displacement",
    ),
    "stuck-fast": (spirit("earth", "/act as:It action:binding target:Bo"), f"{MOVES} displacement"),
    "terrified": (spirit("beast", "dice 5 5 | 2\n/act as:It action:fear target:Bo"), f"attack {ATTACKS}"),
    "overcome": (
        cast("decrease charisma", "coven"),
        f"{ACTIONS} {MOVES} {ACTIVE} interrupt warn counterspell",
    ),
    "held-aloft": (cast("levitate", "coven"), MOVES),
    "levitating": (cast("levitate", "blue"), "sprint"),
    "paralyzed": (effect("paralyzed"), OUT),
    "antenna-down": (effect("antenna down"), "wireless matrix"),
    "cold-sim": ("/combat set name:Bo stats:interface=cold", LIMP),
    "hot-sim": ("/combat set name:Bo stats:interface=hot", LIMP),
    "bodiless": ("/combat set name:Bo stats:kind=device", f"{LIMP} warn"),
    "shut-down": (
        "/combat set name:Bo stats:kind=drone\n/combat set name:Bo stats:matrix=10",
        f"{ACTIONS} {MOVES} {ACTIVE} interrupt defend speed",
    ),
    "link-locked": (effect("link-locked"), "disconnect"),
}
# Each command, and the kinds of action that the texts make it.
COMMANDS = {
    "/attack as:Bo target:Ace weapon:unarmed": "melee-attack complex",
    "/attack as:Bo target:Ace action:semi-auto": "ranged-attack",
    "/calledshot as:Bo target:Ace shot:vitals action:semi-auto": "ranged-attack",
    "/suppress as:Bo targets:Ace": "suppress complex",
    "/cast as:Bo spell:manabolt spell-force:2 target:Ace": "combat-spell complex",
    "/cast as:Bo spell:heal spell-force:2 target:Cy": "spell complex",
    "/reload as:Bo ammo:apds": "reload",
    "/act as:Bo action:speak": "action speak",
    "/act as:Bo action:observe value:sight": "action seeing",
    "/act as:Bo action:observe value:hearing": "action hearing",
    '/act as:Bo action:"take cover"': "action move",
    "/act as:Bo action:move value:1": "action move",
    "/act as:Bo action:run": "action run",
    "/act as:Bo action:sprint": "action sprint complex",
    '/act as:Bo action:"full defense"': "action interrupt active-defense",
    "/act as:Bo action:interception target:Ace": "melee-attack interrupt",
    '/edge as:Bo use:"lucky duck" target:Cy': "warn",
    '/act as:Bo action:"protecting the principle" target:Cy': "interrupt move",
}
# These also fail what some of those commands need of a body: an arm, or being on one's feet.
ALSO_REFUSED = {
    # Nobody else is on that plane.
    "astral": ("/cast",),
    "useless-arm": ("action:semi-auto", "/suppress", "/reload"),
    # A drone is not on foot.
    "shut-down": ("lucky duck",),
    "prone": ("interception",),
    "buckled": ("interception",),
}


def put_in(table, state):
    spar(table, bo="magic=4 spellcasting=4 automatics=4", bo_has="AK-97")
    newcomer(table)
    table(BARRED[state][0])


def test_every_state_and_every_kind_of_action_has_an_entry():
    barring = {row.id for row in EFFECTS if row.bans or row.both_bans}
    assert set(BARRED) == barring | set(STATES.rows)
    assert set(f"{OUT} {OTHERS}".split()) == set(DEEDS.rows)


@pytest.mark.parametrize("state", BARRED)
def test_each_state_bars_just_what_the_texts_say(table, state):
    put_in(table, state)
    encounter = table.state.encounter
    bo = next(each for each in encounter.combatants.values() if each.name == "Bo")
    assert {deed for deed in DEEDS.rows if not may(encounter, bo, deed)} == set(BARRED[state][1].split())


@pytest.mark.parametrize("state", BARRED)
def test_each_command_asks_the_gate(table, state):
    put_in(table, state)
    play(table, "/attack as:Ace target:Cy", 1, 0, 3)
    barred, wrong = set(BARRED[state][1].split()), []
    for command, deeds in COMMANDS.items():
        unfit = any(part in command for part in ALSO_REFUSED.get(state, ()))
        line = table.attempt(command)
        if line.ok == (unfit or bool(barred & set(deeds.split()))):
            wrong.append((command, line.text))
        if line.ok:
            table("/combat undo")
    assert not wrong


def test_the_subdued_neither_fire_nor_dodge_and_are_offered_neither(table):
    spar(table, bo_has="AK-97", bo_player="@bob")
    table("dice 5 5 5\n/attack as:Ace target:Bo action:subduing\ndice 2\n@bob press Defend")
    newcomer(table, side="red")
    assert "Bo is subdued" in table.refused('/attack as:Bo target:Cy action:"long burst"')
    assert "Bo is subdued" in table.refused("/odds as:Bo target:Cy")
    assert not table.complete("attack", "action", as_="Bo")
    assert {"Escape", "Reversal", "Speak"} <= set(table.complete("act", "action", as_="Bo"))
    line = play(table, "/attack as:Cy target:Bo", 1)
    assert line.has_button("Defend") and not line.has_button("Dodge") and not line.has_button("Full Defense")


def test_a_standing_order_to_dodge_lapses_while_subdued(table):
    spar(table)
    table(f"{SUBDUE}\n/defend as:Bo order:dodge")
    newcomer(table, side="red")
    assert play(table, "/attack as:Cy target:Bo", 1, 2).of("Bo")["score"] == 22


def test_force_overrides_the_gate_once_and_the_blow_lands(table):
    put_in(table, "subdued")
    line = play(table, "/attack as:Bo target:Cy weapon:unarmed force:true", 2, 0, 0)
    assert line.text.count("GM override") == 1 and line.of("Cy")["stun"] == 3 + 2


def test_force_lets_a_barred_ally_help(table):
    put_in(table, "unaware")
    play(table, "/attack as:Ace target:Cy", 1, 0, 0)
    line = table('/edge as:Bo use:"lucky duck" target:Cy force:true')
    assert "GM override" in line.text and line.of("Cy")["stun"] == 0


@pytest.mark.parametrize(
    ("damage", "defense"), [("leaking", 6 + 4 - 2 + 3), ("disabled", 6 + 4 - 2), ("broken axle", 6 + 4 - 2)]
)
def test_the_driver_of_a_stopped_vehicle_is_no_moving_target(table, damage, defense):
    spar(table, ace="pistols=4", ace_has="Colt America L36", bo="in-vehicle")
    table('/combat add name:Van stats:"kind=vehicle body=12 driver=Bo"')
    table(f'/effect add target:Van name:"{damage}"')
    assert play(table, "/attack as:Ace target:Bo", 1, 2).roll("defense")["pool"] == defense


def test_the_cowed_neither_cast_nor_counterstrike(table):
    spar(table, bo="magic=5 spellcasting=5", bo_player="@bob")
    table(effect("cowed"))
    assert "Bo is Cowed" in table.refused("/cast as:Bo spell:manabolt spell-force:3 target:Ace")
    line = move(table, "melee", 2)
    assert line.has_button("Dodge") and not line.has_button("Counterstrike")


def test_what_bars_a_driver_bars_the_vehicles_gun(table):
    put_in(table, "cowed")
    table('/combat add name:Van stats:"kind=vehicle body=12 driver=Bo" weapons:"Ingram Valiant"')
    assert "Bo is Cowed" in table.refused("/attack as:Van target:Ace")


@pytest.mark.parametrize(("action", "defense"), [("full offense", 7), ("melee", 7 + 3)])
def test_full_offense_gives_up_full_defense(table, action, defense):
    spar(table)
    table('/act as:Ace action:"full defense"')
    move(table, action, 0, 1)
    line = move(table, "melee", 0, 1, by="Bo", on="Ace")
    assert line.roll("defense")["pool"] == defense


@pytest.mark.parametrize("attack", ["weapon:unarmed action:charge", "with:running"])
@pytest.mark.parametrize("player", ["", "@bob"])
def test_someone_killed_as_they_break_cover_makes_no_attack(table, attack, player):
    spar(
        table,
        ace="automatics=6",
        ace_has="Ares Alpha",
        bo="automatics=9 cover=good",
        bo_has="AK-97",
        bo_player=player,
    )
    table("/combat set name:Bo stats:body=1")
    play(table, "/suppress as:Ace targets:Bo", 2)
    line = play(table, f"/attack as:Bo target:Ace {attack}", 3, 0, 0, 0, 0)
    if player:
        line = play(table, "@bob press Defend", 0, 0, 0, 0)
    assert line.of("Bo")["status"] == "dead" and "never lands" in line.text
    assert (line.of("Ace")["stun"], line.of("Ace")["physical"]) == (0, 0)


@pytest.mark.parametrize(
    "mishap",
    [
        "/damage target:Ace amount:30P",
        "/effect add target:Ace name:cowed",
        "/weapon set as:Ace name:sword stats:dropped",
        "dice 5 5 5 5 | 2\n/attack as:Cy target:Ace action:subduing",
        "dice 5 5 5 5 | 2\n/calledshot as:Cy target:Ace shot:disarm force:true modifier:9",
    ],
)
def test_a_blow_that_waits_needs_its_attacker(table, mishap):
    spar(table, ace_has="Sword", bo_player="@bob")
    newcomer(table)
    move(table, "melee", 3)
    table(mishap)
    line = play(table, "@bob press Defend", 0, 0)
    assert "never lands" in line.text and line.of("Bo")["physical"] == 0


def test_a_blow_goes_on_if_its_attacker_is_up_again_by_the_answer(table):
    spar(table, bo_player="@bob")
    move(table, "melee", 1)
    table("/damage target:Ace amount:10S\n/combat set name:Ace stats:stun=0")
    assert play(table, "@bob press Defend", 0, 0).of("Bo")["stun"] == 5 + 1


def test_a_bullet_already_fired_still_lands(table):
    spar(table, ace="pistols=4", ace_has="Colt America L36", bo_player="@bob")
    play(table, "/attack as:Ace target:Bo", 1)
    table("/damage target:Ace amount:30P")
    assert play(table, "@bob press Defend", 0, 0).of("Bo")["physical"] == 7 + 1


def test_a_throw_that_waits_needs_its_hold(table):
    spar(table, bo_player="@bob")
    table("dice 5 5 5\n/attack as:Ace target:Bo action:clinch\ndice 2\n@bob press Defend")
    table('dice 5 5 5\n/attack as:Ace target:Bo action:"throw person"\n/act as:Ace action:"let go"')
    line = table("@bob press Defend")
    assert "never lands" in line.text and "prone" not in line.of("Bo")["effects"]
