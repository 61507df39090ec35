"""One client's WebSocket."""

import asyncio
import contextlib
from typing import Any

from aiohttp import WSMessage, WSMsgType, web

from boxnight.errors import BoxnightError, IllegalError, MalformedError
from boxnight.reading import read_object
from boxnight.rooms import messages
from boxnight.rooms.live import LiveRoom

_ID_LIMIT = 200
_OUTBOX_LIMIT = 1000
_QUERY_LIMIT = 20
_NOT_WELCOME = 4001


class Connection:
    def __init__(self, socket: web.WebSocketResponse, request: web.Request, live: LiveRoom) -> None:
        self.person: int | None = None
        self.is_screen = False
        self._socket = socket
        self._transport = request.transport
        self._live = live
        self._outbox: asyncio.Queue[bytes] = asyncio.Queue(_OUTBOX_LIMIT)
        self._queries: asyncio.Queue[tuple[object, dict[str, Any]]] = asyncio.Queue(_QUERY_LIMIT)

    def send(self, message: bytes) -> None:
        try:
            self._outbox.put_nowait(message)
        except asyncio.QueueFull:
            # It has stopped reading. It loses nothing: a new socket starts with a whole view.
            if self._transport:
                self._transport.abort()

    async def serve(self) -> None:
        if not await self._greet():
            return
        helpers = [asyncio.create_task(work) for work in (self._write(), self._answer_queries())]
        self._live.connect(self)
        try:
            async for frame in self._socket:
                if frame.type is not WSMsgType.ERROR:
                    await self._take(frame)
        finally:
            self._live.disconnect(self)
            for helper in helpers:
                helper.cancel()

    async def _greet(self) -> bool:
        frame = await self._socket.receive()
        if frame.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
            return False
        try:
            hello = _read(frame)
            if "do" in hello:
                raise MalformedError("Send your token first, or {} to watch.")
            self.is_screen = hello.get("screen") is True
            if hello.get("token") is not None:
                self.person = self._live.identify(hello["token"])
        except BoxnightError as error:
            with contextlib.suppress(ConnectionError):
                await self._socket.send_frame(messages.refused(None, error), WSMsgType.TEXT)
            await self._socket.close(code=_NOT_WELCOME)
            return False
        return True

    async def _take(self, frame: WSMessage) -> None:
        action_id = None
        try:
            request = _read(frame)
            action_id = _take_id(request)
            if "query" in request:
                if self._queries.full():
                    raise IllegalError("The table is still busy with what you asked before.")
                self._queries.put_nowait((action_id, request))
                return
            if request.get("do") != "ping":
                await self._live.act(self.person, action_id, request)
            self.send(messages.ack(action_id))
        except BoxnightError as error:
            self.send(messages.refused(action_id, error))

    async def _answer_queries(self) -> None:
        """In order, and apart from the actions, which a slow review must not hold up."""
        while True:
            query_id, fields = await self._queries.get()
            try:
                self.send(messages.reply(query_id, await self._live.ask(self.person, fields)))
            except BoxnightError as error:
                self.send(messages.refused(query_id, error))

    async def _write(self) -> None:
        with contextlib.suppress(ConnectionError):
            while True:
                await self._socket.send_frame(await self._outbox.get(), WSMsgType.TEXT)


def _read(frame: WSMessage) -> dict[str, Any]:
    if frame.type is not WSMsgType.TEXT:
        raise MalformedError("A message must be a text frame.")
    return read_object(frame.data, "A message")


def _take_id(request: dict[str, Any]) -> str | int | float | None:
    action_id = request.pop("id", None)
    if not isinstance(action_id, str | int | float | None) or len(str(action_id)) > _ID_LIMIT:
        raise MalformedError(f"An id must be a number, or text of at most {_ID_LIMIT} characters.")
    return action_id
