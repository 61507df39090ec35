"""What only a shared store does."""

import asyncio
import socket

import asyncpg
import pytest

from boxnight.core.errors import StoreError
from boxnight.store import open_store
from boxnight.store.log import Row
from tests.support.cable import Cable
from tests.support.database import opened
from tests.support.programs import eventually

pytestmark = pytest.mark.postgres
FIRST = Row(1, None, 1.0, None, None, "{}", None)


class Ear:
    def __init__(self):
        self.moves, self.words, self.gaps = [], [], 0

    def moved(self, room, seq):
        self.moves.append((room, seq))

    def heard(self, word):
        self.words.append(word)

    def missed(self):
        self.gaps += 1


@pytest.fixture
async def listen():
    tasks = []

    async def begin(store):
        ear = Ear()
        tasks.append(asyncio.create_task(store.listen(ear)))
        await eventually(lambda: ear.gaps)
        return ear

    yield begin
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


async def test_one_notice_for_a_group_wakes_the_others_and_not_the_writer(postgres, listen):
    url, notices = postgres.new_database(), []
    async with opened(url) as writer, opened(url) as other:
        own, theirs = await listen(writer), await listen(other)
        onlooker = await asyncpg.connect(url)
        await onlooker.add_listener(writer._rows_channel, lambda *notice: notices.append(notice))
        rooms = [await writer.create_room(f"ROOM{n}", FIRST) for n in range(20)]
        await asyncio.gather(
            *(writer.append(room, FIRST.at, [FIRST._replace(seq=2)]) for room in rooms)
        )
        await writer.announce(["hello", "goodbye"])
        await eventually(lambda: len(own.words) == len(theirs.words) == 2 and notices)
        await onlooker.close()
    assert (own.moves, theirs.moves) == ([], [(room, 2) for room in rooms])
    assert (len(notices), theirs.words) == (1, ["hello", "goodbye"])


async def test_the_largest_group_fits_its_notice_when_numbers_have_grown(postgres):
    url = postgres.new_database()
    async with opened(url) as store:
        postgres.sql(url, f"ALTER TABLE boxnight_rooms ALTER id RESTART WITH {10**15}")
        room = await store.create_room("BCDF", FIRST)
        await store.append(room, FIRST.at, [FIRST._replace(seq=2), FIRST._replace(seq=10**6)])
        rows = (FIRST._replace(seq=10**6 + n) for n in range(1, 1000))
        stored = await asyncio.gather(*(store.append(room, FIRST.at, [row]) for row in rows))
        assert stored[0] and not store.commits.failed


async def test_a_listener_is_told_of_a_gap_and_hears_again(postgres, listen):
    async with Cable(postgres.new_database()) as cable, opened(cable.url) as store:
        ear = await listen(store)
        cable.unplug()
        with pytest.raises(StoreError, match="cannot be reached"):
            await store.count_rooms()
        cable.plug_in()
        await eventually(lambda: ear.gaps == 2)
        await store.announce(["back"])
        await eventually(lambda: ear.words == ["back"])


async def test_the_lock_timeout_is_no_start_up_parameter_since_pgbouncer_refuses_it(postgres):
    async with opened(postgres.new_database()) as store:
        for _ in range(2):  # a connection keeps it when it has been back to the pool
            query = "SELECT setting, source FROM pg_settings WHERE name = 'lock_timeout'"
            assert tuple(*await store._fetch(query)) == ("2000", "session")
        sent = await store._fetch("SELECT name FROM pg_settings WHERE source = 'client'")
    from_the_url = {"search_path"}
    assert {name for (name,) in sent} - from_the_url == {"application_name", "client_encoding"}


async def test_a_pooler_that_swaps_sessions_is_named(postgres):
    async with opened(postgres.new_database()) as store:
        await store.count_rooms()
        await store._fetch("DEALLOCATE ALL")
        with pytest.raises(StoreError, match="not in session mode"):
            await store.count_rooms()


async def test_a_database_that_cannot_hold_every_name_is_refused(postgres):
    postgres.sql(postgres.new_database(), "CREATE DATABASE old ENCODING LATIN1 TEMPLATE template0")
    with pytest.raises(StoreError, match="encoding is LATIN1"):
        await open_store(postgres.url("old"))


async def test_a_bad_url_says_why_without_its_password(postgres):
    postgres.start()
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for place, why in [
            (f"{deaf.getsockname()[1]}/club", "Cannot use the PostgreSQL database"),
            (f"{postgres.port}/club", '"club" does not exist'),
            ("sesame/club", "URL is malformed"),
        ]:
            with pytest.raises(StoreError, match=why) as refused:
                await open_store(f"postgresql://boxnight:sesame@127.0.0.1:{place}")
            assert "sesame" not in str(refused.value)
