"""One client's WebSocket."""

import asyncio
import contextlib
import time
from collections import deque
from typing import Any

from aiohttp import WSCloseCode, WSMessage, WSMsgType, web

from boxnight.core.errors import BusyError, MalformedError, NotFoundError
from boxnight.rooms import bugs
from boxnight.rooms.live import messages
from boxnight.rooms.live.live_room import LiveRoom
from . import wire
from .metrics import Meter
from .rates import Visitor

HELLO_SECONDS = 20
_MOST_QUERIES = 20
_NOT_WELCOME = 4001  # a page forgets its token; after any other close it connects again
# An address beyond its rate is slowed, and refused if that would take longer than this.
_PACING_SECONDS = 0.1
_MESSAGES = (WSMsgType.TEXT, WSMsgType.BINARY)


class Connection:
    def __init__(
        self,
        socket: web.WebSocketResponse,
        transport: asyncio.Transport,
        live: LiveRoom,
        visitor: Visitor,
        meter: Meter,
    ) -> None:
        self.person: int | None = None
        self.is_screen = False
        self._socket = socket
        self._outbox = wire.Outbox(socket, transport)
        self.send, self.hang_up = self._outbox.send, self._outbox.hang_up
        self._live = live
        self._visitor = visitor
        self._idle_messages = visitor.idle_messages()
        self._meter = meter
        self._queries: deque[tuple[object, dict[str, Any]]] = deque()
        self._answering: asyncio.Task[None] | None = None

    async def serve(self) -> None:
        try:
            if await self._greet():
                while frame := await self._receive():
                    await self._take(frame)
        finally:
            self._live.disconnect(self)
            self._queries.clear()
            self._outbox.give_up_unsent()
            self._meter.slow_clients += self._outbox.overflowed

    async def _receive(self) -> WSMessage | None:
        while (frame := await self._socket.receive()).type not in _MESSAGES:
            if frame.type not in (WSMsgType.PING, WSMsgType.PONG):
                return None
            # Answered here, so that these too are paced and cannot outgrow the outbox.
            with contextlib.suppress(BusyError):
                await self._keep_pace()
            if frame.type is WSMsgType.PING:
                self._outbox.send(bytes(frame.data), WSMsgType.PONG)
        return frame

    async def _greet(self) -> bool:
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                frame = await self._receive()
        except TimeoutError:
            await self._outbox.close(WSCloseCode.POLICY_VIOLATION)
            return False
        if frame is None:
            return False
        try:
            hello = _read(frame)
            if "do" in hello:
                raise MalformedError.of("token_first")
            self.is_screen = hello.get("screen") is True
            if hello.get("token") is not None:
                self.person = await self._live.identify(hello["token"])
            self._live.connect(self)
        except Exception as error:
            self._refuse(None, error, "A greeting")
            for_good = isinstance(error, MalformedError | NotFoundError)
            await self._outbox.close(_NOT_WELCOME if for_good else WSCloseCode.TRY_AGAIN_LATER)
            return False
        return True

    async def _take(self, frame: WSMessage) -> None:
        action_id, stored, began = None, False, time.perf_counter()
        try:
            try:
                request = _read(frame)
                action_id = wire.take_id(request)
            finally:
                await self._keep_pace()
            self._idle_messages.take()
            if "query" in request:
                self._ask(action_id, request)
            else:
                if request.get("do") != "ping":
                    stored = await self._live.act(self.person, action_id, request)
                self.send(messages.ack(action_id))
        except Exception as error:
            self._refuse(action_id, error, "An action")
        if stored:
            # Its own token, and one more: whoever plays fast is also often a moment too late.
            self._idle_messages.spend(-2)
            self._meter.acknowledged(time.perf_counter() - began)
        else:
            await asyncio.sleep(0)  # or a flood that is already here would hold the loop

    async def _keep_pace(self) -> None:
        try:
            if wait := self._visitor.messages.take(_PACING_SECONDS):
                await asyncio.sleep(wait)
        except BusyError:
            await asyncio.sleep(_PACING_SECONDS)  # so that refusals are not free
            raise

    def _ask(self, query_id: object, fields: dict[str, Any]) -> None:
        if len(self._queries) >= _MOST_QUERIES:
            raise BusyError.of("too_many_queries")
        self._queries.append((query_id, fields))
        if self._answering is None or self._answering.done():
            self._answering = asyncio.create_task(self._answer_queries())

    async def _answer_queries(self) -> None:
        """In order, and apart from the actions, which a slow review must not hold up."""
        allowance = self._visitor.slow_seconds
        while self._queries:
            query_id, fields = self._queries.popleft()
            try:
                allowance.check()
                answer = await self._live.ask(self.person, fields, allowance.spend)
                self.send(messages.reply(query_id, answer))
            except Exception as error:
                self._refuse(query_id, error, "A query")

    def _refuse(self, action_id: object, error: Exception, doing: str) -> None:
        refusal = bugs.for_a_player(error, f"{doing} in room {self._live.id}")
        self._meter.refused(refusal)
        self.send(messages.refused(action_id, refusal))


def _read(frame: WSMessage) -> dict[str, Any]:
    if frame.type is not WSMsgType.TEXT:
        raise MalformedError.of("not_a_text_frame")
    return wire.read_message(frame.data, "message")
