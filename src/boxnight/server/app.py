"""The routes."""

import asyncio
import contextlib
from typing import Any

from aiohttp import WSCloseCode, hdrs, web
from aiohttp.typedefs import Handler

from boxnight.errors import BoxnightError, IllegalError, MalformedError, NotFoundError, StoreError
from boxnight.reading import read_object
from boxnight.rooms.address import read_url
from boxnight.rooms.house import House
from boxnight.rooms.live import LiveRoom
from boxnight.rooms.rows import to_json
from boxnight.server.connection import Connection
from boxnight.server.invite import Site
from boxnight.server.pages import Pages
from boxnight.server.replay import replay_round
from boxnight.text import quote

_MESSAGE_LIMIT = 64 * 1024
_RECORD_LIMIT = 1024 * 1024
_HEARTBEAT_SECONDS = 25
_STATUS = {NotFoundError: 404, IllegalError: 409, StoreError: 503}


class _Routes:
    def __init__(self, house: House, site: Site) -> None:
        self.pages = Pages()
        self._house = house
        self._site = site
        self._sockets: set[web.WebSocketResponse] = set()

    async def health(self, request: web.Request) -> web.Response:
        return web.json_response({"ok": True})

    async def home(self, request: web.Request) -> web.Response:
        return self.pages.page(request)

    async def room_page(self, request: web.Request) -> web.Response:
        try:
            await self._room(request)
        except NotFoundError:
            if "text/html" not in request.headers.get(hdrs.ACCEPT, ""):
                raise
            return self.pages.page(request, status=404)
        return self.pages.page(request)

    async def open_room(self, request: web.Request) -> web.Response:
        body = await _body(request)
        code = await self._house.open_room(body.get("game"), body.get("rules"))
        return web.json_response({"code": code})

    async def glance(self, request: web.Request) -> web.Response:
        live = await self._room(request)
        room = live.room
        return web.json_response(
            {
                "code": live.code,
                "game": room.table.game.name,
                "players": [person.name for person in room.company.seated if not person.left],
                "summary": None if room.state is None else room.state.summary(),
            },
            dumps=to_json,
        )

    async def sit(self, request: web.Request) -> web.Response:
        live = await self._room(request)
        seat, token = await live.sit((await _body(request)).get("name"))
        return web.json_response({"seat": seat, "token": token})

    async def invite(self, request: web.Request) -> web.Response:
        live = await self._room(request)
        page = read_url(request.query["page"]) if "page" in request.query else request.url.origin()
        return web.json_response(self._site.invite(live.code, page, live.room.address))

    async def record(self, request: web.Request) -> web.Response:
        live = await self._room(request)
        text = await live.record(_number(request, "game"))
        return web.Response(text=text, content_type="application/x-ndjson")

    async def replay(self, request: web.Request) -> web.Response:
        """One round of a posted record, as a spectator saw it after each action."""
        record = await request.clone(client_max_size=_RECORD_LIMIT).read()
        frames = await asyncio.to_thread(replay_round, record, _number(request, "round") or 1)
        return web.json_response(frames, dumps=to_json)

    async def socket(self, request: web.Request) -> web.WebSocketResponse:
        live = await self._room(request)
        socket = web.WebSocketResponse(
            compress=False, heartbeat=_HEARTBEAT_SECONDS, max_msg_size=_MESSAGE_LIMIT
        )
        await socket.prepare(request)
        self._sockets.add(socket)
        try:
            await Connection(socket, request, live).serve()
        finally:
            self._sockets.discard(socket)
        return socket

    async def hang_up(self, app: web.Application) -> None:
        closing = [socket.close(code=WSCloseCode.GOING_AWAY) for socket in self._sockets]
        # A sleeping phone never answers a close, and must not hold up the exit.
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*closing), 1)

    async def _room(self, request: web.Request) -> LiveRoom:
        return await self._house.find(request.match_info["code"])


def make_app(house: House, site: Site) -> web.Application:
    routes = _Routes(house, site)
    app = web.Application(middlewares=[_errors_as_json], client_max_size=_MESSAGE_LIMIT)
    app.add_routes(
        [
            web.get("/", routes.home),
            web.get("/healthz", routes.health),
            web.get("/static/{name:.+}", routes.pages.file),
            web.post("/api/replay", routes.replay),
            web.post("/api/rooms", routes.open_room),
            web.get("/api/rooms/{code}", routes.glance),
            web.post("/api/rooms/{code}/seats", routes.sit),
            web.get("/api/rooms/{code}/invite", routes.invite),
            web.get("/api/rooms/{code}/record", routes.record),
            web.get("/api/rooms/{code}/ws", routes.socket),
            web.get("/{code}", routes.room_page),
            web.get("/{code}/", routes.room_page),
            web.get("/{code}/tv", routes.room_page),
        ]
    )
    app.on_response_prepare.append(_add_safety_headers)
    app.on_shutdown.append(routes.hang_up)
    return app


def _number(request: web.Request, name: str) -> int | None:
    given = request.query.get(name)
    if given is not None and not (given.isdecimal() and len(given) < 10):
        raise MalformedError(f'"{name}" must be a number from 1, not {quote(given)}.')
    return None if given is None else int(given)


async def _body(request: web.Request) -> dict[str, Any]:
    return read_object(await request.read(), "The request")


@web.middleware
async def _errors_as_json(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except BoxnightError as error:
        status = next((n for kind, n in _STATUS.items() if isinstance(error, kind)), 400)
        return web.json_response({"error": str(error)}, status=status)
    except web.HTTPClientError as error:
        why = " ".join((error.text or error.reason).split())
        return web.json_response({"error": why}, status=error.status)


async def _add_safety_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "no-referrer"
    response.headers.setdefault(hdrs.CACHE_CONTROL, "no-store")
