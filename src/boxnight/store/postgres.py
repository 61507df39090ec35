"""The log in PostgreSQL, shared by any number of servers.

The primary key decides races, and one NOTIFY for each group commit wakes the other servers.
"""

import asyncio
import contextlib
import logging
import secrets
from typing import Any, Self

import asyncpg
import msgspec

from boxnight.core.errors import StoreError
from . import postgres_schema
from .log import (
    LOCK_SECONDS,
    PAGE,
    DamagedDatabaseError,
    DoubtError,
    Listener,
    Row,
    SharedStore,
    Write,
)

_LARGEST_GROUP = 250  # so that its notice fits NOTIFY's 8,000 bytes
_CONNECTIONS = 5
_PATIENCE_SECONDS = 5
_RETRY_SECONDS = 0.5
_REMOVED_AT_ONCE = 20
_CONNECTING = {"timeout": _PATIENCE_SECONDS, "server_settings": {"application_name": "boxnight"}}
_FAULTS = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)
_WHY = {
    "25006": "read_only",
    # A prepared statement is missing, or is another connection's.
    **dict.fromkeys(("26000", "42P05"), "pooler"),
    "53100": "database_full",
    "55P03": "locked",
}
_DAMAGE = (asyncpg.DataCorruptedError, asyncpg.IndexCorruptedError)

_COLUMNS = ", ".join(Row._fields)
_CREATE = """
WITH new AS (INSERT INTO boxnight_rooms (code) VALUES ($1) ON CONFLICT DO NOTHING RETURNING id)
INSERT INTO boxnight_log SELECT id, $2, $3, $4, $5, $6, $7, $8 FROM new RETURNING room"""
# Whoever stores a run's first row owns the places after it, since nobody else has seen that row.
# In order of key, so that two servers' groups cannot deadlock.
_APPEND = f"""
WITH given AS (
    SELECT * FROM unnest(
        $3::int[], $4::float8[], $5::bigint[], $6::int[], $7::int[], $8::float8[], $9::int[],
        $10::text[], $11::text[], $12::text[]
    ) AS given (first, after, room, {_COLUMNS})
), won AS (
    INSERT INTO boxnight_log SELECT room, {_COLUMNS} FROM given
    WHERE seq = first AND after = (
        SELECT at FROM boxnight_log WHERE room = given.room AND seq = given.first - 1
    )
    ORDER BY room, seq
    ON CONFLICT DO NOTHING
    RETURNING room, seq
), rest AS (
    INSERT INTO boxnight_log SELECT room, {_COLUMNS} FROM given
    WHERE seq > first AND (room, first) IN (SELECT room, seq FROM won)
)
SELECT array_agg(room), array_agg(seq), pg_notify($1, $2) FROM won"""
_READ = f"SELECT {_COLUMNS} FROM boxnight_log WHERE room = $1 AND seq > $2 ORDER BY seq LIMIT $3"
_CHECK = """SELECT (SELECT max(id) FROM boxnight_rooms), (SELECT max(code) FROM boxnight_rooms),
    (SELECT max(room) FROM boxnight_log)"""
_IS_OLD = """(
    SELECT at < CASE seq WHEN 1 THEN $2::float8 ELSE $1::float8 END
    FROM boxnight_log WHERE room = boxnight_rooms.id ORDER BY seq DESC LIMIT 1
)"""

_Notice = tuple[str, list[tuple[int, int]]]  # the writer, and each run's room and first seq
_log = logging.getLogger(__name__)


