"""One seat's connection to a room: a socket that is opened again whenever it drops."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator
from http import HTTPStatus
from typing import Any, Self

import aiohttp
from yarl import URL

from boxnight.core.errors import BoxnightError, MalformedError, NotFoundError
from boxnight.core.text import printable, quote
from boxnight.core.validation import read_object

PATIENCE_SECONDS = 60.0
_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 0.1, 3.0
_HEARTBEAT_SECONDS = 20
_REPLY_SECONDS = 15


def room_url(link: str) -> URL:
    """Where the API of a room is, given the link that players open."""
    try:
        url = URL(link.strip())
    except (AttributeError, ValueError):
        url = URL()
    parts = [part for part in url.parts[1:] if part]
    if len(parts) > 1 and parts[-1] == "tv":
        parts.pop()
    if url.scheme not in ("http", "https") or not url.raw_host or not parts:
        example = "http://localhost:8420/BCDF"
        raise MalformedError(f"{quote(link)} is not a room's link, such as {example}.")
    return url.with_path("/").joinpath(*parts[:-1], "api", "rooms", parts[-1])


class Connection:
    def __init__(self, link: str) -> None:
        self._room = room_url(link)
        self._token: object = None
        self._socket: aiohttp.ClientWebSocketResponse | None = None

    async def __aenter__(self) -> Self:
        self._http = aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=_REPLY_SECONDS))
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._hang_up()
        await self._http.close()

    async def sit(self, name: str) -> None:
        server = self._room.origin()
        try:
            async with self._http.post(self._room / "seats", json={"name": name}) as response:
                text = await response.read()
        except (aiohttp.ClientError, OSError) as error:
            why = str(error) or "it does not answer"
            raise ConnectionError(f"Cannot reach {server}: {why}.") from None
        reply: dict[str, Any] = {}
        with contextlib.suppress(MalformedError):
            reply = read_object(text, "reply")
        if "error" in reply:
            raise BoxnightError(printable(str(reply["error"])))
        if "token" not in reply:
            raise ConnectionError(f"{server} has no Boxnight room at that link.")
        self._token = reply["token"]

    async def send(self, message: dict[str, Any]) -> None:
        """A message that is lost with its socket is not sent again: a new view will call for it."""
        if self._socket is not None:
            with contextlib.suppress(ConnectionError):
                await self._socket.send_json(message)

    async def messages(self) -> AsyncIterator[dict[str, Any] | None]:
        """All that the room says, for ever, with a None each time that the socket is lost."""
        lost_at, pause = None, _FIRST_RETRY_SECONDS
        while True:
            try:
                async for frame in await self._connect():
                    if frame.type is aiohttp.WSMsgType.TEXT:
                        message = read_object(frame.data, "server_message")
                        if message.get("type") == "view":
                            lost_at, pause = None, _FIRST_RETRY_SECONDS
                        yield message
            except aiohttp.WSServerHandshakeError as error:
                if error.status == HTTPStatus.NOT_FOUND:
                    raise NotFoundError("The room is gone.") from None
                if error.status == HTTPStatus.GONE:
                    raise BoxnightError("The room's saved game is damaged.") from None
            except (aiohttp.ClientError, OSError):
                pass
            await self._hang_up()
            yield None
            lost_at = lost_at or time.monotonic()
            if time.monotonic() - lost_at >= PATIENCE_SECONDS:
                raise ConnectionError(f"Lost the connection to {self._room.origin()}.")
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_RETRY_SECONDS)

    async def _connect(self) -> aiohttp.ClientWebSocketResponse:
        self._socket = await self._http.ws_connect(self._room / "ws", heartbeat=_HEARTBEAT_SECONDS)
        await self._socket.send_json({"token": self._token})
        return self._socket

    async def _hang_up(self) -> None:
        socket, self._socket = self._socket, None
        if socket is not None:
            await socket.close()
