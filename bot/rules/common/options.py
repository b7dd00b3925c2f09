"""A handler declares the options that it takes, and the rest are refused, never ignored."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

import msgspec

from bot.errors import Refusal
from bot.model.requests import Request

# The fields whose option has another name, because its own is a word of Python's.
_TYPED_AS = {"actor": "as", "switches": "with"}
# Fields that nobody types.
_NOT_OPTIONS = ("stored_chase_terms", "despite_allies")


def refuse_other_options(
    request: Request,
    takes: str,
    *,
    by: str,
    way_out: str = "Leave it out.",
    hints: Mapping[str, str] | None = None,
) -> None:
    """`takes` names the optional fields that are read, with spaces between. `by` is what reads them.

    A hint is the whole refusal of one field, where there is more to say than that it is not taken.
    """
    for field in _given(request):
        if field not in _names(takes):
            option = _TYPED_AS.get(field, field.replace("_", "-"))
            raise Refusal((hints or {}).get(field) or f"{by} takes no {option} option. {way_out}")


@cache
def optional_fields(kind: type[Request]) -> dict[str, Any]:
    """Each with its default."""
    return {
        field.name: field.default_factory() if callable(field.default_factory) else field.default
        for field in msgspec.structs.fields(kind)
        if not field.required and field.name not in _NOT_OPTIONS
    }


@cache
def _names(takes: str) -> frozenset[str]:
    return frozenset(takes.split())


def _given(request: Request) -> Iterator[str]:
    defaults = optional_fields(type(request))
    for field in request.__struct_fields__:
        value = getattr(request, field)
        if field in defaults and value == defaults[field]:
            continue
        if isinstance(value, Request):
            yield from _given(value)
        elif field in defaults:
            yield field
