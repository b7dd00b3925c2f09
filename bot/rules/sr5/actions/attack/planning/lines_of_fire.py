"""Lines of fire: which weapon is brought to bear on whom, and the rounds that it spends."""

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.sr5.actions.attack.planning import arming
from bot.rules.sr5.actions.attack.planning.declaration import AttackDeclaration
from bot.rules.sr5.actions.attack.planning.pool import attack_skill
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.distances import range_to_all
from bot.rules.sr5.mechanics.vehicles.gunnery import gunnery_rating
from bot.rules.sr5.rows.actions import AttackRow
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.weapon import FREE_FORM, Weapon


class Line(Struct, frozen=True):
    """A weapon brought to bear on the targets of one roll."""

    weapon: Weapon
    action: AttackRow
    targets: tuple[Combatant, ...]
    switches: tuple[str, ...]
    rounds: int = 0
    missing: int = 0


def lines_of_fire(
    fight: Fight,
    attacker_id: int,
    declared: AttackDeclaration,
    weapons: list[Weapon],
    actions: list[AttackRow],
    targets: list[Combatant],
) -> list[Line]:
    """One line for each attack roll: a spread or a blast is one, Multiple Attacks are several."""
    switches, called_shot = declared.switches, declared.called_shot
    drawn = actions[0].quick_draw or "quick-draw" in switches
    armed = []
    for number, (weapon, action) in enumerate(zip(weapons, actions, strict=True)):
        off_hand = number == 1 if len(weapons) > 1 else "off-hand" in switches
        off_hand = arming.bring_to_bear(fight, attacker_id, weapon, off_hand=off_hand, drawn=drawn)
        own_switches = [each for each in switches if each != "off-hand"]
        if off_hand:
            own_switches.append("off-hand")
        armed.append(Line(weapon, action, tuple(targets), tuple(own_switches)))
    weapon, who = weapons[0], fight[attacker_id]
    if len(weapons) == 1 and weapon.spread and weapon.spread.spreads:
        band = range_to_all(fight.scratch(), who, weapon, targets).band
        if len(targets) > weapon.spread.targets[band]:
            fight.forbid(
                f"A {weapon.choke} choke covers {weapon.spread.targets[band]} targets at this "
                f"range, not {len(targets)}."
            )
        return armed
    attacks = max(len(weapons), len(targets))
    is_breathed = len(weapons) == 1 and weapon.power == "noxious-breath"
    if attacks == 1 or weapon.blast or is_breathed or (called_shot and called_shot.shot.through):
        return armed[:1]
    if who.traits.mounts_weapons:
        skill = gunnery_rating(fight.encounter, who, weapon)
    else:
        skill = who.rating(attack_skill(who, weapon, actions[0]))
    if declared.pool is None and attacks > skill // 2:
        fight.forbid(
            "Multiple Attacks allows half the skill rating in attacks, "
            f"and {who.name} has too little for {attacks}."
        )
    picked = ((armed[n % len(armed)], targets[n % len(targets)]) for n in range(attacks))
    return [Line(line.weapon, line.action, (target,), line.switches) for line, target in picked]


def fire(fight: Fight, attacker_id: int, lines: list[Line]) -> list[Line]:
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
            shooter = fight.operator(attacker_id)
            fight.change(shooter.id, recoil=shooter.recoil + rounds)
        if action.dv and len(sharing) > 1:
            fight.note(f"{action.name} adds no DV with its bullets shared among targets.", tone="warning")
            action = replace(action, dv=0)
        share = max(rounds // len(sharing), 1)
        fired += [
            Line(weapon, action, each.targets, each.switches, share, max(action.rounds - share, 0))
            for each in sharing
        ]
    return fired
