"""The called shots whose result is a procedure of its own."""

from msgspec.structs import replace

from bot.model.terms import Pool, Term
from bot.model.wording import counted, signed
from bot.rules.sr5.actions.attack.planning.blow import with_net_hits
from bot.rules.sr5.actions.attack.resolution.follow_through import lose_blows
from bot.rules.sr5.actions.attack.resolution.hit import hit, miss, names
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.damage import Wound, announce, resist
from bot.rules.sr5.mechanics.effects import add_effect, fall_prone
from bot.rules.sr5.mechanics.matrix.outages import follow_gun
from bot.rules.sr5.mechanics.needs import LOWEST_BROKEN_ACCURACY
from bot.rules.sr5.mechanics.soak import modified_armor
from bot.rules.sr5.mechanics.travel import knock_away
from bot.rules.sr5.rows.gear import BARRIERS
from bot.rules.sr5.rows.shots import SHOTS
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.matrix import Icon
from bot.rules.sr5.state.strike import Blow, Strike


def overpowers(attacker: Combatant, target: Combatant, net: int, *, with_body: bool = False) -> bool:
    """Strength plus net hits must pass the target's Physical limit."""
    body = attacker.rating("body") if with_body else 0
    return attacker.rating("strength") + body + net > target.physical_limit


def blast_away(fight: Fight, strike: Strike) -> None:
    before, (attacker, target) = fight[strike.target], names(fight, strike)
    shot, weapon, taken = SHOTS[strike.shot], before.in_hand, Wound({})
    if shot.limit:
        sting = Blow(parts=strike.blow.parts[:1], track=strike.blow.track, cap=shot.limit, body_only=True)
        taken = resist(fight, strike.key, before.id, sting)
    metres = max(strike.net - 1, 0) + shot.extra_metres
    if weapon:
        fight.let_fall(before.id, weapon, dropped=True)
        knock_away(fight, strike.attacker, before.id, weapon.name, metres)
    text = (
        f"{attacker} knocks {target}'s {weapon.name} {metres} m away"
        if weapon
        else f"{attacker} hits {target}'s empty hand"
    )
    announce(fight, before, taken, text + (f", for {taken}" if taken.boxes else ""), attacker)


def break_weapon(fight: Fight, strike: Strike) -> None:
    (attacker, target), weapon, material = (
        names(fight, strike),
        fight[strike.target].in_hand,
        BARRIERS["heavy-material"],
    )
    blow = with_net_hits(strike.blow, strike.net)
    pool = Pool(
        (Term("Structure", material.structure), Term("armor", modified_armor(material.armor, blow.ap)))
    )
    if (
        not weapon
        or blow.track == "S"
        or fight.test(f"{strike.key} soak", strike.target, "soak", pool, label=weapon.name).scored >= blow.dv
    ):
        fight.verdict(
            f"{target}'s weapon holds against {attacker}"
            + (" (Stun breaks nothing)" if blow.track == "S" else "")
        )
        return
    can_blunt = weapon.accuracy > LOWEST_BROKEN_ACCURACY
    part = "reach" if weapon.reach > 0 and (strike.picks == ("reach",) or not can_blunt) else "accuracy"
    if part != "reach" and not can_blunt:
        fight.verdict(f"{target}'s {weapon.name} is as damaged as it can be")
        return
    fight.change_weapon(strike.target, weapon.name, **{part: getattr(weapon, part) - 1})
    fight.verdict(f"{attacker} damages {target}'s {weapon.name}: {part.title()} −1", "bad")


def disarm(fight: Fight, strike: Strike) -> None:
    attacker, target = fight[strike.attacker], fight[strike.target]
    weapon = target.in_hand
    if weapon is None:
        miss(fight, strike)
    elif not strike.landed:
        effect = add_effect(fight, target.id, "upper-hand", against=attacker.id, weapon=weapon.name)
        fight.verdict(f"{attacker.name} fails to disarm {target.name}", "good")
        fight.note(
            f"{target.name} has {signed(effect.dice)} to attack {attacker.name} with the {weapon.name}."
        )
    elif overpowers(attacker, target, strike.net):
        fight.let_fall(target.id, weapon)
        lose_blows(fight, target.id, weapon.name)
        fight.change(target.id, weapons=tuple(each for each in target.weapons if each.name != weapon.name))
        name = weapon.name
        while attacker.weapon(name):
            name += "+"
        fight.change(attacker.id, weapons=(*attacker.weapons, replace(weapon, name=name, unready=True)))
        follow_gun(fight, Icon(target.id, weapon.name), Icon(attacker.id, name))
        fight.verdict(f"{attacker.name} takes {target.name}'s {weapon.name}", "bad")
        fight.note("It must be readied before it is used.", detail=True)
    else:
        add_effect(fight, target.id, "hampered-weapon", dice=-strike.net, weapon=weapon.name)
        fight.verdict(f"{target.name} keeps the {weapon.name}, at −{strike.net} through their next turn")


def entangle(fight: Fight, strike: Strike) -> None:
    attacker, target = names(fight, strike)
    effect = add_effect(
        fight,
        strike.target,
        "entangled",
        power=strike.net,
        source=strike.attacker,
        source_weapon=strike.weapon,
    )
    fight.verdict(f"{attacker} entangles {target}: Agility −{effect.power}", "bad")


def feint(fight: Fight, strike: Strike) -> None:
    attacker, target = names(fight, strike)
    add_effect(fight, strike.attacker, "feint", dice=-strike.net, against=strike.target)
    fight.verdict(f"{target} falls for {attacker}'s feint: −{strike.net} against the next attack", "bad")


def knock_down(fight: Fight, strike: Strike) -> None:
    attacker, target = fight[strike.attacker], fight[strike.target]
    floored = strike.landed and overpowers(attacker, target, strike.net)
    if floored:
        fall_prone(fight, target.id)
        fight.verdict(f"{attacker.name} knocks {target.name} down", "bad")
    elif strike.landed:
        fight.verdict(f"{target.name} keeps their feet against {attacker.name}")
    else:
        miss(fight, strike)
    if strike.glitch == "critical" or (floored and (strike.glitch or "follow-down" in strike.switches)):
        fall_prone(fight, attacker.id)
        fight.note(f"{attacker.name} goes to the ground.")


def pin(fight: Fight, strike: Strike) -> None:
    target = fight[strike.target]
    hit(fight, strike)
    if with_net_hits(strike.blow, strike.net).dv > target.armor:
        add_effect(fight, target.id, "pinned", power=strike.net)
        fight.note(f"{target.name} is pinned, by {counted(strike.net, 'net hit')}.", tone="bad")
    else:
        fight.note(f"{target.name}'s armor is too tough to pin.")


def trick_shot(fight: Fight, strike: Strike) -> None:
    attacker = fight[strike.attacker]
    add_effect(fight, attacker.id, "trick-shot", dice=strike.net, against=strike.target)
    fight.verdict(f"{attacker.name}'s trick shot earns {signed(strike.net)} to Intimidation", "good")
    if fight.encounter.turn.number:
        fight.note("In mid-fight, whether anyone noticed is the GM's call.", detail=True)
