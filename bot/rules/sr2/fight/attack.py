"""Making an attack: it is checked, paid for and rolled at once."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.imposed import NOTHING_IMPOSED, Imposed
from bot.model.names import find
from bot.model.record import Verdict
from bot.model.requests import Attack
from bot.model.terms import Pool, Term, nonzero
from bot.model.wording import counted, listed
from bot.rules.common.limits import require_room_to_wait
from bot.rules.common.on_the_map.sight import line_between
from bot.rules.common.roster import find_actors, find_combatants, still_able
from bot.rules.sr2.contender import Contender
from bot.rules.sr2.fight import landing, on_the_map
from bot.rules.sr2.fight.state import Blow, Combatant, Exchange, LastAttack, LastChoice, Weapon
from bot.rules.sr2.fight.target_numbers import (
    BANDS,
    Switches,
    melee_tn,
    ranged_tn,
    read_band,
    read_switches,
    skill_dice,
    terms_of,
)
from bot.rules.sr2.fight.weapons import UNARMED, armed_with, carried, with_changed
from bot.rules.sr2.fight.working_copy import Fight
from bot.rules.sr2.rolling import roll_test
from bot.rules.sr2.rows import LOCATIONS, MODIFIERS, STRIKES, Strike
from bot.rules.sr2.spending import spend_pool
from bot.rules.sr2.wounds import Damage, read_damage


@dataclass(frozen=True)
class Made:
    """An attack that has been rolled."""

    title: str
    successes: int
    damage: Damage
    weapon: Weapon
    switches: Switches


def attack(fight: Fight, request: Attack) -> None:
    """One attacker takes each target in turn. Several attackers take one target each."""
    waiting = fight.encounter.exchanges
    require_room_to_wait(len(waiting), sum(len(each.blows) for each in waiting))
    actors = find_actors(fight.encounter, request.actor, fight.caller)
    named, imposed = find_combatants(fight.encounter, request.target), NOTHING_IMPOSED
    if situate := fight.context.situate:
        imposed = situate(
            [who.id for who in actors], [who.id for who in named], range_typed=bool(request.range)
        )
    actors, targets = still_able(actors), still_able(named)
    pairs = [(who, targets[n % len(targets)]) for n, who in enumerate(actors)]
    blows, titles = [], []
    for who, target in pairs if len(actors) > 1 else [(actors[0], target) for target in targets]:
        if who.id == target.id:
            raise Refusal(f"{who.name} cannot attack themselves. Say who attacks with as.")
        location = _called_location(target, request)
        made = make(fight, who.id, target, request, imposed)
        titles.append(made.title)
        shot = LOCATIONS[location].name if location else ""
        chosen = LastChoice(target=target.id, weapon=made.weapon.name, shot=shot, pool_dice=request.pool_dice)
        fight.change(who.id, last_choice=chosen)
        if not made.successes and not made.weapon.is_melee:
            fight.entries.append(Verdict(f"{who.name} misses {target.name}", "good", who.name, target.name))
            continue
        blows.append(
            Blow(
                id=fight.context.ids.next(),
                attacker=who.id,
                target=target.id,
                successes=made.successes,
                damage=made.damage,
                is_melee=made.weapon.is_melee,
                reach=made.weapon.reach,
                forced=not who.can_act,
                location=location,
                terms=defense_terms(made, request),
            )
        )
    exchange = Exchange(
        id=fight.context.ids.next(),
        title=titles[0] if len(actors) == 1 else f"Volley: {listed(who.name for who in actors)}",
        attackers=tuple(who.id for who in actors),
        entries=tuple(fight.entries),
        blows=tuple(blows),
    )
    again = replace(request, actor=",".join(who.name for who in actors), pool_dice=0, force=False)
    fight.update(exchanges=(*fight.encounter.exchanges, exchange), last_attack=LastAttack(exchange.id, again))
    landing.advance(fight, first=exchange.id)
    if types_npc_numbers(fight, request, actors):
        fight.reports = [replace(report, discreet=True) for report in fight.reports]


def make(fight: Fight, who_id: int, target: Contender, request: Attack, imposed: Imposed) -> Made:
    """Roll at a combatant, or at a chase's vehicle."""
    weapon = _ready(fight, who_id, request)
    strike = _strike(fight, weapon, request)
    if weapon.is_melee and isinstance(target, Combatant) and not request.range:
        on_the_map.close_in(fight, fight[who_id], target, weapon.reach)
    who = fight.begin_action(who_id, strike.cost, keeps_aim=True)
    switches = read_switches(request.switches, melee=weapon.is_melee) | {"called-shot": bool(request.shot)}
    _check_arms(fight, who, switches)
    if request.pool is not None:
        who = who.with_stats({weapon.uses: request.pool})
    if weapon.is_melee:
        tn, band = _melee(who, weapon, target, request, switches), ""
    else:
        tn, band = _shot(fight, who, weapon, strike, target, request, imposed, switches)
    fight.change(who_id, aims=0)
    dice = skill_dice(who, weapon) + spend_pool(fight, who_id, request.pool_dice, who.stat(weapon.uses))
    roll = roll_test(
        fight, who, "attack", dice, tn.plus(Term("modifier", request.modifier)), f"attack on {target.name}"
    )
    damage = weapon.damage.dealt_with(who.stat("strength"))
    damage = replace(damage, power=damage.power + strike.power).shifted(strike.levels + bool(request.shot))
    parts = [
        who.name,
        weapon.name,
        strike.name if strike.power else "",
        "Called Shot" if request.shot else "",
        band,
    ]
    return Made(" · ".join(filter(None, parts)), roll.scored, damage, weapon, switches)


