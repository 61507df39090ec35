"""The log in a SQLite file. One thread owns the connection, so the event loop never waits."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Self, TypeVar

from boxnight.errors import StoreError
from boxnight.store.group_commit import GroupCommit
from boxnight.store.log import Row

_T = TypeVar("_T")

SCHEMA_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"BoxN")
_SCHEMA = (
    # AUTOINCREMENT, so that no id is given out twice even when rooms are deleted.
    """CREATE TABLE rooms (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        code TEXT NOT NULL UNIQUE
    )""",
    """CREATE TABLE log (
        room INTEGER NOT NULL REFERENCES rooms (id),
        seq INTEGER NOT NULL,
        game INTEGER,
        at REAL NOT NULL,
        sender INTEGER,
        action_id TEXT,
        action TEXT NOT NULL,
        private TEXT,
        PRIMARY KEY (room, seq)
    ) WITHOUT ROWID""",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {SCHEMA_VERSION}",
)
_APPEND = "INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
_READ = f"SELECT {', '.join(Row._fields)} FROM log WHERE room = ? AND {{}} ORDER BY seq"


class SqliteStore:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="sqlite")
        self._appends = GroupCommit(self._append_all)

    @classmethod
    async def open(cls, path: Path) -> Self:
        try:
            return cls(await asyncio.to_thread(_connect, path))
        except (sqlite3.Error, OSError, StoreError) as error:
            why = error.strerror if isinstance(error, OSError) else error
            raise StoreError(f"Cannot use the database {path}: {why}.") from error

    async def create_room(self, code: str, first: Row) -> int | None:
        def create(db: sqlite3.Connection) -> int | None:
            with db:
                new = db.execute("INSERT OR IGNORE INTO rooms (code) VALUES (?)", (code,))
                if not new.rowcount:
                    return None
                db.execute(_APPEND, (new.lastrowid, *first))
                return new.lastrowid

        return await self._run(create)

    async def find_room(self, code: str) -> int | None:
        query = "SELECT id FROM rooms WHERE code = ?"
        found = await self._run(lambda db: db.execute(query, (code,)).fetchall())
        return found[0][0] if found else None

    async def append(self, room: int, row: Row) -> bool:
        return await self._appends.submit((room, row))

    async def read(self, room: int, after: int = 0) -> list[Row]:
        return await self._rows("seq > ?", room, after)

    async def read_game(self, room: int, game: int) -> list[Row]:
        return await self._rows("game = ?", room, game)

    async def close(self) -> None:
        await self._appends.drain()
        await self._run(sqlite3.Connection.close)
        self._thread.shutdown()

    async def _rows(self, condition: str, *values: int) -> list[Row]:
        query = _READ.format(condition)
        return await self._run(lambda db: list(map(Row._make, db.execute(query, values))))

    async def _append_all(self, rows: list[tuple[int, Row]]) -> list[bool]:
        def append(db: sqlite3.Connection) -> list[bool]:
            with db:
                return [db.execute(_APPEND, (room, *row)).rowcount == 1 for room, row in rows]

        return await self._run(append)

    async def _run(self, work: Callable[[sqlite3.Connection], _T]) -> _T:
        loop = asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(self._thread, work, self._connection)
        except sqlite3.Error as error:
            raise StoreError(f"The database is not working ({error}). Try again soon.") from error


def _connect(path: Path) -> sqlite3.Connection:
    path = path.expanduser()
    if not path.exists():
        # It holds what Keepers have hidden, so other accounts on this computer may not read it.
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
    db = sqlite3.connect(path, isolation_level="IMMEDIATE", check_same_thread=False)
    try:
        _ensure_schema(db)
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
    except BaseException:
        db.close()
        raise
    return db


def _ensure_schema(db: sqlite3.Connection) -> None:
    """Lays out an empty database, and refuses any other that is not ours to write to."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        if not db.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
            for statement in _SCHEMA:
                db.execute(statement)
        if db.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
            raise StoreError("it belongs to another program")
        version = db.execute("PRAGMA user_version").fetchone()[0]
        if version > SCHEMA_VERSION:
            raise StoreError(
                f"a newer Boxnight made it (schema {version}, and this one reads up to "
                f"{SCHEMA_VERSION}). Upgrade Boxnight to open it"
            )
