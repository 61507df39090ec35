"""Faults that Windows gives a listening socket. tests/engines/wine.py tries them under Wine."""

import asyncio
import errno
import socket

import pytest

from boxnight.core.errors import BoxnightError
from boxnight.server import listening
from boxnight.server.listening import accept_next

LOOPBACK = "127.0.0.1"


@pytest.fixture
def reserve(monkeypatch):
    """The ports that are given to it are forbidden, and any other is as good as the next."""
    real, reserved, taken = socket.create_server, set(), []

    def create_server(address, **options):
        if address[1] in reserved:
            raise OSError(errno.EACCES, "Forbidden")
        taken.append(address[1])
        return real((address[0], 0), **options)

    monkeypatch.setattr(socket, "create_server", create_server)
    return lambda ports: reserved.update(ports) or taken


def test_the_first_port_after_a_reserved_block_is_taken(reserve):
    taken = reserve(range(8400, 8700))
    listening.listen(LOOPBACK, None).close()
    assert taken == [8700]


def test_a_named_port_that_is_reserved_is_not_swapped(reserve):
    reserve([9000])
    with pytest.raises(BoxnightError, match=r"Port 9000 is reserved by the system\. Try --port"):
        listening.listen(LOOPBACK, 9000)


def test_a_system_that_forbids_every_port_is_quoted(reserve):
    reserve(range(65536))
    with pytest.raises(BoxnightError, match=r"Cannot listen .* Forbidden"):
        listening.listen(LOOPBACK, None)


async def test_accepting_goes_on_after_an_error_until_the_listener_is_closed():
    errors = [OSError(errno.EINVAL, "The specified network name is no longer available")] * 2

    async def accept(listener):
        if errors:
            raise errors.pop()
        return await asyncio.get_running_loop().sock_accept(listener)

    with listening.listen(LOOPBACK, 0) as listener, socket.socket() as caller:
        caller.connect(listener.getsockname())
        connection, address = await accept_next(accept, listener)
        connection.close()
        assert address == caller.getsockname() and not errors
    with pytest.raises(OSError, match="Bad file descriptor"):
        await accept_next(accept, listener)
