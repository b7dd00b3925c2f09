"""Shadowrun 5's autocomplete."""

import pytest
from discord import app_commands

from bot.errors import Refusal
from bot.model.choices import Typing
from bot.model.people import REFEREE, Caller
from bot.model.requests import Act, Attack, Reload, SpendEdge
from bot.resolver import views
from bot.rules.sr5.rows.actions import ACTS, ATTACKS, EDGE_USES
from bot.rules.sr5.rows.gear import AMMO
from bot.rules.sr5.rows.shots import SHOTS
from cogs import all_cogs
from tests.odds.scenes import GHOST, Resolver, duel

COMPLETED = [
    (command.qualified_name, parameter.display_name)
    for cog in all_cogs()
    for command in cog.walk_app_commands()
    if isinstance(command, app_commands.Command)
    for parameter in command.parameters
    if parameter.autocomplete
]
SCENES = {
    "fresh": "",
    "low on gel": '/weapon set name:Ares stats:"loaded=gel rounds=1"',
    "after a shot": "dice 6 6 1\n/attack target:G1",
    "prone, with no Edge": "/act action:drop prone\n/combat set name:Ghost stats:edge-left=0",
    "in a clinch": "dice 6 6 6 6 | 1\n/attack target:G1 action:clinch with:lucky move",
    "down": "/damage target:Ghost amount:10S",
}


def offered(table, command, option, text="", *, caller=REFEREE, **others):
    """All of them with their details, before they are cut to Discord's 25."""
    typing = Typing(command, option, text, {key.rstrip("_"): value for key, value in others.items()})
    return {choice.value: choice.detail for choice in views.choices(table.state, typing, caller)}


def accepted(table, request):
    try:
        Resolver(table.state).trying(request)
    except Refusal:
        return False
    return True


def alice(table):
    return Caller(next(iter(table.state.encounter.combatants.values())).player)


@pytest.mark.parametrize("scene", SCENES)
def test_exactly_what_the_command_accepts_is_offered(table, scene):
    duel(table, extra=SCENES[scene])
    who = {"actor": "Ghost"}
    shots = [row for row in SHOTS if not row.located]
    for command, option, rows, request, others in (
        ("attack", "action", ATTACKS, lambda name: Attack(target="G1", action=name, **who), {"target": "G1"}),
        ("calledshot", "shot", shots, lambda name: Attack(target="G1", shot=name, **who), {"target": "G1"}),
        ("reload", "ammo", AMMO, lambda name: Reload(ammo=name, **who), {}),
        ("edge", "use", EDGE_USES, lambda name: SpendEdge(use=name, **who), {}),
        (
            "act",
            "action",
            [row for row in ACTS if not row.value],
            lambda name: Act(action=name, target="G1", **who),
            {"target": "G1"},
        ),
    ):
        names = {row.name for row in rows}
        legal = {name for name in names if accepted(table, request(name))}
        assert names & set(offered(table, command, option, as_="Ghost", **others)) == legal, option


@pytest.mark.parametrize("scene", ["alone", "fight"])
def test_no_option_of_any_command_raises(table, scene):
    if scene == "fight":
        duel(table, weapons="frag,AK-97", extra='/combat add name:Van stats:"kind=vehicle driver=G1"')
    else:
        table("/combat start\n/combat add name:Ghost player:@alice")
    keys = ("as", "target", "targets", "weapon", "action", "shot", "location", "with", "name", "value")
    fillings = [{}, {"target": "G1@2,G", "shot": "up the ante"}, dict.fromkeys(keys[1:], "@,\0"), {"as": ","}]
    answers = [
        table.complete(command, option, ",", user=user, **others)
        for command, option in COMPLETED
        for user, others in zip(("GM", "alice", "alice", "bob"), fillings, strict=True)
    ]
    assert any(answers) and max(map(len, answers)) <= 25


def test_choices_carry_their_costs(table):
    duel(table, weapons="AK-97")
    assert offered(table, "attack", "action")["Full Auto"] == "Simple · FA, 6 bullets · defense −5"
    assert offered(table, "calledshot", "shot")["Knee"].startswith("−8 dice · DV limit 1")
    assert offered(table, "attack", "range")["medium"] == "up to 150 m, dice −1"
    assert "−10 initiative" in offered(table, "defend", "order")["Full Defense"]


def test_a_player_is_offered_the_same_whatever_a_hidden_npc_has(table):
    duel(table, guard="armor=0", weapons="sword,Ares Predator V", ghost=f"{GHOST} techniques=break-weapon")
    table("/weapon remove as:G1 name:combat knife\n/weapon remove as:G2 name:combat knife")

    def everything(caller):
        return [
            offered(table, command, option, caller=caller, **others)
            for command, option in COMPLETED
            for others in ({}, {"target": "G1"}, {"as_": "G1", "name": "G1"})
        ]

    before, gms = everything(alice(table)), offered(table, "calledshot", "shot")
    table('/combat set name:G stats:"armor=14 magic=6 edge-left=0"\n/weapon add as:G1 name:katana')
    assert everything(alice(table)) == before
    assert set(offered(table, "calledshot", "shot")) - set(gms) >= {"Splitting Damage", "Blast out of Hand"}


def test_names(table):
    duel(table, extra="/damage target:G1 amount:30P")
    assert table.complete("attack", "target", user="alice") == ["G2"]
    assert table.complete("attack", "as", user="alice") == ["Ghost"]
    assert table.complete("attack", "as", "G1,") == ["G1,Ghost", "G1,G2", "G1,G"]
    assert "G" not in table.complete("combat status", "name")


def test_weapons_that_cannot_be_used_are_left_out(table):
    duel(table, weapons="club,AK-97,Ares Predator V", extra="/weapon set name:Ares stats:rounds=0")
    assert table.complete("attack", "weapon") == ["Club", "AK-97", "Unarmed"]
    assert table.complete("suppress", "weapon") == ["AK-97"]
    assert table.complete("reload", "weapon") == ["AK-97", "Ares Predator V"]


def test_switches_suit_the_command_and_the_weapon(table):
    duel(table, weapons="frag,club,Ares Predator V")
    gun, club, grenade = (set(offered(table, "attack", "with", weapon=w)) for w in ("Ares", "club", "frag"))
    assert "Camera" in gun - club and "Superior Position" in club - gun and "Timer" in grenade - gun
    assert not {"Reckless", "Miracle Shot"} & gun
    assert "Miracle Shot" in offered(table, "calledshot", "with")
    assert "Reckless" in offered(table, "cast", "with")


def test_values_and_the_acts_that_need_them(table):
    duel(table, weapons="club,AK-97")
    assert table.complete("act", "value", "cl", action="ready") == ["Club"]
    assert "SS" not in (modes := table.complete("act", "value", action="change mode")) and "FA" in modes
    assert {ACTS[each].name for each in ("move", "ready", "change-mode")} <= set(
        offered(table, "act", "action")
    )


def test_special_shots_and_sides(table):
    duel(table, extra="/weapon set name:Ares stats:loaded=apds")
    assert table.complete("odds", "shot")[:2] == [
        "Bulls-Eye Double-Tap/Burst",
        "Through and Through … and Into",
    ]
    assert table.complete("calledshot", "shot", "left kn") == ["Left Knee"]


def test_spells_are_for_the_awakened(table):
    assert duel(table).complete("cast", "spell") == []
    table('/combat set name:Ghost stats:"magic=5 spellcasting=5"')
    assert "Manabolt" in table.complete("cast", "spell")
