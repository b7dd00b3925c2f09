"""What follows in a fight from Matrix stats that are set by hand."""

from bot.model.wording import listed
from bot.rules.common.roster import require_control
from bot.rules.common.statline import Stats
from bot.rules.sr5.cards.matrix import marks_held
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.effects import follow_initiative
from bot.rules.sr5.mechanics.matrix.damage import follow_boxes
from bot.rules.sr5.mechanics.matrix.icons import change_presence
from bot.rules.sr5.mechanics.matrix.marks import set_marks
from bot.rules.sr5.mechanics.matrix.overwatch import converge_if_due
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.hosts import sharing_with
from bot.rules.sr5.state.matrix import Icon, device_rating, has_deck, interface_of


def _require_control_of_master(fight: Fight, before: Combatant, who: Combatant) -> None:
    """Nobody slaves a device to someone else's deck."""
    if (master := who.matrix.own.master) and master != before.matrix.own.master:
        require_control(fight.caller, fight[master])


def placer_of_bare_marks(fight: Fight, bearer: Combatant, line: Stats) -> Combatant | None:
    """`marks=2` on what has no deck means those of the only one who has."""
    deckers = [each for each in fight.everyone if has_deck(each) and not each.traits.rated]
    is_bare = line.texts["marks"] in ("1", "2", "3")
    return deckers[0] if is_bare and not has_deck(bearer) and len(deckers) == 1 else None


def without_marks(line: Stats) -> Stats:
    return Stats(line.numbers, {key: text for key, text in line.texts.items() if key != "marks"})


def take_marks_borne(fight: Fight, who: Combatant, line: Stats) -> Stats:
    """Returns the rest of the line."""
    if not (placer := placer_of_bare_marks(fight, who, line)):
        return line
    require_control(fight.caller, placer)
    set_marks(fight, placer.id, Icon(who.id), int(line.texts["marks"]))
    _say_whose_marks(fight, fight[placer.id])
    return without_marks(line)


def _say_whose_marks(fight: Fight, placer: Combatant) -> None:
    """A bare number names neither end, so the card says how it was read."""
    held = listed(f"{count} on {name}" for name, count in marks_held(fight.encounter, placer).items())
    fight.note(secret=f"Marks placed by {placer.name}: {held or 'none'}.", about=placer)


def follow_matrix_stats(fight: Fight, before: Combatant, line: Stats) -> None:
    who = fight[before.id]
    _require_control_of_master(fight, before, who)
    if interface_of(who) != interface_of(before) and "score" not in line.numbers:
        follow_initiative(fight, before)
    if who.matrix.own.boxes != before.matrix.own.boxes or device_rating(who) != device_rating(before):
        follow_boxes(fight, "set", Icon(who.id))
    if "devices" in line.texts:
        for name in dict.fromkeys(each.name for each in (*before.matrix.devices, *who.matrix.devices)):
            follow_boxes(fight, "set", Icon(who.id, name))
    if "marks" in line.texts:
        for each in sharing_with(fight.encounter, who):
            change_presence(fight, each.id, marks=who.matrix.marks)
        if line.texts["marks"].isdecimal():
            _say_whose_marks(fight, who)
    if who.matrix.converged and (who.matrix.host != before.matrix.host or "overwatch" in line.numbers):
        change_presence(fight, who.id, converged=False)
    converge_if_due(fight, who.id)
