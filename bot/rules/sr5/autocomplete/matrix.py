"""Autocomplete for /matrix."""

from collections.abc import Iterator

from bot.model.choices import Choice
from bot.model.names import fold
from bot.model.requests import MatrixAction
from bot.model.wording import counted
from bot.rules.common.legality import is_legal
from bot.rules.sr5.actions.matrix.catalogue import PROCEDURES, ROWS
from bot.rules.sr5.actions.matrix.planning import plan
from bot.rules.sr5.autocomplete.probe import CompletionProbe, Lister
from bot.rules.sr5.mechanics.matrix.icons import change_device, find_icon, icon_name, icons_of, why_dark
from bot.rules.sr5.mechanics.matrix.marks import placed_marks
from bot.rules.sr5.mechanics.matrix.spotting import spots
from bot.rules.sr5.rows.matrix_actions import MATRIX_SWITCHES, MatrixRow
from bot.rules.sr5.rows.resonance import ResonanceRow
from bot.rules.sr5.state.devices import has_no_signal
from bot.rules.sr5.state.matrix import Icon, has_deck

# How many targets and values are tried to learn whether an action is open.
TRIED = 6


def _icons(probe: CompletionProbe) -> list[Icon]:
    """Those that are marked come first, and the actor's own last."""
    icons = [icon for who in (*probe.foes, probe.actor) for icon in icons_of(who)]
    icons = [each for each in icons if not each.device or _is_in_view(probe, each)]
    return sorted(icons, key=lambda icon: (-placed_marks(probe.actor, icon), bool(icon.device)))


def _is_in_view(probe: CompletionProbe, icon: Icon) -> bool:
    """A hidden NPC's gear is listed once its icons are spotted, and to a hacker only."""
    encounter, who = probe.fight.encounter, probe.fight[icon.who]
    if not probe.fight.hides_from_caller(who) or icon.device in (who.main_hand, who.off_hand):
        return True
    return has_deck(probe.actor) and spots(encounter, probe.actor, icon) and not has_no_signal(who)


def _is_open(probe: CompletionProbe, row: MatrixRow, target: str | None, value: str | None) -> bool:
    """A rating that is still to be typed is supposed. A hidden NPC's files are not given away."""
    level = 1 if row.level and not isinstance(row, ResonanceRow) else None
    request = MatrixAction(
        action=row.id, target=target, value=value, level=level, switches=probe.other("with")
    )
    fight = probe.fight.scratch()
    for who in fight.everyone:
        if who.matrix.own.files and probe.fight.hides_from_caller(who):
            change_device(fight, Icon(who.id), files=())
    return is_legal(plan, fight, probe.actor.id, request)


def _values(probe: CompletionProbe, row: MatrixRow, target: str | None) -> list[str]:
    encounter, listing = probe.fight.encounter, PROCEDURES[row.id].values
    icon = find_icon(encounter, target) if target and is_legal(find_icon, encounter, target) else None
    return listing(probe.fight, probe.actor, icon) if listing else []


def can_take(probe: CompletionProbe, row: MatrixRow, target: str | None) -> bool:
    """With the value that is typed, or else with none or any that would be offered."""
    typed = probe.other("value")
    values: list[str | None] = [typed] if typed else [None, *_values(probe, row, target)[:TRIED]]
    return any(_is_open(probe, row, target, value) for value in values)


def _actions(probe: CompletionProbe) -> Iterator[Choice]:
    encounter, typed = probe.fight.encounter, probe.other("target")
    reachable = (each for each in _icons(probe) if spots(encounter, probe.actor, each))
    likely = [icon_name(encounter, each) for each in reachable if not why_dark(encounter, each)][:TRIED]
    targets: list[str | None] = [typed] if typed else [None, *likely]
    rows = [each for each in ROWS if not isinstance(each, ResonanceRow)]
    if probe.actor.stat("resonance"):
        # These come first, since Discord shows only 25.
        rows = [*(each for each in ROWS if isinstance(each, ResonanceRow)), *rows]
    for row in rows:
        if any(can_take(probe, row, target) for target in targets):
            yield Choice(row.name, row.numbers(), row.aliases)


def matrix_actions_to_weigh(probe: CompletionProbe) -> list[Choice]:
    """For a hacker's /odds and /advise: those that have a test."""
    if not has_deck(probe.actor):
        return []
    return [each for each in _actions(probe) if ROWS.find(each.value).skill]


def _targets(probe: CompletionProbe) -> Iterator[Choice]:
    encounter, row = probe.fight.encounter, ROWS.match(probe.other("action") or "")
    wanted = fold(probe.typing.text.rpartition(",")[2])
    for icon in _icons(probe):
        name, marks = icon_name(encounter, icon), placed_marks(probe.actor, icon)
        if wanted in fold(name) and (row is None or can_take(probe, row, name)):
            unspotted = "" if spots(encounter, probe.actor, icon) else "not spotted"
            yield Choice(name, counted(marks, "mark") if marks else unspotted)


def _value_choices(probe: CompletionProbe) -> Iterator[Choice]:
    row, target = ROWS.find(probe.other("action") or ""), probe.other("target")
    waits_for_target = row.target == "needed" and not target
    for value in _values(probe, row, target):
        if waits_for_target or _is_open(probe, row, target, value):
            yield Choice(value)


MATRIX_LISTERS: dict[str, Lister] = {
    "matrix action": _actions,
    "matrix target": _targets,
    "matrix value": _value_choices,
    "matrix with": lambda _: [Choice(row.name, row.summary, row.aliases) for row in MATRIX_SWITCHES],
    "matrix range": lambda _: [Choice(each) for each in ("100 m", "1 km", "10 km", "100 km", "1000 km")],
}
