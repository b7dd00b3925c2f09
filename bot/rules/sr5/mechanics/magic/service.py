"""What a spirit's deeds cost in services, and a sprite's in tasks."""

from bot.model.terms import Term
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.services import require_a_service, spend_service
from bot.rules.sr5.mechanics.effects import add_effect, end_effects


def join_the_fight(fight: Fight, spirit_id: int) -> None:
    """Its first attack costs a service, which buys the whole fight."""
    spirit = fight[spirit_id]
    if "services" in spirit.stats and not spirit.has("in-service"):
        spend_service(fight, spirit_id, "this fight")
        add_effect(fight, spirit_id, "in-service")


def do_a_favor(fight: Fight, spirit_id: int, what: str) -> None:
    """A power that harms nobody is a service of its own, unless it is part of the fight."""
    if not fight[spirit_id].has("in-service"):
        spend_service(fight, spirit_id, what)


def require_willing(fight: Fight, spirit_id: int) -> None:
    if not fight[spirit_id].has("in-service"):
        require_a_service(fight, spirit_id)


def aid_from_spirits(fight: Fight, caster_id: int, category: str) -> Term:
    """The dice that bound spirits have lent to a spell of this category, which uses them up."""
    lent = end_effects(fight, caster_id, lambda each: (each.id, each.place) == ("spirit-aid", category))
    return Term("spirit's aid", sum(each.power for each in lent))
