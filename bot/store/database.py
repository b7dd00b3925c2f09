"""The database file: one reader, and one writer task that commits waiting steps together."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import aiosqlite

from bot.store.migrate import migrate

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
            await self._transaction(batch)
        except Exception as error:
            if len(batch) == 1:
                batch[0][1].set_exception(error)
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
                await self._writer.executemany(sql, rows)
            await self._writer.commit()
        except Exception:
            await self._writer.rollback()
            raise


@asynccontextmanager
async def open_database(path: Path | None) -> AsyncIterator[Database]:
    """Open or create the file and bring it to today's format. With no path, nothing is kept."""
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
    async with aiosqlite.connect(path or ":memory:", isolation_level="IMMEDIATE") as writer:
        await migrate(writer)
        await writer.execute_fetchall("PRAGMA journal_mode = WAL")
        await writer.execute_fetchall("PRAGMA synchronous = FULL")
        reader = await aiosqlite.connect(path) if path else writer
        database = Database(writer, reader)
        try:
            yield database
        finally:
            await database.drain()
            if path:
                await reader.close()


def is_repeat(error: Exception) -> bool:
    """Whether a commit failed because its step is stored already."""
    return isinstance(error, sqlite3.IntegrityError) and "steps.id" in str(error)
