"""`boxnight`, with aiohttp sending each frame in place of `server/wire.py`, for `load.py`."""

import asyncio
import contextlib

from aiohttp import WSMsgType

from boxnight.cli import main
from boxnight.server import wire


class PlainOutbox(wire.Outbox):
    """A queue and a task for each socket, so that a slow client still delays nobody."""

    def __init__(self, socket, transport):
        super().__init__(socket, transport)
        self._queue = asyncio.Queue()
        self._sending = asyncio.create_task(self._send_queued())

    def send(self, payload, kind=WSMsgType.TEXT):
        self._queue.put_nowait((payload, kind))

    async def _send_queued(self):
        with contextlib.suppress(ConnectionError):
            while True:
                await self._socket.send_frame(*await self._queue.get())


if __name__ == "__main__":
    wire.Outbox = PlainOutbox
    main()
