"""Servers that share a PostgreSQL database, with players spread between them."""

import asyncio

import pytest

from tests.rooms.playing import SHUT, WHATS, actions, me, play_out, room, settle, shut_table
from tests.support.cable import Cable
from tests.support.client import Client
from tests.support.process import ServerProcess
from tests.support.programs import eventually
from tests.support.racers import Race
from tests.support.server import Server

pytestmark = pytest.mark.postgres


@pytest.fixture
async def pair(postgres):
    """A client of each of two servers."""
    database = postgres.new_database()
    with Server(database) as one, Server(database) as other:
        async with Client(one.url) as first, Client(other.url) as second:
            yield first, second


def here(player):
    return [frame["here"] for frame in player.frames if frame["type"] == "presence"][-1]


async def test_one_table_spans_two_servers_and_keeps_its_secret(pair):
    first, second = pair
    code = await first.open_room(WHATS)
    ann, bo = await first.sit(code, "Ann"), await second.sit(code, "Bo")
    await ann.until(lambda: here(ann) == [me(ann), me(bo)])
    await ann.do("start")
    await ann.do("hide", thing="corkscrew")
    await bo.do("ask", text="Is it red?")
    await ann.do("answer", yes=False)
    await bo.until(lambda: bo.summary["marble"] == 19)
    assert "corkscrew" not in str(bo.frames)
    assert await first.record(code) == await second.record(code)


async def test_an_id_sent_to_both_servers_counts_once(pair):
    first, second = pair
    code, (ann, _) = await shut_table(first)
    twin = await second.connect(code, ann.token)
    await asyncio.gather(ann.do("roll", id="once"), twin.do("roll", id="once"))
    assert len(await actions(second, code)) == 1


async def test_both_servers_drive_the_bots_and_each_move_is_made_once(pair, caplog):
    first, second = pair
    code, (ann,) = await first.table(SHUT, ["Ann"], start=False, rounds=2, tumble_ms=0)
    watcher = await second.connect(code)
    for level in ("easy", "expert"):
        await ann.do("add_bot", level=level)
    await ann.do("start")
    await play_out(
        ann,
        lambda play: (
            {"do": "flip", "tiles": play["flips"][0]}
            if play["flips"]
            else play["can"] and {"do": play["can"]}
        ),
    )
    await watcher.until(lambda: watcher.summary == ann.summary)
    assert "skip" not in await second.record(code) and "ERROR" not in caplog.text


async def test_a_host_at_the_other_server_is_not_counted_absent(pair):
    first, second = pair
    code = await first.open_room(SHUT)
    ann, bo = await first.sit(code, "Ann"), await second.sit(code, "Bo")
    await asyncio.sleep(1.5)  # hastened, this is longer than a host is waited for
    await settle(bo)
    assert room(bo)["host"] == me(ann)
    await ann.close()
    await bo.until(lambda: room(bo)["host"] == me(bo))


async def test_either_server_is_killed_and_the_database_crashes(postgres):
    database = postgres.new_database()
    with (
        ServerProcess(database, "--no-rate-limits") as one,
        ServerProcess(database, "--no-rate-limits") as other,
    ):
        async with Client(one.url) as client, Race(client, 3, [one.url, other.url]) as race:
            await race.goes_on()
            postgres.stop(crash=True)
            for path in ("healthz", f"api/rooms/{race.racers[0].code}"):
                async with client.http.get(f"{one.url}/{path}") as response:
                    assert response.status == 503
            await asyncio.to_thread(postgres.start)
            for server in (one, other):
                await race.goes_on()
                server.kill()
                await race.goes_on()
                await asyncio.to_thread(server.start)
            await race.goes_on()
    await race.check_against(database)


@pytest.mark.parametrize("arrives", [True, False])
async def test_a_commit_of_unknown_outcome_is_looked_up_and_never_refused(postgres, arrives):
    async with Cable(postgres.new_database()) as cable:
        server = await asyncio.to_thread(Server(cable.url).start)
        async with Client(server.url) as client:
            code, (ann, bo) = await shut_table(client)
            before = bo.summary
            cable.unplug_at(b"in-doubt")
            rolling = asyncio.create_task(ann.do("roll", id="in-doubt"))
            await eventually(lambda: cable.cuts)
            assert "cannot be reached" in await bo.refusal("roll")
            assert not rolling.done() and bo.summary == before
            if arrives:
                await cable.deliver()
            cable.plug_in()
            await rolling
            assert [each["seat"] for each in await actions(client, code)] == [0]
            await bo.until(lambda: bo.summary == ann.summary != before)
        await asyncio.to_thread(server.stop)
