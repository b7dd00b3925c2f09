"""Checks an attack, pays for it and works out its numbers, without rolling a die.

The real attack, autocomplete and the odds all come through `prepare`, so they cannot disagree.
"""

from dataclasses import dataclass

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import counted
from bot.model.requests import Attack
from bot.model.terms import Pool, Term, nonzero
from bot.rules.sr5.attack import arming
from bot.rules.sr5.attack.blow import attack_blow
from bot.rules.sr5.attack.called import Call, check_call, pay_for_call, read_call, side_struck
from bot.rules.sr5.attack.pool import aim, attack_skill, recoil_compensation
from bot.rules.sr5.budget import once_a_turn, pay_initiative, require_able, take_action
from bot.rules.sr5.combatant import Combatant
from bot.rules.sr5.distances import Range, distance_between, range_for, read_distance, remember_distance
from bot.rules.sr5.effects import add_effect, banned_by, effect_terms, remove_effect, use_up
from bot.rules.sr5.fight import Fight
from bot.rules.sr5.movement import start_running
from bot.rules.sr5.restrictions import Situation, require, require_training
from bot.rules.sr5.rows.actions import AttackRow
from bot.rules.sr5.rows.base import Cost
from bot.rules.sr5.rows.effects import Scope
from bot.rules.sr5.strike import Strike
from bot.rules.sr5.switches import check_switches, defense_terms, read_switches
from bot.rules.sr5.weapon import FREE_FORM, Weapon


@dataclass(frozen=True)
class Shot:
    """One attack roll, and the strikes that share its hits."""

    weapon: Weapon
    pool: Pool
    limit: int | None
    at: Range
    strikes: tuple[Strike, ...]
    scopes: frozenset[Scope]


@dataclass(frozen=True)
class Plan:
    """`push` is the Edge dice of Push the Limit, paid for already."""

    action: AttackRow
    call: Call | None
    shots: tuple[Shot, ...]
    switches: tuple[str, ...]
    push: int | None = None


@dataclass(frozen=True)
class _Line:
    """A weapon brought to bear on the targets of one roll."""

    weapon: Weapon
    action: AttackRow
    targets: tuple[Combatant, ...]
    switches: tuple[str, ...]
    rounds: int = 0
    missing: int = 0


def prepare(fight: Fight, attacker_id: int, request: Attack, targets: list[Combatant]) -> Plan:
    require_able(fight, attacker_id)
    switches, call = read_switches(request.switches), read_call(request)
    weapons = arming.pick_weapons(fight[attacker_id], request, switches, call.shot if call else None)
    actions = [arming.pick_action(fight, weapon, request.action) for weapon in weapons]
    action = actions[0]
    _check_targets(fight, attacker_id, targets, weapons[0], call)
    if action.runs or "running" in switches:
        start_running(fight, attacker_id)
    for target in targets:
        situation = Situation(fight, fight[attacker_id], weapons[0], target, switches, action.rounds)
        _check(situation, action, call, first=target is targets[0])
    if request.range:
        for target in targets:
            remember_distance(fight, attacker_id, target, read_distance(request.range))
    cost = _pay(fight, attacker_id, action, switches, targets[0])
    lines = _fire(
        fight, attacker_id, _lines(fight, attacker_id, request, weapons, actions, targets, call, switches)
    )
    called = pay_for_call(fight, attacker_id, call, targets[0], switches) if call else ()
    push = fight.push(attacker_id, request.edge)
    shots = [_shot(fight, attacker_id, request, line, call, called, n) for n, line in enumerate(lines)]
    if len(shots) > 1:
        shots, push = _split(shots, push or 0), push and 0
    _finish(fight, attacker_id, lines, shots, cost)
    return Plan(action, call, tuple(shots), switches, push)


def follow_up(fight: Fight, first: Strike, request: Attack, dice: Term) -> Shot:
    """A second melee blow that costs nothing."""
    weapon = arming.pick_weapons(fight[first.attacker], request, first.switches)[0]
    line = _Line(weapon, arming.pick_action(fight, weapon, None), (fight[first.target],), first.switches)
    return _shot(fight, first.attacker, request, line, None, (dice,), "follow-up")


def _check_targets(
    fight: Fight, attacker_id: int, targets: list[Combatant], weapon: Weapon, call: Call | None
) -> None:
    if weapon.warhead:
        return
    if call and call.shot.through and len(targets) != 2:
        raise Refusal(f"{call.shot.name} needs two targets, as in target:Front,Rear.")
    for target in targets:
        if target.id == attacker_id:
            raise Refusal(
                f"{target.name} cannot attack themselves. Name another target, or say who attacks with as."
            )
        if target.status == "dead":
            fight.forbid(f"{target.name} is {'wrecked' if target.is_machine else 'dead'} already.")


