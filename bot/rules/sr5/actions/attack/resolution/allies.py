"""What a bystander can do about an attack: Lucky Duck, Protecting the Principle and Shadow Block.

Nobody waits for these. Each is an answer added to the exchange, before or after the strike lands.
"""

from msgspec.structs import replace

from bot.geometry.squares import Square, line_of
from bot.model.people import Caller
from bot.rules.common.on_the_map.routes import Routes
from bot.rules.common.on_the_map.sight import is_straight_way, reaches
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.positions import positions_in
from bot.rules.sr5.engine.typed_positions import reach_of
from bot.rules.sr5.mechanics.budget import once_a_turn, score_problem, take_interrupt
from bot.rules.sr5.mechanics.gate import why_barred
from bot.rules.sr5.mechanics.pools import action_test, skill_pool
from bot.rules.sr5.mechanics.training import can_be_lucky, is_trained, lucky_move
from bot.rules.sr5.mechanics.travel import put_on
from bot.rules.sr5.rows.actions import ACTS, EDGE_USES
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.exchange import Exchange
from bot.rules.sr5.state.strike import Stage, Strike

LUCKY_DUCK = EDGE_USES["lucky-duck"]
PROTECT = ACTS["protecting-the-principle"]
SHADOW_BLOCK = ACTS["shadow-block"]
PROTECT_METRES = 2
# A protector soaks with dice of their own, so the strike takes a new key.
SHIELDED = " shielded"
# Follows the helper in an answer that the GM forced past the gate.
FORCED = "forced"
HELP_DEEDS = {
    LUCKY_DUCK.id: ("warn",),
    PROTECT.id: ("interrupt", *PROTECT.deeds),
    SHADOW_BLOCK.id: ("interrupt", *SHADOW_BLOCK.deeds),
}
LABELS = {
    LUCKY_DUCK.id: f"{LUCKY_DUCK.name} ({LUCKY_DUCK.points} Edge)",
    PROTECT.id: f"{PROTECT.name} (−{PROTECT.initiative}, {PROTECT.edge} Edge)",
    SHADOW_BLOCK.id: f"{SHADOW_BLOCK.name} (−{SHADOW_BLOCK.initiative})",
}


def question(use: str, strike: Strike) -> str:
    return f"{'shadow' if use == SHADOW_BLOCK.id else 'aid'} {strike.key}"


def open_strikes(exchange: Exchange, use: str) -> list[Strike]:
    """The strikes of this exchange that `use` could still change."""
    if use == SHADOW_BLOCK.id:
        strikes = exchange.dodged
    else:
        waiting = [each for each in exchange.strikes if each.stage in (Stage.DEFEND, Stage.DUCK)]
        strikes = waiting + [
            each for each in exchange.defended if each.landed and not each.key.endswith(SHIELDED)
        ]
    return [
        each
        for each in strikes
        if (not exchange.sealed or each in exchange.strikes) and question(use, each) not in exchange.answers
    ]


def helper_problem(
    fight: Fight, use: str, helper: Combatant, strike: Strike, *, lucky: bool = False, forced: bool = False
) -> str:
    """Why this combatant cannot do it, or nothing if they can."""
    if not helper.traits.on_foot or helper.id == strike.target:
        return f"{helper.name} is in no position to help: it takes someone else, on foot."
    if not forced and (refusal := why_barred(fight.encounter, helper, *HELP_DEEDS[use])):
        return refusal
    if not forced and fight.encounter.map and (too_far := _why_too_far(fight, use, helper, strike)):
        return too_far
    if use == SHADOW_BLOCK.id:
        if not is_trained(helper, SHADOW_BLOCK) and not (lucky and can_be_lucky(helper)):
            return (
                "Shadow Block needs martial-art training or with:lucky move, "
                f"and {helper.name} has no training."
            )
        return score_problem(fight, helper.id, SHADOW_BLOCK.name, SHADOW_BLOCK.initiative)
    if helper.id == strike.attacker:
        return f"{helper.name} is the one attacking."
    name, points = (
        (LUCKY_DUCK.name, LUCKY_DUCK.points) if use == LUCKY_DUCK.id else (PROTECT.name, PROTECT.edge)
    )
    if helper.edge_left < points:
        return f"{name} takes {points} Edge, and {helper.name} has too little left."
    if use == LUCKY_DUCK.id:
        return ""
    if PROTECT.is_among(helper.this_turn.used):
        return f"{PROTECT.name} works once a round, and {helper.name} has used it."
    return score_problem(fight, helper.id, PROTECT.name, PROTECT.initiative)


def _why_too_far(fight: Fight, use: str, helper: Combatant, strike: Strike) -> str:
    encounter, target = fight.encounter, fight[strike.target]
    post, spot = encounter.square_of(helper.id), encounter.square_of(target.id)
    if not post or not spot:
        return ""
    if use == SHADOW_BLOCK.id:
        is_near = reaches(encounter.ground, post, spot, reach_of(helper))
        return "" if is_near else f"{target.name} is out of {helper.name}'s reach."
    if use == PROTECT.id:
        is_near = _square_in_between(fight, helper, strike) is not None
        return "" if is_near else f"{helper.name} is more than {PROTECT_METRES} m from getting in the way."
    sees = positions_in(encounter).sees
    is_watching = sees(helper.id, target.id) or sees(helper.id, strike.attacker)
    return "" if is_watching else f"{helper.name} can see neither {target.name} nor the attack."


