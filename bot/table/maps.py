"""The map's part in a step: importing a file, keeping it within the quota, and what follows any step."""

import asyncio
import hashlib
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from bot.errors import Refusal
from bot.geometry.plans import keep_plan
from bot.geometry.squares import read_size
from bot.geometry.terrain import FloorPlan
from bot.map_files.intake import check_size
from bot.model.map_requests import ImportMap, LayImportedMap, MapRequest
from bot.resolver.map import commands, upkeep
from bot.store import backdrops, channels
from bot.store.backdrops import Backdrop, Use
from bot.store.database import Database
from bot.table.channel import DamagedFight, decompressed
from bot.table.floor_plans import backdrop_of, encoded_plan, load_plan
from bot.table.importing import READER, downloaded
from bot.table.sitting import Change, Sitting

FILES_A_USER = 20
MIB_IN_ALL = 2048


class Imported(Struct, frozen=True):
    laying: LayImportedMap
    plan: FloorPlan
    backdrop: Backdrop


class MapRead(MapRequest, frozen=True, kw_only=True):
    """An import whose file was fetched and read before its channel was locked."""

    command = "/map new"

    imported: Imported | Refusal


async def read_ahead(sitting: Sitting, request: ImportMap) -> MapRead:
    """Nothing is fetched for a request that will be refused whatever the file holds."""
    try:
        sitting.state.require_encounter()
        if not sitting.context.caller.is_gm:
            raise Refusal("Only the GM may use /map new.")
        if request.layout:
            raise Refusal("Give a file or a layout, not both.")
        size = read_size(request.size) if request.size else None
        check_size(request.file.size)
        content = await downloaded(request.file)
        reading = asyncio.get_running_loop().run_in_executor(READER, _read, content, size, request, sitting)
        return MapRead(imported=await reading)
    except Refusal as refusal:
        return MapRead(imported=refusal)


async def finish(sitting: Sitting, request: MapRead) -> Change:
    if isinstance(imported := request.imported, Refusal):
        raise imported
    await _require_room(sitting.database, imported.backdrop)
    keep_plan(imported.backdrop.id, imported.plan)
    outcome = await asyncio.to_thread(
        commands.resolve, sitting.state, imported.laying, sitting.context.caller
    )
    return Change(outcome, [backdrops.save(imported.backdrop)])


async def with_map_kept_up(sitting: Sitting, change: Change) -> Change:
    outcome = change.outcome
    if not (outcome.state.encounter and outcome.state.encounter.map):
        return change
    if (backdrop := backdrop_of(outcome.state)) not in ("", backdrop_of(sitting.state)):
        await load_plan(sitting.database, backdrop)
        change = change.writing(backdrops.note_use(Use(backdrop, sitting.call.channel, sitting.context.now)))
    # An undo brings back a state as it was stored.
    if change.depth is None:
        outcome = upkeep.with_roster_placed(sitting.state, outcome)
    return replace(change, outcome=upkeep.with_pictures(outcome))


async def prune(database: Database, user: int | None = None) -> None:
    """A file is kept for as long as a state that undo can reach names it."""
    for use in await backdrops.uses(database, user):
        with suppress(DamagedFight):
            states = await channels.all_states(database, use.channel)
            if not any(use.backdrop.encode() in decompressed(each.state) for each in states):
                await database.commit([backdrops.drop_use(use)])
    await database.commit([backdrops.prune()])


async def _require_room(database: Database, new: Backdrop) -> None:
    async def is_at_quota() -> bool:
        return sum(each.id != new.id for each in await backdrops.owned_by(database, new.user)) >= FILES_A_USER

    if await is_at_quota():
        await prune(database, new.user)
    if await is_at_quota():
        raise Refusal(
            f"You have {FILES_A_USER} map files in use, which is the most. "
            "One is freed a day after its fight ends, unless a prepared encounter has it."
        )
    if await backdrops.total_size(database) + len(new.plan) + len(new.picture) > MIB_IN_ALL * 2**20:
        raise Refusal("I have no room for more map files. Use a ready-made layout, and tell the bot's host.")


def _read(content: bytes, size: tuple[int, int] | None, request: ImportMap, sitting: Sitting) -> Imported:
    # Pillow and shapely take megabytes, which most processes never need.
    from bot.map_files.read import read_map_file

    file, user = read_map_file(content, size), sitting.call.player.id
    plan = encoded_plan(file.plan)
    digest = hashlib.sha256(b"%d " % user + plan + file.picture).hexdigest()[:24]
    terrain = replace(file.terrain, backdrop=digest)
    laying = LayImportedMap(terrain=terrain, scale=request.scale, remarks=file.remarks)
    return Imported(laying, file.plan, Backdrop(digest, user, sitting.context.now, plan, file.picture))
