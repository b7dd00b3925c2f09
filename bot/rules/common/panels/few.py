"""Keeping a public card to few controls, and offering the rest in a panel."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from bot.model.encounter import BaseEncounter
from bot.model.people import Caller
from bot.model.record import Offer
from bot.rules.common.panels.panel import Action

# A public card has five, and the table adds Details.
CARD_CONTROLS = 4


def tucked(offers: Iterable[Offer]) -> list[Offer]:
    """Off the card, but still there for a script to press."""
    return [replace(offer, in_panel=True) for offer in offers]


def first_few(offers: Sequence[Offer], room: int) -> list[Offer]:
    return [*offers[:room], *tucked(offers[room:])]


def few_answers(offers: Sequence[Offer], other: Offer) -> list[Offer]:
    """Of too many buttons the card keeps the first and the last, and `other` opens them all."""
    public = [offer for offer in offers if not offer.veiled]
    if len(public) == len(offers) <= CARD_CONTROLS:
        return list(offers)
    between = public[1:-1]
    return [*(replace(offer, in_panel=offer in between) for offer in offers), other]


def own_actions(encounter: BaseEncounter[Any], caller: Caller, offers: Iterable[Offer]) -> Iterator[Action]:
    """The buttons that the caller may press. One that several of theirs share comes once for each."""
    own = {each.name for each in encounter.combatants.values() if caller.controls(each.player)}
    for offer in offers:
        if offer.options or (offer.veiled and not caller.is_gm):
            continue
        if not offer.subjects:
            yield Action(offer.label, offer.press, style=offer.style)
        names = [name for name in offer.subjects if name in own]
        for name in names:
            label = f"{offer.label} · {name}" if len(own) > 1 and name not in offer.label else offer.label
            yield Action(label, replace(offer.press, actor=name), group=name, style=offer.style)
