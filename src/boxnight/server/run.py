"""Runs the server until it is told to stop."""

import asyncio
import contextlib
import dataclasses
import gc
import logging
import signal
import socket
import sys
from collections.abc import AsyncIterator, Callable

from aiohttp import web
from msgspec.structs import replace

from boxnight.rooms.live.registry import Registry
from boxnight.store import open_store
from . import logs
from .addresses import Site
from .app import make_app
from .settings import Settings

_KEEP_ALIVE_SECONDS = 75  # longer than a proxy keeps an idle connection to us
_SPARE_FILES = 1000  # for plain requests and the database
_SWITCH_SECONDS = 0.0005
_YOUNG_OBJECTS = 20_000

_log = logging.getLogger(__name__)


@contextlib.asynccontextmanager
async def serving(
    listener: socket.socket,
    site: Site,
    database: str | None,
    haste: float = 1,
    settings: Settings | None = None,
) -> AsyncIterator[None]:
    settings = settings or Settings()
    async with contextlib.AsyncExitStack() as stack:
        store = await open_store(database)
        stack.push_async_callback(store.close)
        await store.claim(site.own_url())
        await store.upgrade()
        registry = Registry(store, settings.tables, settings.chance, settings.limits, haste)
        stack.push_async_callback(registry.close)
        await registry.start()
        runner = web.AppRunner(
            make_app(registry, site, settings),
            access_log=None,
            auto_decompress=False,
            keepalive_timeout=_KEEP_ALIVE_SECONDS,
            shutdown_timeout=1,
        )
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        await web.SockSite(runner, listener, backlog=1024).start()
        yield


def run(
    listener: socket.socket,
    site: Site,
    database: str | None,
    settings: Settings,
    on_ready: Callable[[], None],
) -> None:
    async def serve() -> None:
        stop, loop = asyncio.Event(), asyncio.get_running_loop()
        loop.set_exception_handler(logs.on_stray_exception)
        if sys.platform != "win32":
            for number in (signal.SIGINT, signal.SIGTERM):
                loop.add_signal_handler(number, stop.set)
        async with serving(listener, site, database, settings=_within_open_files(settings)):
            on_ready()
            await stop.wait()
        _log.info("Stopped. Every acknowledged move is saved.")

    # A busy thread keeps Python's lock for this long each time that the loop wants it back.
    sys.setswitchinterval(_SWITCH_SECONDS)
    # Nearly all that a move makes is freed without the collector, whose pauses stop every table.
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS)
    with contextlib.suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=_new_loop) as runner:
        runner.run(serve())


def _within_open_files(settings: Settings) -> Settings:
    """Asks the system for a file for each socket, and allows no more sockets than it grants."""
    if sys.platform == "win32":
        return settings
    import resource

    wanted = settings.limits.sockets + _SPARE_FILES
    files, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= files < wanted:
        with contextlib.suppress(ValueError, OSError):
            raised = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
            resource.setrlimit(resource.RLIMIT_NOFILE, (raised, most))
            files = raised
    if not 0 <= files < wanted:
        return settings
    sockets = max(files - _SPARE_FILES, files // 2)
    _log.info("The limit on open files leaves room for %d sockets.", sockets)
    return dataclasses.replace(settings, limits=replace(settings.limits, sockets=sockets))


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        from .listening import RetryingProactor

        return asyncio.ProactorEventLoop(RetryingProactor())
    import uvloop

    return uvloop.new_event_loop()
