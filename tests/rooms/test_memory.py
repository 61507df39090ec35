import asyncio
import gc

from boxnight.rooms.limits import Limits
from boxnight.server.settings import Settings
from boxnight.whats_in_the_box.shake.hold import Hold
from tests.rooms.playing import hidden_table, put
from tests.support.client import PATIENCE, Client
from tests.support.server import Server


def holds():
    return sum(type(each) is Hold for each in gc.get_objects())


async def test_a_room_that_leaves_memory_frees_its_shake_without_the_collector(tmp_path):
    gc.collect()
    gc.disable()
    try:
        with Server(tmp_path / "db", settings=Settings(Limits(idle_seconds=0.1), None)) as server:
            before = holds()
            async with Client(server.url) as client:
                _, (ann, bo, _) = await hidden_table(client)
                await put(bo, ann, "ask_to_shake", True)
                await bo.ask("shake", stock="shake")
                assert holds() == before + 1
            async with asyncio.timeout(PATIENCE):
                while holds() > before:  # noqa: ASYNC110
                    await asyncio.sleep(0.1)
    finally:
        gc.enable()
