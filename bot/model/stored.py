"""Packs a tagged struct so that it can be read back knowing only its base class."""

from collections.abc import Iterator
from typing import TypeVar

import msgspec

S = TypeVar("S", bound=msgspec.Struct)


class _Tagged(msgspec.Struct):
    type: str


def pack(value: msgspec.Struct) -> bytes:
    return msgspec.json.encode(value)


def unpack(packed: bytes, base: type[S]) -> S:
    tag = msgspec.json.decode(packed, type=_Tagged).type
    kind = next(each for each in _descendants(base) if each.__struct_config__.tag == tag)
    return msgspec.json.decode(packed, type=kind)


def _descendants(base: type[S]) -> Iterator[type[S]]:
    for child in base.__subclasses__():
        yield child
        yield from _descendants(child)
