"""Bringing combatants in, changing them, and taking them out."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from bot.errors import NotYours, Refusal
from bot.model import requests
from bot.model.encounter import ASK, PLAIN
from bot.model.names import find, fold
from bot.rules.common.roster import controlled, require_control
from bot.rules.common.roster_commands import (
    announce_arrival,
    announce_departure,
    bring_in,
    change_stats,
    give_order,
)
from bot.rules.common.statline import Stats
from bot.rules.sr5.actions.attack.area.grenades import DIVE, RETURN, RUN
from bot.rules.sr5.actions.matrix.defense import FULL_DEFENSE as FULL_MATRIX_DEFENSE
from bot.rules.sr5.cards.sheet import sheet_sections
from bot.rules.sr5.cards.tracker import scene_text
from bot.rules.sr5.characters import stat_line
from bot.rules.sr5.characters.matrix_stats import touches_the_matrix
from bot.rules.sr5.characters.own_drones import as_if_joined, drones_of, name_among, owned_by
from bot.rules.sr5.characters.saved import noting_edge_edits
from bot.rules.sr5.characters.spirits import entry_for
from bot.rules.sr5.characters.stat_keys import READER
from bot.rules.sr5.characters.templates import from_template, outfitted
from bot.rules.sr5.commands import turns
from bot.rules.sr5.commands.matrix_stats import (
    follow_matrix_stats,
    placer_of_bare_marks,
    take_marks_borne,
    without_marks,
)
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.services import change_entry, set_services, strike_off
from bot.rules.sr5.mechanics.cleanup import forget, tidy
from bot.rules.sr5.mechanics.distances import distance_text, read_distance
from bot.rules.sr5.mechanics.effects import follow_initiative, remove_effect
from bot.rules.sr5.mechanics.environment import COLUMNS
from bot.rules.sr5.mechanics.initiative import roll_initiative
from bot.rules.sr5.mechanics.magic.spell_effects import resume_spells
from bot.rules.sr5.mechanics.monitors import follow_monitors
from bot.rules.sr5.mechanics.vehicles.aboard import seat_driver
from bot.rules.sr5.mechanics.vehicles.handover import free_of_unseen_drivers
from bot.rules.sr5.mechanics.vehicles.seats import follow_seats, share_sight
from bot.rules.sr5.rows.actions import DEFENSES
from bot.rules.sr5.rows.gear import VEHICLES
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.hosts import host_of

ORDERS = {
    ASK: ASK,
    PLAIN: PLAIN,
    **{row.name: row.id for row in (*DEFENSES, RUN, DIVE, RETURN) if row.id != PLAIN},
}


def add(fight: Fight, request: requests.AddCombatant) -> None:
    vehicle = None if request.stats else VEHICLES.exactly(request.name)
    blank = from_template(vehicle) if vehicle else Combatant(id=0, name="", grunt=request.grunt)
    outfit_and_enlist(fight, request, blank)


def outfit_and_enlist(fight: Fight, request: requests.AddCombatant, model: Combatant) -> None:
    """With the request's stats and weapons. Marks that newcomers bear are placed once they are in."""
    encounter, gear, line = fight.encounter, fight.context.gear, READER.read(request.stats)
    if "marks" in line.texts:
        unmarked = stat_line.with_stats(encounter, model, without_marks(line), new=True)
        if placer_of_bare_marks(fight, unmarked, line):
            enlist(fight, request, outfitted(encounter, unmarked, None, request.weapons, gear))
            newcomers = [each for each in fight.everyone if each.id not in encounter.combatants]
            ids = {each.id for each in newcomers}
            # Not the drones that they bring.
            for each in (each for each in newcomers if each.rigging.owner not in ids):
                take_marks_borne(fight, each, line)
            return
    enlist(fight, request, outfitted(encounter, model, request.stats, request.weapons, gear))


