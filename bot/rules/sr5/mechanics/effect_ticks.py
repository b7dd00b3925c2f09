"""What effects do as a Combat Turn ends."""

from collections.abc import Callable

from bot.model.terms import Term
from bot.model.wording import listed
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.damage import corrode, resist
from bot.rules.sr5.mechanics.drugs import pass_time
from bot.rules.sr5.mechanics.effects import TURNS_A_MINUTE, alter_effect, end_effects, next_overflow_turn
from bot.rules.sr5.mechanics.magic.adepts import pay_for_boosts
from bot.rules.sr5.mechanics.magic.power_upkeep import as_the_round_ends
from bot.rules.sr5.mechanics.matrix.overwatch import overwatch_as_round_ends
from bot.rules.sr5.mechanics.monitors import health_word, suffer
from bot.rules.sr5.mechanics.toxins import resist_toxin
from bot.rules.sr5.rows.base import Element
from bot.rules.sr5.rows.effects import EFFECTS
from bot.rules.sr5.rows.gear import TOXINS
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.effect import Effect
from bot.rules.sr5.state.strike import Blow

OPEN_FLAME_AP = -2
SLOW_DEATH_STUN = 2


def end_of_turn(fight: Fight) -> None:
    number = fight.encounter.turn.number
    for who in fight.everyone:
        # This comes first, so that what a toxin now brings on has all of its time.
        pass_time(fight, who.id, 1)
        for effect in who.effects:
            tick = EFFECTS[effect.id].tick
            if tick and fight[who.id].status != "dead" and (effect.ends == "turn" or effect.until <= number):
                TICKS[tick](fight, fight[who.id], effect)
        as_the_round_ends(fight, fight[who.id])
        if who.matrix.watched is not None:
            overwatch_as_round_ends(fight, who.id)
        ended = end_effects(fight, who.id, lambda effect: effect.ends == "turn" and effect.until <= number)
        titles = [each.title for each in ended if EFFECTS[each.id].ends != "turn"]
        if titles and fight[who.id].is_up:
            fight.note(f"Over for {who.name}: {listed(titles)}.", tone="good")
        pay_for_boosts(fight, who.id, ended)


def _burn(fight: Fight, who: Combatant, effect: Effect, element: Element, ap: int) -> None:
    taken = resist(fight, element, who.id, Blow(parts=(Term(element, effect.power),), ap=ap, element=element))
    now = fight[who.id]
    fight.note(
        f"The {element} deals {taken} to {who.name}"
        + ("." if now.status == who.status else f", who is {health_word(now)}.")
    )


def _fire(fight: Fight, who: Combatant, effect: Effect) -> None:
    alter_effect(fight, who.id, effect, power=effect.power + 1)
    _burn(fight, who, effect, "fire", OPEN_FLAME_AP)


def _acid(fight: Fight, who: Combatant, effect: Effect) -> None:
    alter_effect(fight, who.id, effect, power=effect.power - 1)
    end_effects(fight, who.id, lambda each: each.id == "acid" and each.power <= 0)
    _burn(fight, who, effect, "acid", 0)
    corrode(fight, who.id, 1, "Acid eats a point of")


def _toxin(fight: Fight, who: Combatant, effect: Effect) -> None:
    end_effects(fight, who.id, lambda each: each == effect)
    resist_toxin(fight, who.id, TOXINS[effect.toxin_id], effect.power, effect.vector)


def _dying(fight: Fight, who: Combatant, effect: Effect) -> None:
    alter_effect(fight, who.id, effect, until=next_overflow_turn(fight, who))
    suffer(fight, who.id, 1, "P", "their wounds")


def _slow_death(fight: Fight, who: Combatant, effect: Effect) -> None:
    alter_effect(fight, who.id, effect, until=effect.until + TURNS_A_MINUTE)
    suffer(fight, who.id, SLOW_DEATH_STUN, "S", "Slow Death")


TICKS: dict[str, Callable[[Fight, Combatant, Effect], None]] = {
    "fire": _fire,
    "acid": _acid,
    "toxin": _toxin,
    "dying": _dying,
    "slow-death": _slow_death,
}
