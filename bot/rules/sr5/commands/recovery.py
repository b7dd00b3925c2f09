"""/party rest and /party refresh."""

from collections import Counter

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.durations import UNIT_SECONDS, read_seconds
from bot.model.party_requests import PARTY, Refresh, Rest
from bot.model.terms import Term
from bot.model.wording import counted, listed
from bot.rules.common.roster import controlled
from bot.rules.sr5.characters.saved import combatant_of, rested, sheet_of
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.services import swap_servant
from bot.rules.sr5.mechanics import drugs
from bot.rules.sr5.mechanics.effects import remove_effect
from bot.rules.sr5.mechanics.magic.sustaining import SUSTAINED_FORM, SUSTAINED_SPELL
from bot.rules.sr5.mechanics.monitors import heal, monitor_text, suffer_without_new_wounds
from bot.rules.sr5.mechanics.pending import run_course, untreated
from bot.rules.sr5.mechanics.pools import attribute_pool
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.damage_code import TRACK_NAMES, Track
from bot.rules.sr5.state.rounding import part_of

HOURS_A_DAY, HOURS_OF_SLEEP, LONGEST_REST_DAYS = 24, 8, 30
# For each track, in the order that they heal: what is rolled, and the hours that a roll takes.
RECOVERY: dict[Track, tuple[tuple[str, str], int]] = {
    "S": (("body", "willpower"), 1),
    "P": (("body", "body"), HOURS_A_DAY),
}
SETBACK_SIDES = 3
DAWN_TO_DUSK_HOURS = 12


def rest(fight: Fight, request: Rest) -> None:
    seconds = read_seconds(request.time)
    hours = seconds // UNIT_SECONDS["hour"]
    if not hours or seconds > LONGEST_REST_DAYS * UNIT_SECONDS["day"]:
        raise Refusal(f"A rest lasts from 1 hour to {LONGEST_REST_DAYS} days, as in time:2h or time:3d.")
    for who in _meant(fight, request.who):
        run_course(fight, who.id)
        if obstacle := _why_no_rest(fight[who.id]):
            fight.note(obstacle, tone="warning")
        else:
            _rest(fight, who.id, hours)
    fight.report(f"A rest of {_hours_text(hours)}")


def _why_no_rest(who: Combatant) -> str:
    if not who.traits.alive or who.status == "dead":
        return f"{who.name} is beyond what rest can mend."
    if ailments := untreated(who):
        return f"{who.name} cannot rest with {listed(each.title for each in ailments)}. Treat that first."
    return ""


def _rest(fight: Fight, patient_id: int, hours: int) -> None:
    remove_effect(fight, patient_id, SUSTAINED_SPELL, SUSTAINED_FORM)
    if hours >= DAWN_TO_DUSK_HOURS:
        _release_unbound_spirits(fight, fight[patient_id])
    healed, left = Counter[Track](), hours
    while left:
        # A crash or a spent patch brings new Stun, so the rest is rolled from each such change to the next.
        turns = drugs.turns_to_next_change(fight[patient_id])
        stretch = min(left, part_of(turns, drugs.TURNS_AN_HOUR)) if turns else left
        if drugs.wears_stim_patch(fight[patient_id]):
            fight.note(f"{fight[patient_id].name} gets no rest while the stim patch works.")
        else:
            healed += _sleep(fight, patient_id, stretch)
        drugs.pass_time(fight, patient_id, stretch * drugs.TURNS_AN_HOUR)
        left -= stretch
    gains = [f"{healed[track]} {TRACK_NAMES[track]}" for track in RECOVERY if healed[track]]
    nights = (hours + HOURS_A_DAY - HOURS_OF_SLEEP) // HOURS_A_DAY
    if fight[patient_id].status != "dead" and (edge := _give_edge(fight, patient_id, nights)):
        gains.append(f"{edge} Edge")
    who = fight[patient_id]
    if gains:
        fight.verdict(f"{who.name} recovers {listed(gains)}", "good")
    else:
        fight.verdict(f"{who.name} {'recovers nothing' if who.physical or who.stun else 'is unhurt'}")
    if who.physical or who.stun:
        slow = (
            " Physical takes a day a roll, once no Stun is left."
            if who.physical and hours < HOURS_A_DAY
            else ""
        )
        fight.note(f"{who.name}: {monitor_text(who)}.{slow}")


