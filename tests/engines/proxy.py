"""The browsers' only way out. It gives the server a name that is not a secure context."""

import asyncio
import contextlib
import re
from asyncio import CancelledError


@contextlib.asynccontextmanager
async def proxy_to(server):
    """Gives its port. Every host in `.lan` is the server, and there is no other."""

    async def relay(reader, writer):
        with contextlib.closing(writer), contextlib.suppress(OSError, EOFError, CancelledError):
            head = await reader.readuntil(b"\r\n\r\n")
            if not re.match(rb"\w+ (\w+://)?\w+\.lan[:/]", head):
                return
            from_server, to_server = await asyncio.open_connection("127.0.0.1", server.port)
            if head.startswith(b"CONNECT"):
                writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
            else:
                to_server.write(re.sub(rb"^GET ws:", b"GET http:", head))  # as WebKit asks
            await asyncio.gather(_copy(reader, to_server), _copy(from_server, writer))

    with contextlib.closing(await asyncio.start_server(relay, "127.0.0.1", 0)) as proxy:
        yield proxy.sockets[0].getsockname()[1]


async def _copy(reader, writer):
    with contextlib.closing(writer):
        while data := await reader.read(2**16):
            writer.write(data)
