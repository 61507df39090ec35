"""What every store promises, on SQLite and on PostgreSQL."""

import asyncio

import pytest

from boxnight.core.errors import StoreError
from boxnight.store import open_store, postgres, sqlite_file
from boxnight.store.log import PAGE, SCHEMA_VERSION, Row
from tests.support.database import execute, is_postgres, locked, opened

AT = 1000.0


def row(seq, action="{}", at=AT):
    return Row(seq, None, at, None, None, action, None)


@pytest.fixture
async def store(database, monkeypatch):
    monkeypatch.setattr(sqlite_file, "LOCK_SECONDS", 0.1)
    monkeypatch.setattr(postgres, "LOCK_SECONDS", 0.1)
    async with opened(database) as found:
        yield found


async def test_rows_come_back_exactly_after_reopening(database):
    words = '"\'); DROP TABLE log; -- %s $1 ? {,} \\\\u0000 NULL 🎲 مفتاح"'
    rows = [row(1), Row(2, 1, 1767225600.123456789, 7, words, words, words), row(3)]
    async with opened(database) as store:
        room = await store.create_room("BCDF", rows[0])
        assert await store.append(room, AT, rows[1:])
    async with opened(database) as store:
        assert await store.rooms() == [(room, "BCDF")]
        assert await store.read(await store.find_room("BCDF")) == rows
        assert await store.find_room("' OR ''='") is None


async def test_a_code_belongs_to_one_room(store):
    made = await asyncio.gather(*(store.create_room("BCDF", row(1, str(n))) for n in range(5)))
    (winner,) = (n for n, room in enumerate(made) if room is not None)
    assert await store.read(made[winner]) == [row(1, str(winner))]
    assert await store.count_rooms() == 1


async def test_a_long_log_is_read_a_page_at_a_time(store):
    room = await store.create_room("BCDF", row(1))
    assert await store.append(room, AT, [row(seq) for seq in range(2, PAGE + 4)])
    assert len(await store.read(room)) == PAGE
    assert await store.read(room, after=PAGE, limit=2) == [row(PAGE + 1), row(PAGE + 2)]
    assert await store.read(room, after=PAGE + 3) == []


async def test_a_run_that_loses_its_place_stores_nothing_and_spoils_no_other(store):
    one, other = [await store.create_room(code, row(1)) for code in ("BCDF", "GHJK")]
    outcomes = await asyncio.gather(
        store.append(one, AT, [row(2, "first")]),
        store.append(one, AT, [row(2, "late"), row(3, "late")]),
        store.append(other + 1, AT, [row(2, "no such room")]),
        store.append(other, AT, [row(2), row(3)]),
    )
    assert outcomes == [True, False, False, True]
    assert not await store.append(one, AT, [row(2, "later"), row(3, "later")])
    assert await store.read(one) == [row(1), row(2, "first")]
    assert len(await store.read(other)) == 3


async def test_writes_that_wait_together_share_commits(store):
    rooms = [await store.create_room(f"ROOM{n}", row(1)) for n in range(120)]
    assert all(await asyncio.gather(*(store.append(room, AT, [row(2)]) for room in rooms)))
    assert store.commits.made == 1


async def test_a_run_is_stored_only_behind_the_very_row_that_it_follows(store):
    now = 1767225600.123456789
    one, other = [await store.create_room(code, row(1, at=now)) for code in ("BCDF", "GHJK")]
    outcomes = await asyncio.gather(
        store.append(one, now, [row(3, "after a gap"), row(4)]),
        store.append(one, now + 1e-6, [row(2, "after another row"), row(3)]),
        store.append(other, now, [row(2)]),
    )
    assert outcomes == [False, False, True]
    assert await store.read(one) == [row(1, at=now)]


async def test_of_two_writers_one_gets_each_place(database):
    first, second = await asyncio.gather(open_store(database), open_store(database))
    rooms = [await first.create_room(f"ROOM{n}", row(1)) for n in range(10)]
    for seq in range(2, 12, 2):
        tries = [(first, room, "first") for room in rooms]
        tries += [(second, room, "second") for room in reversed(rooms)]
        won = await asyncio.gather(
            *(by.append(room, AT, [row(seq, name), row(seq + 1, name)]) for by, room, name in tries)
        )
        assert sum(won) == len(rooms)
        for (_, room, name), stored in zip(tries, won, strict=True):
            mine = [row(seq, name), row(seq + 1, name)]
            assert (await first.read(room, after=seq - 1) == mine) == stored
    await asyncio.gather(first.close(), second.close())


async def test_rooms_go_by_their_last_row_and_their_ids_are_never_used_again(store):
    times = {"PLAYED": [10, 60], "FRESH": [90], "OLD": [10, 40], "UNJOINED": [70]}
    ids = {}
    for code, (first, *later) in times.items():
        ids[code] = await store.create_room(code, row(1, at=first))
        for at in later:
            await store.append(ids[code], first, [row(2, at=at)])
    assert await store.remove_rooms(before=50, unjoined_before=80) == 2
    assert [code for _, code in await store.rooms()] == ["PLAYED", "FRESH"]
    assert await store.read(ids["OLD"]) == []
    assert not await store.append(ids["OLD"], 40, [row(3)])
    assert await store.create_room("OLD", row(1)) > max(ids.values())


async def test_a_locked_database_refuses_writes_and_is_still_read(store, database):
    room = await store.create_room("BCDF", row(1))
    async with locked(database):
        with pytest.raises(StoreError, match="locked the database"):
            await store.append(room, AT, [row(2, "refused")])
        with pytest.raises(StoreError, match="locked the database"):
            await store.create_room("GHJK", row(1))
        assert await store.read(room) == [row(1)]
    assert await store.append(room, AT, [row(2)])
    assert (store.commits.failed, await store.count_rooms()) == (1, 1)


async def test_closing_waits_for_the_writes_in_hand(database):
    async with opened(database) as store:
        room = await store.create_room("BCDF", row(1))
        writing = asyncio.create_task(store.append(room, AT, [row(2)]))
        await asyncio.sleep(0)
    assert await writing


async def test_a_newer_schema_is_refused(database):
    async with opened(database):
        pass
    mark = "UPDATE boxnight_schema SET version" if is_postgres(database) else "PRAGMA user_version"
    await execute(database, f"{mark} = {SCHEMA_VERSION + 1}")
    with pytest.raises(StoreError, match=r"newer Boxnight.*Upgrade"):
        await open_store(database)
