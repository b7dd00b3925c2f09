"""Who is in the fight, their standing orders, and the scene."""

import re

from bot.errors import NotYours
from bot.model import requests
from bot.model.encounter import PLAIN
from bot.model.gear import Gear
from bot.model.names import find, fold, split_list
from bot.rules.common.roster import controlled
from bot.rules.common.roster_commands import (
    announce_arrival,
    announce_departure,
    bring_in,
    change_stats,
    give_order,
)
from bot.rules.common.statline import Stats
from bot.rules.sr2.fight import landing, stats, turns
from bot.rules.sr2.fight.damage_and_heal import with_locations_mended
from bot.rules.sr2.fight.state import Combatant
from bot.rules.sr2.fight.target_numbers import LIGHTS, read_band
from bot.rules.sr2.fight.tracker import scene_text, sheet
from bot.rules.sr2.fight.weapons import armed_with, new_weapon
from bot.rules.sr2.fight.working_copy import Fight
from bot.rules.sr2.phases import roll_initiative
from bot.rules.sr2.prompts import close_prompts

# The options of /combat add.
ADDING = "stats weapons count unseen player"


def add(fight: Fight, request: requests.AddCombatant) -> None:
    model = outfitted(Combatant(id=0, name=""), request.stats, request.weapons, fight.context.gear)
    enlist(fight, request, model)


def outfitted(model: Combatant, line: str | None, weapons: str | None, gear: Gear) -> Combatant:
    model = stats.with_line(model, stats.READER.read(line))
    for typed in split_list(weapons):
        model = armed_with(model, new_weapon(typed, None, gear))
    return model


def enlist(fight: Fight, request: requests.AddCombatant, model: Combatant) -> None:
    joined = bring_in(fight, request, model)
    fight.entries.append(sheet(fight.encounter, joined[0]))
    if fight.encounter.turn.number and model.score is None:
        roll_initiative(fight, [who.id for who in joined])
    announce_arrival(fight, joined)


def set_stats(fight: Fight, request: requests.SetCombatant) -> None:
    def apply(who: Combatant, line: Stats) -> None:
        who = stats.with_line(who, line)
        fight.put(with_locations_mended(who) if "physical" in line.numbers else who)

    change_stats(fight, request, stats.READER, apply)
    landing.advance(fight)


def remove(fight: Fight, request: requests.RemoveCombatant) -> None:
    leaving = {who.id: who for who in controlled(fight.encounter, request.name, fight.caller)}
    theirs = [prompt for prompt in fight.encounter.prompts if prompt.subject in leaving]
    if theirs and not fight.caller.is_gm:
        raise NotYours("Answer the waiting attack first, or ask the GM to remove them.")
    close_prompts(fight, theirs)
    was_acting = fight.encounter.actor in leaving
    fight.update(
        combatants={who.id: who for who in fight.everyone if who.id not in leaving},
        actor=None if was_acting else fight.encounter.actor,
    )
    announce_departure(fight, list(leaving.values()))
    landing.advance(fight)
    if was_acting and fight.encounter.yet_to_act:
        turns.hand_on(fight)


def set_order(fight: Fight, request: requests.SetOrder) -> None:
    if count := re.fullmatch("(?:defend|combatpool|pool)?([0-9]{1,2})(?:pool|dice)?", fold(request.order)):
        give_order(fight, request, count[1], f"up to {count[1]} of the Combat Pool")
        return
    named = [
        *((each, each) for each in landing.ORDERS),
        ("Defend", PLAIN),
        ("Combat Pool", landing.FULL_POOL),
    ]
    order = find(request.order, named, "standing order", "A number spends that many pool dice.")
    give_order(fight, request, order, order)


def set_scene(fight: Fight, request: requests.SetScene) -> None:
    if request.light:
        fight.update(light=find(request.light, LIGHTS.items(), "light"))
    if request.range:
        fight.update(band=read_band(request.range))
        for who in fight.everyone:
            fight.change(who.id, ranges={})
    fight.report(f"Scene: {scene_text(fight.encounter)}")