def defense_terms(made: Made, request: Attack) -> tuple[Term, ...]:
    """What the attack changes in its target's own test."""
    odds = {"friends": made.switches.get("outnumbered", 0), "outnumbered": made.switches.get("friends", 0)}
    return nonzero(*terms_of(odds), Term("modifier", request.defense_modifier))


def types_npc_numbers(fight: Fight, request: Attack, actors: list[Combatant]) -> bool:
    """Discord shows anyone the options of a command that was answered in public."""
    return request.pool is not None and any(map(fight.encounter.hides, actors))


def legal_strikes(weapon: Weapon) -> list[Strike]:
    return [
        row for row in STRIKES if (not row.modes if weapon.is_melee else set(row.modes) & set(weapon.modes))
    ]


def _ready(fight: Fight, who_id: int, request: Attack) -> Weapon:
    who = fight[who_id]
    weapon = carried(who, request.weapon)
    melee = bool(request.action) and STRIKES.match(request.action or "") is STRIKES["melee"]
    if melee and not weapon.is_melee and not request.weapon:
        weapon = UNARMED
    if request.damage:
        damage = read_damage(request.damage)
        base = Weapon(name="", is_melee=melee or damage.plus_strength) if weapon is UNARMED else weapon
        return replace(base, name=f"{damage} attack", damage=damage, capacity=0, strike="")
    if weapon is not UNARMED and weapon != who.in_hand:
        fight.note(f"{who.name} readies the {weapon.name}.", detail=True)
        fight.put(armed_with(fight.begin_action(who_id, 1), weapon))
    return weapon


def _strike(fight: Fight, weapon: Weapon, request: Attack) -> Strike:
    legal = legal_strikes(weapon)
    if request.action:
        strike = find(request.action, STRIKES.named, "Shadowrun 2 attack")
    else:
        strike = next((row for row in legal if row.id == weapon.strike), legal[0])
    if strike not in legal:
        reason = (
            f"{weapon.name} has no {strike.name}. Use action:{listed((row.name for row in legal), 'or')}."
        )
        if weapon.is_melee == bool(strike.modes):
            raise Refusal(reason)
        fight.forbid(reason)
    if request.shot and strike.id == "full-auto":
        fight.forbid("A called shot cannot be made on full auto. Use a single shot or a burst.")
    return strike


