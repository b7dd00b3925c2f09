"""The floor plans that are in memory, by the id of their backdrop.

An id is a digest of what it names, so reading one keeps the rules pure. The table puts a channel's
plan here before it plays a request.
"""

from collections import OrderedDict
from typing import TYPE_CHECKING

from bot.errors import Refusal
from bot.geometry.terrain import NO_FLOOR_PLAN, FloorPlan, Terrain

if TYPE_CHECKING:
    from bot.geometry.ground import Ground

PLANS_KEPT = 64
_plans: OrderedDict[str, FloorPlan] = OrderedDict()


def keep_plan(backdrop: str, plan: FloorPlan) -> None:
    _plans.setdefault(backdrop, plan)
    _plans.move_to_end(backdrop)
    if len(_plans) > PLANS_KEPT:
        _plans.popitem(last=False)


def kept_plan(backdrop: str) -> FloorPlan | None:
    return _plans.get(backdrop) if backdrop else NO_FLOOR_PLAN


def ground_under(terrain: Terrain) -> "Ground":
    # Here, so that a table without a map never loads shapely.
    from bot.geometry.ground import ground_of

    plan = kept_plan(terrain.backdrop)
    if plan is None:
        raise Refusal("The map's walls are not loaded yet. Try again.")
    return ground_of(terrain, plan)
