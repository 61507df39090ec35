"""Runs the server until it is told to stop."""

import asyncio
import contextlib
import signal
import socket
import sys
from collections.abc import AsyncIterator, Callable

from aiohttp import web

from boxnight.rooms.house import House
from boxnight.server.app import make_app
from boxnight.server.invite import Site
from boxnight.store import open_store


@contextlib.asynccontextmanager
async def serving(
    listener: socket.socket, site: Site, database: str | None, haste: float = 1
) -> AsyncIterator[None]:
    async with contextlib.AsyncExitStack() as stack:
        store = await open_store(database)
        stack.push_async_callback(store.close)
        house = House(store, haste)
        stack.push_async_callback(house.close)
        runner = web.AppRunner(make_app(house, site), access_log=None, shutdown_timeout=1)
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        await web.SockSite(runner, listener, backlog=1024).start()
        yield


def run(
    listener: socket.socket, site: Site, database: str | None, on_ready: Callable[[], None]
) -> None:
    async def serve() -> None:
        stop = asyncio.Event()
        if sys.platform != "win32":
            for number in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(number, stop.set)
        async with serving(listener, site, database):
            on_ready()
            await stop.wait()

    with contextlib.suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=_new_loop) as runner:
        runner.run(serve())


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()
