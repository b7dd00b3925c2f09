"""A Shadowrun 2 fight, played by tapping."""

import random
from functools import partial

import pytest

from bot.rules.sr2.rows import ACTS, LOCATIONS, MODIFIERS, STRIKES
from tests.support.reach import open_actions, typed_then_tapped
from tests.support.taps import Screen


def sams_turn(table):
    table("/combat set name:Sam player:@alice\ndice 6 | 1")
    return Screen.after(table, "/combat next").seen_by("alice")


def test_the_turn_card_has_few_controls_and_scripts_reach_the_rest(duel):
    table = duel()
    assert sams_turn(table).labels == ["Attack", "Take Aim", "Actions…", "End turn", "Details"]
    assert "Sam runs" in table("@alice press Run").text


def test_the_live_line_follows_the_choices(duel):
    panel = sams_turn(duel()).press("Actions…")
    # 1 − (1/2)^6, then 1 − (5/6)^8.
    assert "6 dice · TN 4 · 98% to hit" in panel.line.text
    assert "8 dice · TN 6 · 77% to hit" in panel.pick("Combat Pool", "+2").pick("Range", "Long").line.text


def test_melee_is_opposed(duel):
    table = duel(sam="unarmed=1", thug="unarmed=2")
    # One success in two, which holds unless both of the defender's dice succeed: 1/2 × 3/4.
    assert "1 die · TN 4 · 38% to hit" in open_actions(table, "Sam").pick("Weapon", "Unarmed").line.text


def test_it_opens_with_the_last_choices(duel):
    table = duel(thug="body=20")
    table("/combat add name:Pal stats:body=20")
    turn = sams_turn(table)
    turn.press("Actions…").pick("Target", "Pal").pick("Firing", "Burst").pick("Combat Pool", "+2").pick(
        "Called shot", "Torso"
    ).press("Attack")
    table("/heal target:Pal amount:all")
    again = turn.press("Actions…")
    assert [again.picked(menu) for menu in ("Target", "Firing", "Combat Pool")] == [
        ["Pal"],
        ["Burst"],
        ["+2 pool dice"],
    ]
    assert again.press("More…").picked("Called shot") == ["Torso"]


def test_a_defense_keeps_its_pool_dice_behind_other(duel):
    table = duel(thug="combat-pool=6", thug_player="bob")
    table("/combat add name:Ann player:@alice\ndice 6")
    card = Screen.after(table, "/attack as:Sam target:Thug").seen_by("bob")
    assert card.labels == ["Defend", "Defend +6 pool", "Other…", "Details"]
    assert "nothing here" in card.seen_by("alice").press("Other…").line.text
    assert card.press("Other…").press("Defend +2").line.roll("soak")["pool"] == 4 + 2


def test_a_players_panel_is_the_same_whatever_the_npcs_numbers(duel):
    table = duel()
    turn = sams_turn(table)

    def seen():
        panels = [turn.press("Actions…"), turn.press("Actions…").pick("Weapon", "Unarmed")]
        return [(each.line.text, each.controls) for each in panels]

    before = seen()
    table('/combat set name:Thug stats:"body=9 quickness=9 unarmed=9 ballistic=9 combat-pool=9"')
    table('/weapon add as:Thug name:Pike stats:"damage=9S class=melee reach=3"')
    assert seen() == before


def test_a_second_tap_is_stale_and_shows_the_present_choices(duel):
    table = duel()
    panel = sams_turn(table).press("Actions…")
    panel.press("Attack")
    before, second = table.state, panel.press("Attack")
    assert "out of date" in second.line.text and "Attack" in second.labels
    assert table.state == before


def test_a_panel_works_after_a_restart(stored_table):
    stored_table("/combat start rules:sr2\n/combat add name:G count:3 weapons:smg")
    panel = open_actions(stored_table, "G1").pick("Target", "G3")
    stored_table.restart()
    assert panel.press("Attack").line.roll("attack")["label"] == "attack on G3"


def test_a_chases_vehicle_is_a_target(duel, chase):
    table = duel()
    chase("range:long")("/chase set name:Fox riders:Sam")
    panel = open_actions(table, "Sam").pick("Target", "Cop")
    assert "TN 6" in panel.line.text
    assert panel.press("Attack").line.roll("attack")["tn"] == 6


def tap_attack(table, who, picks):
    panel = open_actions(table, who)
    panel = panel.press("Attack…") if "Attack…" in panel.labels else panel
    for menu, label in picks:
        # A menu that would have one line is not shown.
        may_be_absent = label and (menu == "Firing action" or label.startswith("No "))
        if label and (not may_be_absent or panel.options(menu)):
            panel = panel.pick(menu, label)
    return panel.press("Attack")


def tap_in_overview(table, who, menu, label):
    panel = open_actions(table, who)
    return (panel.press("Other actions…") if "Other actions…" in panel.labels else panel).pick(menu, label)


def any_attack(chance, table, who, weapons):
    target = chance.choice([name for name in ("Sam", "Thug", "G1", "G2") if name != who])
    weapon, strike = chance.choice(weapons), chance.choice(list(STRIKES)).name
    shot = chance.choice([None, chance.choice(list(LOCATIONS)).name])
    switch = chance.choice([None, chance.choice([row for row in MODIFIERS if row.switch]).name])
    band = None if strike == "Melee" else chance.choice(["short", "medium", "long", "extreme"])
    dice = chance.randrange(3)
    options = {"weapon": weapon, "action": strike, "shot": shot, "with": switch, "range": band}
    typed = " ".join(f'{key}:"{value}"' for key, value in options.items() if value)
    picks = [
        ("Target", target),
        ("Weapon", weapon),
        ("Firing action", strike),
        ("Combat Pool", f"+{dice}" if dice else "No pool"),
        ("Called shot", shot or "No called"),
        ("Range", band and band.title()),
        ("Switches", switch),
    ]
    command = f"/{'calledshot' if shot else 'attack'} as:{who} target:{target} {typed} pool-dice:{dice}"
    return command, partial(tap_attack, table, who, picks)


@pytest.mark.parametrize("seed", range(2))
def test_whatever_may_be_typed_may_be_tapped(duel, seed):
    chance, table = random.Random(seed), duel(gun="ammo=9", thug_player="bob")
    table('/combat add name:G count:2 stats:"firearms=3 armed-combat=3" weapons:"knife,smg"\n/combat next')
    reached = 0
    for _ in range(60):
        who = chance.choice(list(table.state.encounter.combatants.values()))
        weapons = [each.name for each in who.weapons]
        act = chance.choice(list(ACTS)).name
        tap = partial(tap_in_overview, table, who.name)
        tries = [any_attack(chance, table, who.name, [*weapons, "Unarmed"]) for _ in range(4)]
        tries.append((f'/act as:{who.name} action:"{act}"', partial(tap, "Aim", act)))
        for weapon in who.weapons:
            if weapon != who.in_hand:
                command = f'/weapon ready as:{who.name} name:"{weapon.name}"'
                tries.append((command, partial(tap, "Ready", f"Ready {weapon.name}")))
            if weapon.rounds < weapon.capacity:
                command = f'/reload as:{who.name} weapon:"{weapon.name}"'
                tries.append((command, partial(tap, "Ready", f"Reload {weapon.name}")))
        if typed_then_tapped(table, *chance.choice(tries)):
            reached += 1
            table("/combat next\n/heal target:Sam,Thug,G amount:all")
    assert reached >= 15
