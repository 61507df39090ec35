"""Either kind of database, as another program would reach into it."""

import contextlib
import sqlite3

import asyncpg

from boxnight.store import open_store


def is_postgres(database):
    return str(database).startswith("postgresql://")


@contextlib.asynccontextmanager
async def opened(database):
    store = await open_store(str(database))
    try:
        yield store
    finally:
        await store.close()


async def log_of(database, code):
    async with opened(database) as store:
        return await store.read(await store.find_room(code), limit=10**6)


async def schema_of(database):
    if is_postgres(database):
        async with _postgres(database) as db:
            return await db.fetchval("SELECT version FROM boxnight_schema")
    with contextlib.closing(sqlite3.connect(database)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


async def execute(database, statement):
    """`{log}` and `{rooms}` stand for the tables."""
    if is_postgres(database):
        async with _postgres(database) as db:
            await db.execute(statement.format(log="boxnight_log", rooms="boxnight_rooms"))
    else:
        with contextlib.closing(sqlite3.connect(database)) as db:
            db.executescript(statement.format(log="log", rooms="rooms"))


@contextlib.asynccontextmanager
async def locked(database):
    """Against writing, and not against reading."""
    if is_postgres(database):
        async with _postgres(database) as db, db.transaction():
            await db.execute("LOCK boxnight_log IN EXCLUSIVE MODE")
            yield
    else:
        with contextlib.closing(sqlite3.connect(database)) as db:
            db.execute("BEGIN IMMEDIATE")
            yield


@contextlib.asynccontextmanager
async def _postgres(url):
    db = await asyncpg.connect(url)
    try:
        yield db
    finally:
        await db.close()
