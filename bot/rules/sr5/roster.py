"""Bringing combatants in, changing them, and taking them out."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.errors import NotYours, Refusal
from bot.model import requests
from bot.model.encounter import ASK, PLAIN
from bot.model.names import find, listed, split_list
from bot.rules.common.roster import controlled, find_actors, new_names, new_owner
from bot.rules.sr5 import stats, turns
from bot.rules.sr5.aftermath import forget, tidy
from bot.rules.sr5.attack.grenades import DIVE, RETURN, RUN
from bot.rules.sr5.combatant import Combatant
from bot.rules.sr5.distances import distance_text, read_distance
from bot.rules.sr5.environment import COLUMNS
from bot.rules.sr5.fight import Fight
from bot.rules.sr5.initiative import roll_initiative
from bot.rules.sr5.monitors import follow_monitors
from bot.rules.sr5.rows.actions import DEFENSES
from bot.rules.sr5.sheet import sheet_sections
from bot.rules.sr5.tracker import scene_text
from bot.rules.sr5.weapon_stats import new_weapon
from bot.rules.sr5.weapons import armed_with

ORDERS = {
    ASK: ASK,
    PLAIN: PLAIN,
    **{row.name: row.id for row in (*DEFENSES, RUN, DIVE, RETURN) if row.id != PLAIN},
}


def add(fight: Fight, request: requests.AddCombatant) -> None:
    if request.template:
        raise Refusal(f"There is no template called “{request.template[:40]}”. Give stats instead.")
    line = stats.READER.read(request.stats)
    model = stats.with_stats(fight.encounter, Combatant(id=0, name="", grunt=request.grunt), line, new=True)
    for typed in split_list(request.weapons):
        model = armed_with(model, new_weapon(model, typed, None))
    enlist(fight, request, model)


def enlist(fight: Fight, request: requests.AddCombatant, model: Combatant) -> None:
    """Bring in as many copies of this sheet as the request asks for, under its name and for its player."""
    owner = new_owner(request, fight.caller)
    group, names = new_names(fight.encounter, request.name, request.count)
    if model.driver:
        controlled(fight.encounter, fight[model.driver].name, fight.caller)
        owner = owner or fight[model.driver].player
    joined = [
        fight.put(replace(model, id=fight.context.ids.next(), name=name, group=group, player=owner))
        for name in names
    ]
    fight.entries += sheet_sections(fight.encounter, joined[0])
    if fight.encounter.turn.number and model.initiative is None:
        roll_initiative(fight, [each.id for each in joined])
    who = (
        f"{names[0]} to {names[-1]} join"
        if len(names) > 2
        else f"{listed(names)} {'join' if group and len(names) > 1 else 'joins'}"
    )
    played = f", played by {owner.name}" if owner else ""
    fight.report(f"{who} the fight{played}", discreet=fight.encounter.hides(joined[0]))


def set_stats(fight: Fight, request: requests.SetCombatant) -> None:
    line, named = stats.READER.read(request.stats), controlled(fight.encounter, request.name, fight.caller)
    if not line and not request.player:
        raise Refusal('Say what to change, as in stats:"armor=12 cover=partial" or player:@name.')
    for who in named:
        changed = stats.with_stats(fight.encounter, who, line)
        if changed.driver != who.driver and changed.driver:
            controlled(fight.encounter, fight[changed.driver].name, fight.caller)
        fight.put(replace(changed, player=request.player or who.player))
        follow_monitors(fight, who)
    if request.player:
        fight.note(f"Now played by {request.player.name}.")
    hidden = _any_hidden(fight, named)
    if line:
        fight.note(secret=f"{line}.", about=hidden)
    tidy(fight)
    fight.report(
        f"{fight.caller.player.name} changes {listed(each.name for each in named)}",
        discreet=bool(hidden and line),
    )


def remove(fight: Fight, request: requests.RemoveCombatant) -> None:
    leaving = controlled(fight.encounter, request.name, fight.caller)
    for who in leaving:
        if not fight.caller.is_gm and any(prompt.subject == who.id for prompt in fight.encounter.prompts):
            raise NotYours(f"{who.name} must answer the waiting attack first, or the GM can remove them.")
        forget(fight, who.id)
    fight.report(
        f"{listed(each.name for each in leaving)} {'leave' if len(leaving) > 1 else 'leaves'} the fight"
    )
    if fight.encounter.actor and fight.encounter.actor not in fight:
        turns.hand_on(fight)


def set_order(fight: Fight, request: requests.SetOrder) -> None:
    order = find(request.order, [*ORDERS.items(), ("Defend", PLAIN)], "standing order")
    named = find_actors(fight.encounter, request.actor, fight.caller)
    for who in named:
        fight.change(who.id, order=order)
    name = next(name for name, each in ORDERS.items() if each == order)
    fight.note(
        "Each attack waits for an answer."
        if order == ASK
        else "Attacks land at once. When that defense is not possible, a plain one is made."
    )
    fight.report(
        f"Standing order for {listed(each.name for each in named)}: {name}",
        private=bool(_any_hidden(fight, named)),
    )


def set_scene(fight: Fight, request: requests.SetScene) -> None:
    typed = {column: getattr(request, column) for column in COLUMNS if getattr(request, column)}
    rows = {
        column: find(text, zip(COLUMNS[column], range(4), strict=True), column)
        for column, text in typed.items()
    }
    fight.update(scene=replace(fight.encounter.scene, **rows))
    if request.range:
        distance = read_distance(request.range)
        fight.update(scene=replace(fight.encounter.scene, distance=distance))
        for who in fight.everyone:
            fight.change(who.id, distances={})
        fight.note(f"Everyone is at {distance_text(distance)} until an attack says otherwise.", detail=True)
    fight.report(f"Scene: {scene_text(fight.encounter.scene) or 'clear, bright and calm'}")


def _any_hidden(fight: Fight, combatants: Sequence[Combatant]) -> Combatant | None:
    return next((fight[each.id] for each in combatants if fight.encounter.hides(fight[each.id])), None)
