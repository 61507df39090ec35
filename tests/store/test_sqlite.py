"""What can be wrong with a file."""

import shutil
import sqlite3
import stat
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from boxnight.core.errors import StoreError
from boxnight.store import open_store, sqlite_file
from boxnight.store.log import SCHEMA_VERSION, Row
from tests.support.database import execute, opened

FIRST = Row(1, None, 1.0, None, None, "{}", None)


def contents(folder):
    """SQLite's shared memory is an index that any reader builds, and holds no data."""
    return {file.name: file.read_bytes() for file in folder.iterdir() if "-shm" not in file.name}


async def refusal(path):
    before = contents(path.parent)
    with pytest.raises(StoreError) as refused:
        await open_store(str(path))
    assert contents(path.parent) == before
    return str(refused.value)


@pytest.mark.parametrize("crashed", [False, True])
async def test_a_newer_releases_file_is_left_untouched(tmp_path, crashed):
    path, left = tmp_path / "club.db", tmp_path / "left"
    async with opened(path):
        pass
    left.mkdir()
    with closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA user_version = {SCHEMA_VERSION + 1}")
        if crashed:
            shutil.copy(path, left)
            shutil.copy(f"{path}-wal", left)
    if not crashed:
        shutil.copy(path, left)
    assert "newer Boxnight" in await refusal(left / "club.db")


async def test_other_files_are_left_untouched(tmp_path):
    await execute(tmp_path / "accounts.db", "CREATE TABLE rooms (price)")
    assert "another program" in await refusal(tmp_path / "accounts.db")
    (tmp_path / "notes.txt").write_text("milk, eggs\n" * 100)
    assert "not a database" in await refusal(tmp_path / "notes.txt")


async def test_a_place_that_cannot_hold_a_file_is_named(tmp_path):
    (tmp_path / "file").touch()
    for path in (tmp_path, tmp_path / "file" / "club.db"):
        with pytest.raises(StoreError, match=f"Cannot use the database {path}"):
            await open_store(str(path))
    with pytest.raises(StoreError, match='"mysql" database'):
        await open_store("mysql://")


async def test_a_new_file_is_private_and_every_commit_is_flushed(tmp_path):
    folder = tmp_path / "a new #folder? 100%"
    async with opened(f"sqlite:///{folder}/club.db") as store:
        await store.claim("http://localhost:8420")
        await store.create_room("BCDF", FIRST)
        assert {stat.S_IMODE(file.stat().st_mode) for file in folder.iterdir()} == {0o600}
        assert await store._writer.fetch("PRAGMA synchronous") == [(2,)]
        assert await store._writer.fetch("PRAGMA fullfsync") == [(1,)]


async def test_the_server_of_a_windows_share_is_not_taken_for_a_host(tmp_path, monkeypatch):
    """Here the share's path is the name of one file, which shows what SQLite was told."""
    monkeypatch.chdir(tmp_path)
    share = PureWindowsPath(r"\\server\share\our club.db")
    sqlite_file._open(share, "rwc").close()
    assert [file.name for file in tmp_path.iterdir()] == [str(share)]


async def test_a_full_database_stores_no_part_of_a_run(tmp_path):
    run = [FIRST._replace(seq=seq, action="x" * 500) for seq in range(2, 400)]
    async with opened(tmp_path / "club.db") as store:
        room = await store.create_room("BCDF", FIRST)
        await store._writer.fetch("PRAGMA max_page_count = 30")
        with pytest.raises(StoreError, match="disk is full"):
            await store.append(room, FIRST.at, run)
        assert await store.read(room) == [FIRST]
        await store._writer.fetch("PRAGMA max_page_count = 1000")
        assert await store.append(room, FIRST.at, run)


async def test_removed_rooms_give_their_space_back(tmp_path):
    path = tmp_path / "club.db"
    async with opened(path) as store:
        room = await store.create_room("BCDF", FIRST)
        await store.append(
            room, FIRST.at, [FIRST._replace(seq=n, action="x" * 500) for n in range(2, 999)]
        )
    full = path.stat().st_size
    async with opened(path) as store:
        await store.remove_rooms(2, 2)
    assert path.stat().st_size < full / 10
