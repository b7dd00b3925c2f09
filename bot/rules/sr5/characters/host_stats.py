"""The stat keys of hosts, IC and agents."""

from typing import Any

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import fold, split_list_or_none
from bot.rules.common.roster import find_combatant
from bot.rules.common.statline import Key, Stats, Values
from bot.rules.sr5.rows.ic import IC
from bot.rules.sr5.rows.kinds import KINDS
from bot.rules.sr5.rows.matrix import MATRIX_ATTRIBUTES
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.hosts import AGENT, PATROL, host_of, ic_of
from bot.rules.sr5.state.matrix import HIGHEST_RATING, device_rating, has_deck, program_slots

HIGHEST_HOST, HIGHEST_AGENT = 12, 6
# What a host launches if its line does not say. None of it can hurt a body.
USUAL_IC = ("probe", "killer", "track", "tar-baby", "acid", "scramble")
SHARED = ("device-rating", *MATRIX_ATTRIBUTES)
HOST_SHEET_KEYS = (
    # Its Patrol IC runs before any alert.
    Key("patrolled", "flag", everyday=True),
    Key(AGENT, high=HIGHEST_AGENT, aliases=("agent-rating",), everyday=True),
)
HOST_KEYS = (
    Key("rating", low=1, high=HIGHEST_RATING, everyday=True),
    Key("ic", "text", aliases=("ice",), everyday=True),
    Key("host", "text", aliases=("in-host",), everyday=True),
    Key("alerted", "flag", aliases=("alert",), everyday=True),
)
HOST_FIGHT_KEYS = ("host", "alerted")
_NAMES = frozenset(key.name for key in (*HOST_SHEET_KEYS, *HOST_KEYS))


def with_rating_named(who: Combatant, stats: Stats) -> Stats:
    """A plain `rating` is the Device Rating of what has no other, such as a host."""
    if not KINDS[stats.texts.get("kind", who.kind)].rated:
        raise Refusal("Say which rating, as in professional-rating=3 or device-rating=3.")
    if "device-rating" in stats.numbers:
        raise Refusal("rating and device-rating are the same here. Give one of them.")
    numbers = {"device-rating" if key == "rating" else key: number for key, number in stats.numbers.items()}
    return Stats(numbers, stats.texts)


def with_host_stats(encounter: Encounter, before: Combatant, who: Combatant, stats: Stats) -> Combatant:
    """`who` has the rest of the line already."""
    numbers, texts = stats.numbers, stats.texts
    if not who.traits.virtual and _NAMES.isdisjoint(numbers) and _NAMES.isdisjoint(texts):
        return who
    _check_kind(before, who, stats)
    fields: dict[str, Any] = {}
    if "ic" in texts:
        fields["ic"] = _read_ic(texts["ic"])
    elif who.traits.runs_ic and not before.traits.runs_ic:
        fields["ic"] = USUAL_IC
    if "host" in texts:
        fields["host"] = _read_host(encounter, who, texts["host"])
    if "alerted" in numbers:
        fields["alerted"] = bool(numbers["alerted"])
    if numbers.get(AGENT):
        fields["programs"] = _with_an_agent(who)
    if fields:
        who = replace(who, matrix=replace(who.matrix, **fields))
    if who.traits.runs_ic:
        return _as_a_host(before, who, stats)
    return _as_ic(encounter, before, who, stats) if who.traits.is_ic else who


def host_values(who: Combatant) -> Values:
    return {"ic": ",".join(who.matrix.ic) or ("none" if who.traits.runs_ic else "")}


def _check_kind(before: Combatant, who: Combatant, stats: Stats) -> None:
    traits = who.traits
    if "ic" in stats.texts and not (traits.runs_ic or traits.is_ic):
        raise Refusal("ic lists what a host launches, or is the type of one IC. Add kind=host or kind=ic.")
    if stats.numbers.get("patrolled") and not traits.runs_ic:
        raise Refusal("Only a host is patrolled. Add kind=host, or leave out patrolled.")
    if traits.unbreakable and stats.numbers.get("physical"):
        raise Refusal("A host cannot be damaged. Leave out physical.")
    if traits.runs_on_a_deck != before.traits.runs_on_a_deck or (
        traits.runs_on_a_deck and not {*SHARED, "matrix", "owner"}.isdisjoint({*stats.numbers, *stats.texts})
    ):
        raise Refusal(
            "An agent has its deck's numbers, and joins the fight by itself. "
            'Give the decker its rating, as in /combat set stats:"agent=4".'
        )


