"""A called shot's effects: choosing them, testing against them, and putting them on."""

from typing import Any

from bot.model.encounter import Option
from bot.model.terms import Term
from bot.model.wording import counted, listed, signed
from bot.rules.sr5.actions.attack.planning.called_shots import buys_effects
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.damage import announce, resist
from bot.rules.sr5.mechanics.effects import TURNS_A_MINUTE, add_effect, described, fall_prone, on_both_sides
from bot.rules.sr5.mechanics.pools import attribute_pool, resist_test
from bot.rules.sr5.mechanics.soak import plan_soak
from bot.rules.sr5.rows.effects import EFFECTS, EffectRow
from bot.rules.sr5.rows.shots import SHOTS, Amount, Infliction, ShotRow
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.damage_code import Track
from bot.rules.sr5.state.effect import Side
from bot.rules.sr5.state.rounding import part_of
from bot.rules.sr5.state.strike import Blow, Stage, Strike


def choose_effects(fight: Fight, strike: Strike) -> None:
    """Each net hit after the first buys one of the location's effects."""
    shot, location = SHOTS[strike.shot], SHOTS[strike.location]
    if not buys_effects(shot, location):
        fight.queue(strike, stage=Stage.LAND)
        return
    target, bought = fight[strike.target], max(strike.net - 1, 0)
    barred = {each.effect: _why_barred(target, strike, each) for each in location.effects}
    open_effects = [each for each in location.effects if not barred[each.effect]]
    ids = [each.effect for each in open_effects]
    # Unasked, the attacker starts with what the target does not suffer already.
    default = sorted(ids, key=lambda each: target.has(each) and not EFFECTS[each].paired)[:bought]
    question = f"effects {strike.key} {bought}"
    picks = strike.picks if strike.picks is not None else fight.answered(question)
    if picks is None and 0 < bought < len(ids) and fight[strike.attacker].player:
        options = [Option(each.effect, each.name, _menu_text(each)) for each in open_effects]
        text = f"{fight[strike.attacker].name} picks {counted(bought, 'effect')} for {target.name}"
        raise fight.ask(question, "effects", strike.attacker, text, options, default, picks=bought)
    picked = tuple(each for each in (default if picks is None else picks) if each in ids)[:bought]
    names = listed(EFFECTS[each].name for each in picked) or "no effect"
    reasons = (barred[each] for each in (barred if picks is None else picks) if len(picked) < bought)
    spent = f"{counted(strike.net, 'net hit')} {'buys' if strike.net == 1 else 'buy'} {names}."
    fight.note(" ".join([spent, *dict.fromkeys(filter(None, reasons))]), detail=True)
    fight.queue(strike, stage=Stage.LAND, picks=picked)


def side_struck(location: ShotRow, target: Combatant) -> Side:
    """When none was named: the weapon side, else the unhurt one."""
    if not location.part:
        return ""
    sides: tuple[Side, Side] = (
        ("left", "right") if target.off_hand and not target.main_hand else ("right", "left")
    )
    hurt = {e.side for e in target.effects if e.place in SHOTS and SHOTS[e.place].part == location.part}
    return next((side for side in sides if side not in hurt), sides[0])


def inflictions(strike: Strike) -> list[Infliction]:
    shot = SHOTS[strike.shot]
    if not strike.location:
        return list(shot.effects)
    location = SHOTS[strike.location]
    if shot.located == "part":
        return [each for each in shot.effects if each.part == location.part]
    if not buys_effects(shot, location):
        return list(location.effects)
    return [each for pick in strike.picks or () for each in location.effects if each.effect == pick]


