"""Bringing combatants in, changing them, and taking them out."""

from msgspec.structs import replace

from bot.errors import NotYours, Refusal
from bot.model import requests
from bot.model.encounter import ASK
from bot.model.names import fold, listed, split_list
from bot.rules.common.roster import controlled, find_actors, new_names, new_owner
from bot.rules.common.statline import Stats
from bot.rules.newera import stats, timeline, turns
from bot.rules.newera.combatant import Combatant
from bot.rules.newera.fight import Fight
from bot.rules.newera.harm import fall_if_down
from bot.rules.newera.rows import REACTIONS, find_row, not_offered
from bot.rules.newera.sheet import sheet_section
from bot.rules.newera.weapons import armed_with, new_weapon


def add(fight: Fight, request: requests.AddCombatant) -> None:
    if request.template:
        raise not_offered("templates", f'Give stats, as in stats:"{stats.EXAMPLE}".')
    owner = new_owner(request, fight.caller)
    group, names = new_names(fight.encounter, request.name, request.count)
    blank = Combatant(
        id=0, name=names[0], group=group, player=owner, stats={"monster": 1} if request.grunt else {}
    )
    model = stats.with_stats(blank, stats.READER.read(request.stats), new=True)
    for typed in split_list(request.weapons):
        model = armed_with(model, new_weapon(typed, Stats()))
    for name in names:
        fall_if_down(fight, fight.put(replace(model, id=fight.context.ids.next(), name=name)).id)
    fight.entries.append(sheet_section(fight.encounter, model))
    if fight.encounter.round:
        turns.roll_initiative(fight)
    newcomers = f"{names[0]} joins" if len(names) == 1 else f"{names[0]} to {names[-1]} join"
    fight.report(
        f"{newcomers} the fight" + (f", played by {owner.name}" if owner else ""),
        discreet=fight.encounter.hides(model),
    )


def set_stats(fight: Fight, request: requests.SetCombatant) -> None:
    named, line = controlled(fight.encounter, request.name, fight.caller), stats.READER.read(request.stats)
    if not (line or request.player):
        raise Refusal('Say what to change, as in stats:"hp=12 armor=3" or player:@name.')
    changed = [
        fight.put(replace(stats.with_stats(who, line), player=request.player or who.player)) for who in named
    ]
    hidden = next(filter(fight.encounter.hides, changed), None)
    if line:
        fight.note(secret=f"{line}.", about=hidden)
    if request.player:
        fight.note(f"Now played by {request.player.name}.")
    for who in named:
        fall_if_down(fight, who.id)
    title = f"{fight.caller.player.name} changes {listed(who.name for who in named)}"
    fight.report(title, discreet=hidden is not None)


def remove(fight: Fight, request: requests.RemoveCombatant) -> None:
    leaving = {who.id: who.name for who in controlled(fight.encounter, request.name, fight.caller)}
    for action in fight.encounter.actions:
        if action.target in leaving and action.actor not in leaving and not fight.caller.is_gm:
            raise NotYours(
                f"An action is aimed at {leaving[action.target]}. Only the GM can remove them now."
            )
        if gone := leaving.get(action.actor) or leaving.get(action.target or 0):
            timeline.give_up(fight, action, f"{gone} leaves the fight.")
    fight.update(combatants={who.id: who for who in fight.everyone if who.id not in leaving})
    fight.report(f"{listed(leaving.values())} {'leaves' if len(leaving) == 1 else 'leave'} the fight")
    if fight.encounter.actor in leaving:
        turns.start_next(fight)


def set_order(fight: Fight, request: requests.SetOrder) -> None:
    reaction = None if fold(request.order) == ASK else find_row(request.order, REACTIONS)
    named = [
        fight.change(who.id, order=reaction.id if reaction else ASK)
        for who in find_actors(fight.encounter, request.actor, fight.caller)
    ]
    if reaction:
        fight.note("Attacks land at once. When that reaction is not possible, Passive Agility stands.")
    else:
        fight.note("Each attack that can be reacted to waits for an answer.")
    fight.report(
        f"Standing order for {listed(who.name for who in named)}: {reaction.name if reaction else ASK}",
        private=any(map(fight.encounter.hides, named)),
    )
