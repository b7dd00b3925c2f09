"""Checks that taps do what a typed command does, and that public cards stay small."""

from bot.cards.brief import brief
from bot.console.output import as_json
from bot.rules.common.panels.acting import actions_opener
from tests.support.taps import Screen

MOST_CONTROLS = 5
ROLL_KEYS = ("kind", "by", "pool", "tn", "modifiers", "threshold", "label")


def open_actions(table, name, user="GM", scope="fight"):
    """The panel behind Actions… on that combatant's turn card."""
    running = table.state.chase if scope == "chase" else table.state.encounter
    (who,) = (each for each in running.combatants.values() if each.name == name)
    return Screen.after(table, "/help", user).send(actions_opener(who.id, scope))


def typed_then_tapped(table, command, tap):
    """If the command is legal, takes it back and has `tap` do the same. False if it is not legal."""
    before = table.state
    typed = table.run(table.session.play(command))
    if not typed.ok:
        return False
    if table.state != before:
        table("/combat undo")
    tapped = tap().played
    assert tapped.ok, f"{command}: {as_json(tapped)['text']}"
    assert tapped.reports[0].title.startswith("✓"), command
    assert _first_roll(tapped) == _first_roll(typed), command
    assert tapped.reports[1].title == typed.reports[0].title, command
    assert_few_controls(tapped)
    return True


def assert_few_controls(played):
    for report in played.reports:
        labels = [offer.label for offer in brief(report).offers]
        assert report.private or len(labels) <= MOST_CONTROLS, labels


def _first_roll(played):
    return [{key: roll.get(key) for key in ROLL_KEYS} for roll in as_json(played)["rolls"][:1]]
