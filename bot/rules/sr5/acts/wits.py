"""Looking, talking, and the actions that the bot only counts."""

from bot.model.names import counted
from bot.model.terms import Term
from bot.rules.sr5.acts.deed import Deed
from bot.rules.sr5.effects import banned_by, remove_effect
from bot.rules.sr5.environment import environment
from bot.rules.sr5.pools import attribute_pool, resist_test, skill_pool


def observe(deed: Deed) -> None:
    who, by_sight = deed.actor, deed.value_among(("sight", "hearing"), "sight") == "sight"
    if effect := banned_by(who, "seeing" if by_sight else "hearing"):
        deed.fight.forbid(
            f"{who.name} is {effect.title} and can make no Perception test by "
            f"{'sight' if by_sight else 'hearing'}."
        )
    pool = skill_pool(who, "perception", "intuition").plus(
        *[environment(deed.fight.encounter.scene, who.vision)] * by_sight
    )
    roll = deed.test(pool, who.mental_limit, scopes={"sight" if by_sight else "hearing"})
    deed.did(f"{'looks around' if by_sight else 'listens'}: {counted(roll.scored, 'hit')}")


def intimidate(deed: Deed) -> None:
    fight, who, target = deed.fight, deed.actor, deed.subject
    pool = skill_pool(who, "intimidation", "charisma")
    shooter = next(
        (each for each in fight.everyone if each.team == who.team and each.has("trick-shot")), None
    )
    if shooter and not who.has("trick-shot"):
        pool = pool.plus(
            *(Term("trick shot", shot.dice) for shot in remove_effect(fight, shooter.id, "trick-shot"))
        )
    hits = deed.test(pool, who.social_limit, scopes={"intimidation"}).scored
    net = (
        hits
        - resist_test(
            fight, "nerve", target.id, attribute_pool(target, "charisma", "willpower"), "nerve"
        ).scored
    )
    deed.did(
        f"intimidates {target.name} ({counted(net, 'net hit')})"
        if net > 0
        else f"does not scare {target.name}",
        well=net > 0,
    )


def anything_else(deed: Deed) -> None:
    said = f": {deed.request.value}" if deed.request.value else ""
    deed.did(("speaks" if deed.row.id == "speak" else f"takes a {deed.row.name}") + said)
