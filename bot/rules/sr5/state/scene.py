"""The conditions of a fight, and how far apart two things are."""

from msgspec import Struct


class Distance(Struct, frozen=True, omit_defaults=True):
    """Metres, or only a range band."""

    metres: float | None = None
    band: int = 0  # from 0 (short) to 3
    serial: int = 0  # of two remembered distances, the higher holds


class Scene(Struct, frozen=True, omit_defaults=True):
    """Each condition is a row of the environment table, from 0 (no penalty) to 3."""

    visibility: int = 0
    light: int = 0
    glare: int = 0
    wind: int = 0
    thermal_smoke: bool = False  # only ever true of one line of sight
    distance: Distance | None = None
    background: int = 0  # the background count
