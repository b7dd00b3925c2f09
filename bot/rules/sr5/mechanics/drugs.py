"""Drugs and patches. A dose goes through up to three effects: its onset, its high and its crash.

Each counts its own Combat Turns down, so that it can be carried from one fight to the next.
"""

import re
from typing import NamedTuple

from bot.errors import Refusal
from bot.model.names import fold
from bot.model.record import Tone
from bot.model.wording import counted
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.effects import (
    TURNS_A_MINUTE,
    alter_effect,
    described,
    end_effect,
    put_effect,
    remove_effect,
)
from bot.rules.sr5.mechanics.monitors import heal, suffer, suffer_without_new_wounds
from bot.rules.sr5.mechanics.pools import attribute_pool
from bot.rules.sr5.rows.drugs import DRUGS, DrugRow
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.effect import Effect

ONSET, HIGH, CRASH = "drug-onset", "drug-high", "drug-crash"
TEN_MINUTES, TURNS_AN_HOUR = 10 * TURNS_A_MINUTE, 60 * TURNS_A_MINUTE
HOURS_BEFORE_BODY = 12
USUAL_PATCH, STRONGEST_PATCH = 3, 6
STABILIZE_THRESHOLD = 3


class Dose(NamedTuple):
    drug: DrugRow
    rating: int = 0  # of a stim patch

    def __str__(self) -> str:
        return f"{self.drug.name} {self.rating}" if self.rating else self.drug.name


def dose_named(typed: str) -> Dose | None:
    """By a drug's whole name, which for a stim patch may end in its rating."""
    match = re.fullmatch(r"(.*?)(?:rating|r(?=[0-9]))?([0-9]*)", fold(typed))
    assert match, "every part of the pattern may be empty"
    drug = next((row for name, row in DRUGS.named if fold(name) == match[1]), None)
    if drug is None or not match[2]:
        return Dose(drug) if drug else None
    if drug.patch != "stim":
        raise Refusal(f"{drug.name} has no rating. Leave out the number.")
    if match[2] not in map(str, range(1, STRONGEST_PATCH + 1)):
        raise Refusal(f"A stim patch has a rating from 1 to {STRONGEST_PATCH}, as in stim patch 4.")
    return Dose(drug, int(match[2]))


def read_dose(typed: str) -> Dose:
    return dose_named(typed) or Dose(DRUGS.find(typed))


def carried(who: Combatant) -> list[Dose]:
    return [read_dose(each) for each in who.abilities.drugs]


def stage(stage_id: str, drug: DrugRow, turns_left: int, power: int = 0) -> Effect:
    """A high's `power` is the Turns that it lasts in all, or a stim patch's rating."""
    return Effect(
        id=stage_id,
        name={ONSET: f"{drug.name} taking hold", HIGH: drug.name, CRASH: f"{drug.name} crash"}[stage_id],
        drug=drug.id,
        turns_left=turns_left,
        power=power,
        changes={ONSET: {}, HIGH: drug.changes, CRASH: drug.crash_changes}[stage_id],
        dice=drug.crash_dice if stage_id == CRASH else 0,
    )


def take(fight: Fight, combatant_id: int, dose: Dose, giver: Combatant | None = None) -> None:
    who, drug = fight[combatant_id], dose.drug
    if not who.traits.has_metabolism or who.status == "dead":
        raise Refusal(f"{drug.name} would do nothing for {who.name}.")
    if drug.patch == "stim":
        at_hand = (each.rating for each in carried(giver or who) if each.drug is drug)
        _stimulate(fight, who, drug, dose.rating or max(at_hand, default=0) or USUAL_PATCH)
    elif drug.patch:
        _stabilize(fight, who, drug)
    else:
        _overdose(fight, who, drug)
        _begin(fight, who.id, drug)


def _begin(fight: Fight, combatant_id: int, drug: DrugRow) -> None:
    """Between fights there is time to wait for it."""
    who = fight[combatant_id]
    if not drug.speed or fight.encounter.between_fights:
        _take_hold(fight, who.id, drug)
    elif not any((each.id, each.drug) == (ONSET, drug.id) for each in who.effects):
        # As with a toxin, the round in which it is taken does not count.
        _enter(fight, who.id, stage(ONSET, drug, drug.speed + 1))


