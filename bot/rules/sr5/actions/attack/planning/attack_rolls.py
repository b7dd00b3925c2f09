"""Turning a line of fire into its attack pool and its strikes."""

from msgspec import Struct
from msgspec.structs import replace

from bot.model.terms import Pool, Term, nonzero
from bot.model.wording import counted
from bot.rules.sr5.actions.attack.planning.blow import attack_blow
from bot.rules.sr5.actions.attack.planning.declaration import AttackDeclaration
from bot.rules.sr5.actions.attack.planning.lines_of_fire import Line
from bot.rules.sr5.actions.attack.planning.magical import empowered
from bot.rules.sr5.actions.attack.planning.pool import aim, recoil_compensation
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.positions import positions_in
from bot.rules.sr5.mechanics.distances import Range, range_for, range_to_all
from bot.rules.sr5.mechanics.effects import acting, effect_terms
from bot.rules.sr5.mechanics.needs import Situation
from bot.rules.sr5.mechanics.possum import sprung
from bot.rules.sr5.mechanics.switches import defense_terms
from bot.rules.sr5.rows.effects import Scope
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.scene import Distance
from bot.rules.sr5.state.strike import Stage, Strike
from bot.rules.sr5.state.weapon import Weapon

# The answer that Fix leaves when it was given a cover, which then wins over the map's.
TYPED_COVER = "typed cover"


class AttackRoll(Struct, frozen=True):
    """One attack roll, and the strikes that share its hits."""

    weapon: Weapon
    pool: Pool
    limit: int | None
    at: Range
    strikes: tuple[Strike, ...]
    scopes: frozenset[Scope]


def build_attack_roll(
    fight: Fight,
    attacker_id: int,
    declared: AttackDeclaration,
    line: Line,
    extra: tuple[Term, ...],
    number: int | str,
) -> AttackRoll:
    who, weapon, target = fight[attacker_id], line.weapon, line.targets[0]
    if weapon.is_melee:
        at = Range()
    elif declared.at and not declared.distance and declared.at != fight.encounter.square_of(target.id):
        at = range_for(fight, who, weapon, positions_in(fight.encounter).distance_to(who.id, declared.at))
    elif declared.at and target is who:
        at = range_for(fight, who, weapon, declared.distance or Distance(0))
    elif target is line.targets[-1] or weapon.blast:
        at = range_for(fight, who, weapon, positions_in(fight.encounter).distance(who.id, target.id))
    else:
        at = range_to_all(fight, who, weapon, line.targets)
    aimed = aim(
        Situation(fight, who, weapon, target, line.switches, line.rounds), line.action, at, declared.pool
    )
    recoil = (
        min(recoil_compensation(who, weapon) - fight.encounter.recoil(who), 0) if weapon.kind == "gun" else 0
    )
    pool = aimed.pool.plus(
        Term("recoil", recoil),
        *extra,
        *(() if weapon.is_melee else declared.jinks),
        Term("modifier", declared.modifier),
    )
    strikes = [
        _strike(fight, who, each, declared, line, at, f"{who.id}.{number}>{each.id}") for each in line.targets
    ]
    if declared.called_shot and declared.called_shot.shot.through:
        strikes[1] = replace(strikes[1], behind=strikes[0].key, blow=replace(strikes[1].blow, cap=None))
    return AttackRoll(weapon, pool, declared.limit or aimed.limit, at, tuple(strikes), aimed.scopes)


def _strike(
    fight: Fight,
    who: Combatant,
    target: Combatant,
    declared: AttackDeclaration,
    line: Line,
    at: Range,
    key: str,
) -> Strike:
    weapon, action, called_shot = line.weapon, line.action, declared.called_shot
    spray = min(action.defense + line.missing, 0) if action.defense < 0 else action.defense
    # The count of a short burst would show what a hidden NPC had left.
    by_name = action.kind == "melee" or (line.missing and fight.encounter.hides(who))
    strike = Strike(
        key=key,
        stage=Stage.DEFEND,
        attacker=who.id,
        target=target.id,
        kind="melee" if weapon.is_melee else "ranged",
        question=f"defend {target.id}",
        blow=attack_blow(who, target, weapon, action, called_shot, at, line.rounds),
        defense=nonzero(
            Term(action.name if by_name else counted(line.rounds, "bullet"), spray),
            Term(f"{weapon.choke} choke", weapon.spread.defense if weapon.spread else 0),
            Term(
                "set against the charge",
                int(weapon.is_melee and who.has("running") and target.initiative.delay == "holding"),
            ),
            *defense_terms(line.switches),
            *effect_terms(acting(fight.encounter, who), {"their-defense"}, target.id),
            Term("modifier", declared.defense_modifier),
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
        shot=called_shot.shot.id if called_shot else "",
        location=called_shot.location.id if called_shot and called_shot.location else "",
        side=called_shot.side if called_shot else "",
        picks=called_shot.picks if called_shot else None,
        wins_ties=action.wins_ties,
    )
    if (
        fight.encounter.map
        and not weapon.is_melee
        and not (fight.in_exchange and fight.answered(TYPED_COVER))
    ):
        strike = replace(strike, cover=positions_in(fight.encounter).cover(who.id, target.id))
    if weapon.power or who.abilities.powers or who.abilities.foci:
        strike = empowered(fight, strike, weapon)
    if target.plane == "astral" and not strike.blow.astral:
        strike = replace(strike, undefended=True)
    return sprung(fight, strike)


def split_pool(attack_rolls: list[AttackRoll], edge_dice: int) -> list[AttackRoll]:
    """Multiple Attacks: every modifier and the Edge dice go in before the pool is divided."""
    split = []
    for number, attack_roll in enumerate(attack_rolls):
        pool = attack_roll.pool.plus(Term("Edge", edge_dice))
        whole = max(pool.total, 0)
        share = whole // len(attack_rolls) + (number < whole % len(attack_rolls))
        pool = pool.plus(Term(f"split {len(attack_rolls)} ways", share - whole))
        split.append(replace(attack_roll, pool=pool))
    return split
