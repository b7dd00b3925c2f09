"""Taking NPCs from one fight to another."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.model.step import Context, Outcome
from bot.rules.common.preparing import PreparingRules
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.initiative import roll_initiative
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.effect import Effect
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.matrix import NO_PRESENCE, Device, Icon, Mark, Presence
from bot.rules.sr5.state.ride import carried_over
from bot.rules.sr5.state.rigging import TAKEN_OVER
from bot.rules.sr5.state.turns import Budget, Initiative, ThisTurn


def _carried_over(who: Combatant, ids: Mapping[int, int], keeps_score: bool) -> Combatant:
    lasting = (
        _relinked(each, ids)
        for each in who.effects
        if each.ends in ("removed", "healed") and each.against is None and each.source in (None, *ids)
    )
    return replace(
        who,
        driver=ids.get(who.driver or 0),
        summoner=ids.get(who.summoner or 0),
        rigging=replace(who.rigging, owner=ids.get(who.rigging.owner or 0), orders="", quarry=None),
        matrix=_presence_carried_over(who.matrix, ids),
        effects=tuple(lasting),
        distances={},
        ride=who.ride and carried_over(who.ride, ids),
        initiative=who.initiative if keeps_score else Initiative(),
        this_turn=ThisTurn(),
        budget=Budget(),
        recoil=0,
        defenses=0,
        openings=(),
    )


def _relinked(effect: Effect, ids: Mapping[int, int]) -> Effect:
    """An encounter may be loaded twice, and each copy of a caster keeps up castings of its own."""
    source = ids.get(effect.source or 0)
    casting = f"{source} {effect.casting}" if effect.casting and source != effect.source else effect.casting
    return replace(effect, source=source, casting=casting, tried_on=())


def _presence_carried_over(presence: Presence, ids: Mapping[int, int]) -> Presence:
    def relinked(device: Device) -> Device:
        files = tuple(replace(each, bomber=ids.get(each.bomber or 0)) for each in device.files)
        return replace(device, master=ids.get(device.master or 0), files=files)

    if presence == NO_PRESENCE:
        return NO_PRESENCE
    marks = (
        Mark(Icon(ids[each.on.who], each.on.device), each.count)
        for each in presence.marks
        if each.on.who in ids
    )
    return replace(
        presence,
        own=relinked(presence.own),
        devices=tuple(map(relinked, presence.devices)),
        marks=tuple(marks),
        host=ids.get(presence.host or 0),
        spotted_by=(),
        hidden_from=(),
        in_view=(),
        found_unseen=(),
        snooping=(),
    )


def _with_own_sides(encounter: Encounter) -> Encounter:
    """No hacker keeps a machine that they hold by marks, and a spirit lent to a player waits to be called."""
    combatants = dict(encounter.combatants)
    for hijack in encounter.field.hijacks:
        vehicle = combatants[hijack.vehicle]
        resumes = hijack.control != "jumped-in"
        combatants[vehicle.id] = replace(
            vehicle,
            player=hijack.player,
            side=hijack.side,
            driver=hijack.driver if resumes else None,
            rigging=replace(vehicle.rigging, control=hijack.control if resumes else None, cabled=False),
            effects=tuple(each for each in vehicle.effects if each.id != TAKEN_OVER),
        )
    for lent in (each for each in encounter.combatants.values() if each.player):
        if master := combatants.get(lent.summoner or 0):
            servants = tuple(
                replace(each, called=False) if each.name == lent.name else each
                for each in master.abilities.spirits
            )
            combatants[master.id] = replace(master, abilities=replace(master.abilities, spirits=servants))
    return replace(encounter, combatants=combatants)


def _after_renaming(who: Combatant, names: Mapping[str, str]) -> Combatant:
    """A summoner's list knows its spirits and sprites by name, and an upkeep its subject."""
    servants = tuple(
        replace(each, name=names.get(each.name, each.name)) if each.called else each
        for each in who.abilities.spirits
    )
    effects = tuple(
        replace(each, place=names.get(each.place, each.place)) if each.casting else each
        for each in who.effects
    )
    return replace(who, abilities=replace(who.abilities, spirits=servants), effects=effects)


def _roll_in(encounter: Encounter, ids: Sequence[int], context: Context) -> Outcome[Encounter]:
    fight = Fight(encounter, context)
    roll_initiative(fight, [each for each in ids if fight[each].initiative.rolled is None])
    fight.report("")
    return fight.outcome()


PREPARING_RULES = PreparingRules(("scene",), _carried_over, _roll_in, _with_own_sides, _after_renaming)
