"""What a target sees of an attack, and what they can do about it."""

from bot.model.encounter import PLAIN, Option
from bot.model.terms import Term
from bot.rules.newera.engine.fight import Fight
from bot.rules.newera.mechanics.checks import Situation, check, succeeds
from bot.rules.newera.rows import ATTACKS, REACTIONS, ReactionRow
from bot.rules.newera.state.combatant import SIDES, Combatant
from bot.rules.newera.state.encounter import Strike


def is_telegraphed(strike: Strike, target: Combatant) -> bool:
    return "unseen" not in strike.switches and not target.stat("unaware")


def sees_aim(strike: Strike, target: Combatant) -> bool:
    return is_telegraphed(strike, target) and target.level("blinded") < len(SIDES)


def open_reactions(target: Combatant) -> list[ReactionRow]:
    """Passive Agility, then every reaction that they could make now."""
    if not target.reactions or target.barred_from("reactions"):
        return [REACTIONS[PLAIN]]
    has = {"": True, "shield": target.shield, "weapon": target.in_hand}
    return [row for row in REACTIONS if has[row.needs]]


def reaction_options(target: Combatant) -> tuple[Option, ...]:
    return tuple(
        Option(row.id, f"Block with {row.needs} (reaction)")
        if row.needs
        else Option(row.id, f"{row.name} (reaction)" if row.skill else f"Defend ({row.name})")
        for row in open_reactions(target)
    )


def ordered_reaction(target: Combatant, order: str) -> str:
    """What a standing order comes to. Without a shield, an order to Block uses the weapon."""
    wanted = REACTIONS.rows.get(order, REACTIONS[PLAIN])
    possible = open_reactions(target)
    alike = (row for row in possible if row.skill == wanted.skill)
    return wanted.id if wanted in possible else next(alike, REACTIONS[PLAIN]).id


def defend(fight: Fight, strike: Strike, attack_total: int) -> tuple[ReactionRow, int]:
    """The reaction that is really made, and the difficulty that it sets."""
    target, reaction = fight[strike.target], REACTIONS[strike.reaction]
    if reaction.skill and not is_telegraphed(strike, target):
        reflex = check(fight, target, "reflex", "resist", difficulty=attack_total)
        if not succeeds(reflex):
            fight.note(f"{target.name} is too slow to react.")
            reaction = REACTIONS[PLAIN]
    if not reaction.skill:
        difficulty = target.passive_agility + strike.defense_modifier
        fight.working("Against Passive Agility.", secret=f"Difficulty {difficulty}.", about=target)
        return reaction, difficulty
    fight.change(target.id, reactions=target.reactions - 1)
    situation = Situation(
        (Term("modifier", strike.defense_modifier),), ("power attack",) if ATTACKS[strike.kind].power else ()
    )
    roll = check(fight, target, reaction.skill, "defense", situation, label=reaction.name)
    return reaction, roll.total or 0
