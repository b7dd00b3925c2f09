"""The menus for /matrix."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.record import Entry, Note, Verdict
from bot.model.requests import MatrixAction, SetCombatant
from bot.model.wording import counted, listed, signed
from bot.rules.common.panels.acting import pick_modifier, pick_optional
from bot.rules.common.panels.menus import Item
from bot.rules.common.panels.panel import Action, Panel
from bot.rules.sr5.actions.matrix.catalogue import ROWS
from bot.rules.sr5.actions.matrix.ic import IC_ATTACK, PERCEPTION, type_of
from bot.rules.sr5.actions.matrix.planning import DICE_FOR_MARKS, plan
from bot.rules.sr5.actions.matrix.procedure import Plan
from bot.rules.sr5.autocomplete.matrix import can_take
from bot.rules.sr5.cards.matrix_buttons import usual_moves
from bot.rules.sr5.cards.matrix_view import icon_state
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.matrix.icons import find_icon, icon_name, why_dark
from bot.rules.sr5.mechanics.matrix.marks import marks_on, set_marks
from bot.rules.sr5.odds.matrix_forecast import KnownMatrix
from bot.rules.sr5.odds.matrix_odds import risks, stand_ins
from bot.rules.sr5.panel import common_menus as menus
from bot.rules.sr5.panel.actor import Actor
from bot.rules.sr5.rows.base import cost_name, figures
from bot.rules.sr5.rows.matrix_actions import MATRIX_ACTIONS, MATRIX_SWITCHES, MatrixRow
from bot.rules.sr5.rows.resonance import SPRITES
from bot.rules.sr5.state.last_choice import LastChoice
from bot.rules.sr5.state.matrix import MOST_MARKS, Icon, has_deck, running_programs

MATRIX_PAGE, MATRIX_LINK = "matrix", "Matrix…"
NO_TARGET = Item("-", "No target", "Yourself, the grid, or whoever is hiding", "Foes")
COMPILE = "compile-sprite"
HIGHEST_LEVEL = 36
# Where a level is the rating of a file or a bomb.
HIGHEST_RATING, USUAL_RATING = 12, 4


def suits(actor: Actor) -> bool:
    return has_deck(actor.who) and actor.who.is_up and not actor.who.traits.passive


def alerts(fight: Fight) -> Iterator[Action]:
    """The GM's say over each host."""
    hosts = (each for each in fight.everyone if each.traits.runs_ic) if fight.caller.is_gm else ()
    for host in hosts:
        if host.matrix.alerted:
            calm = SetCombatant(name=host.name, stats="alerted=no")
            yield Action(f"End {host.name}'s alert", calm, "It launches no more IC.", "Hosts")
        else:
            alert = SetCombatant(name=host.name, stats="alerted")
            yield Action(f"Alert {host.name}", alert, "It launches one IC as each round starts.", "Hosts")


def fill(actor: Actor, panel: Panel) -> None:
    who, encounter = actor.who, actor.fight.encounter
    panel.title = f"{who.name} in the Matrix"
    last = encounter.last_choices.get(who.id, LastChoice()).hack
    usual = list(usual_moves(actor.fight, who))
    target = _pick_target(actor, panel, [*([last.icon] if last else []), *(icon for _, icon in usual)])
    icon = find_icon(encounter, target) if target else None
    liked = [last.action] if last and icon else []
    liked += [*(row.id for row, each in usual if each == icon), IC_ATTACK.id, PERCEPTION.id]
    row = _pick_action(actor, panel, target, liked)
    if row is None:
        panel.say(Note(_why_nothing(actor), tone="warning"))
        return
    request = MatrixAction(action=row.name, actor=who.name, target=None if row.target == "none" else target)
    known = KnownMatrix(actor.fight, who)
    is_again = last and last.action == row.id
    if row.gives_marks or (row.several_marks and _planned(known, replace(request, marks=2))):
        request = replace(request, marks=_pick_marks(panel, row, last.marks if last and is_again else 1))
    request = replace(request, value=_pick_value(actor, panel, known, request))
    request = replace(request, level=_pick_level(panel, known, request) if row.level else None)
    planned = _planned(known, request)
    if planned is None or planned.has_test:
        request = _with_the_roll(actor, panel, row, request)
    panel.say_if_shown(partial(_preview, known, row, request))
    if icon and row.target != "none" and row.id in MATRIX_ACTIONS:
        panel.say_if_shown(partial(_needing_marks, actor, icon))
    panel.action(row.name, request, "primary")


def _pick_target(actor: Actor, panel: Panel, liked: list[Icon]) -> str | None:
    """It starts at the first of the `liked` that is still in the Matrix."""
    encounter, who = actor.fight.encounter, actor.who
    items: dict[Icon, Item] = {}
    for each in actor.legal("matrix", "target"):
        icon = find_icon(encounter, each.value)
        side = "Allies" if encounter.combatants[icon.who].team == who.team else "Foes"
        group = f"{side}' devices" if icon.device else side
        items[icon] = Item(each.value, detail=icon_state(encounter, who, icon), group=group)
    start = next(
        (items[each] for each in liked if each in items and not why_dark(encounter, each)), NO_TARGET
    )
    picked = panel.pick("t", "Target", [NO_TARGET, *items.values()], start.value)
    return None if picked == NO_TARGET.value else picked


