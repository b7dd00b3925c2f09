"""Looking, talking, and the actions that the bot only counts."""

from bot.model.wording import counted
from bot.rules.sr5.actions.acts.context import ActContext
from bot.rules.sr5.actions.acts.powers import spot
from bot.rules.sr5.mechanics.clouds import scene_between
from bot.rules.sr5.mechanics.environment import environment
from bot.rules.sr5.mechanics.gate import require_free
from bot.rules.sr5.mechanics.magic.concealment import concealment_of
from bot.rules.sr5.mechanics.pools import attribute_pool, resist_test, skill_pool
from bot.rules.sr5.mechanics.vehicles.rolls import vehicle_roll


def observe(context: ActContext) -> None:
    who = context.fight.operator(context.actor_id)
    by_sight = context.value_among(("sight", "hearing"), "sight") == "sight"
    require_free(context.fight, who.id, "seeing" if by_sight else "hearing")
    pool, limit = skill_pool(who, "perception", "intuition"), who.mental_limit
    if context.actor.traits.piloted:
        by_sensor = vehicle_roll(context.fight.encounter, context.actor, "sensors")
        pool, limit = by_sensor.pool, by_sensor.limit or limit
    if by_sight:
        target = context.targets[0].id if context.targets else None
        scene = scene_between(context.fight.encounter, who.id, target, context.declared.switches)
        pool = pool.plus(environment(scene, who.abilities.vision))
    pool = pool.plus(concealment_of(context.targets))
    roll = context.test(pool, limit, scopes={"sight" if by_sight else "hearing"})
    context.did(f"{'looks around' if by_sight else 'listens'}: {counted(roll.scored, 'hit')}")
    if roll.scored:
        spot(context.fight, context.targets)


def intimidate(context: ActContext) -> None:
    fight, target = context.fight, context.subject
    who = fight.operator(context.actor_id)
    pool = skill_pool(who, "intimidation", "charisma")
    hits = context.test(pool, who.social_limit, scopes={"intimidation"}).scored
    net = (
        hits
        - resist_test(
            fight, "nerve", target.id, attribute_pool(target, "charisma", "willpower"), "nerve"
        ).scored
    )
    context.did(
        f"intimidates {target.name} ({counted(net, 'net hit')})"
        if net > 0
        else f"does not scare {target.name}",
        well=net > 0,
    )


def anything_else(context: ActContext) -> None:
    said = f": {context.declared.value}" if context.declared.value else ""
    context.did(("speaks" if context.row.id == "speak" else f"takes a {context.row.name}") + said)
