"""Summoning, binding, banishing, calling and dismissing.

mechanics/magic/servants.py has what sprites share.
"""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import find, fold, split_list
from bot.model.record import Roll
from bot.model.requests import Summon
from bot.model.terms import Pool, Term
from bot.model.wording import counted
from bot.rules.sr5.actions.acts.context import ActContext
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.hits import roll_pool
from bot.rules.sr5.engine.services import called_in_public, servant_of, set_services, swap_servant
from bot.rules.sr5.mechanics.aiming import require_sight
from bot.rules.sr5.mechanics.budget import take_action
from bot.rules.sr5.mechanics.declaration import Declaration
from bot.rules.sr5.mechanics.effects import add_effect
from bot.rules.sr5.mechanics.gate import require_free
from bot.rules.sr5.mechanics.magic.magical_tests import (
    background_terms,
    drain_from_servant,
    focus_force,
    focus_terms,
    head_card,
    magic_limit,
    resist_drain,
)
from bot.rules.sr5.mechanics.magic.optional_powers import chosen
from bot.rules.sr5.mechanics.magic.planes import require_same_plane
from bot.rules.sr5.mechanics.magic.servants import (
    call_servant,
    command_servant,
    dismiss_servant,
    name_for,
    owing,
    require_room,
    require_service_left,
    servants_of,
)
from bot.rules.sr5.mechanics.pools import action_test, skill_pool, switch_terms
from bot.rules.sr5.mechanics.switches import read_switches
from bot.rules.sr5.rows.base import spelled_out
from bot.rules.sr5.rows.powers import MOST_SERVICES, SPIRITS
from bot.rules.sr5.rows.resonance import SPRITES
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.powers import Servant

DRAMS_A_FORCE = 25
# What can be done for a saved character when there is no fight.
BETWEEN_FIGHTS = ("bind", "dismiss")


def summon(fight: Fight, request: Summon) -> None:
    (summoner_id,) = fight.exchange.actors
    if sprite := SPRITES.exactly(request.spirit):
        raise Refusal(f"A sprite is compiled. Use /matrix action:compile sprite value:{sprite.id}.")
    who, row, force = fight[summoner_id], SPIRITS.find(request.spirit), request.spirit_force
    require_free(fight, who.id, "conjure")
    _require_skill(fight, who, "summoning")
    if force > 2 * who.rating("magic"):
        fight.forbid(f"Force can be at most twice {who.name}'s Magic. Lower spirit-force.")
    if unbound := next((each for each in _spirits(who) if not each.bound), None):
        fight.forbid(
            f"{who.name} can have one unbound spirit at a time, and has {called_in_public(fight, unbound)}. "
            "Let it go with /act action:dismiss, or bind it."
        )
    optional = chosen(row, force, split_list(request.powers), who.abilities.spells)
    name = name_for(fight, who, row.name, request.name)
    require_room(fight)
    head_card(fight, who, f"Summon {row.name}", force)
    declared = Declaration(
        switches=read_switches(request.switches), modifier=request.modifier, pushes=request.edge
    )
    pool = _conjuring_pool(fight, who, "summoning", row.id, declared)
    limit = magic_limit(fight.encounter, who, force, request.reagents)
    hits = action_test(fight, "summon", who.id, pool, declared, limit=limit, label="Summoning").scored
    take_action(fight, who.id, "complex")
    against = _spirit_resists(fight, name, Pool((Term("Force", force),)), veiled=fight.encounter.hides(who))
    if (services := hits - against) > 0:
        called = not fight.encounter.between_fights
        servant = Servant(
            name=name, type=row.id, force=force, services=services, optional=optional, called=called
        )
        swap_servant(fight, who.id, None, servant)
        fight.verdict(f"{who.name} summons {name}{owing(fight, who, servant)}", "good")
    else:
        fight.verdict(f"No spirit answers {who.name}", "warning")
    _drain(fight, who, force, against)


def bind(context: ActContext) -> None:
    fight, who = context.fight, context.actor
    _require_skill(fight, who, "binding")
    servant = _own_spirit(context, sorted(_spirits(who), key=lambda each: each.bound))
    if context.declared.reagents:
        raise Refusal(
            f"Binding uses {DRAMS_A_FORCE} drams for each point of Force, and they set no limit. "
            "Leave out reagents."
        )
    if not servant.services:
        fight.forbid(f"{servant.name} has no services left, and cannot be held for binding.")
    if not servant.bound and sum(each.bound for each in _spirits(who)) >= who.rating("charisma"):
        fight.forbid(f"{who.name} has as many bound spirits as their Charisma allows. Dismiss one first.")
    if fight.encounter.turn.number:
        fight.forbid(
            "Binding takes an hour for each point of Force. Do it before initiative, or between fights."
        )
    pool = _conjuring_pool(fight, who, "binding", servant.type, context.declared)
    hits = context.test(pool, magic_limit(fight.encounter, who, servant.force)).scored
    resisting = Pool((Term("twice Force", 2 * servant.force),))
    against = _spirit_resists(fight, servant.name, resisting, veiled=fight.encounter.hides(who))
    if hits > against:
        services = min(servant.services + hits - against - 1, MOST_SERVICES)
        bound = replace(servant, bound=True, services=services)
        swap_servant(fight, who.id, servant, bound)
        context.did(f"binds {servant.name}{owing(fight, who, bound)}", well=True)
    else:
        context.did(f"fails to bind {servant.name}", well=False)
    cost = f"It takes {counted(servant.force, 'hour')} and {DRAMS_A_FORCE * servant.force} drams of reagents."
    fight.note(secret=cost, about=who, detail=True)
    _drain(fight, who, servant.force, against)


