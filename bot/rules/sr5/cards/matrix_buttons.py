"""A hacker's quick action: one pick on the turn card is an action and its target."""

from collections.abc import Iterator
from itertools import islice

from bot.model.encounter import LONGEST_OPTION_ID, Option
from bot.model.record import Offer
from bot.model.requests import MatrixAction, Press
from bot.rules.common.legality import is_legal
from bot.rules.sr5.actions.matrix.catalogue import ROWS
from bot.rules.sr5.actions.matrix.planning import plan
from bot.rules.sr5.cards.action_buttons import MENU_TARGETS
from bot.rules.sr5.cards.matrix_view import icon_state
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.matrix.icons import icon_name, icons_of
from bot.rules.sr5.mechanics.matrix.marks import placed_marks
from bot.rules.sr5.mechanics.matrix.spotting import spots
from bot.rules.sr5.rows.base import figures
from bot.rules.sr5.rows.matrix_actions import MatrixRow
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.last_choice import LastChoice
from bot.rules.sr5.state.matrix import MOST_MARKS, Icon, interface_of, matrix_attribute

HACK = "hack"
SLEAZE, FORCE, SEARCH = "hack-on-the-fly", "brute-force", "matrix-perception"
ATTACKS = ("electron-storm", "resonance-spike", "data-spike")
# For whoever does not know the actions by name.
GISTS = {
    SLEAZE: "Mark it quietly",
    FORCE: "Mark it by force",
    SEARCH: "Look for it",
    "enter-host": "Go inside",
    **dict.fromkeys(ATTACKS, "Damage it"),
}


def hack_menus(fight: Fight, who: Combatant) -> list[Offer]:
    """Each is a Complex Action, so it goes once any of the turn is spent."""
    if who.budget.simple:
        return []
    encounter = fight.encounter
    # Discord would refuse the whole card over one id that is too long. Actions… still has that device.
    fitting = (move for move in usual_moves(fight, who) if len(_option_id(*move)) <= LONGEST_OPTION_ID)
    moves = list(islice(fitting, MENU_TARGETS))
    options = tuple(
        Option(
            _option_id(row, icon),
            f"{icon_name(encounter, icon)}: {row.name}",
            figures(GISTS[row.id], "" if encounter.hides(who) else icon_state(encounter, who, icon)),
        )
        for row, icon in moves
    )
    if sum(row.id == SEARCH for row, _ in moves) > 1:
        # One roll looks for them all, so a pick for each would waste turns.
        search = Option(SEARCH, f"All that are not spotted: {ROWS[SEARCH].name}")
        options = (search, *(each for each in options if not each.id.startswith(SEARCH)))
    press = Press("fight", HACK, who.id, str(encounter.turn.phase))
    return [Offer("Hack…", press, (who.name,), options=options)] if options else []


def _option_id(row: MatrixRow, icon: Icon) -> str:
    return f"{row.id}/{icon.who}/{icon.device}"


def usual_moves(fight: Fight, who: Combatant) -> Iterator[tuple[MatrixRow, Icon]]:
    """The legal ones among those that make sense, the likeliest first."""
    encounter, trial = fight.encounter, fight.scratch()
    trial.enter(None)
    for icon in _targets(encounter, who):
        for ways in _suited(encounter, who, icon):
            if legal := next((each for each in ways if _is_legal(trial, who, each, icon)), None):
                yield ROWS[legal], icon


def _is_legal(trial: Fight, who: Combatant, action_id: str, icon: Icon) -> bool:
    request = MatrixAction(action=action_id, target=icon_name(trial.encounter, icon))
    return is_legal(plan, trial, who.id, request)


def _gun_of(who: Combatant) -> Icon | None:
    """The one in their hand, which their turn card names."""
    gun = Icon(who.id, who.in_hand.name) if who.in_hand and who.traits.alive else None
    return gun if gun in icons_of(who) else None


def _targets(encounter: Encounter, who: Combatant) -> list[Icon]:
    """Foes, their guns, and gear that is marked or was the last target. IC and sprites come early."""
    last = encounter.last_choices.get(who.id, LastChoice()).hack
    latest = last.icon if last else None
    foes = (each for each in encounter.combatants.values() if each.team != who.team and each.is_up)
    icons = [
        icon
        for foe in foes
        for icon in icons_of(foe)
        if not icon.device or icon in (latest, _gun_of(foe)) or placed_marks(who, icon)
    ]

    def rank(icon: Icon) -> tuple[bool, ...]:
        traits = encounter.combatants[icon.who].traits
        is_behind_them = icon.who == who.matrix.host
        return is_behind_them, icon != latest, not traits.virtual or traits.passive, not traits.rated

    return sorted(icons, key=rank)


def _suited(encounter: Encounter, who: Combatant, icon: Icon) -> list[tuple[str, ...]]:
    """The things worth doing to it, each with the ways to do that, the best first."""
    target, marks = encounter.combatants[icon.who], placed_marks(who, icon)
    if not spots(encounter, who, icon):
        return [] if icon.device else [(SEARCH,)]
    marking: list[tuple[str, ...]] = [(_usual_marking(encounter, who),)] if marks < MOST_MARKS else []
    if target.traits.runs_ic:
        return [("enter-host",), *marking]
    if marks or target.traits.virtual:
        return [ATTACKS, *marking]
    if icon.device:
        return [ATTACKS]
    # A gunman's gun is more worth a spike than his commlink.
    is_a_gunman = _gun_of(target) and interface_of(target) == "ar" and not target.matrix.host
    return marking if is_a_gunman else [*marking, ATTACKS]


def _usual_marking(encounter: Encounter, who: Combatant) -> str:
    """The way that they last used, or else the better for them. A hidden NPC's ratings do not show in it."""
    last = encounter.last_choices.get(who.id, LastChoice()).hack
    if last and last.action in (SLEAZE, FORCE):
        return last.action
    quiet = who.rating("hacking") + matrix_attribute(who, "sleaze")
    loud = who.rating("cybercombat") + matrix_attribute(who, "attack")
    return FORCE if loud > quiet and not encounter.hides(who) else SLEAZE
