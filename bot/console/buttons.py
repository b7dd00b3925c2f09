"""The buttons on the terminal's cards, which `press` and `choose` find by label."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from bot.model.names import find, fold, matches, split_list
from bot.model.panels import PANEL_KEY, shows_panel
from bot.model.people import Player
from bot.model.record import Offer, Report
from bot.model.requests import Press
from bot.table.details import is_details

KEPT_CARDS = 200
FORMER_LABELS = {"Details": ("GM view",), "Next turn": ("Next phase",)}


@dataclass(frozen=True)
class _Shown:
    key: str
    offers: tuple[Offer, ...]
    only_for: int | None


class Buttons:
    def __init__(self) -> None:
        self._cards: list[_Shown] = []

    def show(self, report: Report, caller: Player) -> None:
        if report.key and not report.private:
            self._cards = [card for card in self._cards if card.key != report.key]
        if report.key == PANEL_KEY:
            self._cards = [
                card for card in self._cards if (card.key, card.only_for) != (PANEL_KEY, caller.id)
            ]
        if report.offers:
            self._cards.append(_Shown(report.key, report.offers, caller.id if report.private else None))
            del self._cards[:-KEPT_CARDS]

    def named(self, label: str, caller: Player, actor: str | None) -> list[Offer]:
        """The buttons whose label starts so, newest card first. On one card, a whole name comes first."""
        wanted = fold(label)
        found = [
            replace(offer, press=replace(offer.press, actor=actor))
            for card in self._visible(caller, actor)
            for offer in sorted(card, key=lambda each: fold(each.label.split(" (")[0]) != wanted)
            if not offer.options and any(fold(each).startswith(wanted) for each in _names_of(offer))
        ]
        # A button that opens a panel must not take a `press E` meant for End turn.
        older = [offer for offer in found if not shows_panel(offer.press) or fold(offer.label) == wanted]
        found = found if all(map(is_details, older)) else older
        # Nearly every card has Details, which must not take a `press De` meant for Defend or Delay.
        return sorted(found, key=is_details)

    def menus(self, caller: Player, actor: str | None) -> list[Offer]:
        return [offer for card in self._visible(caller, actor) for offer in card if offer.options]

    def labels(self, caller: Player) -> list[str]:
        offers = (offer for card in self._visible(caller, None) for offer in card)
        return list(dict.fromkeys(offer.label for offer in offers if not offer.options))

    def _visible(self, caller: Player, actor: str | None) -> list[Sequence[Offer]]:
        """The offers of each card that the caller can see, and that could act for `actor`."""
        cards: list[Sequence[Offer]] = [
            card.offers for card in reversed(self._cards) if card.only_for in (None, caller.id)
        ]
        if actor is None:
            return cards
        subjects = {name for card in cards for offer in card for name in offer.subjects}
        named = {name for name, _ in matches(actor, [(name, name) for name in subjects])}
        return [[each for each in card if not each.subjects or named & set(each.subjects)] for card in cards]


def _names_of(offer: Offer) -> tuple[str, ...]:
    """Its label, and any that it had in a release."""
    return (offer.label, *FORMER_LABELS.get(offer.label, ()))


def chosen(menu: Offer, typed: str, actor: str | None) -> Press:
    named = [(name, option.id) for option in menu.options for name in (option.label, option.id)]
    # A label may hold a comma itself.
    is_one_label = "," in typed and any(typed.casefold() == name.casefold() for name, _ in named)
    items = [typed] if is_one_label else split_list(typed)
    values = tuple(dict.fromkeys(find(item, named, "choice") for item in items))
    return replace(menu.press, values=values, actor=actor)
