"""The mission of docs/mission.md, played from the drawn controls alone, as a new table would."""

import pytest

from bot.cards.brief import brief
from bot.resolver import views
from tests.support.taps import Screen
from tests.support.terminal import Terminal

RUNNERS = {"Rivet": "alice", "Lantern": "bob", "Cinder": "carol", "Cipher": "dave", "Gimbal": "erin"}
# With these dice the guards last until each runner has done their part.
SEED = 1
MOST_TURNS, MOST_TAPS = 80, 220
MILESTONES = (
    "Rivet hits Guard",
    "Lantern hits Guard",
    "Lantern gains Armor",
    "Air Spirit materializes",
    "Steyr TMP takes 9 Matrix boxes: bricked",
    "Camera takes",
    "Probe IC → Cipher",
    "Roto-drone hits Guard",
    "Catch Up",
    "The fight is over",
)
SPECIALISTS_ROWS = {
    *("Summon…", "Dispel", "Banish", "Drop Spell", "Perceive Astrally", "Killing Hands"),
    *("Rigging…", "Start a chase", "Jump In", "Get In", "Drive", "Vehicle Test", "Command Drones"),
    *("Matrix…", "Deck…", "Hack on the Fly", "Data Spike", "Reconfigure", "Compile Sprite"),
}


class WatchedTable(Terminal):
    """Counts what is typed, and keeps every public card."""

    def __init__(self):
        self.typed, self.cards = [], []
        super().__init__(seed=SEED)
        play_line, play = self.session.play, self.session.table.play

        async def typing(text):
            self.typed.append(text)
            return await play_line(text)

        async def watching(call, request):
            played = await play(call, request)
            assert played.ok, played.reports
            self.cards += (brief(each) for each in played.reports if not each.private)
            return played

        self.session.play, self.session.table.play = typing, watching

    def has_told(self, words):
        return any(words in card.text for card in self.cards)


@pytest.fixture
def table():
    terminal = WatchedTable()
    yield terminal
    terminal.close()


def player_of(who):
    return who.player.name if who.player else "GM"


def set_up(table):
    opening = Screen.after(table, "/combat start")
    for name, user in RUNNERS.items():
        joining = opening.seen_by(user).press("Join")
        joining.pick(next(each.label for each in joining.controls if each.options), name)
    hosts = opening.press("Opposition…").press("Add 6").pick("Who", "Matrix host")
    hosts.pick("Which", "Office").pick("Devices", "Camera").press("Add host")
    opening.pick("Map…", "Street")
    return opening.press("Roll initiative").result


def the_obvious(table, turn):
    """The first thing on the card, if that is an attack or a spirit's arrival."""
    first = turn.controls[0]
    target = first.options[:1]
    if first.label.startswith(("Attack", "Materialize")) and [each.label for each in target] != ["Camera"]:
        return turn.send(first, *(each.id for each in target))
    return None


def mage(table, turn):
    if not table.has_told("gains Armor"):
        return turn.press("Actions…").pick("Target", "Lantern").pick("Weapon", "Armor").press("Cast")
    if not table.has_told("which owes"):
        page = turn.press("Actions…").press("Other actions…").press("Summon…")
        return page.pick("Force", "Force 4").press("Summon")
    return the_obvious(table, turn)


def decker(table, turn):
    if not table.has_told("Matrix boxes: bricked"):
        return turn.pick("Hack…", next(each for each in hacks(turn) if "TMP" in each))
    if "Deck 0/10 · AR" in turn.line.text:
        return turn.press("Actions…").press("Deck…").pick("Mode", "Switch to hot-sim")
    if not table.has_told("mark on Office"):
        return turn.press("Actions…").pick("Target", "Office").pick("Action", "Brute").press("Brute Force")
    if not table.has_told("enters Office"):
        return turn.pick("Hack…", "Office: Enter Host")
    if not table.combatant("Camera").has("bricked"):
        return turn.pick("Hack…", "Camera: Data Spike")
    return None


def hacks(turn):
    return [each.label for each in turn.control("Hack…").options]


def rigger(table, turn):
    if not table.has_told("jumps into"):
        return turn.press("Rigging…").pick("Change control", "Jump into Roto-drone, hot-sim")
    return the_obvious(table, turn)


def play_until(table, turn, words, plays):
    for _ in range(MOST_TURNS):
        if table.has_told(words):
            return turn
        who = table.combatant(turn.line.turn["actor"])
        turn = turn.seen_by(player_of(who))
        card = plays.get(who.name, the_obvious)(table, turn)
        while prompts := table.state.encounter.prompts:
            card = card.result.seen_by(player_of(table.state.encounter.combatants[prompts[0].subject]))
            card = card.send(card.controls[0])
        # IC's one tap ends its turn too.
        has_moved_on = card and card.line.turn["actor"] != who.name
        turn = card.result if has_moved_on else turn.press("End turn").result
    raise AssertionError(f"No card said {words}")


