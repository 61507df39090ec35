"""Keeps a server listening on Windows.

There, asyncio closes the listening socket for good if one caller hangs up while being accepted
(CPython issue 93821). Its other loop has no such fault, but takes only 512 sockets.
"""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

_PAUSE_SECONDS = 0.01  # a lack of buffers fails at once, and must not spin

_T = TypeVar("_T")


async def accept_next(
    accept: Callable[[socket.socket], Awaitable[_T]], listener: socket.socket
) -> _T:
    """The next connection that `accept` does not fail on."""
    while True:
        try:
            return await accept(listener)
        except OSError:
            if listener.fileno() == -1:
                raise
        await asyncio.sleep(_PAUSE_SECONDS)


if sys.platform == "win32":

    class RetryingProactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.ensure_future(accept_next(super().accept, listener))