def banish(context: ActContext) -> None:
    fight, who, spirit = context.fight, context.actor, context.subject
    _require_skill(fight, who, "banishing")
    if len(context.targets) > 1 or not spirit.traits.conjured or not spirit.is_up or spirit.has("banished"):
        raise Refusal("Banish takes one spirit that is still in the fight.")
    require_same_plane(fight, who, spirit)
    require_sight(fight, who.id, fight.encounter.square_of(spirit.id), spirit.name, None)
    pool = _conjuring_pool(fight, who, "banishing", spirit.metatype, context.declared)
    limit = magic_limit(fight.encounter, who, who.limit("astral"), context.declared.reagents)
    hits = context.test(pool, limit + focus_force(fight.encounter, who, "banishing", spirit.metatype)).scored
    servant = servant_of(fight.encounter, spirit)
    master = fight[spirit.summoner].rating("magic") if spirit.summoner and servant and servant.bound else 0
    resisting = Pool((Term("Force", spirit.force),)).plus(Term("master's Magic", master))
    against = fight.test("spirit", spirit.id, "resist", resisting, label="resistance").scored
    context.pay()
    if hits <= against:
        context.did(f"fails to banish {spirit.name}", well=False)
    else:
        left = max(spirit.stat("services") - (hits - against), 0)
        set_services(fight, spirit.id, left)
        if left:
            context.did(f"takes {counted(hits - against, 'service')} from {spirit.name}", well=True)
        else:
            add_effect(fight, spirit.id, "banished")
            context.did(f"banishes {spirit.name}, which leaves when its turn comes", well=True)
    _drain(fight, who, spirit.force, against)


def call(context: ActContext) -> None:
    fight, who = context.fight, context.actor
    servant = _own_spirit(context, [each for each in _spirits(who) if not each.called])
    require_service_left(fight, servant)
    require_room(fight)
    context.did(call_servant(fight, who, servant))


def dismiss(context: ActContext) -> None:
    who = context.actor
    servant = _own_spirit(context, sorted(_spirits(who), key=lambda each: (each.bound, not each.called)))
    context.did(dismiss_servant(context.fight, who, servant))


def command(context: ActContext) -> None:
    fight, who = context.fight, context.actor
    servant = _own_spirit(context, sorted(_spirits(who), key=lambda each: not each.called))
    require_service_left(fight, servant)
    context.did(command_servant(fight, who, servant))


def _spirits(who: Combatant) -> list[Servant]:
    return servants_of(who, sprites=False)


def _own_spirit(context: ActContext, servants: list[Servant]) -> Servant:
    """The one named by `target` or `value`, or else the first."""
    who = context.actor
    if not servants:
        way_out = "For a sprite, use /matrix." if who.rating("resonance") else "/summon brings one."
        raise Refusal(f"{who.name} has no spirit for {context.row.name}. {way_out}")
    if len(context.targets) > 1 or any(each.summoner != who.id for each in context.targets):
        raise Refusal(
            f"{context.row.name} takes one of {who.name}'s own spirits, such as {servants[0].name}."
        )
    typed = context.targets[0].name if context.targets else context.declared.value
    return (
        find(typed, [(each.name, each) for each in servants], f"spirit of {who.name}'s")
        if typed
        else servants[0]
    )


def _require_skill(fight: Fight, who: Combatant, skill: str) -> None:
    if who.summoner and who.summoner in fight:
        kind, summoner = who.traits.name.lower(), fight[who.summoner]
        raise Refusal(f"{who.name} is a {kind}. Its summoner does that: add as:{summoner.name}.")
    if not who.rating("magic") or not who.rating(skill):
        fight.forbid(
            f'{who.name} needs Magic and {spelled_out(skill)}, as in /combat set stats:"magic=5 {skill}=5".'
        )


def _conjuring_pool(
    fight: Fight, who: Combatant, skill: str, spirit_type: str, declared: Declaration
) -> Pool:
    row = SPIRITS.rows.get(spirit_type)
    subjects = {fold(each) + plural for each in (row.spellings if row else ()) for plural in ("", "s")}
    subjects |= {fold(f"Spirits of {spirit_type}")}
    known = {fold(each).removeprefix(skill) for each in who.abilities.specializations}
    specializes = "specialization" in declared.switches or not known.isdisjoint(subjects)
    return skill_pool(who, skill, "magic").plus(
        *switch_terms(fight.encounter, who, ["specialization"] if specializes else []),
        # A banishing focus raises the limit instead.
        *focus_terms(fight.encounter, who, "power" if skill == "banishing" else skill, spirit_type),
        *background_terms(fight.encounter, who),
    )


def _spirit_resists(fight: Fight, name: str, pool: Pool, *, veiled: bool) -> int:
    """It is no combatant yet, and spends no Edge."""
    blank = Roll(kind="resist", by=name, key="spirit", label="resistance", pool=pool, veiled=veiled)
    return fight.record(roll_pool(blank, fight.context.dice, None, fight.kept_rolls.get("spirit"))).scored


def _drain(fight: Fight, who: Combatant, force: int, spirits_hits: int) -> None:
    resist_drain(fight, who.id, drain_from_servant(spirits_hits), physical=force > who.rating("magic"))