def enlist(
    fight: Fight, request: requests.AddCombatant, model: Combatant, drones: Sequence[Combatant] | None = None
) -> list[Combatant]:
    """Bring in as many copies of this sheet as the request asks for. A machine is its keeper's player's.

    Each brings these drones, or else new ones of the models that its sheet lists.
    """
    if model.driver:
        require_control(fight.caller, fight[model.driver])
    if model.rigging.owner:
        require_control(fight.caller, fight[model.rigging.owner])
    if model.matrix.own.master:
        require_control(fight.caller, fight[model.matrix.own.master])
    _require_control_of_host(fight, model)
    if model.matrix.overwatch and not fight.caller.is_gm:
        raise NotYours("Only the GM may set overwatch.")
    keeper = (model.driver or model.rigging.owner) if model.traits.piloted else None
    joined = bring_in(fight, request, replace(model, player=fight[keeper].player if keeper else None))
    for each in joined:
        seat_driver(fight, each.id)
    if model.driver:
        free_of_unseen_drivers(fight)
        joined = [fight[each.id] for each in joined]
    resume_spells(fight)
    drones = drones_of(model) if drones is None else drones
    fight.entries += sheet_sections(as_if_joined(fight.encounter, fight[joined[0].id], drones), joined[0])
    if fight.encounter.turn.number and model.initiative.rolled is None:
        roll_initiative(fight, [each.id for each in joined])
    announce_arrival(fight, joined, holds_secrets=bool(model.matrix.overwatch))
    for owner in joined:
        for drone in drones:
            name = name_among(drone, fight.encounter.with_unseen().combatants.values())
            arrival = requests.AddCombatant(name=name, player=owner.player)
            enlist(fight, replace(arrival, unseen=owner.unseen), owned_by(owner, drone), ())
    return joined


def _require_control_of_host(fight: Fight, who: Combatant) -> None:
    """IC has its host's numbers, which would show on a player's sheet."""
    if who.traits.is_ic and (host := host_of(fight.encounter, who)):
        require_control(fight.caller, host)


def set_stats(fight: Fight, request: requests.SetCombatant) -> None:
    def apply(who: Combatant, line: Stats) -> None:
        was = _standing(fight, who)
        if "marks" in line.texts:
            line = take_marks_borne(fight, who, line)
        edited = stat_line.with_stats(fight.encounter, who, line)
        if who.summoner and (edited.force != who.force or "optional-powers" in line.texts):
            if not edited.force:
                raise Refusal(f"{who.name} needs a Force of 1 or more. /combat remove takes it out.")
            change_entry(fight, who, partial(entry_for, edited))
            # Its Edge is its master's, at any Force.
            edited = replace(edited, stats=edited.stats | {"edge": who.stat("edge")}, edge_left=who.edge_left)
        changed = fight.put(noting_edge_edits(who, edited, sets_edge_left="edge-left" in line.numbers))
        if changed.driver and changed.driver != who.driver:
            require_control(fight.caller, fight[changed.driver])
        if "owner" in line.texts and changed.rigging.owner:
            require_control(fight.caller, fight[changed.rigging.owner])
        if "driver" in line.texts or "aboard" in line.texts:
            follow_seats(fight, who)
        if (changed.kind, changed.matrix.host) != (who.kind, who.matrix.host):
            _require_control_of_host(fight, changed)
        if "recoil" in line.numbers:
            for each in fight.encounter.crew(changed):
                fight.change(each.id, recoil=0)
            fight.change(fight.operator(who.id).id, recoil=changed.recoil)
        if "services" in line.numbers:
            set_services(fight, who.id, line.numbers["services"])
            remove_effect(fight, who.id, "banished" if line.numbers["services"] else "in-service")
        if changed.plane != who.plane and "score" not in line.numbers:
            follow_initiative(fight, who)
        if touches_the_matrix(line) or "host" in line.texts:
            follow_matrix_stats(fight, who, line)
        resume_spells(fight)
        follow_monitors(fight, who)
        tidy(fight)
        now = _standing(fight, fight[who.id])
        if changes := [f"{key} {was[key]} → {now[key]}" for key in now if now[key] != was[key]]:
            fight.note(secret=f"{who.name}: {', '.join(changes)}.", about=fight[who.id])

    before = fight.encounter
    change_stats(fight, request, READER, apply)
    share_sight(fight, before)
    free_of_unseen_drivers(fight)


