"""Who is in the fight, their standing orders, and the scene."""

from msgspec.structs import replace

from bot.errors import NotYours, Refusal
from bot.model import requests
from bot.model.encounter import PLAIN
from bot.model.names import find, listed, split_list
from bot.rules.common.roster import controlled, find_actors, new_names, new_owner
from bot.rules.sr2.fight import landing, stats, turns
from bot.rules.sr2.fight.desk import Fight
from bot.rules.sr2.fight.harm import with_locations_mended
from bot.rules.sr2.fight.state import Combatant
from bot.rules.sr2.fight.target_numbers import LIGHTS, read_band
from bot.rules.sr2.fight.tracker import scene_text, sheet
from bot.rules.sr2.fight.weapons import armed_with, new_weapon


def add(fight: Fight, request: requests.AddCombatant) -> None:
    if request.template or request.grunt:
        raise Refusal("Templates and grunts are Shadowrun 5's. Give stats, and count for a group.")
    owner = new_owner(request, fight.caller)
    group, names = new_names(fight.encounter, request.name, request.count)
    model = stats.with_line(
        Combatant(id=0, name="", group=group, player=owner), stats.READER.read(request.stats)
    )
    for typed in split_list(request.weapons):
        model = armed_with(model, new_weapon(typed))
    joined = [fight.put(replace(model, id=fight.context.ids.next(), name=name)) for name in names]
    fight.entries.append(sheet(fight.encounter, joined[0]))
    if fight.encounter.turn.number and model.score is None:
        fight.roll_initiative(who.id for who in joined)
    title = f"{listed(names)} {'join' if len(names) > 1 else 'joins'} the fight"
    fight.report(
        title + (f", played by {owner.name}" if owner else ""), discreet=fight.encounter.hides(model)
    )


def set_stats(fight: Fight, request: requests.SetCombatant) -> None:
    line = stats.READER.read(request.stats)
    if not line and not request.player:
        raise Refusal('Say what to change, as in stats:"ballistic=5 cover=partial" or player:@name.')
    named = controlled(fight.encounter, request.name, fight.caller)
    for who in named:
        who = replace(stats.with_line(who, line), player=request.player or who.player)
        fight.put(with_locations_mended(who) if "physical" in line.numbers else who)
    hidden = next((fight[who.id] for who in named if fight.encounter.hides(fight[who.id])), None)
    if request.player:
        fight.note(f"{request.player.name} plays them now.")
    if line:
        fight.note(secret=f"{line}.", about=hidden)
    names = listed(who.name for who in named)
    fight.report(f"{fight.caller.player.name} changes {names}", discreet=bool(hidden and line))
    landing.advance(fight)


def remove(fight: Fight, request: requests.RemoveCombatant) -> None:
    leaving = {who.id: who.name for who in controlled(fight.encounter, request.name, fight.caller)}
    theirs = [prompt for prompt in fight.encounter.prompts if prompt.subject in leaving]
    if theirs and not fight.caller.is_gm:
        raise NotYours("Answer the waiting attack first, or ask the GM to remove them.")
    fight.close_prompts(theirs)
    was_acting = fight.encounter.actor in leaving
    fight.update(
        combatants={who.id: who for who in fight.everyone if who.id not in leaving},
        actor=None if was_acting else fight.encounter.actor,
    )
    fight.report(f"{listed(leaving.values())} {'leave' if len(leaving) > 1 else 'leaves'} the fight")
    landing.advance(fight)
    if was_acting and fight.encounter.yet_to_act:
        turns.hand_on(fight)


def set_order(fight: Fight, request: requests.SetOrder) -> None:
    order = find(
        request.order, [*((each, each) for each in landing.ORDERS), ("Defend", PLAIN)], "standing order"
    )
    named = find_actors(fight.encounter, request.actor, fight.caller)
    for who in named:
        fight.change(who.id, order=order)
    title = f"Standing order for {listed(who.name for who in named)}: {order}"
    fight.report(title, private=any(map(fight.encounter.hides, named)))


def set_scene(fight: Fight, request: requests.SetScene) -> None:
    if request.visibility or request.wind or request.glare:
        raise Refusal("A Shadowrun 2 scene has only light and range. Give the rest as an attack's modifier.")
    if request.light:
        fight.update(light=find(request.light, LIGHTS.items(), "light"))
    if request.range:
        fight.update(band=read_band(request.range))
        for who in fight.everyone:
            fight.change(who.id, ranges={})
    fight.report(f"Scene: {scene_text(fight.encounter)}")
