"""What may come in over a socket or in a body, and how frames go out."""

import asyncio
import struct
from typing import Any

from aiohttp import WSMsgType, web

from boxnight.core.errors import MalformedError
from boxnight.core.validation import read_object

MESSAGE_BYTES = 64 * 1024
OUTBOX_BYTES = 1024 * 1024
DEEPEST = 16
_ID_LIMIT = 200

_SHORT, _MEDIUM, _LONG = (struct.Struct(form).pack for form in ("!BB", "!BBH", "!BBQ"))


def read_message(text: str | bytes, what: str) -> dict[str, Any]:
    message = read_object(text, what)
    level: list[Any] = [message]
    for _ in range(DEEPEST):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, (dict, list))
        ]
        if not level:
            return message
    raise MalformedError.of("too_deep", what=what)


def take_id(request: dict[str, Any]) -> str | int | float | None:
    action_id = request.pop("id", None)
    if not isinstance(action_id, str | int | float | None) or len(str(action_id)) > _ID_LIMIT:
        raise MalformedError.of("bad_id", most=_ID_LIMIT)
    return action_id


class Outbox:
    """Writes all that a socket is told in one turn of the loop at once: a view and its ack.

    The transport's buffer is then the only queue. aiohttp would send each frame by itself, from a
    task that every socket would need.
    """

    __slots__ = ("_call_soon", "_socket", "_transport", "_unsent", "overflowed")

    def __init__(self, socket: web.WebSocketResponse, transport: asyncio.Transport) -> None:
        self.overflowed = False
        self._socket = socket
        self._transport = transport
        self._call_soon = asyncio.get_running_loop().call_soon
        self._unsent: list[bytes] = []

    def send(self, payload: bytes, kind: int = WSMsgType.TEXT.value) -> None:
        if not self._unsent:
            self._call_soon(self.flush)
        first, size = 0x80 | kind, len(payload)
        if size < 126:
            header = _SHORT(first, size)
        else:
            header = _MEDIUM(first, 126, size) if size < 2**16 else _LONG(first, 127, size)
        self._unsent += header, payload

    def flush(self) -> None:
        transport, frames, self._unsent = self._transport, self._unsent, []
        if not frames or transport.is_closing():
            return
        if transport.get_write_buffer_size() > OUTBOX_BYTES:
            # It has stopped reading. It loses nothing: a new socket starts with a whole view.
            self.overflowed = True
            transport.abort()
        elif not self._socket.closed:
            transport.write(b"".join(frames))

    async def close(self, code: int) -> None:
        self.flush()
        await self._socket.close(code=code)

    def hang_up(self) -> None:
        self._transport.abort()

    def give_up_unsent(self) -> None:
        """A closing transport would wait for ever for a client that does not read."""
        if self._transport.get_write_buffer_size():
            self._transport.abort()
