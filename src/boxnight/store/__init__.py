"""The action log: one append-only list of rows for each room."""

from pathlib import Path

import platformdirs

from boxnight.errors import StoreError
from boxnight.store.log import Store
from boxnight.store.sqlite import SqliteStore


def default_database() -> Path:
    return platformdirs.user_data_path("boxnight", appauthor=False) / "boxnight.db"


async def open_store(database: str | None) -> Store:
    """The store at a path or a `sqlite:///` URL, or in the user's data folder for None."""
    if database is None:
        return await SqliteStore.open(default_database())
    path = database.removeprefix("sqlite:///")
    if "://" in path:
        raise StoreError(f"Cannot use a {path.partition('://')[0]} database. Give a file's path.")
    return await SqliteStore.open(Path(path))
