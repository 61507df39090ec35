"""Takes a port, or says which one is free."""

import errno
import socket

from boxnight.errors import BoxnightError

DEFAULT_PORT = 8420
_NEIGHBOURS = 50


def listen(host: str, port: int | None) -> socket.socket:
    """Listens on `port`. With None, on the usual port or the next one that is free."""
    wanted = DEFAULT_PORT if port is None else port
    if found := _try_port(host, wanted):
        return found
    nearby = range(wanted + 1, min(wanted + _NEIGHBOURS, 65536))
    free = next(sock for other in (*nearby, 0) if (sock := _try_port(host, other)))
    if port is None:
        return free
    with free:
        raise BoxnightError(f"Port {port} is in use. Try --port {free.getsockname()[1]}.")


def _try_port(host: str, port: int) -> socket.socket | None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        return socket.create_server((host, port), family=family, backlog=1024, dualstack_ipv6=both)
    except (OSError, TypeError, UnicodeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            return None
        why = str(getattr(error, "strerror", None) or error).partition(" (")[0]
        raise BoxnightError(f"Cannot listen on {host}, port {port}: {why}.") from error