def _check(situation: Situation, action: AttackRow, call: Call | None, *, first: bool) -> None:
    """What is checked once for the attack is checked with its `first` target."""
    fight, who = situation.fight, situation.actor
    require(action, situation)
    if call and (first or not call.shot.technique):
        check_call(call, situation)
    if not first:
        return
    check_switches(fight, situation.switches, melee=situation.weapon.is_melee)
    if effect := banned_by(who, "attack"):
        fight.forbid(f"{who.name} is {effect.title} and will not attack. The GM can use /effect remove.")
    if call and action.on_hit:
        raise Refusal(f"{action.name} has a result of its own, so no shot can be called with it.")
    if "miracle-shot" in situation.switches and not call:
        raise Refusal("Miracle Shot eases a called shot. Use it with /calledshot.")
    require_training(fight, who.id, action, situation.switches)


def _pay(
    fight: Fight, attacker_id: int, action: AttackRow, switches: tuple[str, ...], target: Combatant
) -> Cost:
    """Pay the initiative and Edge, and say what kind of action it is."""
    who = fight[attacker_id]
    opened = bool(action.opening) and fight.encounter.has_chance(who, action.opening, target.id)
    in_own_phase = fight.encounter.actor == who.id
    interrupts = action.cost == "interrupt" or "interrupt" in switches or (opened and not in_own_phase)
    if interrupts and not action.interrupt:
        raise Refusal(f"{action.name} has no interrupt form. Leave interrupt out of with.")
    if interrupts and action.opening and not opened:
        wanted = {
            "blocked": "a Block that has just stopped them",
            "touched": "their touch-only attack",
            "released": "them letting go of a clinch",
        }
        fight.forbid(f"{action.name} as an interrupt must follow {wanted[action.opening]}.")
    if action.once_a_turn:
        once_a_turn(fight, who.id, action.name)
    if action.edge:
        fight.spend_edge(who.id, action.name, action.edge)
    if action.initiative and not action.edge:
        # Not an interrupt: Full Offense may take the score below 0.
        fight.shift_score(who.id, -action.initiative)
        fight.note(f"{who.name} loses {action.initiative} initiative.", detail=True)
    else:
        pay_initiative(fight, who.id, action.name, action.interrupt if interrupts else action.initiative)
    if interrupts:
        return "interrupt"
    if action.kind == "melee" and remove_effect(fight, who.id, "kipped-up"):
        return "simple"
    return "complex" if who.is_machine else action.cost


def _lines(
    fight: Fight,
    attacker_id: int,
    request: Attack,
    weapons: list[Weapon],
    actions: list[AttackRow],
    targets: list[Combatant],
    call: Call | None,
    switches: tuple[str, ...],
) -> list[_Line]:
    """One line for each attack roll: a spread or a blast is one, Multiple Attacks are several."""
    drawn = actions[0].quick_draw or "quick-draw" in switches
    armed = []
    for number, (weapon, action) in enumerate(zip(weapons, actions, strict=True)):
        off_hand = number == 1 if len(weapons) > 1 else "off-hand" in switches
        off_hand = arming.bring_to_bear(fight, attacker_id, weapon, off_hand=off_hand, drawn=drawn)
        armed.append(
            _Line(
                weapon,
                action,
                tuple(targets),
                (*(s for s in switches if s != "off-hand"), *["off-hand"] * off_hand),
            )
        )
    weapon, who = weapons[0], fight[attacker_id]
    if len(weapons) == 1 and weapon.spread and weapon.spread.spreads:
        band = range_for(
            fight.scratch(), who, weapon, distance_between(fight.encounter, who, targets[0])
        ).band
        if len(targets) > weapon.spread.targets[band]:
            fight.forbid(
                f"A {weapon.choke} choke covers {weapon.spread.targets[band]} targets at this "
                f"range, not {len(targets)}."
            )
        return armed
    attacks = max(len(weapons), len(targets))
    if attacks == 1 or weapon.warhead or (call and call.shot.through):
        return armed[:1]
    skill = fight.operator(who.id).rating(attack_skill(who, weapon, actions[0])) or who.stat("autosoft")
    if request.pool is None and attacks > skill // 2:
        fight.forbid(
            "Multiple Attacks allows half the skill rating in attacks, "
            f"and {who.name} has too little for {attacks}."
        )
    picked = ((armed[n % len(armed)], targets[n % len(targets)]) for n in range(attacks))
    return [_Line(line.weapon, line.action, (target,), line.switches) for line, target in picked]


