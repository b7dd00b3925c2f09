"""The stat line of a vehicle and its driver."""

import re

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.encounter import ASK, PLAIN
from bot.model.names import fold
from bot.rules.common.statline import Key, StatReader, Stats
from bot.rules.sr2.chase.state import CLOSE, Vehicle
from bot.rules.sr2.rows import SIZES, VEHICLES
from bot.rules.sr2.shared_stats import CONDITION_KEYS, with_numbers
from bot.rules.sr2.wounds import TRACK

NUMBER_KEYS = (
    Key("handling", aliases=("hand",)),
    Key("body", aliases=("b", "bod")),
    Key("armor", aliases=("armour",)),
    Key("signature", aliases=("sig",)),
    Key("sensor", aliases=("sensors",)),
    Key("aural-masking", aliases=("masking",)),
    Key("damage", high=TRACK, aliases=("vehicle-damage",)),
    Key("skill", aliases=("vehicle-skill",)),
    Key("control-pool", aliases=("pool",)),
    Key("rig", high=3),
    Key("mishap-dice"),
    Key("reaction", aliases=("r", "rea")),
    Key("intelligence", aliases=("i", "int")),
    Key("driver-body"),
    Key("impact"),
    *CONDITION_KEYS,
)
READER = StatReader(
    "a chase stat",
    "handling=3 body=3 speed=70/210 size=car skill=5",
    (
        *NUMBER_KEYS,
        Key("speed", "word"),
        Key("range", "word"),
        Key("size", "text"),
        Key("vehicle", "text", aliases=("model",)),
        Key("driver", "text"),
        Key("in-front", "flag"),
        Key("order", "word", choices=(ASK, PLAIN)),
    ),
)


def read_line(typed: str | None) -> Stats:
    """It may begin with a name from the catalogue."""
    words = (typed or "").split()
    for length in (2, 1):
        model = " ".join(words[:length])
        if any(fold(name) == fold(model) for name, _ in VEHICLES.named):
            line = READER.read(" ".join(words[length:]))
            line.texts.setdefault("vehicle", model)
            return line
    return READER.read(typed)


def with_line(vehicle: Vehicle, line: Stats) -> Vehicle:
    texts, numbers = line.texts, dict(line.numbers)
    if "vehicle" in texts:
        vehicle = with_line(vehicle, READER.read(VEHICLES.find(texts["vehicle"]).stats))
    if "speed" in texts:
        numbers |= _read_speed(texts["speed"])
    in_front = bool(numbers.pop("in-front", vehicle.in_front))
    if in_front and (vehicle.is_quarry or vehicle.range != CLOSE):
        raise Refusal("Only a pursuer at close range can be in front. Set range:close too.")
    return replace(
        with_numbers(vehicle, Stats(numbers)),
        size=SIZES.find(texts["size"]).id if "size" in texts else vehicle.size,
        order=texts.get("order", vehicle.order),
        in_front=in_front,
    )


def _read_speed(text: str) -> dict[str, int]:
    """A lone figure is the cruising speed, with the usual maximum of three times that."""
    if match := re.fullmatch("([0-9]{1,4})(?:/([0-9]{1,4}))?", text):
        cruising = int(match[1])
        top = int(match[2]) if match[2] else 3 * cruising
        if 0 < cruising <= top:
            return {"cruising": cruising, "top-speed": top}
    raise Refusal("speed is the cruising speed and then a maximum no lower, as in speed=70/210.")
