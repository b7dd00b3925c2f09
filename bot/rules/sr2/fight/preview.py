"""The live line of the attack panel: what the choices so far would roll, and the chance to hit."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

from msgspec.structs import replace

from bot.dice.chances import Chances, at_least, certain, percent
from bot.model.imposed import NOTHING_IMPOSED, Imposed
from bot.model.record import Entry, Note, Verdict
from bot.model.requests import Attack
from bot.model.wording import counted
from bot.rules.common.panels.acting import stand_in_note
from bot.rules.sr2.contender import Contender
from bot.rules.sr2.fight import attack, landing
from bot.rules.sr2.fight.state import Combatant
from bot.rules.sr2.fight.target_numbers import melee_tn, skill_dice
from bot.rules.sr2.fight.working_copy import Fight
from bot.rules.sr2.success_test import success_chances
from bot.rules.sr2.typical import with_typical_stats

TYPICAL_STATS = {"unarmed-combat": 3}


class SituateShot(Protocol):
    def __call__(self, attackers: list[int], *, range_typed: bool) -> Imposed: ...


@dataclass(frozen=True)
class VehicleTarget:
    """One of the chase's vehicles, and what the chase imposes on a shot at it."""

    vehicle: Contender
    situate: SituateShot


def preview(
    fight: Fight, who: Combatant, target: Combatant | VehicleTarget, request: Attack
) -> Iterator[Entry]:
    """Rehearsed on a copy of the fight. The target is taken to add no pool dice."""
    rehearsal, imposed = Fight.looking_at(fight.encounter, fight.caller), NOTHING_IMPOSED
    aimed_at: Contender
    if isinstance(target, VehicleTarget):
        aimed_at, imposed = target.vehicle, target.situate([who.id], range_typed=bool(request.range))
    else:
        aimed_at = rehearsal.put(_stand_in(target)) if fight.hides_from_caller(target) else target
        if situate := fight.context.situate:
            imposed = situate([who.id], [target.id], range_typed=bool(request.range))
    made = attack.make(rehearsal, who.id, aimed_at, request, imposed)
    (roll,) = rehearsal.rolls
    ours, theirs = success_chances(roll.size, roll.tn or 0), certain(0)
    if made.weapon.is_melee and isinstance(aimed_at, Combatant):
        theirs = _fighting_back(aimed_at, who, made, request)
        if fight.hides_from_caller(aimed_at):
            yield stand_in_note(aimed_at.name)
    # A tie goes to the attacker, who still needs one success.
    hit = sum(chance * at_least(ours, max(opposed, 1)) for opposed, chance in enumerate(theirs))
    yield Verdict(f"{counted(roll.size, 'die', 'dice')} · TN {roll.tn} · {percent(hit)} to hit")
    yield Note(f"{made.title} · {made.damage}")
    yield from (each for each in rehearsal.entries if isinstance(each, Note) and _is_remark(each))


def _is_remark(note: Note) -> bool:
    return note.detail and note.tone == "warning"


def _stand_in(who: Combatant) -> Combatant:
    effects = tuple(replace(each, tn=0) for each in who.effects)
    return replace(with_typical_stats(who, TYPICAL_STATS), weapons=(), effects=effects)


def _fighting_back(target: Combatant, attacker: Combatant, made: attack.Made, request: Attack) -> Chances:
    if not target.can_act:
        return certain(0)
    weapon = landing.guard(target)
    tn = melee_tn(target, weapon, attacker, made.weapon.reach, {}).plus(*attack.defense_terms(made, request))
    return success_chances(skill_dice(target, weapon), tn.total)
