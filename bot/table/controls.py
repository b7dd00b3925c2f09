"""Which of a card's controls it keeps when the channel has no room for all."""

from collections.abc import Sequence

from bot.model.panels import ACTIONS_PAGE, ANSWERS_PAGE, EDGE_PAGE, page_of
from bot.model.record import Offer
from bot.resolver.views import is_answer
from bot.table.details import is_details


def fewest_needed(offers: Sequence[Offer]) -> int:
    """How many must stay for every answer to be given. Other… has them all."""
    if any(page_of(each.press) == ANSWERS_PAGE for each in offers):
        return 1
    return sum(map(is_answer, offers)) or len(offers)


def most_needed(offers: Sequence[Offer], count: int) -> list[Offer]:
    """In the card's own order."""
    kept = sorted(offers, key=_rank)[:count]
    return [each for each in offers if each in kept]


def _rank(offer: Offer) -> int:
    page = page_of(offer.press)
    if page == ANSWERS_PAGE:
        return 0
    if is_answer(offer) or page == ACTIONS_PAGE:
        return 1
    if page == EDGE_PAGE:
        return 3
    return 4 if is_details(offer) else 2
