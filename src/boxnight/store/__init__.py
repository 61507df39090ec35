"""The action log: one append-only list of rows for each room."""

import importlib.util
from pathlib import Path

from boxnight.core.errors import StoreError
from boxnight.core.files import data_folder
from boxnight.core.text import quote
from .log import Store
from .sqlite import SqliteStore


def sqlite_path(database: str | None) -> Path | None:
    """The file that a path or a `sqlite:///` URL names; None for a PostgreSQL URL."""
    if not database:
        return data_folder() / "boxnight.db"
    path = database.removeprefix("sqlite:///")
    kind, is_url, _ = path.partition("://")
    if is_url and kind not in ("postgresql", "postgres"):
        raise StoreError(
            f"Cannot use a {quote(kind)} database. Give a file's path or a postgresql:// URL."
        )
    return None if is_url else Path(path)


async def open_store(database: str | None, *, create: bool = True) -> Store:
    """The store at a path or URL, or in the user's data folder for None."""
    if path := sqlite_path(database):
        return await SqliteStore.open(path, create=create)
    if importlib.util.find_spec("asyncpg") is None:
        raise StoreError(
            "PostgreSQL needs the `postgres` extra. In Boxnight's folder: pip install '.[postgres]'"
        )
    from .postgres import PostgresStore

    assert database
    return await PostgresStore.open(database, create=create)
