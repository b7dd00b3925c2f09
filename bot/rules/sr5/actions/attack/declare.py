"""Making the attack: it is paid for, rolled and shown at once, and its strikes go on their way."""

from typing import Any, cast

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.requests import Attack
from bot.model.terms import Term
from bot.model.wording import listed
from bot.rules.common.limits import MAX_GRENADES, require_few_strikes
from bot.rules.common.on_the_map.sight import read_aim
from bot.rules.common.roster import find_combatants
from bot.rules.sr5.actions.attack.area.blasts import read_metres
from bot.rules.sr5.actions.attack.area.launching import TRIGGERS, launch
from bot.rules.sr5.actions.attack.planning.arming import misfires, pick_weapons
from bot.rules.sr5.actions.attack.planning.declaration import AttackDeclaration, read_attack
from bot.rules.sr5.actions.attack.planning.plan import Plan, follow_up, prepare
from bot.rules.sr5.actions.attack.planning.quick_draw import quick_draw
from bot.rules.sr5.actions.attack.resolution.follow_through import obstacles
from bot.rules.sr5.engine.fight import ANY_ROLL, Fight
from bot.rules.sr5.mechanics.aiming import aim_blast
from bot.rules.sr5.mechanics.budget import charge
from bot.rules.sr5.mechanics.burn_edge import burn_edge
from bot.rules.sr5.mechanics.distances import Range
from bot.rules.sr5.rows.actions import ATTACKS, SWITCHES
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.strike import Strike
from bot.rules.sr5.state.weapon import FREE_FORM

SMACKDOWN_HITS = 4
# The results whose direction is the attacker's to choose.
STEERED = ("push", "herd", "throw")


def attack(fight: Fight, request: Attack) -> None:
    declared, actors = read_attack(request, fight.exchange.imposed), fight.exchange.actors
    if len(actors) > 1:
        _volley(fight, actors, declared, request)
        return
    throws = _has_warhead(fight, actors[0], declared)
    if throws and fight[actors[0]].is_up:
        _require_room_for_blasts(fight, 1, request.target)
    _make(fight, actors[0], _with_targets(fight, declared, request, throws=throws), throws=throws)


def attack_as(fight: Fight, attacker_id: int, declared: AttackDeclaration) -> None:
    _make(fight, attacker_id, declared, throws=_has_warhead(fight, attacker_id, declared))


def _make(fight: Fight, attacker_id: int, declared: AttackDeclaration, *, throws: bool) -> None:
    if throws:
        plan = _ready(fight, attacker_id, declared)
        if plan and plan.attack_rolls[0].weapon.blast:
            launch(fight, attacker_id, declared, plan, unerring=_smacks_down(fight, attacker_id, plan))
        elif plan:
            # On the astral plane, Astral Combat has taken the place of the grenade in hand.
            _roll(fight, attacker_id, plan)
        return
    for trigger in (each for each in declared.switches if each in TRIGGERS):
        raise Refusal(f"{SWITCHES[trigger].name} is a grenade's trigger. Name the grenade with weapon.")
    if plan := _ready(fight, attacker_id, declared):
        _roll(fight, attacker_id, plan)


def _require_room_for_blasts(fight: Fight, throwers: int, typed_targets: str) -> None:
    require_few_strikes(throwers, len(read_metres(fight.encounter, typed_targets)) if typed_targets else 1)
    if len(fight.encounter.field.grenades) + throwers > MAX_GRENADES:
        raise Refusal(
            f"A fight holds at most {MAX_GRENADES} live grenades. Throw fewer, or let some go off first."
        )


def _has_warhead(fight: Fight, attacker_id: int, declared: AttackDeclaration) -> bool:
    return bool(pick_weapons(fight[attacker_id], declared)[0].blast)