def _square_in_between(fight: Fight, helper: Combatant, strike: Strike) -> Square | None:
    """The nearest to the target, in the line of fire, of those that a protector can step to."""
    square_of = fight.encounter.square_of
    post, spot, source = square_of(helper.id), square_of(strike.target), square_of(strike.attacker)
    if not post or not spot:
        return None
    ground = fight.encounter.ground
    between = line_of(spot, source)[1:-1] if source else []
    near = (each for each in (*between, spot) if ground.terrain.metres(post, each) <= PROTECT_METRES)
    return next((each for each in near if is_straight_way(ground, post, each)), None)


def allies_of(fight: Fight, use: str, strike: Strike) -> list[Combatant]:
    team = fight[strike.attacker if use == SHADOW_BLOCK.id else strike.target].team
    return [each for each in fight.everyone if each.team == team and each.id != strike.target]


def helpers(fight: Fight, use: str, strike: Strike) -> list[Combatant]:
    return [each for each in allies_of(fight, use, strike) if not helper_problem(fight, use, each, strike)]


def played_by(caller: Caller, able: list[Combatant]) -> list[Combatant]:
    """Whom a shared button may act for: the caller's own, and for the GM NPCs before absent players."""
    controlled = (each for each in able if caller.controls(each.player))
    return sorted(controlled, key=lambda each: (not caller.owns(each.player), each.player is not None))


def step_in(fight: Fight, strike: Strike) -> Strike | None:
    """The strike as an ally has left it, or None if it was made to miss."""
    aid = fight.answered(question(LUCKY_DUCK.id, strike))
    if aid is None or int(aid[1]) not in fight:
        return strike
    helper, target = fight[int(aid[1])], fight[strike.target]
    # An earlier attack on the helper lands first, and may have left them unable.
    if not _still_helps(fight, aid, helper, strike):
        fight.note(f"{helper.name} can no longer help {target.name}.", tone="warning")
        return strike
    if aid[0] == LUCKY_DUCK.id:
        fight.spend_edge(helper.id, LUCKY_DUCK, LUCKY_DUCK.points)
        fight.verdict(
            f"{helper.name}'s warning makes {fight[strike.attacker].name} miss {target.name}", "good"
        )
        return None
    once_a_turn(fight, helper.id, PROTECT)
    fight.spend_edge(helper.id, PROTECT, PROTECT.edge)
    take_interrupt(fight, helper.id, PROTECT.name, PROTECT.initiative)
    fight.change(helper.id, cover="none")
    square = _square_in_between(fight, helper, strike)
    if square and Routes(fight.encounter, helper.id).is_free(square):
        put_on(fight, helper.id, square)
    fight.note(f"{helper.name} steps in front of {target.name}.")
    return replace(strike, key=strike.key + SHIELDED, target=helper.id, undefended=True, cover="none")


def shadow_block(fight: Fight, strike: Strike, dodge_hits: int) -> int:
    """The Dodge's hits, after anyone has got in its way."""
    blocked = fight.answered(question(SHADOW_BLOCK.id, strike))
    if blocked is None or int(blocked[1]) not in fight:
        return dodge_hits
    blocker = fight[int(blocked[1])]
    if not _still_helps(fight, blocked, blocker, strike):
        fight.note(f"{blocker.name} can no longer get in the way.", tone="warning")
        return dodge_hits
    if not is_trained(blocker, SHADOW_BLOCK):
        lucky_move(fight, blocker.id)
    take_interrupt(fight, blocker.id, SHADOW_BLOCK.name, SHADOW_BLOCK.initiative)
    taken = shadow_test(fight, blocker.id, max(dodge_hits - strike.hits, 0), f"{strike.key} shadow")
    fight.note(f"{blocker.name}'s Shadow Block takes {taken} off the Dodge.")
    return max(dodge_hits - taken, 0)


def _still_helps(fight: Fight, answer: tuple[str, ...], helper: Combatant, strike: Strike) -> bool:
    use = answer[0]
    forced = FORCED in answer
    if forced and (refusal := why_barred(fight.encounter, helper, *HELP_DEEDS[use])):
        fight.note(f"GM override: {refusal}", tone="warning")
    return not helper_problem(fight, use, helper, strike, lucky=True, forced=forced)


def shadow_test(fight: Fight, blocker_id: int, threshold: int, key: str) -> int:
    """The net hits of a Shadow Block."""
    blocker = fight[blocker_id]
    pool = skill_pool(blocker, "gymnastics", "agility")
    roll = action_test(
        fight,
        key,
        blocker.id,
        pool,
        limit=blocker.physical_limit,
        threshold=threshold,
        label=SHADOW_BLOCK.name,
    )
    return max(roll.scored - threshold, 0)