def _read_ic(typed: str) -> tuple[str, ...]:
    items = split_list_or_none(typed)
    return tuple(dict.fromkeys(IC.find(item, "Put commas between types.").id for item in items))


def _read_host(encounter: Encounter, who: Combatant, typed: str) -> int | None:
    if fold(typed) == "none":
        return None
    if typed.isdecimal() and all(each.name != typed for each in encounter.combatants.values()):
        raise Refusal(
            f"host names the host that they are in. To make one: kind=host device-rating={typed[:2]}."
        )
    host = find_combatant(encounter, typed)
    if not host.traits.runs_ic:
        raise Refusal(f"{host.name} is not a host. Name one, or give host=none.")
    if who.traits.passive or who.traits.piloted or not who.traits.has_icon:
        raise Refusal(
            f'Only a persona or IC is in a host. To slave a device to it, give master="{host.name}".'
        )
    return host.id


def _with_an_agent(who: Combatant) -> tuple[str, ...]:
    """It starts at once if there is room, unless it is listed as stored."""
    presence = who.matrix
    if not has_deck(who) or who.traits.virtual or who.stat("resonance"):
        raise Refusal("An agent runs on a deck. Add one, as in deck=5432, or leave out agent.")
    if AGENT in (*presence.programs, *presence.stored) or len(presence.programs) >= program_slots(who):
        return presence.programs
    return (*presence.programs, AGENT)


def _as_a_host(before: Combatant, host: Combatant, stats: Stats) -> Combatant:
    """Its rating to its rating + 3 are dealt, lowest first, to the attributes that were not given."""
    rating = device_rating(host)
    if rating > HIGHEST_HOST:
        raise Refusal(f"A host's device-rating is 1 to {HIGHEST_HOST}.")
    if host.stat("patrolled") and PATROL not in host.matrix.ic:
        host = replace(host, matrix=replace(host.matrix, ic=(PATROL, *host.matrix.ic)))
    # A new rating moves the attributes with it.
    shift = rating - device_rating(before) if before.traits.runs_ic else 0
    dealt = {
        key: max(host.stats[key] + (0 if key in stats.numbers else shift), 0)
        for key in MATRIX_ATTRIBUTES
        if key in host.stats
    }
    spare = (each for each in range(rating, rating + len(MATRIX_ATTRIBUTES)) if each not in dealt.values())
    rest = dict(zip((key for key in MATRIX_ATTRIBUTES if key not in dealt), spare, strict=False))
    return replace(host, stats=host.stats | {"device-rating": rating} | dealt | rest)


def _as_ic(encounter: Encounter, before: Combatant, ic: Combatant, stats: Stats) -> Combatant:
    """New IC with no numbers of its own belongs to the fight's host, if there is just one."""
    if len(ic.matrix.ic) > 1:
        raise Refusal("IC is of one type, as in kind=ic ic=black.")
    has_numbers = not set(SHARED).isdisjoint(stats.numbers)
    hosts = [each for each in encounter.combatants.values() if each.traits.runs_ic]
    is_new = not (before.traits.is_ic and "device-rating" in before.stats)
    if is_new and not (has_numbers or "host" in stats.texts) and len(hosts) == 1:
        ic = replace(ic, matrix=replace(ic.matrix, host=hosts[0].id))
    if not (host := host_of(encounter, ic)):
        return _as_a_host(before, ic, stats)
    if any(stats.numbers.get(key, host.stat(key)) != host.stat(key) for key in SHARED):
        raise Refusal(
            f"IC has its host's rating and attributes. Set them on {host.name}, and leave them out here."
        )
    twins = (each for each in ic_of(encounter, host) if each.id != ic.id and each.is_up)
    if ic.matrix.ic and (twin := next((each for each in twins if each.matrix.ic == ic.matrix.ic), None)):
        raise Refusal(f"{host.name} runs one IC of each type, and has {twin.name} already.")
    return replace(ic, stats=ic.stats | {key: host.stat(key) for key in SHARED})
