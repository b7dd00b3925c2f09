"""Keeps a file within what Discord will take."""

from collections.abc import Iterable

# Discord takes 10 MiB in any server. The rest is room for what frames the parts.
UPLOAD_BYTES = 8_000_000


def that_fit(parts: Iterable[bytes], beside: Iterable[bytes] = ()) -> list[bytes]:
    """As many of the first parts as go into one file, `beside` those that are in it already."""
    room, kept = UPLOAD_BYTES - sum(map(len, beside)), []
    for part in parts:
        room -= len(part)
        if room < 0:
            break
        kept.append(part)
    return kept
