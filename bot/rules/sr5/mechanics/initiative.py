"""Rolling initiative, the order that it gives, and surprise."""

from collections.abc import Iterable

from bot.model.record import Roll
from bot.model.requests import Surprise
from bot.model.terms import Pool, Term
from bot.model.wording import listed
from bot.rules.common.roster import find_combatants
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.effects import add_effect, effect_terms
from bot.rules.sr5.mechanics.pools import attribute_pool, resist_test
from bot.rules.sr5.state.combatant import MOST_INITIATIVE_DICE, Combatant
from bot.rules.sr5.state.devices import is_shut_down
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.hosts import is_idle_ic
from bot.rules.sr5.state.matrix import matrix_initiative

SURPRISED = -10
SURPRISE_THRESHOLD = 3
AMBUSHING, ALERTED = 6, 3


def initiative_dice(encounter: Encounter, who: Combatant, turn: int) -> int:
    return MOST_INITIATIVE_DICE if who.initiative.blitzes == turn > 0 else who.initiative_dice


def takes_phases(encounter: Encounter, who: Combatant) -> bool:
    """A driven vehicle acts in its driver's phase, and a device or a host has none."""
    return (
        who.is_up
        and encounter.operator(who) is who
        and not (who.traits.passive or (who.effects and is_shut_down(who)))
    )


def _initiative_pool(who: Combatant) -> Pool:
    if parts := matrix_initiative(who):
        return Pool(tuple(Term(*each) for each in parts.items()))
    return attribute_pool(who, "reaction", "intuition").plus(Term("bonus", who.initiative_bonus))


def roll_initiative(fight: Fight, combatant_ids: Iterable[int]) -> None:
    """In the order of joining. A group shares one roll of the dice."""
    squads: dict[tuple[str | int, int], list[Combatant]] = {}
    for who in (fight[each] for each in combatant_ids):
        if takes_phases(fight.encounter, who):
            dice = initiative_dice(fight.encounter, who, fight.encounter.turn.number)
            squads.setdefault((who.group or who.id, dice), []).append(who)
    for (_, count), members in squads.items():
        faces, tiebreak = fight.context.dice.draw(count), fight.context.dice.tiebreak()
        for who in reversed(members):
            pool = _initiative_pool(who.for_derived_values).plus(
                Term("surprise or shock", who.initiative.carried),
                *effect_terms(who, {"initiative"}),
            )
            fight.change_initiative(who.id, rolled=pool.total + sum(faces), carried=0, tiebreak=tiebreak)
        first = members[0]
        pool = pool.plus(
            Term("wounds", first.wound_modifier),
            Term("late entry", -fight.encounter.turn.spent),
        )
        by = first.group if len(members) > 1 else first.name
        fight.record(
            Roll(
                kind="initiative",
                by=by,
                who=first.id,
                pool=pool,
                size=count,
                faces=faces,
                total=fight.score(first.id),
            )
        )


def in_order(encounter: Encounter) -> list[Combatant]:
    """Seizers first, then by score, Edge, Reaction, Intuition and a coin."""

    def rank(who: Combatant) -> tuple[int, ...]:
        operator, score = encounter.operator(who), encounter.score(who)
        seized = operator.initiative.seizes == encounter.turn.number and (score or 0) > 0
        ties = (
            operator.rating("edge"),
            operator.rating("reaction"),
            operator.rating("intuition"),
            operator.initiative.tiebreak,
        )
        return (
            (who.is_up, score is not None, seized, score or 0, *ties)
            if encounter.turn.number
            else (who.is_up,)
        )

    return sorted(encounter.combatants.values(), key=rank, reverse=True)


def yet_to_act(encounter: Encounter) -> list[Combatant]:
    return [
        who
        for who in in_order(encounter)
        if takes_phases(encounter, who) and not who.initiative.acted and (encounter.score(who) or 0) > 0
        if not (who.matrix.ic and is_idle_ic(encounter, who))
    ]


def surprise(fight: Fight, request: Surprise) -> None:
    ambushers = find_combatants(fight.encounter, request.ambushers) if request.ambushers else []
    alerted = find_combatants(fight.encounter, request.alerted) if request.alerted else []
    caught = []
    for who in [
        each for each in fight.everyone if takes_phases(fight.encounter, each) and not each.traits.virtual
    ]:
        edge = (
            Term("ambushing", AMBUSHING)
            if who in ambushers
            else Term("alerted", ALERTED if who in alerted else 0)
        )
        roll = resist_test(
            fight,
            "surprise",
            who.id,
            attribute_pool(who, "reaction", "intuition").plus(
                Term("Danger Sense", who.stat("surprise-dice")), edge
            ),
            "Surprise",
            SURPRISE_THRESHOLD,
            kind="test",
        )
        if who in ambushers:
            if not roll.passed:
                fight.note(f"{who.name} set the ambush, and is not surprised by it.", detail=True)
            continue
        if not roll.passed:
            caught.append(who.name)
            fight.shift_score(who.id, SURPRISED)
            add_effect(fight, who.id, "surprised")
        if roll.glitch == "critical":
            fight.change_initiative(who.id, acted=True)
            fight.note(f"{who.name} freezes, and loses their first turn.", tone="bad")
    fight.verdict(
        f"Surprised: {listed(caught)}" if caught else "Nobody is surprised", "bad" if caught else "good"
    )
    if caught:
        fight.note("They lose 10 initiative, and cannot defend before their turn without Sixth Sense.")
    fight.report("Surprise test")