def _release_unbound_spirits(fight: Fight, who: Combatant) -> None:
    for servant in who.abilities.spirits:
        if not servant.bound:
            swap_servant(fight, who.id, servant, None)
            cause = "Its time is up" if servant.is_sprite else "Dawn or dusk has come"
            fight.note(f"{cause}, and {servant.name} leaves {who.name}'s service.")


def _sleep(fight: Fight, patient_id: int, hours: int) -> Counter[Track]:
    """The boxes that it heals."""
    healed = Counter[Track]()
    for track in RECOVERY:
        healed[track], hours = _recover(fight, patient_id, track, hours)
        if fight[patient_id].stun:
            break
    return healed


def _recover(fight: Fight, patient_id: int, track: Track, hours: int) -> tuple[int, int]:
    """Roll until the track is clear or the time is up. Returns the boxes healed and the hours left."""
    attributes, interval = RECOVERY[track]
    healed = 0
    while hours >= interval and _boxes(who := fight[patient_id], track) and not _why_no_rest(who):
        pool = attribute_pool(who, *attributes).plus(
            Term("Medicine", who.recovery_dice or 0), Term("Rapid Healing", who.stat("healing-dice"))
        )
        key = f"rest {who.id} {hours}"
        roll = fight.test(key, who.id, "test", pool, label=f"{TRACK_NAMES[track]} recovery")
        needed = 2 * interval if roll.glitch else interval
        if needed <= hours:
            healed += heal(fight, who.id, roll.scored, track)
        elif roll.scored:
            fight.note(f"{who.name}'s glitch doubles the time, and the rest ends before that roll heals.")
        hours = max(hours - needed, 0)
        if roll.glitch == "critical":
            (boxes,) = fight.context.dice.draw(1, SETBACK_SIDES)
            suffer_without_new_wounds(fight, who.id, boxes, track, "a critical glitch")
    return healed, hours


def _boxes(who: Combatant, track: Track) -> int:
    return who.stun if track == "S" else who.physical


def _give_edge(fight: Fight, combatant_id: int, points: int) -> int:
    who = fight[combatant_id]
    given = min(points, who.stat("edge") - who.edge_left)
    fight.change(who.id, edge_left=who.edge_left + given)
    return given


def _hours_text(hours: int) -> str:
    return counted(hours, "hour") if hours % HOURS_A_DAY else counted(hours // HOURS_A_DAY, "day")


def refresh(fight: Fight, request: Refresh) -> None:
    for who in _meant(fight, request.who):
        _give_edge(fight, who.id, request.points or who.stat("edge"))
        for each in () if request.points else _with_equipment(fight, who):
            fresh = combatant_of(rested(sheet_of(each)))
            weapons = (
                replace(old, rounds=max(old.rounds, new.rounds))
                for old, new in zip(each.weapons, fresh.weapons, strict=True)
            )
            fight.change(each.id, weapons=tuple(weapons))
        fight.verdict(f"{who.name} has {fight[who.id].edge_left}/{who.stat('edge')} Edge", "good")
    if not request.points:
        fight.note("Every weapon is loaded. Wounds stay: /party rest and /heal mend those.", detail=True)
    fight.report(f"{request.points} Edge back" if request.points else "Edge and ammo are refreshed")


def _with_equipment(fight: Fight, who: Combatant) -> list[Combatant]:
    return [
        each
        for each in fight.everyone
        if each.id == who.id or (each.is_equipment and each.player == who.player)
    ]


def _meant(fight: Fight, typed: str | None) -> list[Combatant]:
    """Those named, else all of the party whom the caller may act for."""
    if typed:
        return controlled(fight.encounter, typed, fight.caller)
    return [each for each in fight.everyone if each.group == PARTY and fight.caller.controls(each.player)]
