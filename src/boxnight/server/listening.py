"""Takes a port, or says which one is free, and keeps listening on it."""

import asyncio
import errno
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from boxnight.core.errors import BoxnightError

DEFAULT_PORT = 8420
# Hyper-V reserves ports by the hundred. A random port would change at each restart.
_NEIGHBOURS = 2000
_UNAVAILABLE = {errno.EADDRINUSE: "in use", errno.EACCES: "reserved by the system"}
_PAUSE_SECONDS = 0.01  # a lack of buffers fails at once, and must not spin
_T = TypeVar("_T")


def listen(host: str, port: int | None) -> socket.socket:
    """Listens on `port`. With None, on the usual port or the next one that is free."""
    wanted = DEFAULT_PORT if port is None else port
    found = _try_port(host, wanted)
    if isinstance(found, socket.socket):
        return found
    nearby = range(wanted + 1, min(wanted + _NEIGHBOURS, 65536))
    tries = (_try_port(host, other) for other in (*nearby, 0))
    free = next(each for each in tries if isinstance(each, socket.socket))
    if port is None:
        return free
    with free:
        raise BoxnightError(f"Port {port} is {found}. Try --port {free.getsockname()[1]}.")


def _try_port(host: str, port: int) -> socket.socket | str:
    """The listening socket, or why another port is worth trying."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        return socket.create_server((host, port), family=family, backlog=1024, dualstack_ipv6=both)
    except (OSError, TypeError, UnicodeError) as error:
        if port and isinstance(error, OSError) and error.errno in _UNAVAILABLE:
            return _UNAVAILABLE[error.errno]
        why = str(getattr(error, "strerror", None) or error).partition(" (")[0]
        raise BoxnightError(f"Cannot listen on {host}, port {port}: {why}.") from error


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
        """asyncio closes the listening socket for good if one caller hangs up while being accepted
        (CPython issue 93821). Its other loop has no such fault, but takes only 512 sockets.
        """

        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.ensure_future(accept_next(super().accept, listener))
