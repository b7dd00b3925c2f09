"""Brings an imported map's walls into memory, where the rules can read them."""

import asyncio

import lz4.frame
import msgspec

from bot.geometry.plans import keep_plan, kept_plan
from bot.geometry.terrain import NO_FLOOR_PLAN, FloorPlan
from bot.resolver.state import ChannelState
from bot.store import backdrops
from bot.store.database import Database


def backdrop_of(state: ChannelState) -> str:
    return state.encounter.map.backdrop if state.encounter and state.encounter.map else ""


async def load_plan(database: Database, backdrop: str) -> FloorPlan:
    plan = kept_plan(backdrop)
    if plan is None:
        stored = await backdrops.plan(database, backdrop)
        # Only an old card in the log can name one that has been pruned.
        if stored is None:
            return NO_FLOOR_PLAN
        plan = await asyncio.to_thread(_decoded, stored)
    if backdrop:
        keep_plan(backdrop, plan)
    return plan


def encoded_plan(plan: FloorPlan) -> bytes:
    packed: bytes = lz4.frame.compress(msgspec.json.encode(plan, order="deterministic"))
    return packed


def _decoded(stored: bytes) -> FloorPlan:
    return msgspec.json.decode(lz4.frame.decompress(stored), type=FloorPlan)