def _pick_action(actor: Actor, panel: Panel, target: str | None, liked: list[str]) -> MatrixRow | None:
    """Forms and sprites come first. Those that take no target are offered whichever is picked."""
    probe = actor.probe("matrix")
    rows = [row for row in ROWS if can_take(probe, row, None if row.target == "none" else target)]
    rows.sort(key=lambda row: (row.id in MATRIX_ACTIONS, row.target == "none"))
    items = [
        Item(row.id, row.name, figures(cost_name(row.cost), row.summary), _shelf(row, target)) for row in rows
    ]
    default = next((each for each in liked if any(row.id == each for row in rows)), None)
    return ROWS.rows.get(panel.pick("a", "Action", items, default))


def _shelf(row: MatrixRow, target: str | None) -> str:
    if row.id not in MATRIX_ACTIONS:
        return "Complex forms and sprites"
    return "Your persona and the grid" if row.target == "none" or not target else f"On {target}"


def _why_nothing(actor: Actor) -> str:
    try:
        plan(actor.fight.scratch(), actor.who.id, MatrixAction(action=PERCEPTION.id))
    except Refusal as refusal:
        return refusal.text
    return "Nothing can be done to that now."


def _planned(known: KnownMatrix, request: MatrixAction) -> Plan | None:
    try:
        return plan(known.fight, known.who.id, request)
    except Refusal:
        return None


def _pick_marks(panel: Panel, row: MatrixRow, default: int) -> int:
    items = [
        Item(str(count), counted(count, "mark") + (f" ({signed(dice)} dice)" if dice and row.skill else ""))
        for count, dice in DICE_FOR_MARKS.items()
    ]
    return int(panel.pick("k", "Marks", items, str(default)))


def _pick_value(actor: Actor, panel: Panel, known: KnownMatrix, request: MatrixAction) -> str | None:
    row = ROWS.find(request.action)
    items = actor.legal("matrix", "value", action=row.name, target=request.target) if row.value else []
    if row.id == COMPILE:
        items = [replace(each, detail=SPRITES.find(each.value).summary) for each in items]
    label = row.value[:1].upper() + row.value[1:]
    if _planned(known, request):
        return pick_optional(panel, "v", label, f"{row.name} as usual", items)
    return panel.pick("v", label, items) or None


def _pick_level(panel: Panel, known: KnownMatrix, request: MatrixAction) -> int | None:
    """A form's starts at the Level that leaving it out would give."""
    row, unsaid = ROWS.find(request.action), _planned(known, request)
    is_a_rating = row.id in MATRIX_ACTIONS
    what = "Rating" if is_a_rating else "Level"
    levels = range(1, 1 + (HIGHEST_RATING if is_a_rating else HIGHEST_LEVEL))
    items = [
        Item(str(each), f"{what} {each}", row.level.capitalize() if is_a_rating else "")
        for each in levels
        if _planned(known, replace(request, level=each))
    ]
    if unsaid and is_a_rating:
        picked = pick_optional(panel, "l", what, "No rating given", items)
    else:
        picked = panel.pick("l", what, items, str(unsaid.move.level if unsaid else USUAL_RATING))
    return int(picked) if picked else None


def _with_the_roll(actor: Actor, panel: Panel, row: MatrixRow, request: MatrixAction) -> MatrixAction:
    """The menus that only a test has."""
    request = replace(request, edge=menus.pick_edge(actor, panel))
    if request.target and any(each.forks for each in running_programs(actor.who)):
        others = [
            each for each in actor.legal("matrix", "target", action=row.name) if each.value != request.target
        ]
        if second := pick_optional(panel, "f", "Second target", "No second target (Fork)", others):
            request = replace(request, target=f"{request.target},{second}")
    switches = [Item(each.name, detail=each.summary) for each in MATRIX_SWITCHES]
    request = replace(request, switches=",".join(panel.pick_several("s", "Switches", switches)) or None)
    if request.target and not row.local:
        ranges = actor.legal("matrix", "range")
        request = replace(request, range=pick_optional(panel, "r", "Distance", "Distance as it is", ranges))
    return replace(request, modifier=pick_modifier(panel))


def _preview(known: KnownMatrix, row: MatrixRow, request: MatrixAction) -> list[Entry]:
    try:
        forecast = known.forecast(request)
    except Refusal as refusal:
        return [Note(refusal.text, tone="warning")]
    warnings = (each for each in forecast.fight.entries if isinstance(each, Note) and each.tone == "warning")
    return [
        Verdict(str(forecast)),
        Note(((row is IC_ATTACK and type_of(known.who)) or row).summary),
        *(note for each in forecast.odds[:1] for note in risks(each)),
        *warnings,
        *stand_ins(known, forecast),
    ]


def _needing_marks(actor: Actor, icon: Icon) -> Iterator[Note]:
    """What more marks on the target would open."""
    held, name = marks_on(actor.fight.encounter, actor.who, icon), icon_name(actor.fight.encounter, icon)
    closed = [row for row in ROWS if row.target != "none" and not can_take(actor.probe("matrix"), row, name)]
    for count in range(held + 1, MOST_MARKS + 1):
        supposed = actor.fight.scratch()
        set_marks(supposed, actor.who.id, icon, count)
        probe = Actor(supposed, supposed[actor.who.id]).probe("matrix")
        if opened := [row for row in closed if can_take(probe, row, name)]:
            closed = [row for row in closed if row not in opened]
            yield Note(f"With {counted(count, 'mark')}: {listed(row.name for row in opened)}.", detail=True)
