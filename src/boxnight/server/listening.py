"""Takes a port, or says which one is free."""

import errno
import socket

from boxnight.core.errors import BoxnightError

DEFAULT_PORT = 8420
# Hyper-V reserves ports by the hundred. A random port would change at each restart.
_NEIGHBOURS = 2000
_UNAVAILABLE = {errno.EADDRINUSE: "in use", errno.EACCES: "reserved by the system"}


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
