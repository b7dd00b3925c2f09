"""The button that a refusal offers. It makes a new request: what the user would otherwise retype."""

from typing import TypeVar

from msgspec.structs import replace

from bot.model.names import split_list
from bot.model.requests import Acting
from bot.rules.sr5.mechanics.training import LUCKY_MOVE, NeedsLuckyMove

A = TypeVar("A", bound=Acting)

LUCKY_MOVE_LABEL = f"{LUCKY_MOVE.name} (1 Edge)"
BLIND_FIRE_LABEL = "Blind Fire"


def retyped_with_lucky_move(request: A, refusal: NeedsLuckyMove) -> A:
    return replace(
        request, actor=refusal.actor, switches=",".join([*split_list(request.switches), "lucky move"])
    )


def retyped_blind(request: A, actors: str) -> A:
    return replace(request, actor=actors, switches=",".join([*split_list(request.switches), "blind fire"]))