class PostgresStore(SharedStore):
    def __init__(self, url: str, pool: asyncpg.Pool, tables: int) -> None:
        super().__init__(_LARGEST_GROUP)
        self._url = url
        self._pool = pool
        self._name = secrets.token_hex(8)
        self._rows_channel = f"boxnight_rows_{tables}"
        self._words_channel = f"boxnight_words_{tables}"

    @classmethod
    async def open(cls, url: str, *, create: bool = True) -> Self:
        try:
            db = await asyncpg.connect(url, command_timeout=_PATIENCE_SECONDS, **_CONNECTING)
            try:
                tables = await postgres_schema.prepare(db, create=create)
            finally:
                db.terminate()
            pool = await asyncpg.create_pool(
                url,
                min_size=0,
                max_size=_CONNECTIONS,
                init=_set_up,
                reset=_leave_as_it_is,
                **_CONNECTING,
            )
        except (*_FAULTS, StoreError) as error:
            why = getattr(error, "strerror", None) or str(error) or "it does not answer"
            raise StoreError(f"Cannot use the PostgreSQL database: {why.rstrip('.')}.") from None
        except (ValueError, OverflowError):
            # The parser's own words can quote the password.
            raise StoreError("The database's URL is malformed.") from None
        return cls(url, pool, tables)

    async def check(self) -> None:
        await self._fetch(_CHECK)

    async def upgrade(self) -> None:
        if await self._fetch(postgres_schema.IS_OLDER):
            await self._fetch(postgres_schema.UPGRADE)

    async def create_room(self, code: str, first: Row) -> int | None:
        found = await self._fetch(_CREATE, code, *first)
        return found[0][0] if found else None

    async def find_room(self, code: str) -> int | None:
        found = await self._fetch("SELECT id FROM boxnight_rooms WHERE code = $1", code)
        return found[0][0] if found else None

    async def rooms(self) -> list[tuple[int, str]]:
        found = await self._fetch("SELECT id, code FROM boxnight_rooms ORDER BY id")
        return [(room, code) for room, code in found]

    async def count_rooms(self) -> int:
        return int((await self._fetch("SELECT count(*) FROM boxnight_rooms"))[0][0])

    async def read(self, room: int, after: int = 0, limit: int = PAGE) -> list[Row]:
        return list(map(Row._make, await self._fetch(_READ, room, after, limit)))

    async def remove_rooms(self, before: float, unjoined_before: float) -> int:
        times = before, unjoined_before
        found = await self._fetch(f"SELECT id FROM boxnight_rooms WHERE {_IS_OLD}", *times)
        old, removed = [room for (room,) in found], 0
        delete = f"DELETE FROM boxnight_rooms WHERE id = ANY($3) AND {_IS_OLD} RETURNING id"
        for start in range(0, len(old), _REMOVED_AT_ONCE):
            removed += len(await self._fetch(delete, *times, old[start : start + _REMOVED_AT_ONCE]))
        return removed

    async def announce(self, words: list[str]) -> None:
        await self._fetch("SELECT pg_notify($1, unnest($2::text[]))", self._words_channel, words)

    async def listen(self, listener: Listener) -> None:
        """On a connection of its own, since a pool closes and swaps those that it holds."""

        def on_rows(_db: object, _pid: int, _channel: str, notice: str) -> None:
            writer, rows = msgspec.json.decode(notice, type=_Notice)
            if writer != self._name:
                for room, seq in rows:
                    listener.moved(room, seq)

        while True:
            with contextlib.suppress(*_FAULTS):
                db = await asyncpg.connect(
                    self._url, command_timeout=_PATIENCE_SECONDS, **_CONNECTING
                )
                try:
                    await db.add_listener(self._rows_channel, on_rows)
                    await db.add_listener(self._words_channel, lambda *got: listener.heard(got[-1]))
                    _log.info("Listening to PostgreSQL for other servers.")
                    listener.missed()
                    await _until_lost(db)
                    _log.warning("Lost PostgreSQL. Trying again until it answers.")
                finally:
                    db.terminate()
            await asyncio.sleep(_RETRY_SECONDS)

    async def close(self) -> None:
        await self.commits.drain()
        self._pool.terminate()

    async def _append_all(self, writes: list[Write]) -> list[bool | Exception]:
        first_of: dict[tuple[int, int], int] = {}
        for place, (room, _, rows) in enumerate(writes):
            first_of.setdefault((room, rows[0].seq), place)
        offered = [writes[place] for place in first_of.values()]
        notice = msgspec.json.encode((self._name, list(first_of))).decode()
        given = ((rows[0].seq, after, room, *row) for room, after, rows in offered for row in rows)
        ((rooms, seqs, _),) = await self._fetch(
            _APPEND, self._rows_channel, notice, *zip(*given, strict=True), writes=True
        )
        stored = {first_of[key] for key in zip(rooms or (), seqs or (), strict=True)}
        return [place in stored for place in range(len(writes))]

    async def _fetch(self, query: str, *values: object, writes: bool = False) -> list[Any]:
        try:
            db = await self._pool.acquire(timeout=_PATIENCE_SECONDS)
        except _FAULTS:
            raise StoreError.of("cannot_save", cause="unreachable") from None
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                return list(await db.fetch(query, *values))
        except asyncio.CancelledError:
            _drop(db)
            raise
        except _DAMAGE:
            raise DamagedDatabaseError.of("database_damaged") from None
        except _FAULTS as error:
            # Only an ERROR says that nothing was stored. Its words can quote a row.
            if getattr(error, "severity_en", None) == "ERROR":
                state = getattr(error, "sqlstate", "")
                why = _WHY.get(state, f"SQLSTATE {state}")
                raise StoreError.of("cannot_save", cause=why) from None
            _drop(db)
            lost = DoubtError.of("database_lost")
            raise (lost if writes else StoreError.of("cannot_save", cause="unreachable")) from None
        finally:
            with contextlib.suppress(*_FAULTS):
                await self._pool.release(db, timeout=_PATIENCE_SECONDS)


def _drop(db: asyncpg.Connection) -> None:
    with contextlib.suppress(asyncpg.InterfaceError):  # the pool has seen it die
        db.terminate()


async def _set_up(db: asyncpg.Connection) -> None:
    """Not as a start-up parameter, which PgBouncer refuses."""
    await db.execute(f"SET lock_timeout = '{LOCK_SECONDS}s'")


async def _leave_as_it_is(db: asyncpg.Connection) -> None:
    """The pool's own reset would cost a round trip, and undo `_set_up`."""


async def _until_lost(db: asyncpg.Connection) -> None:
    lost = asyncio.Event()
    db.add_termination_listener(lambda _: lost.set())
    with contextlib.suppress(*_FAULTS):
        while not lost.is_set():
            await db.execute("SELECT 1")  # a cut cable closes nothing
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    await lost.wait()