def gms_view(table):
    (tracker,) = views.trackers(table.state).values()
    return Screen(table, "GM", tracker).press("My view")


def start_the_chase(table, turn):
    gms_view(table).press("Opposition…").pick("Who", "Beat Cop").press("Add 1")
    overview = turn.seen_by("GM").press("Actions…").press("Other actions…")
    van = overview.press("Start a chase").result.press("Add vehicles…").pick("Vehicle", "GMC Bulldog")
    van = van.pick("Driver", "Gimbal").pick("Passengers", "Rivet", "Lantern", "Cinder", "Cipher")
    bike = van.press("Add Bulldog").press("Add vehicles…").pick("Vehicle", "Suzuki Mirage")
    bike.pick("Driver", "Cop").press("Add Mirage")


def holding_fire(table, turn):
    """Or the cop would not live to drive."""


def driver(maneuver):
    return lambda table, turn: turn.press("Maneuver…").press(maneuver)


def test_the_mission_takes_one_command_and_no_card_has_over_five_controls(table):
    raid = {"Cinder": mage, "Cipher": decker, "Gimbal": rigger}
    turn = play_until(table, set_up(table), "Office has 1 mark on Cipher", raid)
    start_the_chase(table, turn)
    getaway = {"Gimbal": driver("Break Away"), "Cop": driver("Catch Up")}
    getaway |= dict.fromkeys(("Rivet", "Lantern", "Cinder", "Air Spirit"), holding_fire)
    play_until(table, turn, "Bulldog escapes", raid | getaway)
    gms_view(table).press("Finish fight…").press("End the fight")

    assert [words for words in MILESTONES if not table.has_told(words)] == []
    assert table.typed == ["/combat start"]
    assert table.taps <= MOST_TAPS
    assert max(len(card.offers) for card in table.cards) <= 5


def turn_of(table, name):
    turns = (Screen.after(table, "/combat next") for _ in range(MOST_TURNS))
    return next(each for each in turns if each.line.turn["actor"] == name)


def test_the_quick_attack_offers_a_camera_after_the_guards(table):
    set_up(table)
    table("/map place name:Camera at:C10")
    turn = turn_of(table, "Rivet")
    assert [each.label for each in turn.controls[0].options][-1] == "Camera"
    assert turn.seen_by("alice").press("Actions…").picked("Target") != ["Camera"]


def test_a_quick_manabolt_is_not_offered_at_what_is_not_alive(table):
    set_up(table)
    turn = turn_of(table, "Cinder")
    assert turn.options("Attack with Manabolt") == {f"Guard{number}" for number in range(1, 7)}


def test_drones_are_not_sent_against_a_host(table):
    set_up(table)
    turn = turn_of(table, "Gimbal")
    orders = turn.seen_by("erin").press("Rigging…").options("Order drones")
    assert "Attack Guard1" in orders and "Attack Office" not in orders


def test_a_second_hosts_camera_is_slaved_to_that_host(table):
    opening = Screen.after(table, "/combat start")
    for _ in range(2):
        hosts = opening.press("Opposition…").pick("Who", "Matrix host")
        hosts.pick("Devices", "Camera").press("Add host")
    assert "Slaved to: Shop B" in table('/combat status name:"Camera B"').text


def test_a_plain_gunfight_has_no_row_of_magic_machines_or_hacking(table):
    table("/combat start\n@alice press Join\n@alice choose Rivet\n/combat add name:G template:ganger")
    turn = Screen.after(table, "/combat next")
    assert turn.line.turn["actor"] == "Rivet"
    for user in ("alice", "GM"):
        page = turn.seen_by(user).press("Actions…").press("Other actions…")
        offered = page.choices("Any action") | set(table.complete("act", "action", user=user))
        assert "Take Aim" in offered and not offered & SPECIALISTS_ROWS
    assert not set(table.complete("matrix", "action", user="alice")) & SPECIALISTS_ROWS


def test_a_chase_does_not_propose_the_riggers_drone_as_its_quarry(table):
    set_up(table)
    page = Screen.after(table, "/chase start rules:sr5").press("Add vehicles…")
    assert "Add Americar" in page.labels and "Roto-drone" in page.options("Vehicle")


def test_a_maneuver_that_only_meets_its_threshold_says_why_nothing_moved(table):
    table("""
        /combat start
        /combat add name:Rook stats:"pilot-ground-craft=3 reaction=4"
        /chase start rules:sr5
        /chase add name:Van vehicle:"GMC Bulldog" stats:driver=Rook
        /chase add name:Bike vehicle:"Suzuki Mirage"
        dice 6 5
    """)
    told = table('/chase maneuver as:Van maneuver:"break away"').text
    assert "Bike stays at medium range" in told and "only meets the threshold" in told
