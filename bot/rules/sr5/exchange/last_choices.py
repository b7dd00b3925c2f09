"""Remembers what each combatant last chose, so that the action panel starts from there."""

from collections.abc import Iterable

from bot.model.requests import Attack, Cast, Summon
from bot.rules.sr5.actions.attack.area.blasts import read_metres
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.rows.actions import SPELLS
from bot.rules.sr5.rows.powers import SPIRITS
from bot.rules.sr5.rows.shots import SHOTS
from bot.rules.sr5.state.encounter import LastChoice, Play


def remember_choices(fight: Fight, actors: Iterable[int], request: Play) -> None:
    """The weapon, its firing action and the range are remembered by the combatant itself."""
    if isinstance(request, Summon):
        choice = SPIRITS.find(request.spirit).id, request.spirit_force
        fight.update(last_summoned=fight.encounter.last_summoned | dict.fromkeys(actors, choice))
    if not isinstance(request, Attack | Cast) or not request.target:
        return
    target = next(iter(read_metres(fight.encounter, request.target)))
    remembered = dict(fight.encounter.last_choices)
    for actor in actors:
        if isinstance(request, Cast):
            spell = SPELLS.find(request.spell)
            remembered[actor] = LastChoice(target=target, spell=spell.id, force=request.spell_force)
        else:
            shot = SHOTS.match(request.shot) if request.shot else None
            force = remembered[actor].force if actor in remembered else 0
            remembered[actor] = LastChoice(target=target, shot=shot.id if shot else "", force=force)
    fight.update(last_choices=remembered)
