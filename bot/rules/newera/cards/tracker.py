"""The order of play, with hit points, frames and conditions."""

from bot.model.record import Bar, Report, Row
from bot.model.wording import counted, signed
from bot.rules.common.turn_order import tracker_report
from bot.rules.newera.cards.action_card import action_text
from bot.rules.newera.cards.buttons import end_turn_offer
from bot.rules.newera.cards.sheet import defenses_text
from bot.rules.newera.mechanics.conditions import condition_labels
from bot.rules.newera.state.combatant import Combatant
from bot.rules.newera.state.encounter import Encounter


def tracker(encounter: Encounter) -> Report:
    return tracker_report(
        encounter,
        f"Round {encounter.round}" if encounter.round else "Before initiative",
        [row(encounter, who) for who in encounter.in_order()],
        end_turn_offer(encounter, "Next turn" if encounter.round else "Roll initiative"),
    )


def row(encounter: Encounter, who: Combatant) -> Row:
    acting, hidden = encounter.has_turn(who.id), encounter.hides(who)
    underway = encounter.underway(who.id)
    states = (
        f"{counted(who.frames, 'frame')} left" if acting and who.status == "up" else "",
        "reaction spent" if not who.reactions and who.status == "up" else "",
        f"{action_text(encounter, underway)} in {counted(underway.owed, 'frame')}" if underway else "",
        f"{who.temp_hp} temporary HP" if who.temp_hp and not hidden else "",
    )
    labels = condition_labels(who, hidden=hidden)
    return Row(
        name=who.name,
        score="" if who.score is None else str(who.score).replace("-", "−"),
        place="out" if who.is_dead else "acting" if acting else "done" if who.acted else "waiting",
        health="down" if who.is_dying else who.health,
        bars=_bars(who),
        effects=("dying", *labels) if who.is_dying else tuple(labels),
        stances=tuple(filter(None, states)),
        details=_details(who) if hidden and not who.is_dead else "",
        veiled=hidden,
    )


def _details(who: Combatant) -> str:
    modifiers = (f"{each.title} {signed(each.modifier)}" for each in who.conditions if each.modifier)
    return " · ".join([defenses_text(who), *modifiers])


def _bars(who: Combatant) -> tuple[Bar, ...]:
    """Points are counted down, so these bars show what is left. Life points show once they are at stake."""
    hp, life = Bar(" HP", who.hp, who.stat("max-hp")), Bar(" life", who.life, who.stat("max-life"))
    return (hp, life) if not who.hp or life.filled < life.size else (hp,)
