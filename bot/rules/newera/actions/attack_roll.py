"""Rolling an attack once its frames have passed and its target has chosen a reaction."""

from bot.model.record import Roll, Tone, Verdict
from bot.model.terms import Term, spelled, total
from bot.rules.newera.actions.reactions import defend
from bot.rules.newera.engine.fight import Fight
from bot.rules.newera.mechanics.checks import D20, Situation, check, sure_to_fail
from bot.rules.newera.mechanics.damage import armor_against, hurt, report_health
from bot.rules.newera.mechanics.inflict import Hit, inflict
from bot.rules.newera.rows import ATTACKS, DAMAGE_TYPES, LOCATIONS
from bot.rules.newera.state.encounter import Strike

CRITICAL_FACTOR = 2
AVOIDED = {"dodge": "dodges", "parry": "parries"}


def land(fight: Fight, strike: Strike) -> None:
    attacker, target = fight[strike.actor], fight[strike.target]
    if cause := sure_to_fail(attacker, ATTACKS[strike.kind].skill):
        fight.note(f"{cause}: the check fails by itself.")
        _judge(fight, strike, f"{attacker.name} misses")
        return
    roll = attack_check(fight, strike)
    natural, result = roll.faces[0], roll.total or 0
    reaction, difficulty = defend(fight, strike, result)
    critical = natural == D20
    if natural == 1:
        _judge(fight, strike, f"{attacker.name} misses: a natural 1")
    elif critical or result >= difficulty:
        _hit(fight, strike, result, critical=critical)
    elif reaction.needs == "shield" and target.shield:
        dealt = _deal(fight, strike, 1, Term("shield", -target.shield.shield))
        _judge(fight, strike, f"{target.name} blocks, and takes {dealt} {strike.damage_type}", dealt)
        inflict(fight, Hit(target.id, dealt, strike.damage_type), DAMAGE_TYPES[strike.damage_type])
        report_health(fight, target)
    else:
        avoided = AVOIDED.get(reaction.id)
        _judge(fight, strike, f"{target.name} {avoided}" if avoided else f"{attacker.name} misses")


def attack_check(fight: Fight, strike: Strike) -> Roll:
    attacker, target = fight[strike.actor], fight[strike.target]
    location = LOCATIONS.rows.get(strike.location)
    situation = Situation(
        (Term(location.id, location.penalty),) if location else (),
        ("prone target",) if target.has("prone") else (),
        ("prone",) if attacker.has("prone") and not target.has("prone") else (),
    )
    situation += Situation.typed(strike.modifier, strike.switches)
    return check(fight, attacker, ATTACKS[strike.kind].skill, "attack", situation, label="attack")


def _hit(fight: Fight, strike: Strike, result: int, *, critical: bool) -> None:
    target, location = fight[strike.target], LOCATIONS.rows.get(strike.location)
    dealt = _deal(fight, strike, CRITICAL_FACTOR if critical else 1)
    if critical:
        fight.note("A critical hit doubles the damage rolled, before armor.")
    beheaded = location and location.beheads and ATTACKS[strike.kind].power
    if beheaded:
        fight.change(target.id, hp=0, temp_hp=0, life=0)
    hit = Hit(target.id, dealt, strike.damage_type, result, critical, strike.side)
    for row in filter(None, (location, DAMAGE_TYPES[strike.damage_type])):
        inflict(fight, hit, row)
    report_health(fight, target)
    now = fight[target.id]
    if now.stat("unaware"):
        fight.change(now.id, stats=now.stats | {"unaware": 0})
        fight.note(f"{now.name} is no longer unaware: they have been hit.")
    taken = f"takes {dealt} {strike.damage_type}" if dealt else "is hit, but takes no damage"
    fall = f" and is {now.health}" if now.status != target.status else ""
    outcome = "is beheaded" if beheaded else taken + fall
    _judge(fight, strike, f"{'Critical hit! ' if critical else ''}{target.name} {outcome}", dealt)


def _deal(fight: Fight, strike: Strike, factor: int, *protection: Term) -> int:
    attacker, target = fight[strike.actor], fight[strike.target]
    strength = 0 if ATTACKS[strike.kind].firearm else attacker.modifier("strength")
    rolled = fight.amount(
        attacker,
        strike.damage,
        "damage",
        "damage",
        Term("Strength", strength),
        Term("quality", strike.quality),
    )
    terms = (*protection, *armor_against(target, DAMAGE_TYPES[strike.damage_type]))
    dealt = max(rolled * factor + total(terms), 0)
    if terms or factor > 1:
        doubled = f"{rolled} × {factor}" if factor > 1 else str(rolled)
        working = " ".join(filter(None, [doubled, spelled(terms)]))
        fight.working(secret=f"Damage: {working} = {dealt}.", about=target)
    hurt(fight, target.id, dealt)
    return dealt


def _judge(fight: Fight, strike: Strike, text: str, dealt: int = 0) -> None:
    tone: Tone = "bad" if dealt else "plain"
    actor, target = fight[strike.actor], fight[strike.target]
    fight.entries.append(Verdict(text, tone, actor.name, target.name, dealt, "damage"))
