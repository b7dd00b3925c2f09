"""The services that a spirit or a sprite owes, and the glitches that its powers bring on or ward off."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from bot.model.record import Roll
from bot.model.wording import counted
from bot.rules.common.working_copy import WorkingCopy
from bot.rules.sr5.engine.hits import CLOSE_CALL, LATE_USES, count_hits, glitch_of
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.effect import Effect
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.powers import SPIRIT_BOND, SPRITE_BOND, Bond, Servant

Working = WorkingCopy[Encounter, Combatant]
GUARDED_UNASKED, GUARDED_WHEN_ASKED = GUARDED = ("guarded", "guard-on-call")


def bond_of(servant: Combatant) -> Bond:
    return SPRITE_BOND if servant.traits.compiled else SPIRIT_BOND


def servant_of(encounter: Encounter, spirit: Combatant) -> Servant | None:
    """Its entry on its summoner's sheet."""
    summoner = encounter.combatants.get(spirit.summoner or 0)
    servants = summoner.abilities.spirits if summoner else ()
    return next((each for each in servants if each.name == spirit.name), None)


def called_in_public(fight: Working, servant: Servant) -> str:
    """A card may not name one that is unseen."""
    return (
        "one" if any(each.name == servant.name for each in fight.encounter.unseen.values()) else servant.name
    )


def change_entry(fight: Working, spirit: Combatant, change: Callable[[Servant], Servant | None]) -> None:
    """On its summoner's sheet, who may still be unseen."""
    summoner = fight.encounter.with_unseen().combatants.get(spirit.summoner or 0)
    if summoner is None:
        return
    servants = (change(each) if each.name == spirit.name else each for each in summoner.abilities.spirits)
    abilities = replace(summoner.abilities, spirits=tuple(filter(None, servants)))
    put_seen_or_not(fight, replace(summoner, abilities=abilities))


def put_seen_or_not(fight: Working, who: Combatant) -> None:
    if who.id in fight:
        fight.put(who)
    else:
        fight.update(unseen=fight.encounter.unseen | {who.id: who})


def swap_servant(fight: Working, summoner_id: int, old: Servant | None, new: Servant | None) -> None:
    abilities = fight[summoner_id].abilities
    servants = (
        [new if each == old else each for each in abilities.spirits] if old else [*abilities.spirits, new]
    )
    fight.change(summoner_id, abilities=replace(abilities, spirits=tuple(filter(None, servants))))


def set_services(fight: Working, spirit_id: int, services: int) -> None:
    spirit = fight.change(spirit_id, stats=fight[spirit_id].stats | {"services": services})
    change_entry(fight, spirit, lambda entry: replace(entry, services=services))


def has_a_service(spirit: Combatant) -> bool:
    """One that was never given any to count, as a wild spirit is not, always has."""
    return spirit.stats.get("services") != 0


def require_a_service(fight: Working, spirit_id: int) -> None:
    spirit = fight[spirit_id]
    if not has_a_service(spirit):
        bond = bond_of(spirit)
        way_out = (
            f"Dismiss it, and {bond.making} another."
            if spirit.summoner
            else f'/combat set stats:"{bond.service}s=1" gives it one.'
        )
        fight.forbid(f"{spirit.name} has no {bond.service}s left. {way_out}")


def spend_service(fight: Working, spirit_id: int, bought: str) -> None:
    require_a_service(fight, spirit_id)
    spirit = fight[spirit_id]
    if left := spirit.stat("services"):
        set_services(fight, spirit_id, left - 1)
        fight.note(
            f"{spirit.name} gives a {bond_of(spirit).service}: {bought}.",
            secret=f"{counted(left - 1, bond_of(spirit).service)} left.",
            about=spirit,
        )


def sharing_edge(fight: Working, who: Combatant) -> list[Combatant]:
    """A summoner and their spirits, seen or not."""
    summoner_id = who.summoner or who.id
    everyone = fight.encounter.with_unseen().combatants.values()
    return [each for each in everyone if summoner_id in (each.id, each.summoner)]


