"""Remembers what each combatant last chose, so that the action panel starts from there."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import split_list
from bot.model.requests import Attack, Cast, MatrixAction, Summon
from bot.rules.sr5.actions.attack.area.blasts import read_metres
from bot.rules.sr5.actions.magic.declaration import spells_named
from bot.rules.sr5.actions.matrix.catalogue import ROWS
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.matrix.icons import find_icon
from bot.rules.sr5.rows.powers import SPIRITS
from bot.rules.sr5.rows.resonance import ResonanceRow
from bot.rules.sr5.rows.shots import SHOTS
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.exchange import Play
from bot.rules.sr5.state.last_choice import LastChoice, LastHack


def remember_choices(fight: Fight, actors: Iterable[int], request: Play) -> None:
    """The weapon, its firing action and the range are remembered by the combatant itself."""
    if isinstance(request, Summon):
        choice = SPIRITS.find(request.spirit).id, request.spirit_force
        fight.update(last_summoned=fight.encounter.last_summoned | dict.fromkeys(actors, choice))
    if not isinstance(request, Attack | Cast):
        if isinstance(request, MatrixAction):
            _remember_level(fight, actors, request)
            _remember_hack(fight, actors, request)
        return
    target = next(iter(read_metres(fight.encounter, request.target))) if request.target else 0
    remembered = dict(fight.encounter.last_choices)
    for actor in actors:
        last = remembered.get(actor, LastChoice())
        if isinstance(request, Cast):
            remembered[actor] = _after_casting(fight[actor], last, request, target)
        elif target:
            shot = SHOTS.match(request.shot) if request.shot else None
            remembered[actor] = replace(last, target=target, shot=shot.id if shot else "", spell="")
    fight.update(last_choices=remembered)


def _remember_hack(fight: Fight, actors: Iterable[int], request: MatrixAction) -> None:
    row, targets = ROWS.match(request.action), split_list(request.target)
    if not (row and row.skill and targets):
        return
    # A grid is a target with no icon.
    with suppress(Refusal):
        hack = LastHack(row.id, find_icon(fight.encounter, targets[0]), request.marks or 1)
        for actor in (each for each in actors if each != hack.icon.who):
            last = replace(fight.encounter.last_choices.get(actor, LastChoice()), hack=hack)
            fight.update(last_choices=fight.encounter.last_choices | {actor: last})


def _after_casting(caster: Combatant, last: LastChoice, request: Cast, target: int) -> LastChoice:
    """A spell on a friend leaves their usual attack as it was."""
    spell = spells_named(caster, request)[0]
    last = replace(last, forces=last.forces | {spell.id: request.spell_force})
    if not spell.is_hostile:
        return last
    force = request.spell_force if spell.category == "combat" else last.force
    return replace(last, target=target or last.target, shot="", spell=spell.id, force=force)


def _remember_level(fight: Fight, actors: Iterable[int], request: MatrixAction) -> None:
    row = ROWS.match(request.action)
    if isinstance(row, ResonanceRow) and request.level:
        for actor in actors:
            last = fight.encounter.last_choices.get(actor, LastChoice())
            last = replace(last, forces=last.forces | {row.id: request.level})
            fight.update(last_choices=fight.encounter.last_choices | {actor: last})
