"""The options of /chase maneuver that belong to one maneuver only."""

from bot.errors import Refusal
from bot.model.chase_requests import MakeManeuver
from bot.model.names import find, split_list
from bot.rules.sr2.chase import legality
from bot.rules.sr2.rows import MANEUVERS, Maneuver

SWITCHES = {"on foot": "jink", "perception": "quick-turn", "sensor": "quick-turn"}


def read_options(row: Maneuver, request: MakeManeuver) -> set[str]:
    if request.stages is not None and row.id not in legality.SPRINTS:
        raise Refusal("stages belongs to Pursue and Flee. Leave it out.")
    if request.threshold is not None and row.id != "trick":
        raise Refusal("threshold belongs to a Trick. Leave it out.")
    if request.pool_dice and not row.tested:
        raise Refusal(f"{row.name} makes no test, so it takes no pool-dice. Leave them out.")
    named, hint = (
        [(each, each) for each in SWITCHES],
        "Gear is a stat, as in /chase set stats:aural-masking=2.",
    )
    switches = {find(each, named, "chase switch", hint) for each in split_list(request.switches)}
    for each in switches:
        if SWITCHES[each] != row.id:
            raise Refusal(f"with:{each} belongs to {MANEUVERS[SWITCHES[each]].name}. Leave it out.")
    return switches