def _fire(fight: Fight, attacker_id: int, lines: list[_Line]) -> list[_Line]:
    """Spend each weapon's rounds, share them among its lines, and add up the recoil."""
    fired = []
    for line in lines:
        weapon, action = line.weapon, line.action
        sharing = [each for each in lines if each.weapon.name == weapon.name]
        if action.kind == "melee" or line is not sharing[0]:
            fired += [line] if action.kind == "melee" else []
            continue
        wanted = max(action.rounds, len(sharing))
        rounds = arming.expend(
            fight,
            attacker_id,
            weapon,
            wanted,
            needs_all=action.name if action.dv or wanted > action.rounds > 0 else "",
        )
        if action.mode and weapon.kind != FREE_FORM:
            arming.select_mode(fight, attacker_id, weapon, action.mode)
            fight.change_weapon(attacker_id, weapon.name, last_action=action.id)
        if weapon.kind == "gun" and action.mode != "SS":
            fight.change(attacker_id, recoil=fight[attacker_id].recoil + rounds)
        share = max(rounds // len(sharing), 1)
        fired += [
            _Line(weapon, action, each.targets, each.switches, share, max(action.rounds - share, 0))
            for each in sharing
        ]
    return fired


def _shot(
    fight: Fight,
    attacker_id: int,
    request: Attack,
    line: _Line,
    call: Call | None,
    extra: tuple[Term, ...],
    number: int | str,
) -> Shot:
    who, weapon, target = fight[attacker_id], line.weapon, line.targets[0]
    at = (
        Range()
        if weapon.is_melee
        else range_for(fight, who, weapon, distance_between(fight.encounter, who, target))
    )
    aimed = aim(
        Situation(fight, who, weapon, target, line.switches, line.rounds), line.action, at, request.pool
    )
    recoil = min(recoil_compensation(who, weapon) - who.recoil, 0) if weapon.kind == "gun" else 0
    pool = aimed.pool.plus(
        Term("recoil", recoil), *extra, *request.imposed, Term("modifier", request.modifier)
    )
    strikes = [
        _strike(fight, who, each, request, line, call, at, f"{who.id}.{number}>{each.id}")
        for each in line.targets
    ]
    if call and call.shot.through:
        strikes[1] = replace(strikes[1], behind=strikes[0].key, blow=replace(strikes[1].blow, cap=None))
    return Shot(weapon, pool, request.limit or aimed.limit, at, tuple(strikes), aimed.scopes)


def _strike(
    fight: Fight,
    who: Combatant,
    target: Combatant,
    request: Attack,
    line: _Line,
    call: Call | None,
    at: Range,
    key: str,
) -> Strike:
    weapon, action = line.weapon, line.action
    spray = min(action.defense + line.missing, 0) if action.defense < 0 else action.defense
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
            Term(action.name if action.kind == "melee" else counted(line.rounds, "round"), spray),
            Term(f"{weapon.choke} choke", weapon.spread.defense if weapon.spread else 0),
            Term(
                "set against the charge",
                int(weapon.is_melee and who.has("running") and target.delay == "holding"),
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


def _split(shots: list[Shot], edge_dice: int) -> list[Shot]:
    """Multiple Attacks: every modifier and the Edge dice go in before the pool is divided."""
    split = []
    for number, shot in enumerate(shots):
        pool = shot.pool.plus(Term("Edge", edge_dice))
        whole = max(pool.total, 0)
        share = whole // len(shots) + (number < whole % len(shots))
        pool = pool.plus(Term(f"split {len(shots)} ways", share - whole))
        split.append(Shot(shot.weapon, pool, shot.limit, shot.at, shot.strikes, shot.scopes))
    return split


def _finish(fight: Fight, attacker_id: int, lines: list[_Line], shots: list[Shot], cost: Cost) -> None:
    """What the attack uses up and leaves behind, now that its pools are known."""
    action, weapon = lines[0].action, lines[0].weapon
    for shot in shots:
        use_up(fight, fight.operator(attacker_id).id, {*shot.scopes, "their-defense"}, shot.strikes[0].target)
    remove_effect(fight, attacker_id, "playing-possum")
    take_action(fight, attacker_id, cost, attack=True, shooting=weapon.kind == "gun")
    if cost == "interrupt":
        fight.change(attacker_id, chances=())
    if action.after:
        add_effect(fight, attacker_id, action.after)
    if action.unreadies:
        fight.change_weapon(attacker_id, weapon.name, unready=True)
    if action.upkeep and (hold := fight.encounter.hold_of(fight[attacker_id])):
        fight.swap_hold(hold, replace(hold, kept=fight.encounter.turn.phase))
