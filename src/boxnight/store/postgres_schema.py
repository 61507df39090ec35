"""Lays out a PostgreSQL database, and refuses one that is not ours to write to."""

import asyncpg

from boxnight.core.errors import StoreError
from .log import SCHEMA_VERSION, check_version

_LOCK = int.from_bytes(b"BoxN")
_SCHEMA = f"""
CREATE TABLE boxnight_schema (version integer NOT NULL);
INSERT INTO boxnight_schema VALUES ({SCHEMA_VERSION});
CREATE TABLE boxnight_rooms (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    code text NOT NULL UNIQUE
);
CREATE TABLE boxnight_log (
    room bigint NOT NULL REFERENCES boxnight_rooms (id) ON DELETE CASCADE,
    seq integer NOT NULL,
    game integer,
    at double precision NOT NULL,
    sender integer,
    action_id text,
    action text NOT NULL,
    private text,
    PRIMARY KEY (room, seq)
);
"""
IS_OLDER = f"SELECT FROM boxnight_schema WHERE version < {SCHEMA_VERSION}"
UPGRADE = f"UPDATE boxnight_schema SET version = {SCHEMA_VERSION} WHERE version < {SCHEMA_VERSION}"


async def prepare(db: asyncpg.Connection, *, create: bool) -> int:
    """A number that tells these tables from any others in the same database."""
    encoding = await db.fetchval("SHOW server_encoding")
    if encoding not in ("UTF8", "SQL_ASCII"):
        raise StoreError(f"its encoding is {encoding}, and players' names need UTF8")
    # Servers that start together take turns. A pooler could keep a session's lock for ever.
    async with db.transaction():
        await db.execute("SELECT pg_advisory_xact_lock($1)", _LOCK)
        if await db.fetchval("SELECT to_regclass('boxnight_schema')") is None:
            if not create:
                raise StoreError("Boxnight has never used it")
            await db.execute(_SCHEMA)
    check_version(await db.fetchval("SELECT max(version) FROM boxnight_schema"))
    return int(await db.fetchval("SELECT 'boxnight_log'::regclass::oid"))