def _overdose(fight: Fight, who: Combatant, drug: DrugRow) -> None:
    running = dict.fromkeys(each.drug for each in who.effects if each.id in (ONSET, HIGH))
    clashing = [DRUGS[each] for each in running if DRUGS[each].changes.keys() & drug.changes.keys()]
    if not clashing:
        return
    stun = sum(each.addiction for each in (drug, *clashing))
    fight.note(f"{who.name} overdoses: {stun} Stun to resist.", tone="bad")
    pool = attribute_pool(who, "body", "willpower")
    stun -= fight.test(f"overdose {who.id}", who.id, "resist", pool, label="overdose").scored
    if stun > 0:
        suffer(fight, who.id, stun, "S", "the overdose")


def _take_hold(fight: Fight, combatant_id: int, drug: DrugRow) -> None:
    if drug.lasts == "rolled-minutes":
        label = f"{drug.name}'s duration"
        turns = TEN_MINUTES * fight.sum_dice(f"{drug.id} duration {combatant_id}", combatant_id, 1, label)
    else:
        turns = TURNS_AN_HOUR * max(HOURS_BEFORE_BODY - fight[combatant_id].stat("body"), 1)
    _enter(fight, combatant_id, stage(HIGH, drug, turns, turns))


def _enter(fight: Fight, combatant_id: int, effect: Effect) -> None:
    put_effect(fight, combatant_id, effect)
    who = fight[combatant_id]
    tone: Tone = "bad" if effect.id == CRASH else "plain"
    fight.note(f"{who.name}: {described(fight.encounter, who, effect)}.", tone=tone)


def wears_stim_patch(who: Combatant) -> bool:
    return any(each.drug and DRUGS[each.drug].patch == "stim" for each in who.effects)


def _stimulate(fight: Fight, who: Combatant, patch: DrugRow, rating: int) -> None:
    if wears_stim_patch(who):
        raise Refusal(f"{who.name} wears a stim patch already, and a second would add nothing.")
    if not who.stun:
        raise Refusal(f"{who.name} has no Stun for a stim patch to remove.")
    removed = heal(fight, who.id, min(rating, who.stun), "S")
    put_effect(fight, who.id, stage(HIGH, patch, rating * TEN_MINUTES, rating))
    fight.note(
        f"A rating {rating} stim patch takes {removed} Stun off {who.name}. "
        f"In {counted(10 * rating, 'minute')} it deals {rating + 1}."
    )


def _stabilize(fight: Fight, who: Combatant, patch: DrugRow) -> None:
    if not who.has("dying"):
        raise Refusal(f"A trauma patch is for someone who is dying, and {who.name} is not.")
    is_stable = patch.patch == "wireless-trauma"
    if not is_stable:
        pool = attribute_pool(who, "body", "logic")
        is_stable = fight.test(
            f"trauma patch {who.id}",
            who.id,
            "test",
            pool,
            limit=who.mental_limit,
            threshold=STABILIZE_THRESHOLD,
            label=patch.name,
        ).passed
    if is_stable:
        remove_effect(fight, who.id, "dying")
        fight.note(f"The patch stabilizes {who.name}.", tone="good")
    else:
        fight.note(f"The patch fails to stabilize {who.name}.", tone="bad")


def turns_to_next_change(who: Combatant) -> int | None:
    """Until a drug takes hold or wears off."""
    return min((each.turns_left for each in who.effects if each.id in (ONSET, HIGH)), default=None)


def pass_time(fight: Fight, combatant_id: int, turns: int) -> None:
    """Run the clock of every dose and of a toxin's after-effects, from each change to the next."""
    while turns and (doses := [each for each in fight[combatant_id].effects if each.turns_left]):
        step = min(turns, *(each.turns_left for each in doses))
        turns -= step
        for effect in doses:
            if effect.turns_left > step:
                alter_effect(fight, combatant_id, effect, turns_left=effect.turns_left - step)
        for effect in doses:
            if effect.turns_left <= step and end_effect(fight, combatant_id, effect):
                _move_on(fight, fight[combatant_id], effect)


def _move_on(fight: Fight, who: Combatant, ended: Effect) -> None:
    if who.status == "dead":
        return
    if ended.id == ONSET:
        _take_hold(fight, who.id, DRUGS[ended.drug])
        return
    fight.note(f"Over for {who.name}: {ended.title}.")
    if ended.id != HIGH:
        return
    drug = DRUGS[ended.drug]
    if drug.patch:
        suffer_without_new_wounds(fight, who.id, ended.power + 1, "S", "the spent stim patch")
    elif drug.crash_stun:
        suffer(fight, who.id, drug.crash_stun, "S", f"the {drug.name} crash")
    if drug.crash_dice or drug.crash_changes:
        _enter(fight, who.id, stage(CRASH, drug, ended.power))
