"""Over random play: every legal choice can be tapped, and no public card has more than five controls."""

import os
from random import Random

import pytest
from msgspec.structs import replace

from bot.cards.brief import brief
from bot.errors import Refusal
from bot.model.record import Report
from bot.model.requests import Act, Attack, Cast, MatrixAction, Reload, Suppress
from bot.resolver import views
from bot.rules.common.panels.acting import actions_opener
from bot.rules.sr5.actions.matrix.catalogue import ROWS
from bot.rules.sr5.exchange.runner import PLAYS
from bot.rules.sr5.odds.rehearsal import rehearse
from bot.rules.sr5.rows.actions import ACTS, ATTACKS, SPELLS
from bot.rules.sr5.rows.gear import AMMO, WARHEADS
from bot.rules.sr5.rows.shots import SHOTS
from tests.sr5.random_play import SETUP, random_line
from tests.support.matrix import RUN, give
from tests.support.taps import Screen

FIGHTS = int(os.environ.get("NETHITS_FIGHTS", "4"))


def wander(table, random, lines):
    for _ in range(lines):
        yield table.run(table.session.play(random_line(random, table)))


def is_legal(table, who, request):
    """By the rules themselves, not by the lists that the panel is built from."""
    try:
        PLAYS[type(request)](rehearse(table.state.encounter, who.id, request), request)
    except Refusal:
        return False
    return True


def ignores_its_target(table, who, request):
    def outcome(each):
        rehearsal = rehearse(table.state.encounter, who.id, each)
        PLAYS[Act](rehearsal, each)
        return rehearsal.encounter, rehearsal.entries, rehearsal.rolls

    return outcome(request) == outcome(replace(request, target=None))


def overview(table, who):
    first = Screen(table, "GM", Report(title="", offers=(actions_opener(who.id),))).press("Actions…")
    return first.press("Other actions…") if "Other actions…" in first.labels else first


def scene(table, seed):
    """Some way into a fight: someone who can act, and someone else who is alive."""
    random = Random(seed)
    table(SETUP)
    list(wander(table, random, 12 * seed))
    everyone = list(table.state.encounter.combatants.values())
    who = random.choice([each for each in everyone if is_legal(table, each, Act(action="simple-action"))])
    return random, who, random.choice([each for each in everyone if each != who and each.status != "dead"])


@pytest.mark.parametrize("seed", range(8))
def test_every_legal_attack_and_spell_can_be_tapped(table, seed):
    random, who, target = scene(table, seed)
    panel = overview(table, who).press("Attack…").pick("Target", target.name)
    reached = []
    for weapon in [*(each.name for each in who.weapons), "Unarmed"]:
        plain = Attack(target=target.name, weapon=weapon)
        actions = [row.name for row in ATTACKS if is_legal(table, who, replace(plain, action=row.name))]
        if not actions:
            continue
        armed = panel.pick("Weapon", weapon)
        menu = "Move" if "Move" in armed.labels else "Firing action"
        assert len(actions) == 1 or set(actions) <= armed.options(menu)
        if is_legal(table, who, Suppress(targets=target.name, weapon=weapon)):
            assert "Suppressive Fire" in armed.options(menu)
        action = random.choice(actions)
        armed = armed.pick(menu, action) if len(actions) > 1 else armed
        shots = [
            row.name
            for row in SHOTS
            if is_legal(table, who, replace(plain, action=action, shot=row.name, location=_place(row)))
            and row.id != "specific-target"
        ]
        assert set(shots) <= armed.options("Called shot")
        reached.append((armed.pick("Called shot", random.choice(shots)) if shots else armed, weapon))
    spells = [
        r.name for r in SPELLS if is_legal(table, who, Cast(spell=r.id, spell_force=1, target=target.name))
    ]
    assert set(spells) <= panel.options("Weapon")
    armed, weapon = random.choice(reached)
    done = armed.press("Attack")
    assert done.played.changed, done.line.text


@pytest.mark.parametrize("seed", range(8))
def test_every_legal_act_and_reload_can_be_tapped(table, seed):
    random, who, target = scene(table, seed)
    panel = overview(table, who)
    legal = [
        (row.name, aimed, value)
        for row in ACTS
        # It changes an earlier attack, and is offered with that attack's card.
        if row.id != "protecting-the-principle"
        for aimed in (None, target.name)
        for value in (None, *row.values)
        if is_legal(table, who, Act(action=row.id, target=aimed, value=value))
    ]
    assert {name for name, _, _ in legal} <= panel.options("Any action")
    for weapon in who.weapons:
        # A launcher reads the ammo's id `explosive` as part of a warhead's name.
        rows = WARHEADS if weapon.warhead else AMMO
        loads = {row.name for row in rows if is_legal(table, who, Reload(weapon=weapon.name, ammo=row.id))}
        assert not loads or loads <= panel.press("Reload…").pick("Weapon", weapon.name).options("Other ammo")
    for name, aimed, value in random.sample(legal, 6):
        picked = panel.pick("Any action", name)
        if aimed and not picked.options("Target"):
            assert ignores_its_target(table, who, Act(action=name, target=aimed, value=value))
        elif aimed:
            picked = picked.pick("Target", aimed)
        picked = picked.pick(ACTS.find(name).value.capitalize(), value) if value else picked
        done = picked.press(name)
        assert done.played.ok and f"{who.name} · " in done.line.text, done.line.text
        if done.played.changed:
            table("/combat undo")


