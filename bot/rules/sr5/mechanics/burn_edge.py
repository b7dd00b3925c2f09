"""Burning Edge, which lowers the rating for good."""

from bot.errors import Refusal
from bot.rules.sr5.engine.fight import Fight


def burn_edge(fight: Fight, combatant_id: int, use: str) -> None:
    who = fight.operator(combatant_id)
    if who.summoner:
        raise Refusal(f"{use} burns Edge, and a {who.traits.name.lower()} can only spend its summoner's.")
    if who.stat("edge") < 1:
        fight.forbid(f"{use} burns a point of Edge rating, and {who.name} has none.")
    rating = max(who.stat("edge") - 1, 0)
    fight.change(who.id, stats={**who.stats, "edge": rating}, edge_left=min(who.edge_left, rating))
    fight.note(f"{who.name} burns a point of Edge: {use}.", secret=f"The rating is now {rating}.", about=who)
