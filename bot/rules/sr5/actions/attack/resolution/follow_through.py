"""The gate, asked again when an attack that has waited goes on.

A blow needs its attacker until it is defended. A shot, a throw or a spell that has been loosed does not.
"""

from bot.model.encounter import Prompt
from bot.rules.common.prompts import prompts_of
from bot.rules.sr5.engine.fight import Fight, Waiting
from bot.rules.sr5.mechanics.gate import bars
from bot.rules.sr5.mechanics.lasting import wields
from bot.rules.sr5.rows.actions import ATTACKS
from bot.rules.sr5.rows.shots import SHOTS
from bot.rules.sr5.state.field import Hold
from bot.rules.sr5.state.strike import Stage, Strike

NOT_YET_MET = (Stage.NOTICE, Stage.DEFEND, Stage.STRIKE_AGAIN)
WEAPONLESS = "weaponless"


def obstacles(fight: Fight, strike: Strike) -> dict[str, str]:
    """All that would keep the attacker from making this strike now: each id, with its words."""
    who = fight[strike.attacker]
    deeds = ["melee-attack" if strike.kind == "melee" else "ranged-attack"]
    if strike.action:
        deeds += ATTACKS[strike.action].deeds
    if strike.shot:
        deeds += SHOTS[strike.shot].deeds
    found = {bar.state.id: bar.cause for bar in bars(fight.encounter, who, *deeds)}
    weapon = who.weapon(strike.weapon)
    if weapon and not weapon.is_bare and not wields(who, strike.weapon):
        found[WEAPONLESS] = _weaponless(fight, strike)
    if hold := _rival_hold(fight, strike):
        found["held"] = f"{fight[hold.holder].name} has hold of {fight[hold.held].name} already"
    is_throw = strike.action and ATTACKS[strike.action].on_hit == "throw"
    if is_throw and fight.encounter.hold_of(who) is None:
        found["no-hold"] = f"{who.name} has no hold left to throw from"
    return found


def _rival_hold(fight: Fight, strike: Strike) -> Hold | None:
    """Nobody grabs someone whom another holds."""
    if not strike.action or ATTACKS[strike.action].on_hit not in ("clinch", "subdue"):
        return None
    holds = fight.encounter.field.holds
    return next(
        (each for each in holds if each.held == strike.target and each.holder != strike.attacker), None
    )


def is_called_off(fight: Fight, strike: Strike) -> bool:
    """Whether the strike is lost, which the card then says. It waits for fire that its attacker runs into."""
    if strike.stage not in NOT_YET_MET or strike.despite is None:
        return False
    if any(_is_fire_on(each, strike.attacker) for each in fight.exchange.strikes):
        raise Waiting
    kept = fight.answered(_question(strike))
    if reason := kept[0] if kept else _why_lost(fight, strike):
        if prompt := _open_prompt(fight, strike):
            # Until it is answered, Edge or the GM may yet put the attacker back on their feet.
            raise Waiting(prompt)
        lost = "second blow" if strike.stage is Stage.STRIKE_AGAIN else "attack"
        fight.verdict(f"{reason}, and the {lost} on {fight[strike.target].name} never lands", "good")
    return bool(reason)


def keep_losses(fight: Fight) -> None:
    """What befell an attacker during a wait is kept as an answer, since a replay could not find it again."""
    for strike in fight.exchange.strikes:
        goes_on = strike.kind == "melee" and strike.stage in NOT_YET_MET and not _open_prompt(fight, strike)
        if goes_on and (reason := _why_lost(fight, strike)):
            fight.answer(_question(strike), [reason])


def lose_blows(fight: Fight, attacker_id: int, weapon_name: str) -> None:
    """The weapon has been snatched, and is no longer on their sheet for `obstacles` to ask about."""
    for exchange_id, strike in _waiting_blows(fight, attacker_id):
        if strike.weapon == weapon_name:
            fight.record_answer(exchange_id, _question(strike), [_weaponless(fight, strike)])


def lose_waiting_blows(fight: Fight, attacker_id: int, reason: str) -> bool:
    """False if they had none."""
    blows = _waiting_blows(fight, attacker_id)
    for exchange_id, strike in blows:
        fight.record_answer(exchange_id, _question(strike), [reason])
    return bool(blows)


def _waiting_blows(fight: Fight, attacker_id: int) -> list[tuple[int, Strike]]:
    """Each with the id of its exchange."""
    return [
        (exchange.id, strike)
        for exchange in fight.encounter.under_way
        for strike in exchange.strikes
        if (strike.kind, strike.attacker) == ("melee", attacker_id) and strike.stage in NOT_YET_MET
    ]


def _weaponless(fight: Fight, strike: Strike) -> str:
    return f"{fight[strike.attacker].name} no longer has the {strike.weapon} in hand"


def _why_lost(fight: Fight, strike: Strike) -> str:
    # Someone who is shot as they break cover has yet to fire.
    shot_first = any(_is_fire_on(each, strike.attacker) and each.landed for each in fight.exchange.defended)
    if strike.despite is None or not (strike.kind == "melee" or shot_first):
        return ""
    return next((words for key, words in obstacles(fight, strike).items() if key not in strike.despite), "")


def _open_prompt(fight: Fight, strike: Strike) -> Prompt | None:
    asked = prompts_of(fight.encounter, fight.exchange.id) if fight.answered(strike.question) is None else ()
    return next((prompt for prompt in asked if prompt.stage == strike.question), None)


def _is_fire_on(strike: Strike, combatant_id: int) -> bool:
    return strike.kind == "zone" and strike.target == combatant_id


def _question(strike: Strike) -> str:
    return f"lost {strike.key}"
