"""The two stat keys in which a sheet keeps what a fight leaves behind: `care` and `pending`."""

import re
from typing import Any

from bot.errors import Refusal
from bot.model.names import find, fold
from bot.rules.sr5.mechanics import drugs
from bot.rules.sr5.mechanics.effects import TURNS_A_MINUTE
from bot.rules.sr5.mechanics.pending import is_pending
from bot.rules.sr5.mechanics.toxins import AFTER_EFFECT_TURNS
from bot.rules.sr5.rows.drugs import DRUGS, DrugRow
from bot.rules.sr5.rows.effects import EFFECTS
from bot.rules.sr5.rows.gear import TOXINS
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.effect import Effect

_AILMENTS = [
    *((row.name, row.id) for row in EFFECTS if is_pending(row.id) and row.tick != "toxin"),
    *((row.name, row.id) for row in TOXINS),
]
_AFTER_EFFECTS = {effect_id for row in TOXINS for effect_id in row.effects}
_STAGES = {drugs.ONSET: "-onset", drugs.HIGH: "", drugs.CRASH: "-crash"}
_DRUG_STAGES = {fold(row.id + suffix): (stage, row) for row in DRUGS for stage, suffix in _STAGES.items()}


def care_items(who: Combatant) -> list[str]:
    """The care that the present wounds have had."""
    had = {
        "first-aid": who.treated,
        "heal": who.spell_healed,
        f"medicine+{who.recovery_dice}": who.recovery_dice is not None,
    }
    return [care for care, is_had in had.items() if is_had and (who.physical or who.stun)]


def read_care(items: list[str]) -> dict[str, Any]:
    """The combatant's fields."""
    fields: dict[str, Any] = {"treated": False, "spell_healed": False, "recovery_dice": None}
    for item in items:
        match = re.fullmatch(r"(first[- ]?aid)|(heal)|medicine(?:\s*\+([0-9]{1,3}))?", item.lower())
        if match is None:
            raise Refusal(
                "care lists what the wounds have had, as in care=first-aid,heal,medicine+2 or care=none."
            )
        if match[1]:
            fields["treated"] = True
        elif match[2]:
            fields["spell_healed"] = True
        else:
            fields["recovery_dice"] = int(match[3] or 0)
    return fields


def pending_items(who: Combatant) -> list[str]:
    """Each as its id, then its power and the tries at treating it: `narcoject/15`, `dying/0/2`.

    A drug has the rounds that are left, and then those of the whole high or a patch's rating: `jazz/790/800`.
    A toxin's after-effect has only the first: `nausea/190`.
    """
    items = []
    for effect in who.effects:
        if effect.drug:
            power = f"/{effect.power}" if effect.power else ""
            items.append(f"{effect.drug}{_STAGES[effect.id]}/{effect.turns_left}{power}")
        elif effect.turns_left:
            items.append(f"{effect.id}/{effect.turns_left}")
        # Boxes that were set by hand may have ended the overflow.
        if is_pending(effect.id) and (effect.id != "dying" or who.physical > who.physical_boxes):
            name = effect.toxin_id if effect.id == "poisoned" else effect.id
            numbers = f"/{effect.power}/{effect.tries}" if effect.tries else f"/{effect.power}"
            items.append(name + numbers if effect.power or effect.tries else name)
    return items


def with_pending(who: Combatant, items: list[str], round_number: int) -> tuple[Effect, ...]:
    """The combatant's effects, with these in place of the pending ones. Their clocks start afresh."""
    read = {
        (each.id, each.toxin, each.drug): each
        for each in (_read_pending(who, item, round_number) for item in items)
    }
    return (*(each for each in who.effects if not (is_pending(each.id) or each.turns_left)), *read.values())


def _read_pending(who: Combatant, item: str, round_number: int) -> Effect:
    match = re.fullmatch(r"([^/]+)(?:/([0-9]{1,5}))?(?:/([0-9]{1,5}))?", item)
    if match is None:
        raise Refusal(
            "pending lists what still ails someone, as in pending=bleedout,narcoject/15 or pending=none."
        )
    if found := _DRUG_STAGES.get(fold(match[1])):
        return _read_drug(*found, int(match[2] or 0), int(match[3] or 0))
    if fold(match[1]) in _AFTER_EFFECTS:
        return Effect(id=fold(match[1]), turns_left=int(match[2] or 0) or AFTER_EFFECT_TURNS)
    ailment = find(match[1], _AILMENTS, "pending effect")
    if toxin := TOXINS.rows.get(ailment):
        return Effect(id="poisoned", name=toxin.name, toxin=toxin.id, power=int(match[2] or toxin.power))
    minutes = {"dying": who.stat("body"), "slow-death": 1}.get(ailment)
    return Effect(
        id=ailment,
        power=int(match[2] or EFFECTS[ailment].power),
        tries=int(match[3] or 0),
        until=round_number + minutes * TURNS_A_MINUTE if minutes else 0,
    )


def _read_drug(stage: str, drug: DrugRow, turns_left: int, power: int) -> Effect:
    if drug.patch and not (
        drug.patch == "stim" and stage == drugs.HIGH and 0 < power <= drugs.STRONGEST_PATCH
    ):
        raise Refusal("Only a stim patch is pending, with its rounds and rating: pending=stim-patch/800/4.")
    if not turns_left:
        raise Refusal(f"{drug.name} needs the rounds that are left, as in pending={drug.id}/400.")
    return drugs.stage(stage, drug, turns_left, (power or turns_left) if stage == drugs.HIGH else 0)
