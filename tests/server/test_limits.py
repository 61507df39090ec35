"""The limits that docs/hosting.md states."""

import asyncio
import contextlib
import json
import socket

import aiohttp
import pytest

from boxnight.rooms.limits import Limits
from boxnight.server import connection, wire
from boxnight.server.rates import Rate, Rates
from boxnight.server.settings import Settings
from tests.rooms.playing import SHUT, WHATS, hidden_table, settle, shut_table
from tests.support.client import Client
from tests.support.programs import eventually
from tests.support.racers import Race
from tests.support.server import Server

SLOW = 0.001


@pytest.fixture
async def limited(tmp_path):
    """Starts a server with these limits, and gives its client."""
    async with contextlib.AsyncExitStack() as stack:

        async def start(rates=None, **limits):
            server = Server(tmp_path / "club.db", settings=Settings(Limits(**limits), rates))
            return await stack.enter_async_context(Client(stack.enter_context(server).url))

        yield start


async def refusal(client, method, path, **request):
    async with client.http.request(method, client.url + path, **request) as response:
        return response.status, (await response.json()).get("error")


async def metric(client, name):
    async with client.http.get(f"{client.url}/metrics") as response:
        lines = (await response.text()).splitlines()
    return next(float(line.split()[-1]) for line in lines if line.startswith(f"{name} "))


async def test_what_is_too_big_or_too_deep_is_refused(client):
    code, (ann, bo, _) = await hidden_table(client)
    status, why = await refusal(client, "POST", "/api/rooms", data=" " * 70_000)
    assert status == 413 and "65536" in why
    for depth in (17, 30_000):
        nested = '{"game":' + "[" * depth + "]" * depth + "}"
        assert "nested too deeply" in (await refusal(client, "POST", "/api/rooms", data=nested))[1]
    assert "200 characters" in await bo.refusal("ask", text="x" * 201)
    await bo.socket.send_str("x" * 70_000)
    assert await eventually(lambda: bo.socket.close_code) == 1009
    await (await client.connect(code, bo.token)).do("ask", text="x" * 200)
    await ann.do("answer", yes=True)


async def test_a_game_that_has_had_its_actions_can_still_be_ended_and_played_again(limited):
    client = await limited(actions_a_game=2)
    _, (ann, bo) = await shut_table(client, tiles=9)
    await ann.do("roll")
    await bo.do("roll")
    assert "its 2 actions" in await ann.refusal("flip", tiles=ann.view["play"]["flips"][0])
    for deed in ("end", "start", "roll"):
        await ann.do(deed)


async def test_rooms_sockets_and_spectators_are_counted(limited):
    client = await limited(rooms=1, sockets=3, spectators=1)
    code, (ann,) = await client.table(SHUT, ["Ann"])
    status, why = await refusal(client, "POST", "/api/rooms", json={"game": SHUT})
    assert status == 429 and "its 1 rooms" in why
    await client.connect(code)
    one_too_many = await client.connect(code)
    assert "its 1 spectators" in one_too_many.frames[0]["error"]
    await one_too_many.close()
    second_phone = await client.connect(code, ann.token)
    with pytest.raises(aiohttp.WSServerHandshakeError, match="429"):
        await client.connect(code, ann.token)
    await second_phone.do("roll")


async def test_a_party_behind_one_router_meets_no_limit(limited):
    client = await limited(Rates())
    for _ in range(3):
        await client.table(WHATS, [f"Guest {n}" for n in range(13)])
    async with Race(client, tables=5) as race:
        await race.goes_on(30)
    assert await metric(client, 'boxnight_refusals_total{cause="limit"}') == 0
    assert await metric(client, "boxnight_action_seconds_count") >= 600


async def test_rooms_and_seats_cannot_be_taken_too_fast(limited):
    client = await limited(Rates(rooms=Rate(1, SLOW), seats=Rate(1, SLOW)))
    code, _ = await client.table(SHUT, ["Ann"])
    for path, body in [("", {"game": SHUT}), (f"/{code}/seats", {"name": "Bo"})]:
        async with client.http.post(f"{client.url}/api/rooms{path}", json=body) as response:
            assert response.status == 429 and int(response.headers["Retry-After"]) > 900
            assert "Too many" in (await response.json())["error"]