def _with_targets(
    fight: Fight, declared: AttackDeclaration, request: Attack, *, throws: bool
) -> AttackDeclaration:
    typed, at = request.target, request.at
    if throws:
        named = read_metres(fight.encounter, typed) if typed or not at else {}
        square, given_metres = aim_blast(fight.encounter, at, typed, named)
        return replace(declared, targets=named, at=square, given_metres=given_metres)
    if at:
        read_aim(fight.encounter, at)
        if not (typed and declared.action and declared.action.on_hit in STEERED):
            raise Refusal(
                "at aims a grenade, or says where to push, herd or throw. Name the grenade with weapon."
            )
    return replace(declared, targets={each.id: 0 for each in standing_targets(fight, typed)})


def standing_targets(fight: Fight, typed: str) -> list[Combatant]:
    """Naming a group leaves out those of it who are down already."""
    if "@" in typed and not any("@" in each.name for each in fight.everyone):
        raise Refusal("Only a blast's targets carry metres. Name the grenade with weapon, or use range.")
    named = find_combatants(fight.encounter, typed)
    return [
        each for each in named if each.is_up or not each.group or each.name.casefold() in typed.casefold()
    ] or named


def strike_again(fight: Fight, first: Strike) -> None:
    """The second blow of a Finishing Move."""
    action = ATTACKS[first.action]
    declared = read_attack(cast(Attack, fight.exchange.request), fight.exchange.imposed)
    try:
        attack_roll = follow_up(fight, first, declared, Term(action.name, action.follow_up_dice))
    except Refusal:
        # A stage must never refuse, or its prompt could not be answered.
        attack_roll = None
    if attack_roll is None or attack_roll.weapon.name != first.weapon or attack_roll.weapon.dropped:
        fight.note(f"{fight[first.attacker].name} no longer has the {first.weapon} for a second blow.")
        return
    (strike,) = attack_roll.strikes
    roll = fight.test(
        strike.key, first.attacker, "attack", attack_roll.pool, limit=attack_roll.limit, label="second blow"
    )
    _send(fight, strike, hits=roll.scored, glitch=roll.glitch, question=f"defend again {strike.target}")


def _ready(fight: Fight, attacker_id: int, declared: AttackDeclaration) -> Plan | None:
    """Prepare the attack, after any Quick Draw. None if the draw fails."""
    if declared.draws_quickly:
        trial = prepare(fight.scratch(), attacker_id, declared)
        fight.revise(title=_title(fight, attacker_id, trial))
        drawn = quick_draw(fight, attacker_id, trial)
        if not drawn:
            return None
        if len(drawn) < len(trial.attack_rolls):
            targets = {strike.target: 0 for attack_roll in drawn for strike in attack_roll.strikes}
            declared = replace(declared, weapons=(drawn[0].weapon.name,), targets=targets)
            if drawn[0] is not trial.attack_rolls[0]:
                declared = declared.including("off-hand")
    # Edge declared ahead goes into the pool before Multiple Attacks divides it.
    who = fight.operator(attacker_id)
    rolls = "smackdown" not in (*who.declared_edge, *declared.switches)
    if rolls and who.edge_left and fight.take_declared_edge(who.id, "attack", ANY_ROLL):
        declared = replace(declared, pushes=True)
    plan = prepare(fight, attacker_id, declared)
    if len(plan.attack_rolls) > 1:
        charge(fight, attacker_id, "free")
    fight.revise(title=_title(fight, attacker_id, plan))
    return plan