def guards_of(fight: Working, who: Combatant) -> list[Combatant]:
    """The spirits whose Guard is on them, and that have a service to give."""
    sources = (each.source for each in who.effects if each.id in GUARDED)
    return [fight[each] for each in sources if each and each in fight and has_a_service(fight[each])]


def guard_question(roll_key: str) -> str:
    """Its answer is the name of the spirit that was asked to cancel that roll's glitch."""
    return f"guard {roll_key}"


def is_saved_by_guard(fight: Working, who: Combatant, mishap: str) -> bool:
    """Whether a spirit that needs no asking guards them, and has now spent a service on this."""
    unasked = {each.source for each in who.effects if each.id == GUARDED_UNASKED}
    spirit = next((each for each in guards_of(fight, who) if each.id in unasked), None)
    if spirit:
        _note_guard(fight, spirit.name, who, mishap)
        spend_service(fight, spirit.id, "Guard")
    return spirit is not None


def _note_guard(fight: Working, spirit_name: str, who: Combatant, mishap: str) -> None:
    fight.note(f"{spirit_name}'s Guard cancels {who.name}'s {mishap}.", tone="good")


def _accident_of(who: Combatant) -> Effect | None:
    return who.effect("grave-accident") or who.effect("accident")


def _befallen(roll: Roll, *, is_grave: bool) -> Roll:
    """Close Call eases an Accident as it does any glitch."""
    if roll.edge == LATE_USES[CLOSE_CALL]:
        return replace(roll, glitch="glitch") if is_grave else roll
    if is_grave:
        return replace(roll, glitch="critical", hits=0)
    return replace(roll, glitch=roll.glitch or "glitch")


def as_fated(
    fight: Working, who: Combatant, worked: Combatant, roll: Roll, answers: Mapping[str, Sequence[str]]
) -> Roll:
    """The roll, with the glitch of an Accident, or without one that Guard cancels.

    `worked` is the machine that they roll for, or else themselves. An Accident on either counts.
    """
    fated = roll
    victim = worked if _accident_of(worked) else who
    if roll.kind in ("test", "attack") and (accident := _accident_of(victim)):
        fight.change(victim.id, effects=tuple(each for each in fight[victim.id].effects if each != accident))
        fight.note(f"The {'glitch' if accident.name else 'Accident'} befalls {victim.name}.", tone="bad")
        fated = _befallen(roll, is_grave=accident.id == "grave-accident")
    if not fated.glitch:
        return fated
    if asked := answers.get(guard_question(roll.key)):
        _note_guard(fight, asked[0], who, "glitch")
    elif not is_saved_by_guard(fight, who, "glitch"):
        return fated
    return replace(roll, glitch=None)


def with_fate_kept(first: Roll, with_edge: Roll) -> Roll:
    """Late Edge judges the dice afresh, which must undo neither an Accident nor a Guard."""
    if first.glitch == glitch_of(first.faces, first.faces):
        return with_edge
    if first.glitch is None:
        return replace(with_edge, glitch=None)
    return _befallen(with_edge, is_grave=first.glitch == "critical")


def guard_now(fight: Working, spirit: Combatant, who: Combatant, roll: Roll) -> Roll:
    """For a roll that is no part of an exchange. It gets back the hits that a grave Accident took."""
    _note_guard(fight, spirit.name, who, "glitch")
    spend_service(fight, spirit.id, "Guard")
    hits = count_hits(roll.faces)
    return replace(roll, glitch=None, hits=hits if roll.limit is None else min(hits, roll.limit))


def strike_off(fight: Working, spirit: Combatant) -> None:
    """It is leaving the fight. One that still owes services stays on its summoner's list, to be called."""
    change_entry(
        fight, spirit, lambda entry: replace(entry, called=False) if entry.services and spirit.is_up else None
    )
