"""Whatever befalls a server or its database, what was acknowledged is there, once."""

import asyncio
import json
import resource
import signal

import pytest

from boxnight.core.errors import StoreError
from boxnight.store import postgres as postgres_store
from boxnight.store import sqlite_file
from tests.rooms.playing import SHUT, actions, settle, shut_table
from tests.support.client import Client
from tests.support.command import boxnight
from tests.support.database import execute, locked, log_of, opened
from tests.support.process import ServerProcess
from tests.support.programs import eventually
from tests.support.racers import Race
from tests.support.server import Server


async def test_a_server_is_killed_under_load_again_and_again(database):
    with ServerProcess(database, "--no-rate-limits") as server:
        async with Client(server.url) as client, Race(client, tables=5) as race:
            for moves in (3, 8, 5, 13):
                await race.goes_on(moves)
                server.kill()
                await asyncio.to_thread(server.start)
            await race.goes_on()
        assert "ERROR" not in server.log
    await race.check_against(database)
    assert sum(racer.resent for racer in race.racers), "no kill caught a move on its way"


async def test_a_server_that_is_told_to_stop_says_goodbye(tmp_path):
    database = tmp_path / "club.db"
    with ServerProcess(database, "--no-rate-limits") as server:
        async with Client(server.url) as client, Race(client, tables=2) as race:
            watcher = await client.connect(race.racers[0].code)
            await race.goes_on()
            server.process.send_signal(signal.SIGTERM)
            assert await asyncio.to_thread(server.process.wait) == 0
            assert await eventually(lambda: watcher.socket.close_code) == 1001
        assert server.log.endswith("Stopped. Every acknowledged move is saved.\n")
    assert sorted(file.name for file in tmp_path.iterdir()) == ["club.db", "club.db-server"]
    await race.check_against(database)


async def test_a_second_server_on_one_file_says_where_the_first_is(tmp_path):
    database, link = tmp_path / "club.db", tmp_path / "link.db"
    link.symlink_to(database)
    second = ServerProcess(link)
    with ServerProcess(database) as first:
        with pytest.raises(AssertionError):
            await asyncio.to_thread(second.start)
        assert second.process.returncode == 2 and second.log.count("\n") == 1
        assert f"already running at {first.url}/" in second.log
        async with Client(first.url) as client:
            code = await client.open_room(SHUT)
        first.kill()
        with second:
            async with Client(second.url) as client:
                await client.sit(code, "Ann")
            with pytest.raises(StoreError, match=f"already running at {second.url}/"):
                async with opened(database) as store:
                    await store.claim(first.url)


async def test_a_bot_whose_turn_a_crash_cut_short_moves_once(database):
    with ServerProcess(database) as server:
        async with Client(server.url) as client:
            code, (ann,) = await client.table(SHUT, ["Ann"], start=False, pace="together")
            await ann.do("add_bot", level="easy")
            await ann.do("start")
            server.kill()
    assert not [row for row in await log_of(database, code) if "roll" in row.action]
    with Server(database) as server:
        async with Client(server.url) as client:
            ann = await client.connect(code, ann.token)
            await ann.until(lambda: len(ann.summary["up"][1]) < 9)
            played = [(each["seat"], each["do"]) for each in await actions(client, code)]
    assert played == [(1, "roll"), (1, "flip")]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Linux alone limits another process")
async def test_a_full_disk_refuses_moves_until_there_is_room(tmp_path):
    database = tmp_path / "club.db"
    with ServerProcess(database) as server:
        async with Client(server.url) as client:
            code, (ann, bo) = await shut_table(client)
            before, written = bo.summary, (tmp_path / "club.db-wal").stat().st_size
            limit = resource.RLIMIT_FSIZE
            usual = resource.prlimit(server.process.pid, limit, (written, resource.RLIM_INFINITY))
            for _ in range(3):
                refusal = await ann.send(id="again", do="roll")
                assert "disk is full" in refusal["error"] and refusal["retry"]
            await settle(bo)
            assert bo.summary == before and await actions(client, code) == []
            resource.prlimit(server.process.pid, limit, usual)
            await ann.do("roll", id="again")
            assert len(await actions(client, code)) == 1
        assert server.log.count("disk is full") == server.log.count("being saved again") == 1