def _volley(fight: Fight, actors: tuple[int, ...], declared: AttackDeclaration, request: Attack) -> None:
    """Each member attacks the next target in turn. One who cannot is passed over, with the reason."""
    if throwers := sum(fight[each].is_up and _has_warhead(fight, each, declared) for each in actors):
        _require_room_for_blasts(fight, throwers, request.target)
    refusals, fired = [], 0
    # Nobody drops before all have fired, so the names are matched once for throwers and once for the rest.
    aimed: dict[bool, AttackDeclaration] = {}
    for attacker_id in (each for each in actors if fight[each].is_up):
        throws = _has_warhead(fight, attacker_id, declared)
        if throws not in aimed:
            aimed[throws] = _with_targets(fight, declared, request, throws=throws)
        alone = aimed[throws]
        if not throws:
            targets = list(alone.targets)
            alone = replace(alone, targets={targets[fired % len(targets)]: 0})
        try:
            prepare(fight.scratch(), attacker_id, alone)
        except Refusal as refusal:
            refusals.append(refusal)
            who = fight[attacker_id]
            fight.note(f"{who.name} holds fire.", secret=refusal.text, about=who, tone="warning")
            continue
        _make(fight, attacker_id, alone, throws=throws)
        fired += 1
    if not fired:
        raise refusals[0] if refusals else Refusal("Everyone in that group is down.")
    fight.revise(title=f"Volley: {listed(fight[each].name for each in actors if fight[each].is_up)}")


def _smacks_down(fight: Fight, attacker_id: int, plan: Plan) -> bool:
    """Burn the Edge for a Smackdown, if one was asked for."""
    if not (fight.take_declared_edge(attacker_id, "smackdown") or "smackdown" in plan.switches):
        return False
    if plan.push is not None:
        raise Refusal("A Smackdown makes no roll, so there is nothing to Push. Leave out edge.")
    burn_edge(fight, attacker_id, "Smackdown")
    return True


def _roll(fight: Fight, attacker_id: int, plan: Plan) -> None:
    smackdown = _smacks_down(fight, attacker_id, plan)
    if smackdown and len(plan.attack_rolls) > 1:
        raise Refusal(
            "A Smackdown replaces one attack roll, not Multiple Attacks. Name one target and weapon."
        )
    for attack_roll in plan.attack_rolls:
        if smackdown:
            for strike in attack_roll.strikes:
                _send(fight, strike, hits=SMACKDOWN_HITS, undefended=True)
            continue
        several = len(plan.attack_rolls) > 1 or len(fight.exchange.actors) > 1
        label = f"attack on {fight[attack_roll.strikes[0].target].name}" if several else ""
        roll = fight.test(
            attack_roll.strikes[0].key,
            attacker_id,
            "attack",
            attack_roll.pool,
            limit=attack_roll.limit,
            push=plan.push,
            label=label,
            veiled=_counts_hidden_armor(fight, plan, attack_roll.strikes[0]),
        )
        if not misfires(fight, attacker_id, attack_roll.weapon, attack_roll.strikes[0].blow, roll):
            for strike in attack_roll.strikes:
                _send(fight, strike, hits=roll.scored, glitch=roll.glitch)


def _counts_hidden_armor(fight: Fight, plan: Plan, front: Strike) -> bool:
    """Through and Through takes the front target's armor off the pool, so its dice could be counted."""
    through = plan.called_shot is not None and plan.called_shot.shot.through
    return through and fight.encounter.hides(fight[front.target])


def _send(fight: Fight, strike: Strike, **changes: Any) -> None:
    """What stands in its way already was forced, or is what making it cost, and will not stop it later."""
    fight.queue(strike, despite=tuple(obstacles(fight, strike)), **changes)


def _title(fight: Fight, attacker_id: int, plan: Plan) -> str:
    action, weapon, at = plan.action, plan.attack_rolls[0].weapon, plan.attack_rolls[0].at
    if "blind-fire" in plan.switches and fight.encounter.map:
        # The metres would say where a target in the dark stands.
        at = Range(at.band)
    plain = action.id in ("melee", "throw", "unleash") or (weapon.kind == FREE_FORM and action.rounds == 1)
    parts = [
        fight[attacker_id].name,
        " and ".join(dict.fromkeys(each.weapon.name for each in plan.attack_rolls)),
        "" if weapon.loaded == "regular" else weapon.ammo.name,
        "" if plain else action.name,
        plan.called_shot.name if plan.called_shot else "",
        "" if weapon.is_melee else str(at),
        f"{weapon.spread.spread[at.band]} m spread" if weapon.spread and weapon.spread.spreads else "",
    ]
    return " · ".join(filter(None, parts))