def inflict(fight: Fight, strike: Strike, infliction: Infliction, boxes: int) -> None:
    target, row = fight[strike.target], EFFECTS[infliction.effect]
    if target.traits.piloted and not (strike.location or row.id == "tagged"):
        target = fight.operator(target.id)
        if target.traits.piloted:
            fight.note(f"{row.name} does nothing to {target.name}, which has no driver.", detail=True)
            return
    if row.id == "stunned" and target.has("stunned"):
        fight.note(_stunned_already(target), detail=True)
        return
    amounts = {
        "dv": boxes,
        "dv+3": boxes + 3,
        "dv-hours": boxes * 60 * TURNS_A_MINUTE,
        "original-dv": strike.blow.dv,
        "net-hits": strike.net,
    }

    def amount(of: Amount) -> int:
        return of if isinstance(of, int) else amounts[of]

    if infliction.test:
        pool = attribute_pool(target, *infliction.test.split("+"))
        roll = resist_test(
            fight, f"{strike.key} {row.id}", target.id, pool, row.name, amount(infliction.threshold)
        )
        amounts["shortfall"] = amount(infliction.threshold) - roll.scored
        if roll.passed:
            fight.note(f"{target.name} avoids {row.name}.", tone="good")
            return
    if row.id == "fatigued":
        source = fight[strike.attacker].name
        _sting(fight, f"{strike.key} {row.id}", target, row, part_of(strike.blow.dv, 2), "S", source)
        return
    numbers: dict[str, Any] = {"place": strike.location, "spot": f"{strike.side} {strike.location}".strip()}
    numbers |= {"dice": infliction.dice} if infliction.dice else {}
    numbers |= {"ends": infliction.ends} if infliction.ends else {}
    numbers |= {"power": boxes} if row.ends == "healed" else {}
    afflict(fight, target.id, row, strike.side, infliction.initiative, amount(infliction.turns), **numbers)


def afflict(
    fight: Fight, target_id: int, row: EffectRow, side: Side, initiative: int, turns: int, **numbers: Any
) -> None:
    """Do all that an effect does as it lands."""
    target = fight[target_id]
    if row.sting:
        _sting(fight, f"{row.id} {target.id}", target, row, row.sting, "P")
        return
    said: list[str] = []
    if not row.instant:
        if row.tick == "slow-death":
            numbers["until"] = max(fight.encounter.turn.number, 1) + TURNS_A_MINUTE - 1
        effect = add_effect(fight, target.id, row.id, turns=turns, side=side if row.paired else "", **numbers)
        companions = (e for e in fight[target.id].effects if (e.id, e.side) == (row.companion, effect.side))
        said += (described(fight.encounter, fight[target.id], each) for each in (effect, *companions))
    if initiative:
        fight.shift_score(target.id, initiative)
        said.append(f"{signed(initiative)} initiative")
    if row.falls:
        fall_prone(fight, target.id)
        said.append("falls prone")
    if row.drops and (weapon := target.weapon(target.off_hand if side == "left" else target.main_hand)):
        fight.let_fall(target.id, weapon, dropped=True)
        said.append(f"drops the {weapon.name}")
    cause = f" ({row.name})" if row.instant else ""
    fight.note(
        f"{target.name}: {', '.join(said) or ('nothing to drop' if row.drops else 'no change')}{cause}.",
        tone="bad",
    )
    if row.gm_call:
        fight.note(f"{row.gm_call}: the GM's call.", detail=True)


def _sting(
    fight: Fight, key: str, target: Combatant, row: EffectRow, dv: int, track: Track, source: str = ""
) -> None:
    blow = Blow(parts=(Term(row.name, dv),), track=track, body_only=True)
    taken = resist(fight, key, target.id, blow, label=row.name)
    announce(fight, target, taken, f"{row.name}: {target.name} takes {taken}", source)


def _menu_text(infliction: Infliction) -> str:
    summary = "" if infliction.initiative else EFFECTS[infliction.effect].summary
    return f"{summary} {infliction.numbers()[:1].upper()}{infliction.numbers()[1:]}".strip()


def _why_barred(target: Combatant, strike: Strike, infliction: Infliction) -> str:
    location = SHOTS[strike.location]
    if any(EFFECTS[each.effect].both and on_both_sides(target, each.effect) for each in location.effects):
        return f"Both of {target.name}'s {location.part}s are out already."
    if infliction.effect == "stunned" and target.has("stunned"):
        return _stunned_already(target)
    if infliction.piercing and not (strike.blow.piercing and plan_soak(target, strike.blow).track == "P"):
        return f"{infliction.name} needs Physical damage from a piercing weapon."
    return ""


def _stunned_already(target: Combatant) -> str:
    return f"{target.name} was Stunned already this round."