async def test_guessing_codes_is_stopped_and_the_partys_own_room_stays_open(limited, tmp_path):
    with Server(tmp_path / "club.db") as earlier:
        async with Client(earlier.url) as elsewhere:
            theirs = await elsewhere.open_room(SHUT)
    client = await limited(Rates(wrong_codes=Rate(3, SLOW)))
    ours = await client.open_room(SHUT)
    tries = ["BBBBBB", "favicon.ico", "CCCCCC", "DDDDDD", "FFFFFF", theirs, ours]
    statuses = [(await refusal(client, "GET", f"/api/rooms/{code}"))[0] for code in tries]
    assert statuses == [404, 404, 404, 404, 429, 429, 200]


async def test_a_flood_on_one_socket_is_refused_and_the_table_plays_on(limited):
    client = await limited(Rates(idle_messages=Rate(5, SLOW)))
    _, (ann, bo) = await shut_table(client)
    answers = [await bo.send(do="ping") for _ in range(6)]
    assert [answer["type"] for answer in answers] == ["ack"] * 5 + ["refused"]
    assert answers[-1]["retry"]
    await ann.do("roll")


async def test_a_socket_that_never_says_hello_is_closed(client, monkeypatch):
    monkeypatch.setattr(connection, "HELLO_SECONDS", 0.05)
    code = await client.open_room(SHUT)
    async with client.http.ws_connect(f"{client.url}/api/rooms/{code}/ws") as silent:
        assert (await silent.receive()).data == aiohttp.WSCloseCode.POLICY_VIOLATION


async def test_a_client_that_stops_reading_is_dropped_and_its_table_plays_on(
    server, client, monkeypatch
):
    monkeypatch.setattr(wire, "OUTBOX_BYTES", 10_000)
    code, (ann, bo, _) = await hidden_table(client)
    with socket.socket() as deaf:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        deaf.connect(("127.0.0.1", server.port))
        deaf.sendall(
            f"GET /api/rooms/{code}/ws HTTP/1.1\r\nHost: here\r\nConnection: Upgrade\r\n"
            "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )
        await asyncio.to_thread(deaf.recv, 1000)
        deaf.sendall(b"\x81\x82\0\0\0\0{}")

        async def dropped():
            await bo.do("ask", text="Is it " + "🎲" * 190)
            await ann.do("answer", yes=True)
            return await metric(client, "boxnight_slow_clients_total")

        assert await eventually(dropped) == 1
    await settle(ann, bo)
    assert await metric(client, "boxnight_sockets") == 3


async def test_an_idle_room_leaves_memory_and_comes_back_whole(limited):
    client = await limited(idle_seconds=0.1)
    code, (ann, bo) = await shut_table(client)
    _, (stayer,) = await client.table(SHUT, ["Cy"])
    await ann.do("roll", id="first")
    await asyncio.gather(ann.close(), bo.close())

    async def one_left():
        return await metric(client, "boxnight_rooms_in_memory") == 1

    await eventually(one_left)
    back = await client.connect(code, ann.token)
    await back.do("roll", id="first")
    assert back.summary == ann.summary
    await stayer.do("roll")


async def test_a_thousand_rooms_that_nobody_joins_never_enter_memory_and_leave_the_disk(limited):
    client = await limited(unjoined_days=2 / 86_400)
    kept, _ = await shut_table(client)
    body = json.dumps({"game": SHUT})
    for _ in range(20):
        made = (refusal(client, "POST", "/api/rooms", data=body) for _ in range(50))
        assert set(await asyncio.gather(*made)) == {(200, None)}
    assert await metric(client, "boxnight_rooms_in_memory") == 1

    async def swept():
        return await metric(client, "boxnight_rooms_stored") == 1

    await eventually(swept)
    assert await client.record(kept)
