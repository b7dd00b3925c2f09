"""The buttons on the terminal's cards, which `press` and `choose` find by label."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot.model.names import find, fold, matches, split_list
from bot.model.people import Player
from bot.model.record import Offer, Report
from bot.model.requests import Press

KEPT_CARDS = 200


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
        if report.offers:
            self._cards.append(_Shown(report.key, report.offers, caller.id if report.private else None))
            del self._cards[:-KEPT_CARDS]

    def presses(self, label: str, caller: Player, actor: str | None) -> list[Press]:
        """The buttons whose label starts so, newest first."""
        wanted = fold(label)
        offers = [
            o for o in self._visible(caller, actor) if not o.options and fold(o.label).startswith(wanted)
        ]
        return [replace(offer.press, actor=actor) for offer in offers]

    def menus(self, caller: Player, actor: str | None) -> list[Offer]:
        return [offer for offer in self._visible(caller, actor) if offer.options]

    def labels(self, caller: Player) -> list[str]:
        return list(dict.fromkeys(offer.label for offer in self._visible(caller, None) if not offer.options))

    def _visible(self, caller: Player, actor: str | None) -> list[Offer]:
        cards = (card for card in reversed(self._cards) if card.only_for in (None, caller.id))
        offers = [offer for card in cards for offer in card.offers]
        if actor is None:
            return offers
        named = {name for _, name in matches(actor, [(name, name) for o in offers for name in o.subjects])}
        return [offer for offer in offers if not offer.subjects or named & set(offer.subjects)]


def chosen(menu: Offer, typed: str, actor: str | None) -> Press:
    named = [(name, option.id) for option in menu.options for name in (option.label, option.id)]
    values = tuple(dict.fromkeys(find(item, named, "choice") for item in split_list(typed)))
    return replace(menu.press, values=values, actor=actor)