def _standing(fight: Fight, who: Combatant) -> dict[str, str]:
    """What play changes, and so what a correction is checked against."""
    score = fight.encounter.score(who)
    values = {
        "Physical": who.physical,
        "Stun": who.stun,
        "score": "none" if score is None else score,
        "Edge left": who.edge_left,
        "recoil": fight.encounter.recoil(who),
        "cover": who.cover,
    }
    return {key: str(value).replace("-", "−") for key, value in values.items()}


def remove(fight: Fight, request: requests.RemoveCombatant) -> None:
    leaving = controlled(fight.encounter, request.name, fight.caller)
    leaving += _drones_leaving_with(fight, leaving)
    for who in leaving:
        if not fight.caller.is_gm and any(prompt.subject == who.id for prompt in fight.encounter.prompts):
            raise NotYours(f"{who.name} must answer the waiting attack first, or the GM can remove them.")
        # A spirit that only goes out of sight is still in service.
        if who.id not in fight.encounter.unseen:
            strike_off(fight, who)
        forget(fight, who.id)
    announce_departure(fight, leaving)
    if fight.encounter.actor and fight.encounter.actor not in fight:
        turns.hand_on(fight)


def _drones_leaving_with(fight: Fight, leaving: list[Combatant]) -> list[Combatant]:
    """A saved character's own, which would otherwise keep their sheet in this fight."""
    characters = {each.character for each in leaving if each.character and not each.traits.piloted}
    drones = (each for each in fight.everyone if each.rigging.saved_as and each.character in characters)
    return [each for each in drones if each not in leaving and fight.caller.controls(each.player)]


def set_order(fight: Fight, request: requests.SetOrder) -> None:
    if fold(request.order).startswith("fullmatrix"):
        # It is kept out of ORDERS, where it would make “full” ambiguous.
        fight.note("Attacks land at once, and any but a Matrix action gets a plain defense.")
        give_order(fight, request, FULL_MATRIX_DEFENSE.id, FULL_MATRIX_DEFENSE.name)
        return
    by_id = [(each, each) for each in ORDERS.values()]
    order = find(request.order, [*ORDERS.items(), *by_id, (DEFENSES[PLAIN].name, PLAIN)], "standing order")
    name = next(name for name, each in ORDERS.items() if each == order)
    fight.note(
        {ASK: "Each attack waits for an answer.", PLAIN: "Attacks land at once."}.get(
            order, "Attacks land at once. When that defense is not possible, a plain one is made."
        )
    )
    give_order(fight, request, order, name)


def set_scene(fight: Fight, request: requests.SetScene) -> None:
    typed = {column: getattr(request, column) for column in COLUMNS if getattr(request, column)}
    rows = {
        column: find(text, zip(COLUMNS[column], range(4), strict=True), column)
        for column, text in typed.items()
    }
    fight.update(scene=replace(fight.encounter.scene, **rows))
    if request.background is not None:
        fight.update(scene=replace(fight.encounter.scene, background=request.background))
    if request.range:
        distance = read_distance(request.range)
        fight.update(scene=replace(fight.encounter.scene, distance=distance))
        for who in fight.everyone:
            fight.change(who.id, distances={})
        placed = "Anyone off the map" if fight.encounter.map else "Everyone"
        fight.note(f"{placed} is at {distance_text(distance)} until an attack says otherwise.", detail=True)
    fight.report(f"Scene: {scene_text(fight.encounter.scene) or 'clear, bright and calm'}")
