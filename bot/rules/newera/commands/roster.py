"""Bringing combatants in, changing them, and taking them out."""

from bot.errors import NotYours
from bot.model import requests
from bot.model.encounter import ASK
from bot.model.gear import Gear
from bot.model.names import fold, split_list
from bot.rules.common.roster import controlled
from bot.rules.common.roster_commands import (
    announce_arrival,
    announce_departure,
    bring_in,
    change_stats,
    give_order,
)
from bot.rules.common.statline import Stats
from bot.rules.newera.cards.sheet import sheet_section
from bot.rules.newera.characters import stat_line
from bot.rules.newera.characters.weapon_line import armed_with, new_weapon
from bot.rules.newera.engine.fight import Fight
from bot.rules.newera.mechanics.damage import fall_if_down
from bot.rules.newera.rows import REACTIONS, find_row
from bot.rules.newera.state.combatant import Combatant
from bot.rules.newera.timeline import runner, turns

# The options of /combat add.
ADDING = "stats weapons count grunt unseen player"


def add(fight: Fight, request: requests.AddCombatant) -> None:
    blank = Combatant(id=0, name="", stats={"monster": 1} if request.grunt else {})
    enlist(fight, request, outfitted(blank, request.stats, request.weapons, fight.context.gear, new=True))


def outfitted(model: Combatant, line: str | None, weapons: str | None, gear: Gear, *, new: bool) -> Combatant:
    model = stat_line.with_stats(model, stat_line.READER.read(line), new=new)
    for typed in split_list(weapons):
        model = armed_with(model, new_weapon(typed, Stats(), gear))
    return model


def enlist(fight: Fight, request: requests.AddCombatant, model: Combatant) -> None:
    joined = bring_in(fight, request, model)
    for who in joined:
        fall_if_down(fight, who.id)
    fight.entries.append(sheet_section(fight.encounter, joined[0]))
    if fight.encounter.round:
        turns.roll_initiative(fight)
    announce_arrival(fight, joined)


def set_stats(fight: Fight, request: requests.SetCombatant) -> None:
    def apply(who: Combatant, line: Stats) -> None:
        fall_if_down(fight, fight.put(stat_line.with_stats(who, line)).id)

    change_stats(fight, request, stat_line.READER, apply)


def remove(fight: Fight, request: requests.RemoveCombatant) -> None:
    named = controlled(fight.encounter, request.name, fight.caller)
    leaving = {who.id: who.name for who in named}
    for action in fight.encounter.actions:
        if action.target in leaving and action.actor not in leaving and not fight.caller.is_gm:
            raise NotYours(
                f"An action is aimed at {leaving[action.target]}. Only the GM can remove them now."
            )
        if gone := leaving.get(action.actor) or leaving.get(action.target or 0):
            runner.give_up(fight, action, f"{gone} leaves the fight.")
    fight.update(combatants={who.id: who for who in fight.everyone if who.id not in leaving})
    announce_departure(fight, named)
    if fight.encounter.actor in leaving:
        turns.start_next(fight)


def set_order(fight: Fight, request: requests.SetOrder) -> None:
    reaction = None if fold(request.order) == ASK else find_row(request.order, REACTIONS)
    if reaction:
        fight.note("Attacks land at once. When that reaction is not possible, Passive Agility stands.")
    else:
        fight.note("Each attack that can be reacted to waits for an answer.")
    give_order(fight, request, reaction.id if reaction else ASK, reaction.name if reaction else ASK)