async def test_a_locked_database_refuses_moves_and_holds_bots_until_it_is_free(
    database, monkeypatch
):
    monkeypatch.setattr(sqlite_file, "LOCK_SECONDS", 0.1)
    monkeypatch.setattr(postgres_store, "LOCK_SECONDS", 0.1)
    with Server(database, haste=5) as server:
        async with Client(server.url) as client:
            code, (ann,) = await client.table(SHUT, ["Ann"], start=False, pace="together")
            await ann.do("add_bot", level="easy")
            await ann.do("start")
            async with locked(database):
                stored = len(await log_of(database, code))
                for _ in range(5):
                    assert "locked the database" in await ann.refusal("roll")
                url = f"{server.url}/api/rooms/{code}/seats"
                async with client.http.post(url, json={"name": "Bo"}) as response:
                    assert response.status == 503
                assert max(frame.get("seq", 0) for frame in ann.frames) == stored
            await ann.do("roll")
            await ann.until(lambda: len(ann.summary["up"][1]) < 9)


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE {log} SET action = 'not json' WHERE room = 1 AND seq = 1",
        "UPDATE {log} SET action = replace(action, 'roll', 'flip') WHERE room = 1",
        "DELETE FROM {log} WHERE room = 1 AND seq = 1",
        "DELETE FROM {log} WHERE room = 1 AND seq = 3",
    ],
)
async def test_a_damaged_room_stops_no_other(database, damage, caplog):
    with Server(database) as server:
        async with Client(server.url) as client:
            tables = [await shut_table(client) for _ in range(2)]
            for _, (ann, _) in tables:
                await ann.do("roll")
    await execute(database, damage)
    (spoilt, _), (sound, (_, bo)) = tables
    with Server(database) as server:
        async with Client(server.url) as client:
            async with client.http.get(f"{server.url}/api/rooms/{spoilt}/record") as response:
                assert response.status == 410 and "damaged" in (await response.json())["error"]
            await (await client.connect(sound, bo.token)).do("roll")
    assert f"Room {spoilt} is damaged at row" in caplog.text


async def test_a_backup_of_a_busy_server_can_be_served(database, tmp_path):
    copy = tmp_path / "friday.db"
    with ServerProcess(database, "--no-rate-limits") as server:
        async with Client(server.url) as client, Race(client, tables=3) as race:
            await race.goes_on()
            racer = race.racers[0]
            promised = set(racer.acknowledged)
            ran = await asyncio.to_thread(boxnight, f"backup '{copy}' --db '{database}'")
            await race.goes_on()
    assert (ran.code, ran.out[:14]) == (0, "Copied 3 rooms")
    copied, whole = await log_of(copy, racer.code), await log_of(database, racer.code)
    assert copied == whole[: len(copied)] != whole
    assert promised <= {json.loads(row.action_id) for row in copied if row.action_id}
    with Server(copy) as server:
        async with Client(server.url) as client:
            assert (await client.connect(racer.code, racer.token)).view["seat"] == 0
    again = await asyncio.to_thread(boxnight, f"backup '{copy}' --db '{database}'")
    assert again.code == 2 and "exists already" in again.err


def test_a_faulty_file_of_things_is_named_before_anyone_sits_down(tmp_path, monkeypatch):
    (tmp_path / "ours.toml").write_text('[gizmo]\nkinds = "toy\n')
    monkeypatch.setenv("BOXNIGHT_THINGS", str(tmp_path / "ours.toml"))
    ran = boxnight(f"serve --host 127.0.0.1 --port 0 --db '{tmp_path}/boxnight.db'")
    assert ran.code == 2 and "ours.toml: line 2" in ran.err
