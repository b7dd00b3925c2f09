"""The database file: one reader, and one writer task that commits waiting steps together."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

import aiosqlite

from bot.store.faults import StorageFault, naming_faults
from bot.store.lock import sole_use
from bot.store.migrate import migrate, upgrade_script
from bot.store.rewrites import SQL_FUNCTIONS

LOCK_WAIT_SECONDS = 2.0
WRITER_SETTINGS = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA journal_size_limit = 67108864;
PRAGMA cache_size = -1000;
"""

# One step's statements may run in any order, so none may depend on another.
Statement = tuple[str, tuple[Any, ...]]
_Waiting = tuple[Sequence[Statement], "asyncio.Future[None]"]


class Database:
    def __init__(self, writer: aiosqlite.Connection, reader: aiosqlite.Connection) -> None:
        self._writer = writer
        self._reader = reader
        self._waiting: list[_Waiting] = []
        self._writing: asyncio.Task[None] | None = None

    async def query(self, sql: str, *parameters: Any) -> list[Any]:
        with naming_faults():
            return list(await self._reader.execute_fetchall(sql, parameters))

    async def commit(self, statements: Sequence[Statement]) -> None:
        """Return once all of the statements are on disk, or raise with none of them there."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((statements, done))
        if self._writing is None or self._writing.done():
            self._writing = asyncio.create_task(self._write_waiting())
        await asyncio.shield(done)

    async def drain(self) -> None:
        if self._writing:
            await self._writing

    async def _write_waiting(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await self._write(batch)

    async def _write(self, batch: list[_Waiting]) -> None:
        try:
            with naming_faults():
                await self._transaction(batch)
        except Exception as error:
            if len(batch) == 1 or isinstance(error, StorageFault):
                for _, done in batch:
                    done.set_exception(error)
                return
            # One step's fault must not cost the other channels theirs.
            for waiting in batch:
                await self._write([waiting])
        else:
            for _, done in batch:
                done.set_result(None)

    async def _transaction(self, batch: list[_Waiting]) -> None:
        # Each call crosses to the connection's thread, so like statements go together.
        grouped: dict[str, list[tuple[Any, ...]]] = {}
        for statements, _ in batch:
            for sql, parameters in statements:
                grouped.setdefault(sql, []).append(parameters)
        try:
            for sql, rows in grouped.items():
                cursor = await self._writer.executemany(sql, rows)
                # Left to the collector, it would reset its statement while a later batch is using that.
                await cursor.close()
            await self._writer.commit()
        except Exception:
            await self._writer.rollback()
            raise


@asynccontextmanager
async def open_database(path: Path | None) -> AsyncIterator[Database]:
    """Open or create the file and bring it to today's format. With no path, nothing is kept."""
    async with AsyncExitStack() as stack:
        with naming_faults():
            database = await (_open_file(path, stack) if path else _open_in_memory(stack))
        stack.push_async_callback(database.drain)
        yield database


async def _open_file(path: Path, stack: AsyncExitStack) -> Database:
    stack.enter_context(sole_use(path))
    migrate(path)
    writer = await stack.enter_async_context(_connect(path))
    await writer.executescript(WRITER_SETTINGS)
    reader = await stack.enter_async_context(_connect(path))
    # Each commit empties the reader's cache, so a large one only holds memory.
    await reader.executescript("PRAGMA cache_size = 64;")
    return Database(writer, reader)


async def _open_in_memory(stack: AsyncExitStack) -> Database:
    connection = await stack.enter_async_context(_connect(":memory:"))
    for name, function in SQL_FUNCTIONS.items():
        await connection.create_function(name, 1, function)
    await connection.executescript(upgrade_script(0))
    return Database(connection, connection)


def _connect(path: Path | str) -> aiosqlite.Connection:
    return aiosqlite.connect(path, isolation_level="IMMEDIATE", timeout=LOCK_WAIT_SECONDS)