def _check_arms(fight: Fight, who: Combatant, switches: Switches) -> None:
    for arm in (row for row in who.seriously_wounded if row.part == "arm"):
        needing = ("second-firearm",) if who.is_weapon_side(arm) else ("second-firearm", "off-hand")
        if names := listed(MODIFIERS[each].name for each in needing if switches.get(each)):
            fight.forbid(f"{who.name}'s {arm.name.lower()} is immobilized. Leave {names} out of with.")


def _melee(who: Combatant, weapon: Weapon, target: Contender, request: Attack, switches: Switches) -> Pool:
    if not isinstance(target, Combatant):
        raise Refusal(f"{target.name} is a vehicle in the chase. Shoot it, or ram it with a Force maneuver.")
    if request.range and read_band(request.range):
        raise Refusal(
            f"{target.name} is at {BANDS[read_band(request.range)]} range, too far for {weapon.name}."
        )
    return melee_tn(who, weapon, target, landing.guard(target).reach, switches)


def _shot(
    fight: Fight,
    who: Combatant,
    weapon: Weapon,
    strike: Strike,
    target: Contender,
    request: Attack,
    imposed: Imposed,
    switches: Switches,
) -> tuple[Pool, str]:
    if weapon.capacity and weapon.rounds < strike.rounds:
        fight.forbid(f"The {weapon.name} has too few bullets for a {strike.name}. Use /reload.")
    targets = tuple(dict.fromkeys((*who.shot_at, target.id)))
    situation: Switches = {"extra-target": len(targets) - 1}
    band, jink = read_band(request.range) if request.range else imposed.band, 0
    if isinstance(target, Combatant):
        situation |= {"partial-cover": target.in_cover, "target-running": target.gait == "running"}
        if line := line_between(fight.encounter, who.id, target.id):
            if not (line.is_clear or switches.get("blind-fire")):
                on_the_map.refuse_out_of_sight(fight, who, target, request)
            situation["partial-cover"] = target.in_cover or line.cover != "none"
            band = on_the_map.band_at(fight, weapon, line.metres) if band is None else band
        else:
            band = _remembered_band(fight, who, target, band)
        jink = target.jink_at
    tn = ranged_tn(fight.encounter, who, weapon, strike, band or 0, situation | switches)
    spent = replace(weapon, rounds=max(weapon.rounds - strike.rounds, 0), strike=strike.id)
    fight.put(with_changed(fight.change(who.id, fired=who.fired + strike.rounds, shot_at=targets), spent))
    if weapon.capacity:
        fight.note(secret=f"{who.name} has {counted(spent.rounds, 'bullet')} left.", about=who, detail=True)
    return tn.plus(Term("target jinking", jink), *imposed.jinks), f"{BANDS[band or 0]} range"


def _remembered_band(fight: Fight, who: Combatant, target: Combatant, typed: int | None) -> int:
    """A typed range holds both ways, and for the target's group."""
    if typed is None:
        return who.ranges.get(str(target.id), fight.encounter.band)
    for other in fight.everyone:
        if other.id == target.id or (target.group and other.group == target.group):
            fight.change(other.id, ranges=fight[other.id].ranges | {str(who.id): typed})
            fight.change(who.id, ranges=fight[who.id].ranges | {str(other.id): typed})
    return typed


def _called_location(target: Combatant, request: Attack) -> str:
    """An arm or a leg is on the weapon side, unless that one is seriously hurt already."""
    if not request.shot:
        return ""
    named = [*((name, row.id) for name, row in LOCATIONS.named), ("arm", "arm"), ("leg", "leg")]
    wanted = find(request.location or request.shot, named, "Shadowrun 2 hit location")
    if wanted in LOCATIONS:
        return wanted
    pair = (row for row in LOCATIONS if row.part == wanted)
    return min(pair, key=lambda row: (row in target.seriously_wounded, not target.is_weapon_side(row))).id
