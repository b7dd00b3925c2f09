"""Division, as Shadowrun does it."""


def part_of(number: int, divisor: int) -> int:
    """A fraction, rounded up as Shadowrun does."""
    return -(-number // divisor)
