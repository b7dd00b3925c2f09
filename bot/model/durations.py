"""Lengths of real time, as in `wait 2h` and a prompt's deadline."""

import re

from bot.errors import Refusal

UNIT_SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400}


def read_seconds(text: str) -> int:
    match = re.fullmatch(r"\s*([0-9]{1,6}|an?(?=\s))\s*([a-z]+)\s*", text.lower())
    if match:
        unit = match[2] if match[2] == "s" else match[2].removesuffix("s")
        for name, seconds in UNIT_SECONDS.items():
            if name.startswith(unit) or (unit, name) == ("hr", "hour"):
                return seconds * (int(match[1]) if match[1].isdigit() else 1)
    raise Refusal(f"I cannot read “{text[:40]}” as a length of time. Try 90s, 5m, 2h or 1d.")
