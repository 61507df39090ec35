"""The log in a SQLite file. One thread writes and one reads, so the event loop never waits."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, Self, TypeVar

from boxnight.core.errors import BoxnightError, StoreError
from . import sqlite_claim, sqlite_file
from .log import (
    PAGE,
    DamagedDatabaseError,
    DamagedError,
    DoubtError,
    Row,
    Store,
    Write,
)

_T = TypeVar("_T")

_LARGEST_GROUP = 1000
_ROWS_A_STATEMENT = 99  # an old SQLite takes 999 values in a statement
_REMOVED_AT_ONCE = 20
_CREATE = "INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
# A room and a row, then the seq and time of the row that its run follows. Without that row its own
# seq is NULL, which the table refuses.
_VALUES = "(?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
_APPEND = """INSERT INTO log SELECT
    column1, (SELECT column2 FROM log WHERE room = column1 AND seq = column9 AND at = column10),
    column3, column4, column5, column6, column7, column8 FROM (VALUES {})"""
_CHECK = """SELECT (SELECT max(id) FROM rooms), (SELECT max(code) FROM rooms),
    (SELECT max(room) FROM log), (SELECT max(seq) FROM sqlite_sequence)"""
_READ = f"SELECT {', '.join(Row._fields)} FROM log WHERE room = ? AND seq > ? ORDER BY seq LIMIT ?"
_IS_OLD = """(SELECT at < CASE seq WHEN 1 THEN ?2 ELSE ?1 END
    FROM log WHERE room = rooms.id ORDER BY seq DESC LIMIT 1)"""
_WHY = {
    sqlite3.SQLITE_BUSY: "locked",
    sqlite3.SQLITE_FULL: "disk_full",
    sqlite3.SQLITE_IOERR: "disk_failing",
    sqlite3.SQLITE_READONLY: "read_only",
}


class _Thread:
    """A connection, and the one thread that uses it."""

    def __init__(self, path: Path) -> None:
        self._db = sqlite_file.connect(path)
        self._executor = ThreadPoolExecutor(1, thread_name_prefix="sqlite")

    async def run(self, work: Callable[[sqlite3.Connection], _T], *, one_room: bool = False) -> _T:
        """`one_room` is for work on a single room's rows, whose damage is that room's alone."""
        try:
            return await asyncio.get_running_loop().run_in_executor(self._executor, work, self._db)
        except sqlite3.Error as error:
            raise _in_plain_words(error, one_room=one_room) from None

    async def fetch(self, query: str, *values: object, one_room: bool = False) -> list[Any]:
        return await self.run(lambda db: db.execute(query, values).fetchall(), one_room=one_room)

    async def close(self) -> None:
        await self.run(sqlite3.Connection.close)
        self._executor.shutdown()


class SqliteStore(Store):
    def __init__(self, path: Path) -> None:
        super().__init__(_LARGEST_GROUP)
        self._path = path
        self._writer, self._reader = _Thread(path), _Thread(path)
        self._claim: sqlite3.Connection | None = None
        self._takes_no_rooms = False

    @classmethod
    async def open(cls, path: Path, *, create: bool = True) -> Self:
        try:
            whole = await asyncio.to_thread(sqlite_file.prepare, path, create=create)
            return await asyncio.to_thread(cls, whole)
        except (sqlite3.Error, OSError, RuntimeError, StoreError) as error:
            why = error.strerror if isinstance(error, OSError) else error
            raise StoreError(f"Cannot use the database {path}: {why}.") from error

    async def claim(self, address: str) -> None:
        self._claim = await asyncio.to_thread(sqlite_claim.claim, self._path, address)

    async def check(self) -> None:
        if self._takes_no_rooms:  # a write can meet a damaged page that no short read does
            raise DamagedDatabaseError.of("database_damaged")
        await self._reader.fetch("PRAGMA shrink_memory")  # or its cache would answer for the file
        await self._reader.fetch(_CHECK)

    async def upgrade(self) -> None:
        await self._writer.run(sqlite_file.upgrade)

    async def create_room(self, code: str, first: Row) -> int | None:
        def create(db: sqlite3.Connection) -> int | None:
            with db:
                db.execute("BEGIN IMMEDIATE")
                new = db.execute("INSERT OR IGNORE INTO rooms (code) VALUES (?)", (code,))
                if not new.rowcount:
                    return None
                db.execute(_CREATE, (new.lastrowid, *first))
                return new.lastrowid

        try:
            room = await self._writer.run(create)
        except DamagedDatabaseError:
            self._takes_no_rooms = True
            raise
        self._takes_no_rooms = False
        return room

    async def find_room(self, code: str) -> int | None:
        found = await self._reader.fetch("SELECT id FROM rooms WHERE code = ?", code)
        return found[0][0] if found else None

    async def rooms(self) -> list[tuple[int, str]]:
        return await self._reader.fetch("SELECT id, code FROM rooms ORDER BY id")

    async def count_rooms(self) -> int:
        return int((await self._reader.fetch("SELECT count(*) FROM rooms"))[0][0])

    async def read(self, room: int, after: int = 0, limit: int = PAGE) -> list[Row]:
        found = await self._reader.fetch(_READ, room, after, limit, one_room=True)
        return list(map(Row._make, found))

    async def remove_rooms(self, before: float, unjoined_before: float) -> int:
        def remove(ids: list[tuple[int]], db: sqlite3.Connection) -> int:
            among = ", ".join(str(room) for (room,) in ids)
            delete = f"DELETE FROM rooms WHERE id IN ({among}) AND {_IS_OLD}"
            count = db.execute(delete, (before, unjoined_before)).rowcount
            db.executescript("PRAGMA incremental_vacuum")
            return count

        query = f"SELECT id FROM rooms WHERE {_IS_OLD}"
        old = await self._reader.fetch(query, before, unjoined_before)
        removed = 0
        # A few at a time, so that moves are committed in between.
        for start in range(0, len(old), _REMOVED_AT_ONCE):
            few = old[start : start + _REMOVED_AT_ONCE]
            removed += await self._writer.run(partial(remove, few))
        return removed

    async def close(self) -> None:
        await self.commits.drain()
        await self._reader.close()
        await self._writer.close()
        if self._claim:
            self._claim.close()

    async def _append_all(self, writes: list[Write]) -> list[bool | Exception]:
        return await self._writer.run(partial(_append, writes))


def _append(writes: list[Write], db: sqlite3.Connection) -> list[bool | Exception]:
    try:
        _insert(writes, db)
    except sqlite3.DatabaseError as error:
        if not isinstance(error, sqlite3.IntegrityError) and not _is_damage(error):
            raise
        return [_append_alone(write, db) for write in writes]
    return [True] * len(writes)


def _append_alone(write: Write, db: sqlite3.Connection) -> bool | Exception:
    try:
        _insert([write], db)
    except sqlite3.IntegrityError:
        return False
    except sqlite3.Error as error:
        return _in_plain_words(error, one_room=True)
    return True


def _insert(writes: list[Write], db: sqlite3.Connection) -> None:
    """In few statements, since after each this thread must win Python's lock back from the loop."""
    rows = [(room, *row, new[0].seq - 1, after) for room, after, new in writes for row in new]
    with db:
        if len(rows) > _ROWS_A_STATEMENT:
            db.execute("BEGIN IMMEDIATE")
        for start in range(0, len(rows), _ROWS_A_STATEMENT):
            some = rows[start : start + _ROWS_A_STATEMENT]
            values = ", ".join([_VALUES] * len(some))
            db.execute(_APPEND.format(values), list(chain.from_iterable(some)))


def _is_damage(error: sqlite3.Error) -> bool:
    if not hasattr(error, "sqlite_errorcode"):
        return isinstance(error, sqlite3.OperationalError)  # text that is not UTF-8
    return error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_CORRUPT


def _in_plain_words(error: sqlite3.Error, *, one_room: bool) -> BoxnightError:
    """Never SQLite's own, which can quote a row."""
    if _is_damage(error):
        return (
            DamagedError.of("room_damaged")
            if one_room
            else DamagedDatabaseError.of("database_damaged")
        )
    code = getattr(error, "sqlite_errorcode", 0)
    if code == sqlite3.SQLITE_NOTADB:
        return DamagedDatabaseError.of("database_damaged")
    if code == sqlite3.SQLITE_IOERR_FSYNC:
        return DoubtError.of("disk_failing")
    name = getattr(error, "sqlite_errorname", type(error).__name__)
    return StoreError.of("cannot_save", cause=_WHY.get(code & 0xFF, name))
