"""What may come in over a socket or in a body, and how frames go out."""

import asyncio
import struct
from typing import Any

from aiohttp import WSMsgType, web

from boxnight.errors import MalformedError
from boxnight.reading import read_object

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
    raise MalformedError(f"{what} is nested too deeply.")


def take_id(request: dict[str, Any]) -> str | int | float | None:
    action_id = request.pop("id", None)
    if not isinstance(action_id, str | int | float | None) or len(str(action_id)) > _ID_LIMIT:
        raise MalformedError(f"An id must be a number, or text of at most {_ID_LIMIT} characters.")
    return action_id


class Outbox:
    """Hands frames straight to the transport, whose buffer is then the only queue.

    aiohttp sends only from a coroutine, which would cost a task and a queue for each socket.
    """

    __slots__ = ("_socket", "_transport", "overflowed")

    def __init__(self, socket: web.WebSocketResponse, transport: asyncio.Transport) -> None:
        self.overflowed = False
        self._socket = socket
        self._transport = transport

    def send(self, payload: bytes, kind: int = WSMsgType.TEXT.value) -> None:
        transport = self._transport
        if transport.is_closing():
            return
        if transport.get_write_buffer_size() > OUTBOX_BYTES:
            # It has stopped reading. It loses nothing: a new socket starts with a whole view.
            self.overflowed = True
            transport.abort()
        elif not self._socket.closed:
            first, size = 0x80 | kind, len(payload)
            if size < 126:
                header = _SHORT(first, size)
            else:
                header = _MEDIUM(first, 126, size) if size < 2**16 else _LONG(first, 127, size)
            transport.write(header + payload)

    def hang_up(self) -> None:
        self._transport.abort()

    def give_up_unsent(self) -> None:
        """A closing transport would wait for ever for a client that does not read."""
        if self._transport.get_write_buffer_size():
            self._transport.abort()
