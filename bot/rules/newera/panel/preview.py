"""The live line of the action panel: what the choices so far would cost and roll, and the chance."""

from collections.abc import Iterator

from bot.dice.chances import percent
from bot.model.record import Entry, Note, Roll, Verdict
from bot.model.requests import Act, Attack
from bot.model.terms import total
from bot.model.wording import counted, signed
from bot.rules.common.panels.acting import stand_in_note
from bot.rules.newera.actions.acts import declare_act
from bot.rules.newera.actions.attack_roll import attack_check
from bot.rules.newera.actions.declare import declare_attack
from bot.rules.newera.commands import free_checks
from bot.rules.newera.engine.fight import Fight
from bot.rules.newera.mechanics.checks import D20, Situation, check, sure_to_fail
from bot.rules.newera.mechanics.frames import pay
from bot.rules.newera.rows import ATTACKS, ActRow, SkillRow
from bot.rules.newera.state.combatant import DEFAULTS, Combatant
from bot.rules.newera.state.encounter import Action
from bot.rules.newera.timeline.turns import share_turn


def of_attack(fight: Fight, who: Combatant, target: Combatant, request: Attack) -> Iterator[Entry]:
    """Against Passive Agility, since a reaction is the target's to choose."""
    rehearsal = _rehearsal(fight, who)
    strike = pay(rehearsal, declare_attack(rehearsal, who.id, request, target))
    is_secret = fight.hides_from_caller(target) and target.can_act
    agility = DEFAULTS["dexterity"] if is_secret else target.passive_agility
    roll = attack_check(rehearsal, strike)
    # A natural 20 always hits, and a natural 1 always misses.
    faces = min(max(_faces_reaching(roll, agility + strike.defense_modifier), 1), D20 - 1)
    chance = 0 if sure_to_fail(who, ATTACKS[strike.kind].skill) else _chance(roll, faces)
    yield Verdict(f"{_dice(roll)} · {percent(chance)} to hit · {_frames(strike)}")
    yield Note(f"{ATTACKS[strike.kind].name}: {strike.damage} {strike.damage_type}.")
    yield from _warnings(rehearsal, strike)
    yield Note(f"The chance is if {target.name} does not react.", detail=True)
    if is_secret:
        yield stand_in_note(target.name)


def of_act(fight: Fight, who: Combatant, row: ActRow, request: Act) -> Iterator[Entry]:
    rehearsal = _rehearsal(fight, who)
    if row.id != "abandon":
        declared = pay(rehearsal, declare_act(rehearsal, who.id, row, request))
        figures = [_frames(declared)]
        if row.skill:
            situation = Situation.typed(declared.modifier, declared.switches)
            figures[:0] = _figures(
                check(rehearsal, who, row.skill, "test", situation, difficulty=row.difficulty)
            )
        yield Verdict(" · ".join(figures))
        yield from _warnings(rehearsal, declared)
    yield Note(row.summary)


def of_check(fight: Fight, who: Combatant, row: SkillRow, request: Act) -> Iterator[Entry]:
    rehearsal = Fight.looking_at(fight.encounter, fight.caller)
    free_checks.by_act(rehearsal, [who], row, request)
    yield Verdict(" · ".join(_figures(rehearsal.rolls[0])) if rehearsal.rolls else "It fails without a roll")


def _rehearsal(fight: Fight, who: Combatant) -> Fight:
    rehearsal = Fight.looking_at(fight.encounter, fight.caller)
    share_turn(rehearsal, who.id)
    rehearsal.entries = []
    return rehearsal


def _warnings(rehearsal: Fight, action: Action) -> Iterator[Note]:
    yield from (each for each in rehearsal.take_notes() if each.tone == "warning")
    if action.owed:
        yield Note(f"It lands next turn, after {counted(action.owed, 'more frame')}.", tone="warning")


def _frames(action: Action) -> str:
    return counted(total(action.cost), "frame")


def _figures(roll: Roll) -> list[str]:
    if roll.threshold is None:
        return [_dice(roll)]
    return [_dice(roll), f"{percent(_chance(roll, _faces_reaching(roll, roll.threshold)))} to succeed"]


def _dice(roll: Roll) -> str:
    bonus = signed(roll.pool.total) if roll.pool.total else ""
    return f"d20{bonus}" + (f" with {roll.edge}" if roll.dropped else "")


def _faces_reaching(roll: Roll, difficulty: int) -> int:
    return min(max(D20 + 1 + roll.pool.total - difficulty, 0), D20)


def _chance(roll: Roll, faces: int) -> float:
    """That the die which is kept shows one of so many highest faces."""
    once = faces / D20
    if not roll.dropped:
        return once
    return 1 - (1 - once) ** 2 if roll.edge.startswith("advantage") else once**2
