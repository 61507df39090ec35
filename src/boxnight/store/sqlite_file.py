"""Opens a SQLite file: lays out an empty one, and refuses any that is not ours to write to."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

from boxnight.core.errors import StoreError
from .log import LOCK_SECONDS, SCHEMA_VERSION, check_version

_APPLICATION_ID = int.from_bytes(b"BoxN")
_SCHEMA = (
    # AUTOINCREMENT, so that no id is given out twice even when rooms are deleted.
    """CREATE TABLE rooms (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        code TEXT NOT NULL UNIQUE
    )""",
    """CREATE TABLE log (
        room INTEGER NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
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
_SETTINGS = (
    "synchronous = FULL",
    "fullfsync = ON",  # macOS's plain fsync leaves commits and checkpoints in the drive's cache
    "foreign_keys = ON",
    f"journal_size_limit = {8 * 2**20}",
)


def prepare(path: Path, *, create: bool) -> Path:
    """The whole path of a file that is ready to connect to."""
    path = path.expanduser().resolve()
    if not path.exists():
        if not create:
            raise StoreError("there is no such file")
        # It holds what Keepers have hidden, so other accounts on this computer may not read it.
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
    # Closing a connection that may write would fold a leftover write-ahead log into the file.
    with closing(_open(path, "ro" if Path(f"{path}-wal").exists() else "rw")) as db:
        if not _is_empty(db):
            _check(db)
            return path
    if not create:
        raise StoreError("it is empty")
    with closing(_open(path, "rw")) as db, db:
        db.execute("PRAGMA auto_vacuum = INCREMENTAL")
        db.execute("BEGIN IMMEDIATE")
        if _is_empty(db):
            for statement in _SCHEMA:
                db.execute(statement)
        _check(db)
    return path


def connect(path: Path) -> sqlite3.Connection:
    db = _open(path, "rw")
    try:
        _use_wal(db)
        for setting in _SETTINGS:
            db.execute(f"PRAGMA {setting}")
    except sqlite3.Error:
        db.close()
        raise
    return db


def upgrade(db: sqlite3.Connection) -> None:
    if db.execute("PRAGMA user_version").fetchone()[0] < SCHEMA_VERSION:
        db.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")


def _use_wal(db: sqlite3.Connection) -> None:
    """SQLite's own timeout does not cover this switch, which two servers may make at once."""
    deadline = time.monotonic() + LOCK_SECONDS
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
        time.sleep(0.01)


def _open(path: Path, mode: str) -> sqlite3.Connection:
    # Not `as_uri`: it makes a host of a Windows share's server, and SQLite accepts no host.
    return sqlite3.connect(
        f"file:{quote(bytes(path), safe='')}?mode={mode}",
        uri=True,
        timeout=LOCK_SECONDS,
        isolation_level=None,
        check_same_thread=False,
        cached_statements=24,
    )


def _is_empty(db: sqlite3.Connection) -> bool:
    marks = "SELECT count(*) FROM sqlite_master", "PRAGMA application_id", "PRAGMA user_version"
    return not any(db.execute(mark).fetchone()[0] for mark in marks)


def _check(db: sqlite3.Connection) -> None:
    if db.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
        raise StoreError("it belongs to another program")
    check_version(db.execute("PRAGMA user_version").fetchone()[0])
