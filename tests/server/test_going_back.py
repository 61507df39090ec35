"""A database that has lost its latest rows: a room goes on from what is left."""

import asyncio
import shutil

import pytest

from boxnight import Bot, join
from boxnight.store.backup import back_up
from examples.box_bot import Thrifty
from tests.rooms.playing import SHUT, actions, names, roll, shut_table
from tests.support.cable import Cable
from tests.support.client import Client
from tests.support.database import execute, log_of
from tests.support.postgres import Postgres
from tests.support.programs import eventually
from tests.support.server import Server

LOSE_A_ROW = "DELETE FROM {log} WHERE seq = (SELECT max(seq) FROM {log})"


def hung_up(player):
    return eventually(lambda: player.socket.closed)


async def has_no_gap(database, code):
    seqs = [row.seq for row in await log_of(database, code)]
    return seqs == list(range(1, len(seqs) + 1))


@pytest.mark.postgres
async def test_a_failover_to_a_lagging_replica_is_noticed_before_the_next_move(caplog):
    with Postgres() as postgres:
        database = postgres.new_database()
        with Server(database) as server:
            async with Client(server.url) as client:
                code, (ann, _) = await shut_table(client)
                before = ann.summary
                postgres.save()
                postgres.start()
                await roll(ann, 5, 6)
                lost_code, (di,) = await client.table(SHUT, ["Di"])
                postgres.go_back()
                await hung_up(ann)
                await hung_up(di)
                ann = await client.connect(code, ann.token)
                assert ann.summary == before
                await roll(ann, 1, 2)
                async with client.http.get(f"{server.url}/api/rooms/{lost_code}") as response:
                    assert response.status == 404
        with Server(database) as server:
            async with Client(server.url) as client:
                assert [each["dice"] for each in await actions(client, code)] == [[1, 2]]
    assert f"lost row 5 of room {code}" in caplog.text


async def test_no_move_is_stored_after_a_row_that_is_gone(database):
    with Server(database) as server:
        async with Client(server.url) as client:
            code, (ann, bo) = await shut_table(client)
            await roll(ann, 5, 6)
            await execute(database, LOSE_A_ROW)
            await bo.socket.send_json({"id": "again", "do": "roll"})
            await hung_up(bo)
            assert not [frame for frame in bo.frames if frame["type"] == "ack"]
            bo = await client.connect(code, bo.token)
            await bo.do("roll", id="again")
            assert [each["seat"] for each in await actions(client, code)] == [1]
    assert await has_no_gap(database, code)


async def test_no_move_is_stored_after_another_row_in_the_same_place(database):
    with Server(database) as server:
        async with Client(server.url) as client:
            code, (ann, _) = await shut_table(client)
            await roll(ann, 5, 6)
            other_roll = "action = replace(action, '[5,6]', '[1,2]'), at = at + 0.001"
            await execute(database, f"UPDATE {{log}} SET {other_roll} WHERE seq = 5")
            await ann.socket.send_json({"do": "flip", "tiles": [5, 6]})
            await hung_up(ann)
            await (await client.connect(code, ann.token)).do("flip", tiles=[1, 2])


@pytest.mark.postgres
async def test_a_server_follows_a_log_that_grew_again_through_another(postgres):
    database = postgres.new_database()
    with Server(database) as one, Server(database) as other:
        async with Client(one.url) as first, Client(other.url) as second:
            code, (ann, bo) = await shut_table(first)
            await roll(ann, 5, 6)
            await execute(database, LOSE_A_ROW)
            bo = await second.connect(code, bo.token)
            await bo.do("roll")
            await hung_up(ann)
            assert (await first.connect(code, ann.token)).summary == bo.summary


@pytest.mark.postgres
async def test_a_commit_in_doubt_is_not_stored_after_a_row_that_was_lost_meanwhile(postgres):
    database = postgres.new_database()
    async with Cable(database) as cable:
        server = await asyncio.to_thread(Server(cable.url).start)
        async with Client(server.url) as client:
            code, (ann, bo) = await shut_table(client)
            await ann.do("roll")
            cable.unplug_at(b"in-doubt")
            await bo.socket.send_json({"id": "in-doubt", "do": "roll"})
            await eventually(lambda: cable.cuts)
            await execute(database, LOSE_A_ROW)
            cable.plug_in()
            await hung_up(bo)
            await (await client.connect(code, bo.token)).do("roll", id="in-doubt")
            assert [each["seat"] for each in await actions(client, code)] == [1]
        await asyncio.to_thread(server.stop)
    assert await has_no_gap(database, code)


async def test_a_lost_room_does_not_meet_the_new_one_that_has_its_id(database):
    with Server(database) as server:
        async with Client(server.url) as client:
            lost, (ann,) = await client.table(SHUT, ["Ann"], start=False)
            afresh = (
                "TRUNCATE {log}, {rooms} RESTART IDENTITY"
                if "://" in database
                else "DELETE FROM {log}; DELETE FROM {rooms}; DELETE FROM sqlite_sequence"
            )
            await execute(database, afresh)
            _, (bo,) = await client.table(SHUT, ["Bo"], start=False)
            await hung_up(ann)
            async with client.http.get(f"{server.url}/api/rooms/{lost}") as response:
                assert response.status == 404
            await bo.do("start")
            assert names(bo) == ["Bo"]


async def test_a_backup_rescues_a_room_as_far_as_a_gap_in_its_log(database, tmp_path):
    with Server(database) as server:
        async with Client(server.url) as client:
            code, (ann, _) = await shut_table(client)
            before = ann.summary
            await roll(ann, 5, 6)
            await ann.do("flip", tiles=[5, 6])
    await execute(database, "DELETE FROM {log} WHERE seq = 5")
    assert (await back_up(database, str(tmp_path / "copy.db"))).damaged == [code]
    assert len(await log_of(tmp_path / "copy.db", code)) == 4
    with Server(tmp_path / "copy.db") as server:
        async with Client(server.url) as client:
            ann = await client.connect(code, ann.token)
            assert ann.summary == before
            await roll(ann, 1, 2)
            await ann.do("flip", tiles=[3])


class Hasty(Bot):
    choose = Thrifty().choose

    def thinking_seconds(self, view, rng):
        return 0


async def test_a_joined_bot_follows_a_server_that_was_restored(server, client, tmp_path):
    rules = {"rounds": 1, "pace": "turns", "tumble_ms": 0}
    code, (ann,) = await client.table(SHUT, ["Ann"], start=False, **rules)
    playing = asyncio.create_task(join(f"{client.url}/{code}", Hasty()))
    await ann.until(lambda: len(names(ann)) == 2)
    await ann.do("start")
    await back_up(server.database, str(tmp_path / "friday.db"))
    for seconds in (60, 0) * 20:  # more rows than the bot's whole turn will take
        await ann.do("set_timer", seconds=seconds)
    await asyncio.to_thread(server.stop)
    shutil.copy(tmp_path / "friday.db", server.database)
    await asyncio.to_thread(server.start)
    await (await client.connect(code, ann.token)).do("skip", player=0)
    seat, summary = await asyncio.wait_for(playing, 30)
    assert (seat, summary.winner) == (1, 1)
