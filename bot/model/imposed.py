"""What a chase imposes on an attack, a spell or suppressive fire. It is never part of the request."""

from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from bot.model.names import split_list
from bot.model.requests import Attack
from bot.model.terms import Term, nonzero


class Imposed(Struct, frozen=True, kw_only=True, omit_defaults=True):
    # The range between the vehicles, from 0 (short) to 3. A typed range wins over it.
    band: int | None = None
    # The same in metres, where the chase knows them. They then count in place of the band.
    metres: int | None = None
    # Whether the attacker, and the target, are passengers of moving vehicles.
    from_vehicle: bool = False
    at_vehicle: bool = False
    # As the fight's ruleset counts them: lost dice, or a higher target number. Melee ignores them.
    jinks: tuple[Term, ...] = ()


NOTHING_IMPOSED = Imposed()


class Situate(Protocol):
    """Says what is imposed on these combatants' attack, and refuses one that the chase rules out."""

    def __call__(self, attackers: Sequence[int], targets: Sequence[int], *, range_typed: bool) -> Imposed: ...


# Version 0.2.0 wrote the chase into the attacks that it stored, in these words.
_STORED_BANDS = ("short", "medium", "long", "extreme")
_STORED_RANGE_MARK = Term("the chase's range", 0)
_STORED_FROM_VEHICLE, _STORED_AT_VEHICLE = "moving vehicle", "target in vehicle"


def without_stored_chase(attack: Attack) -> Attack:
    """The attack as it was typed, if version 0.2.0 stored it. Any other is so already."""
    if not attack.stored_chase_terms:
        return attack
    added = (_STORED_FROM_VEHICLE, _STORED_AT_VEHICLE)
    return replace(
        attack,
        range=attack.range if stored_chase(attack).band is None else None,
        switches=",".join(each for each in split_list(attack.switches) if each not in added) or None,
        stored_chase_terms=(),
    )


def stored_chase(attack: Attack) -> Imposed:
    """What a chase had imposed on an attack that version 0.2.0 stored."""
    switches, band = split_list(attack.switches), None
    # Fix may have put another range in place of the chase's.
    if _STORED_RANGE_MARK in attack.stored_chase_terms and attack.range in _STORED_BANDS:
        band = _STORED_BANDS.index(attack.range)
    return Imposed(
        band=band,
        from_vehicle=_STORED_FROM_VEHICLE in switches,
        at_vehicle=_STORED_AT_VEHICLE in switches,
        jinks=nonzero(*attack.stored_chase_terms),
    )
