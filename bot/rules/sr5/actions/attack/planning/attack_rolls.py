"""Turning a line of fire into its attack pool and its strikes."""

from msgspec import Struct
from msgspec.structs import replace

from bot.model.requests import Attack
from bot.model.terms import Pool, Term, nonzero
from bot.model.wording import counted
from bot.rules.sr5.actions.attack.planning.blow import attack_blow
from bot.rules.sr5.actions.attack.planning.called_shots import CalledShot, side_struck
from bot.rules.sr5.actions.attack.planning.lines_of_fire import Line
from bot.rules.sr5.actions.attack.planning.pool import aim, recoil_compensation
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.distances import Range, distance_between, range_for, range_to_all
from bot.rules.sr5.mechanics.effects import effect_terms
from bot.rules.sr5.mechanics.needs import Situation
from bot.rules.sr5.mechanics.switches import defense_terms
from bot.rules.sr5.rows.effects import Scope
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.strike import Strike
from bot.rules.sr5.state.weapon import Weapon


class AttackRoll(Struct, frozen=True):
    """One attack roll, and the strikes that share its hits."""

    weapon: Weapon
    pool: Pool
    limit: int | None
    at: Range
    strikes: tuple[Strike, ...]
    scopes: frozenset[Scope]


def build_shot(
    fight: Fight,
    attacker_id: int,
    request: Attack,
    line: Line,
    call: CalledShot | None,
    extra: tuple[Term, ...],
    number: int | str,
) -> AttackRoll:
    who, weapon, target = fight[attacker_id], line.weapon, line.targets[0]
    if weapon.is_melee:
        at = Range()
    elif target is line.targets[-1] or weapon.blast:
        at = range_for(fight, who, weapon, distance_between(fight.encounter, who, target))
    else:
        at = range_to_all(fight, who, weapon, line.targets)
    aimed = aim(
        Situation(fight, who, weapon, target, line.switches, line.rounds), line.action, at, request.pool
    )
    recoil = min(recoil_compensation(who, weapon) - who.recoil, 0) if weapon.kind == "gun" else 0
    pool = aimed.pool.plus(
        Term("recoil", recoil),
        *extra,
        *(() if weapon.is_melee else request.imposed),
        Term("modifier", request.modifier),
    )
    strikes = [
        _strike(fight, who, each, request, line, call, at, f"{who.id}.{number}>{each.id}")
        for each in line.targets
    ]
    if call and call.shot.through:
        strikes[1] = replace(strikes[1], behind=strikes[0].key, blow=replace(strikes[1].blow, cap=None))
    return AttackRoll(weapon, pool, request.limit or aimed.limit, at, tuple(strikes), aimed.scopes)


def _strike(
    fight: Fight,
    who: Combatant,
    target: Combatant,
    request: Attack,
    line: Line,
    call: CalledShot | None,
    at: Range,
    key: str,
) -> Strike:
    weapon, action = line.weapon, line.action
    spray = min(action.defense + line.missing, 0) if action.defense < 0 else action.defense
    # The count of a short burst would show what a hidden NPC had left.
    by_name = action.kind == "melee" or (line.missing and fight.encounter.hides(who))
    possum = who.effect("playing-possum")
    return Strike(
        key=key,
        stage="notice" if possum else "defend",
        attacker=who.id,
        target=target.id,
        kind="melee" if weapon.is_melee else "ranged",
        question=f"defend {target.id}",
        blow=attack_blow(who, target, weapon, action, call, at, line.rounds),
        defense=nonzero(
            Term(action.name if by_name else counted(line.rounds, "round"), spray),
            Term(f"{weapon.choke} choke", weapon.spread.defense if weapon.spread else 0),
            Term(
                "set against the charge",
                int(weapon.is_melee and who.has("running") and target.initiative.delay == "holding"),
            ),
            *defense_terms(line.switches),
            *effect_terms(who, {"their-defense"}, target.id),
            Term("modifier", request.defense_modifier),
        ),
        weapon=weapon.name,
        action=action.id,
        ammo=weapon.loaded,
        toxin=weapon.toxin,
        rounds=line.rounds,
        reach=weapon.reach + action.reach + who.stat("reach"),
        nearest=at.nearest,
        farthest=at.farthest,
        switches=line.switches,
        shot=call.shot.id if call else "",
        location=call.location.id if call and call.location else "",
        side=side_struck(call, target) if call else "",
        picks=call.picks if call else None,
        wins_ties=action.wins_ties,
        notice=possum.power if possum else 0,
    )


def split_pool(shots: list[AttackRoll], edge_dice: int) -> list[AttackRoll]:
    """Multiple Attacks: every modifier and the Edge dice go in before the pool is divided."""
    split = []
    for number, shot in enumerate(shots):
        pool = shot.pool.plus(Term("Edge", edge_dice))
        whole = max(pool.total, 0)
        share = whole // len(shots) + (number < whole % len(shots))
        pool = pool.plus(Term(f"split {len(shots)} ways", share - whole))
        split.append(AttackRoll(shot.weapon, pool, shot.limit, shot.at, shot.strikes, shot.scopes))
    return split
