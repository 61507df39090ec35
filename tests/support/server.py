"""A real server on loopback, in a thread of the test's own process."""

import asyncio
import threading

from boxnight.server.addresses import Site
from boxnight.server.listening import listen
from boxnight.server.run import serving
from boxnight.server.settings import Settings


class Server:
    """Bots and timers run `haste` times as fast. It can be stopped and started on its port.

    It has no rate limits unless `settings` say so.
    """

    def __init__(self, database, haste=50, public_url=None, settings=None):
        self.database, self.haste, self.public_url = str(database), haste, public_url
        self.settings = settings or Settings(rates=None)
        self.port = 0

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        listener = listen("127.0.0.1", self.port)
        self.port = listener.getsockname()[1]
        ready = threading.Event()

        async def serve():
            self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
            site = Site("127.0.0.1", self.port, self.public_url)
            async with serving(listener, site, self.database, self.haste, self.settings):
                ready.set()
                await self._stop.wait()

        self._thread = threading.Thread(target=lambda: asyncio.run(serve()), daemon=True)
        self._thread.start()
        assert ready.wait(30), "the server did not start"
        return self

    def stop(self):
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join(30)

    __enter__ = start

    def __exit__(self, *_):
        self.stop()