def a_run(table, seed):
    """A decker or a technomancer, with some marks, in some mode, and perhaps in a host."""
    random = Random(seed)
    table(RUN)
    table('/combat add name:Office template:"office host"\n/combat add name:Ice stats:"kind=ic ic=killer"')
    table(
        '/combat add name:Echo player:@bob stats:"L5 W4 I4 C3 resonance=4 software=5 compiling=4 hacking=3"'
    )
    table("/weapon add as:Spy name:Predator")
    name, targets = ("Dex", "Echo")[seed % 2], ("Door", "Spy", "Office", "Ice")
    marks = ",".join(f"{each}/{random.randint(1, 3)}" for each in random.sample(targets, 3))
    give(table, name, f"marks={marks} interface={random.choice(('ar', 'hot'))}")
    give(table, name, random.choice(("host=Office", "silent")))
    give(table, "Spy", f"marks={name}/1 {random.choice(('silent', 'programs=armor'))}")
    give(table, "Door", "files=Logs/2/1")
    table("/combat next")
    return random, table.combatant(name), (None, name, "Spy's Ares Predator V", *targets)


@pytest.mark.parametrize("seed", range(FIGHTS // 2))
def test_every_legal_matrix_action_can_be_tapped(table, seed):
    random, who, targets = a_run(table, seed)
    page, legal = overview(table, who).press("Matrix…"), []
    for target in targets:
        names = {
            row.name
            for row in ROWS
            for value in (None, "hot", "AR", "attack,firewall", "public", "firewall", "data", "15m")
            for level in (None, 3)
            if is_legal(table, who, MatrixAction(action=row.id, target=target, value=value, level=level))
        }
        if names:
            aimed = page.pick("Target", target or "No target")
            assert names <= aimed.options("Action"), target
            legal += ((aimed, name) for name in sorted(names))
    for aimed, name in random.sample(legal, 12):
        done = aimed.pick("Action", name).press(name)
        # Time passes unnoticed by anyone with no Overwatch Score.
        assert done.played.changed or "minutes in the Matrix" in done.line.text, done.line.text
        if done.played.changed:
            table("/combat undo")


@pytest.mark.parametrize("seed", range(6))
def test_a_public_card_has_five_controls_at_most_and_a_panel_has_the_rest(table, seed):
    table(SETUP)
    checked = 0
    for played in wander(table, Random(seed), 120):
        for report in (*played.reports, *views.trackers(played.state).values()):
            assert report.private or len(brief(report).offers) <= 5, report.title
        card = played.reports[-1] if played.changed else None
        if card and any(each.label == "Other…" for each in card.offers) and checked < 12:
            checked += 1
            other = Screen(table, "GM", card).press("Other…")
            reachable = [*other.labels, *other.options("Answer"), *other.press("Edge…").choices("Spend Edge")]
            for offer in card.offers:
                if offer.in_panel and offer.label != "End turn" and not offer.label.startswith("Second"):
                    name = offer.label.split(":")[0]
                    assert any(each.startswith(name) for each in reachable) or _is_enough(card, offer)
    assert checked


@pytest.mark.parametrize("seed", range(FIGHTS))
def test_any_taps_by_anyone_are_answered_and_none_acts_twice(table, seed):
    random, actions = Random(seed), 0
    table(SETUP)
    for _ in range(12):
        list(wander(table, random, 6))
        user = random.choice(["GM", "alice", "bob"])
        opening = Report(title="", offers=(actions_opener(table.state.encounter.actor or 0),))
        screen = Screen(table, user, opening)
        for _ in range(10):
            if not screen.controls:
                break
            offer = random.choice(screen.controls)
            values = [random.choice(offer.options).id] if offer.options else []
            screen = screen.send(offer, *values)
            if screen.played.changed:
                actions += 1
                assert not screen.send(offer, *values).played.changed, offer
    assert actions


def _is_enough(card, offer):
    """More Edge on a test that has resisted its effect cannot help."""
    rolls = [each for each in card.entries if getattr(each, "kind", "") == "resist" and each.passed]
    return any(offer.press.option.endswith(f"/{roll.key}") for roll in rolls)


def _place(shot):
    return "hand" if shot.located else None
