"""The Matrix on the tracker and the turn card, which anyone may read, and in a private view."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.model.record import Bar, Entry, Row, Section
from bot.model.wording import counted
from bot.rules.sr5.cards.matrix import known_marks_borne, marks_borne, marks_held, snooped_names
from bot.rules.sr5.cards.overwatch import overwatch_notes
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.matrix.icons import master_of, why_dark
from bot.rules.sr5.mechanics.matrix.marks import placed_marks
from bot.rules.sr5.mechanics.matrix.noise import noise
from bot.rules.sr5.mechanics.matrix.spotting import spots
from bot.rules.sr5.rows.base import figures, spelled_out
from bot.rules.sr5.rows.matrix import MATRIX_ATTRIBUTES, PROGRAMS
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.hosts import deck_of, host_of
from bot.rules.sr5.state.matrix import (
    BRICKED,
    INTERFACE_NAMES,
    Icon,
    device_has,
    device_of,
    device_rating,
    has_deck,
    has_matrix_monitor,
    interface_of,
    matrix_attribute,
    matrix_boxes,
    program_slots,
    running_programs,
)

MONITOR = "\u00a0Matrix"


def with_the_matrix(encounter: Encounter, who: Combatant, row: Row) -> Row:
    """A row of the tracker. A person's deck shows once it is damaged."""
    host, boxes = host_of(encounter, who), who.matrix.own.boxes
    if host and who.status != "dead":
        row = replace(row, stances=(*row.stances, f"in {host.name}"))
    bars = (Bar(MONITOR, boxes, matrix_boxes(who)),) if has_matrix_monitor(who) else ()
    if not who.traits.rated:
        return replace(row, bars=(*row.bars, *bars)) if boxes else row
    is_dented = not who.traits.virtual and who.physical > 0
    return replace(
        row,
        # What takes no turns has not had one.
        place="waiting" if who.traits.passive and row.place == "done" else row.place,
        bars=(*row.bars, *bars) if is_dented else bars,
        health=row.health if is_dented or not who.is_up else _health(deck_of(encounter, who) or who),
        effects=tuple(each for each in row.effects if each != BRICKED),
        details=figures(f"rating {device_rating(who)}", _array(who)) if row.details else "",
    )


def _health(who: Combatant) -> str:
    if who.traits.unbreakable:
        return "host"
    return BRICKED if device_has(who, "", BRICKED) else "damaged" if who.matrix.own.boxes else "intact"


def _array(who: Combatant) -> str:
    ratings = {key[0].upper(): matrix_attribute(who, key) for key in MATRIX_ATTRIBUTES}
    return " ".join(f"{initial}{rating}" for initial, rating in ratings.items() if rating)


def deck_note(fight: Fight, who: Combatant) -> None:
    """For a hacker's turn card. A VR mode is among their effects, and a damaged deck among their bars."""
    mode = interface_of(who)
    persona = f"Deck 0/{matrix_boxes(who)}" if has_matrix_monitor(who) else "Living persona"
    text = figures(
        "" if who.matrix.own.boxes else persona,
        INTERFACE_NAMES[mode] if mode == "ar" else "",
        "running silent" if who.stat("silent") else "",
    )
    if text:
        fight.note(secret=text, about=who)


def icon_state(encounter: Encounter, viewer: Combatant, icon: Icon) -> str:
    """What a hacker knows of a target, for a menu."""
    who, marks = encounter.combatants[icon.who], placed_marks(viewer, icon)
    return figures(
        who.traits.name if who.traits.rated else "",
        counted(marks, "mark") if marks else "",
        "" if spots(encounter, viewer, icon) else "not spotted",
        "off" if why_dark(encounter, icon) else "damaged" if device_of(who, icon.device).boxes else "",
    )


def private_view(fight: Fight) -> list[Entry]:
    """For My view: each hacker whom the caller plays, and for the GM the hosts and devices."""
    own = [each for each in fight.everyone if fight.caller.controls(each.player) and each.status != "dead"]
    hackers = [each for each in own if has_deck(each) and not (each.traits.passive or each.traits.is_ic)]
    entries = [entry for each in hackers for entry in persona_entries(fight, each)]
    if fight.caller.is_gm and (lines := tuple(_passive_lines(fight.encounter))):
        entries.append(Section("Hosts and devices", lines, veiled=True))
    return entries


def persona_entries(fight: Fight, who: Combatant) -> list[Entry]:
    encounter, presence = fight.encounter, who.matrix
    host, level = host_of(encounter, who), noise(encounter, who)
    borne = marks_borne(encounter, who) if fight.caller.is_gm else known_marks_borne(encounter, who)
    programs = [each.name for each in running_programs(who)] + [
        f"{PROGRAMS[each].name} (crashed)" for each in presence.crashed
    ]
    has_slots = has_matrix_monitor(who) and not who.traits.virtual
    lines = (
        figures(
            "" if who.traits.virtual else INTERFACE_NAMES[interface_of(who)],
            f"{presence.own.boxes}/{matrix_boxes(who)} boxes" if has_matrix_monitor(who) else "",
            "running silent" if who.stat("silent") else "",
            f"in {host.name}" if host else f"{presence.grid} grid" if presence.grid else "",
            f"noise {level}",
        ),
        figures(*(f"{spelled_out(key)}\u00a0{matrix_attribute(who, key)}" for key in MATRIX_ATTRIBUTES)),
        f"Programs ({len(programs)} of {program_slots(who)}): {', '.join(programs) or 'none'}"
        if has_slots
        else "",
        f"Marks placed: {_marks(marks_held(encounter, who), 'on')}",
        f"Marked: {_marks(borne, 'by')}" if borne else "",
        f"Snooping on: {', '.join(snooped)}" if (snooped := snooped_names(encounter, who)) else "",
        *(each.text for each in overwatch_notes(fight, who)),
    )
    heading = f"{who.name} in the Matrix"
    return [
        Section(heading, tuple(each[0].upper() + each[1:] for each in lines if each), encounter.hides(who))
    ]


def _marks(counts: dict[str, int], word: str) -> str:
    return ", ".join(f"{count} {word} {name}" for name, count in counts.items()) or "none"


def _passive_lines(encounter: Encounter) -> Iterator[str]:
    """Their ratings are on their rows."""
    for who in (each for each in encounter.combatants.values() if each.traits.passive):
        master, held = master_of(encounter, Icon(who.id)), marks_held(encounter, who)
        facts = figures(
            "alerted" if who.matrix.alerted else "",
            "running silent" if who.stat("silent") else "",
            f"slaved to {master.name}" if master else "",
            f"marks: {_marks(held, 'on')}" if held else "",
        )
        if facts:
            yield f"{who.name}: {facts}"
