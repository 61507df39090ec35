"""A SQLite file with one bad page or row, wherever that is."""

import contextlib
import sqlite3

import pytest

from boxnight import BoxnightError
from boxnight.api.connection import Connection
from boxnight.store.backup import back_up
from tests.rooms.playing import SHUT, shut_table
from tests.support.client import Client
from tests.support.database import execute
from tests.support.server import Server

PAGE_BYTES = 4096


def zero(path, page):
    with path.open("r+b") as file:
        file.seek((page - 1) * PAGE_BYTES)
        file.write(bytes(PAGE_BYTES))


def root_of(path, name):
    with contextlib.closing(sqlite3.connect(path)) as db:
        return db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [name]).fetchone()[0]


async def answer(request):
    async with request as response:
        return response.status, (await response.json()).get("error", "")


@pytest.fixture
async def club(tmp_path):
    """A file with three rooms of several pages each, and their codes."""
    path, codes = tmp_path / "club.db", []
    with Server(path) as server:
        async with Client(server.url) as client:
            for number in range(3):
                code, (ann, _) = await shut_table(client)
                for move in range(40):
                    await ann.do("set_timer", seconds=0, id=f"room {number}, {move}.".ljust(200))
                codes.append(code)
    return path, codes


async def test_a_page_of_one_rooms_rows_stops_that_room_alone(club, caplog):
    path, (first, spoilt, last) = club
    zero(path, path.read_bytes().index(b"room 1, 20.") // PAGE_BYTES + 1)
    with Server(path) as server:
        async with Client(server.url) as client:
            status, why = await answer(client.http.get(f"{server.url}/api/rooms/{spoilt}"))
            assert status == 410 and "Open a new room" in why
            assert await answer(client.http.get(f"{server.url}/healthz")) == (200, "")
            for code in (first, last, await client.open_room(SHUT)):
                await client.sit(code, "Di")
        async with Connection(f"{server.url}/{spoilt}") as line:
            with pytest.raises(BoxnightError, match="damaged"):
                await anext(line.messages())
    assert caplog.text.count("is damaged") == caplog.text.count(f"Room {spoilt} is damaged") == 1


@pytest.mark.parametrize(
    ("part", "room_status"),
    [("log", 410), ("rooms", 200), ("sqlite_autoindex_rooms_1", 503), ("sqlite_sequence", 200)],
)
async def test_a_page_that_all_rooms_share_is_never_blamed_on_one(club, caplog, part, room_status):
    path, (code, *_) = club
    page = root_of(path, part)
    with Server(path) as server:
        async with Client(server.url) as client:
            assert await answer(client.http.get(f"{server.url}/healthz")) == (200, "")
            zero(path, page)
            for request in (
                client.http.get(f"{server.url}/healthz"),
                client.http.post(f"{server.url}/api/rooms", json={"game": SHUT}),
            ):
                status, why = await answer(request)
                assert status == 503 and "restore a backup" in why
            status, _ = await answer(client.http.get(f"{server.url}/api/rooms/{code}"))
    assert status == room_status
    assert (f"Room {code}" in caplog.text) == (status != 200)
    assert "No room can be opened" in caplog.text


async def test_health_fails_once_new_rooms_run_into_a_damaged_page(club):
    path, _ = club
    zero(path, path.read_bytes().index(b"room 2, 20.") // PAGE_BYTES + 1)
    with Server(path) as server:
        async with Client(server.url) as client:
            assert await answer(client.http.get(f"{server.url}/healthz")) == (200, "")
            with pytest.raises(AssertionError, match="restore a backup"):
                for _ in range(100):  # until the last page is full, and its neighbours are needed
                    await client.open_room(SHUT)
            assert (await answer(client.http.get(f"{server.url}/healthz")))[0] == 503


async def test_a_row_between_two_others_is_damage_and_no_gap(club):
    path, (code, *_) = club
    await execute(path, "INSERT INTO log (room, seq, at, action) VALUES (1, 4.5, 0, '')")
    with Server(path) as server:
        async with Client(server.url) as client:
            assert (await answer(client.http.get(f"{server.url}/api/rooms/{code}")))[0] == 410


async def test_a_backup_gets_every_room_out_of_a_file_whose_index_is_damaged(club, tmp_path):
    path, _ = club
    zero(path, root_of(path, "sqlite_autoindex_rooms_1"))
    copied = await back_up(str(path), str(tmp_path / "mended.db"))
    assert (copied.rooms, copied.damaged) == (3, [])
