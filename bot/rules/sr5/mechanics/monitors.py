"""Marking and healing boxes on the condition monitors."""

from msgspec.structs import replace

from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.services import strike_off
from bot.rules.sr5.mechanics.effects import (
    add_effect,
    alter_effect,
    end_effects,
    next_overflow_turn,
    remove_effect,
)
from bot.rules.sr5.mechanics.magic.passive_powers import with_foci_switched
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.damage_code import TRACK_NAMES, Track
from bot.rules.sr5.state.matrix import has_matrix_monitor, matrix_boxes

HEALTH_WORDS = ((0.0, "unhurt"), (0.3, "scratched"), (0.6, "wounded"), (1.0, "badly wounded"))


def with_damage(who: Combatant, boxes: int, track: Track) -> Combatant:
    physical, stun = who.physical, who.stun
    if who.has_one_monitor:
        slain = who.slain or (
            track == "P" and boxes > who.stat("body") and physical + stun + boxes >= who.physical_boxes
        )
        boxes = min(boxes, max(who.physical_boxes - physical - stun, 0))
        marked = {"physical": physical + boxes} if track == "P" else {"stun": stun + boxes}
        hurt = replace(who, slain=slain, **marked)
    elif track == "P":
        hurt = replace(who, physical=physical + boxes)
    else:
        excess = max(stun + boxes - who.stun_boxes, 0)
        hurt = replace(who, stun=stun + boxes - excess, physical=physical + excess // 2)
    return open_to_care(who, hurt)


def open_to_care(before: Combatant, who: Combatant) -> Combatant:
    """New boxes make a new set of wounds. For Heal, which mends only Physical, they must be Physical."""
    if not (who.treated or who.spell_healed or who.recovery_dice is not None):
        return who
    if who.physical > before.physical:
        return replace(who, treated=False, spell_healed=False, recovery_dice=None)
    return replace(who, treated=False, recovery_dice=None) if who.stun > before.stun else who


def mark(fight: Fight, combatant_id: int, boxes: int, track: Track) -> None:
    before = fight[combatant_id]
    if boxes <= 0 or before.traits.virtual or (track == "S" and not before.traits.takes_stun):
        return
    after = fight.put(with_damage(before, boxes, track))
    if before.driver and before.rigging.control == "jumped-in":
        fight.change(before.id, rigging=replace(before.rigging, feedback=before.rigging.feedback + boxes))
        fight.has_feedback = True
    if track == "S" and after.physical > before.physical:
        fight.note(f"Stun overflows into {after.physical - before.physical} Physical.")
    follow_monitors(fight, before)


def follow_monitors(fight: Fight, before: Combatant) -> None:
    """Start or end the effects that depend on the boxes, however those came to change."""
    who = fight[before.id]
    if who.summoner and not who.is_up:
        strike_off(fight, who)
        fight.change(who.id, stats=who.stats | {"services": 0})
    if who.beyond_regeneration != (0, 0):
        physical, stun = who.beyond_regeneration
        fight.change(who.id, beyond_regeneration=(min(physical, who.physical), min(stun, who.stun)))
    if who.physical_drain > who.physical or who.stun_drain > who.stun:
        who = fight.put(with_drain_in_bounds(who))
    if who.abilities.foci and not who.is_up and not fight.encounter.between_fights:
        who = fight.put(with_foci_switched(who, who.abilities.foci, to_off=True))
    overflowing = not who.has_one_monitor and who.physical > who.physical_boxes
    if overflowing and who.physical > before.physical and who.status == "down" and not who.has("dying"):
        add_effect(fight, who.id, "dying", until=next_overflow_turn(fight, who))
    healed = max(before.physical + before.stun - who.physical - who.stun, 0)
    if not healed:
        return
    for effect in who.effects:
        if effect.ends == "healed":
            alter_effect(fight, who.id, effect, power=effect.power - healed)
    ended = end_effects(fight, who.id, lambda effect: effect.ends == "healed" and effect.power <= 0)
    for effect in ended + ([] if overflowing else remove_effect(fight, who.id, "dying")):
        fight.note(f"{who.name} is no longer {effect.title}.", tone="good")


def keep_from_regenerating(fight: Fight, before: Combatant) -> None:
    """The boxes marked since `before` are magic's or a head shot's."""
    if before.power("regeneration"):
        who, (physical, stun) = fight[before.id], before.beyond_regeneration
        lasting = physical + who.physical - before.physical, stun + who.stun - before.stun
        fight.change(who.id, beyond_regeneration=lasting)


def with_drain_in_bounds(who: Combatant) -> Combatant:
    """Drain is the last to heal."""
    return replace(
        who, physical_drain=min(who.physical_drain, who.physical), stun_drain=min(who.stun_drain, who.stun)
    )


def suffer(fight: Fight, combatant_id: int, boxes: int, track: Track, cause: str) -> None:
    """Damage that is no attack's: it is marked as it is, with a note."""
    before = fight[combatant_id]
    mark(fight, combatant_id, boxes, track)
    after = fight[combatant_id]
    fate = "" if after.status == before.status else f", and is {health_word(after)}"
    fight.note(
        f"{before.name} takes {boxes} {TRACK_NAMES[track]} from {cause}{fate}.",
        tone="bad" if fate else "plain",
    )


def suffer_without_new_wounds(fight: Fight, combatant_id: int, boxes: int, track: Track, cause: str) -> None:
    """Drain, or a setback in rest: care that the wounds have had cannot be given again for it."""
    before = fight[combatant_id]
    suffer(fight, combatant_id, boxes, track, cause)
    if before.physical or before.stun:
        fight.change(
            combatant_id,
            treated=before.treated,
            spell_healed=before.spell_healed,
            recovery_dice=before.recovery_dice,
        )


def heal(fight: Fight, combatant_id: int, boxes: int, track: Track, *, spares_drain: bool = False) -> int:
    """Returns the boxes healed. A grunt's one monitor holds both kinds."""
    who = fight[combatant_id]
    open_physical = who.physical - (who.physical_drain if spares_drain else 0)
    open_stun = who.stun - (who.stun_drain if spares_drain else 0)
    physical = min(boxes, open_physical) if track == "P" else 0
    stun = min(boxes, open_stun) if track == "S" else 0
    if who.grunt:
        physical, stun = min(boxes - stun, open_physical), min(boxes - physical, open_stun)
    fight.change(
        who.id, physical=who.physical - physical, stun=who.stun - stun, slain=who.slain and not boxes
    )
    follow_monitors(fight, who)
    return physical + stun


def health_word(who: Combatant) -> str:
    if not who.is_up and who.traits.conjured:
        return "disrupted"
    if not who.is_up:
        return who.status if who.traits.alive else "destroyed" if who.traits.virtual else "wrecked"
    if who.has_one_monitor:
        share = (who.physical + who.stun) / who.physical_boxes
        if who.traits.rated:
            share = min(max(share, who.matrix.own.boxes / matrix_boxes(who)), 1)
    else:
        share = max(who.physical / who.physical_boxes, who.stun / who.stun_boxes)
    word = next(word for most, word in HEALTH_WORDS if share <= most)
    return word if who.traits.alive else word.replace("wounded", "damaged").replace("unhurt", "intact")


def monitor_text(who: Combatant, *, marked_only: bool = False) -> str:
    if who.traits.virtual:
        return f"{who.matrix.own.boxes}/{matrix_boxes(who)} Matrix" if has_matrix_monitor(who) else ""
    if who.has_one_monitor:
        text = f"{who.physical + who.stun}/{who.physical_boxes} boxes"
    else:
        tracks = (("Physical", who.physical, who.physical_boxes), ("Stun", who.stun, who.stun_boxes))
        text = ", ".join(f"{boxes}/{size} {name}" for name, boxes, size in tracks if boxes or not marked_only)
    return text + (f", wounds −{-who.wound_modifier}" if who.wound_modifier else "")
