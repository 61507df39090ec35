"""Keeps a SQLite file to one server, by a lock on a small database beside it.

SQLite's write lock works alike on every system, dies with its process, and lets a second server
read where the first one is.
"""

import sqlite3
from contextlib import ExitStack
from pathlib import Path

from boxnight.core.errors import StoreError
from boxnight.core.text import printable
from .log import LOCK_SECONDS

_WHERE = "SELECT max(address) FROM server"


def claim(database: Path, address: str) -> sqlite3.Connection:
    """The claim lasts until the connection is closed."""
    path = Path(f"{database}-server")
    try:
        path.touch(mode=0o600)
        with ExitStack() as unless_held:
            db = sqlite3.connect(path, LOCK_SECONDS, isolation_level=None, check_same_thread=False)
            unless_held.callback(db.close)
            if not _hold(db, address):
                where = printable(str(db.execute(_WHERE).fetchone()[0]))
                raise StoreError(
                    f"Boxnight is already running at {where}, with the database {database}. "
                    "Play there, stop it first, or give this one another --db."
                )
            unless_held.pop_all()
    except (sqlite3.Error, OSError) as error:
        why = error.strerror if isinstance(error, OSError) else error
        raise StoreError(f"Cannot use the lock file {path}: {why}.") from None
    return db


def _hold(db: sqlite3.Connection, address: str) -> bool:
    """Committing the address lets go of the lock, so it is taken again and the address checked."""
    while True:
        try:
            db.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                return False
            raise
        db.execute("CREATE TABLE IF NOT EXISTS server (address TEXT)")
        if db.execute(_WHERE).fetchone()[0] == address:
            return True
        db.execute("DELETE FROM server")
        db.execute("INSERT INTO server VALUES (?)", (address,))
        db.execute("COMMIT")
