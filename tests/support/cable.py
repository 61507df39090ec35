"""A relay on loopback between a server and the tests' PostgreSQL, to cut at a chosen moment."""

import asyncio
import contextlib

from yarl import URL


class Cable:
    def __init__(self, database):
        self.cuts = 0
        self._database = URL(database)
        self._plugged = True
        self._trap = None
        self._ends = set()
        self._held = []

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.url = str(self._database.with_port(self._server.sockets[0].getsockname()[1]))
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.unplug()
        for _, end in self._held:
            end.close()

    def unplug(self):
        self._plugged = False
        self.cuts += 1
        for end in self._ends:
            end.close()

    def plug_in(self):
        self._plugged = True

    def unplug_at(self, marker):
        """When these bytes are next sent. They stay in the cable until `deliver`."""
        self._trap = marker

    async def deliver(self):
        """Lets what was caught reach the database, whose answer nobody hears."""
        data, end = self._held.pop()
        end.write(data)
        await end.drain()
        end.close()

    async def _relay(self, from_server, to_server):
        if not self._plugged:
            to_server.close()
            return
        from_database, to_database = await asyncio.open_connection("127.0.0.1", self._database.port)
        self._ends |= {to_server, to_database}
        await asyncio.gather(
            self._pass(from_server, to_database), self._pass(from_database, to_server)
        )

    async def _pass(self, reader, writer):
        with contextlib.suppress(ConnectionError):
            while data := await reader.read(2**16):
                if self._trap and self._trap in data:
                    self._trap = None
                    self._ends.remove(writer)
                    self._held.append((data, writer))
                    self.unplug()
                    return
                writer.write(data)
        writer.close()
