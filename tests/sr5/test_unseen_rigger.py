"""The ambush: drones in plain sight, and their rigger hidden."""

import pytest

from bot.cards.brief import brief
from bot.cards.draw import draw
from bot.resolver import views

SPIDER = '/combat add name:Spider stats:"control-rig=2 console=3 gunnery=6 targeting=4 evasion=2 score=50"'
ROTO = "/combat add name:Roto count:2 template:rotodrone weapons:AK-97"
ORDER = '/act as:Spider action:"command drones" target:Ann'
# Each leaves Spider unseen, with Roto1 and Roto2 in sight.
SET_UPS = {
    "owner": f"{SPIDER} unseen:true\n{ROTO} stats:owner=Spider",
    "driver": f"{SPIDER} unseen:true\n{ROTO} stats:driver=Spider",
    "set owner": f"{SPIDER} unseen:true\n{ROTO}\n/combat set name:Roto stats:owner=Spider",
    "set driver": f"{SPIDER} unseen:true\n{ROTO}\n/combat set name:Roto stats:driver=Spider",
    "drones shown": f"{SPIDER} unseen:true\n{ROTO} stats:driver=Spider unseen:true\n"
    "/combat set name:Roto stats:unseen=no",
}
HIDING = f"{SPIDER}\n{ROTO} stats:driver=Spider\n/combat set name:Spider stats:unseen"
OPENING = """/combat start
/combat add name:Ann stats:"B9 armor=30 pistols=5 score=1" weapons:"Ares Predator V" player:@alice"""


def to_a_player(table, script):
    """All the text that the channel and Alice get, line by line."""
    for text in script.splitlines():
        played = table.run(table.session.play(text))
        public = [each for each in played.reports if not each.private]
        assert "Spider" not in text or all(each.discreet for each in public), "the options would be echoed"
        own = played.reports if text.startswith("@") else ()
        for card in (
            *map(brief, (*public, *views.trackers(played.state).values())),
            *(draw(each, for_gm=False) for each in (*public, *own)),
        ):
            yield card.text + " ".join(offer.label for offer in card.offers)


@pytest.mark.parametrize("set_up", [*SET_UPS.values(), HIDING], ids=[*SET_UPS, "hiding"])
def test_her_drones_run_her_autosofts_and_take_her_orders(table, set_up):
    table(f"{OPENING}\n{set_up}\n/combat next\n{ORDER}")
    assert table.combatant("Roto2").rigging.quarry == table.combatant("Ann").id
    line = table("/attack as:Roto1 target:Ann")
    assert line.roll("attack")["pool"] == 3 + 4
    assert table("@alice /attack target:Roto2").roll("defense")["pool"] == 3 + 2
    assert [each.name for each in table.state.encounter.unseen.values()] == ["Spider"]


@pytest.mark.parametrize("npcs", ["hidden", "open"])
@pytest.mark.parametrize("set_up", SET_UPS.values(), ids=SET_UPS)
def test_nothing_names_her(table, set_up, npcs):
    table(f"{OPENING}\n/combat settings name:npcs value:{npcs}")
    script = f"""{set_up}
/combat next
{ORDER}
/act as:Spider action:"cancel noise"
/attack as:Roto target:Ann
/combat next
/combat next
@alice /attack target:Roto1
@alice /odds target:Roto1
@alice /combat status name:Roto1
@alice /combat status
@alice /combat log"""
    seen = "\n".join(to_a_player(table, script))
    assert "Roto1" in seen
    assert "Spider" not in seen
    assert "on Pilot" not in seen


def test_her_drones_fire_as_a_swarm(table):
    table(f"{OPENING}\n{SPIDER} unseen:true")
    for name in ("Left", "Right"):
        table(f"/combat add name:{name} template:rotodrone weapons:AK-97 stats:owner=Spider")
    table(ORDER)
    assert "Volley by all 2 drones" in "".join(to_a_player(table, "/combat next"))


def test_an_order_typed_in_her_drones_turn_is_told_to_name_her(table):
    table(f"{OPENING}\n{SET_UPS['owner']}\n/combat next")
    assert "as:Spider" in table.refused('/act action:"command drones" target:Ann')


def test_one_order_reaches_drones_in_and_out_of_sight_and_shows_none(table):
    table(f"{OPENING}\n{SET_UPS['owner']}")
    table("/combat add name:Lurker template:doberman stats:owner=Spider unseen:true")
    assert "orders Roto1, Roto2 and Lurker" in table(ORDER).text
    _, lurker = table.state.encounter.unseen.values()
    assert lurker.rigging.orders == "attack Ann"


@pytest.mark.parametrize("action", ["jump in", "remote control"])
def test_taking_a_seen_drone_in_hand_is_refused_until_she_is_shown(table, action):
    table(f"{OPENING}\n{SET_UPS['owner']}")
    taking = f'/act as:Spider action:"{action}" target:Roto1'
    assert "stats:unseen=no" in table.refused(taking)
    assert table(f"/combat set name:Spider stats:unseen=no\n{taking}").of("Roto1")["driver"] == "Spider"


@pytest.mark.parametrize("flag", ["", "unseen=no"])
def test_the_rest_of_a_line_that_makes_a_drone_hers_counts(table, flag):
    table(f"{OPENING}\n{SPIDER} unseen:true\n{ROTO}")
    assert table(f'/combat set name:Roto1 stats:"owner=Spider armor=9 {flag}"').of("Roto1")["armor"] == 9


def test_a_player_cannot_find_her_by_naming_an_owner(table):
    table(f"{OPENING}\n{SPIDER} unseen:true")
    assert "no combatant" in table.refused("@alice /combat add name:Fly template:fly-spy stats:owner=Spider")
