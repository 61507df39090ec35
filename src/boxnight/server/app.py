"""The routes."""

import asyncio
import contextlib
import time
from typing import Any, TypeVar

from aiohttp import WSCloseCode, hdrs, web
from aiohttp.http import HttpProcessingError
from msgspec import Struct

from boxnight.core.errors import BoxnightError, BusyError, MalformedError, NotFoundError
from boxnight.core.text import quote
from boxnight.core.validation import read_struct
from boxnight.rooms.live.live_room import LiveRoom
from boxnight.rooms.live.registry import Registry
from boxnight.rooms.log.rows import to_json
from boxnight.rooms.model import codes
from boxnight.rooms.model.address import read_url
from . import wire
from .addresses import Site
from .callers import Callers, is_forwarded
from .connection import Connection
from .guard import Guard, add_safe_headers, status_of
from .metrics import Meter
from .pages import Pages
from .rates import Visitors
from .replay import RECORD_BYTES, replay_round
from .settings import Settings

BODY_SECONDS = 30
_HEARTBEAT_SECONDS = 25
_GOODBYE_SECONDS = 1
_METRICS_TYPE = "text/plain; version=0.0.4; charset=utf-8"
_Body = TypeVar("_Body", bound=Struct)


class _NewRoom(Struct, forbid_unknown_fields=True):
    game: Any = None
    rules: Any = None


class _NewSeat(Struct, forbid_unknown_fields=True):
    name: Any = None
    was: Any = None


class _Routes:
    def __init__(self, registry: Registry, site: Site, settings: Settings) -> None:
        self._registry = registry
        self._site = site
        self._sockets: set[web.WebSocketResponse] = set()
        self._meter = Meter(registry, self._sockets)
        self._callers = Callers(settings.proxies, site.public_url)
        self.guard = Guard(self._callers, Visitors(settings.rates), self._meter)
        self.pages = Pages()

    async def health(self, request: web.Request) -> web.Response:
        await self._registry.store.check()
        return web.json_response({"ok": True})

    async def metrics(self, request: web.Request) -> web.Response:
        if is_forwarded(request):
            raise NotFoundError.of("metrics_forwarded")
        return web.Response(body=self._meter.text(), headers={hdrs.CONTENT_TYPE: _METRICS_TYPE})

    async def home(self, request: web.Request) -> web.Response:
        return self.pages.page(request)

    async def room_page(self, request: web.Request) -> web.Response:
        try:
            live = await self._room(request)
        except BoxnightError as error:
            if "text/html" not in request.headers.get(hdrs.ACCEPT, ""):
                raise
            # The page asks for the room itself, and shows what is wrong.
            return self.pages.page(request, status=status_of(error))
        return _to_clean_address(request, live.code) or self.pages.page(request)

    async def open_room(self, request: web.Request) -> web.Response:
        visitor = self.guard.visitor(request)
        visitor.rooms.take()
        body = await _read(request, _NewRoom)
        code = await self._registry.open_room(body.game, body.rules)
        visitor.knows(code)
        return web.json_response({"code": code})

    async def glance(self, request: web.Request) -> web.Response:
        live = await self._room(request)
        room = live.room
        return web.json_response(
            {
                "code": live.code,
                "game": room.table.game.name,
                "games": room.games,
                "players": [person.name for person in room.people.seated if not person.left],
                "summary": None if room.state is None else room.state.summary(),
            },
            dumps=to_json,
        )

    async def sit(self, request: web.Request) -> web.Response:
        self.guard.visitor(request).seats.take()
        live = await self._room(request)
        body = await _read(request, _NewSeat)
        seat, token = await live.sit(body.name, body.was)
        return web.json_response({"seat": seat, "token": token})

    async def invite(self, request: web.Request) -> web.Response:
        live, allowance = await self._room(request), self.guard.visitor(request).slow_seconds
        given = request.query.get("page")
        page = self._callers.site(request) if given is None else read_url(given)
        allowance.check()
        began = time.perf_counter()
        invite = self._site.invite(live.code, page, live.room.address)
        allowance.spend(time.perf_counter() - began)
        return web.json_response(invite)

    async def record(self, request: web.Request) -> web.Response:
        live, allowance = await self._room(request), self.guard.visitor(request).slow_seconds
        allowance.check()
        return web.Response(
            text=await live.record(_number(request, "game"), allowance.spend),
            content_type="application/x-ndjson",
            headers={hdrs.CONTENT_DISPOSITION: f'attachment; filename="{live.code}.jsonl"'},
        )

    async def replay(self, request: web.Request) -> web.Response:
        """One round of a posted record, as a spectator saw it after each action."""
        slow_work, allowance = self._registry.slow_work, self.guard.visitor(request).slow_seconds
        number = _number(request, "round") or 1
        allowance.check()
        with slow_work.uploads.place():
            record = await _uploaded_record(request)
            async with slow_work.record_turn:
                frames = await replay_round(record, self._registry.tables, number, allowance.spend)
        return web.Response(body=frames, content_type="application/json")

    async def socket(self, request: web.Request) -> web.WebSocketResponse:
        live, visitor = await self._room(request), self.guard.visitor(request)
        self._callers.check_origin(request, live.room.address)
        if len(self._sockets) >= self._registry.limits.sockets:
            raise BusyError.of("server_full")
        socket = web.WebSocketResponse(
            autoping=False,
            compress=False,
            heartbeat=_HEARTBEAT_SECONDS,
            max_msg_size=wire.MESSAGE_BYTES,
            timeout=_GOODBYE_SECONDS,
        )
        with visitor.socket():
            self._sockets.add(socket)
            try:
                await socket.prepare(request)
                if transport := request.transport:
                    # In a task, so that a message does not wake every handler that led here.
                    connection = Connection(socket, transport, live, visitor, self._meter)
                    await asyncio.create_task(connection.serve())
            finally:
                self._sockets.discard(socket)
        return socket

    async def hang_up(self, app: web.Application) -> None:
        closing = [s.close(code=WSCloseCode.GOING_AWAY) for s in self._sockets if s.prepared]
        # A sleeping phone never answers a close, and must not hold up the exit.
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*closing), _GOODBYE_SECONDS)

    async def _room(self, request: web.Request) -> LiveRoom:
        visitor, code = self.guard.visitor(request), codes.as_typed(request.match_info["code"])
        is_a_guess = codes.could_be(code)
        if is_a_guess:
            visitor.may_try(code)
        try:
            live = await self._registry.find(code)
        except NotFoundError:
            visitor.wrong_codes.spend(is_a_guess)
            raise
        visitor.knows(code)
        return live


def make_app(registry: Registry, site: Site, settings: Settings) -> web.Application:
    routes = _Routes(registry, site, settings)
    app = web.Application(middlewares=[routes.guard.middleware], client_max_size=wire.MESSAGE_BYTES)
    app.add_routes(
        [
            web.get("/", routes.home),
            web.get("/healthz", routes.health),
            web.get("/metrics", routes.metrics),
            web.get("/static/{name:.+}", routes.pages.file),
            web.post("/api/replay", routes.replay),
            web.post("/api/rooms", routes.open_room),
            web.get("/api/rooms/{code}", routes.glance),
            web.post("/api/rooms/{code}/seats", routes.sit),
            web.get("/api/rooms/{code}/invite", routes.invite),
            web.get("/api/rooms/{code}/record", routes.record),
            web.get("/api/rooms/{code}/ws", routes.socket),
            web.get("/{code:[^/]+}", routes.room_page),
            web.get("/{code:[^/]+}/{screen:(?:[Tt][Vv])?[^A-Za-z0-9]*}", routes.room_page),
        ]
    )
    app.on_response_prepare.append(add_safe_headers)
    app.on_shutdown.append(routes.hang_up)
    return app


def _to_clean_address(request: web.Request, code: str) -> web.Response | None:
    """A redirect, for a link that has picked up the punctuation of the sentence round it."""
    given, screen = request.match_info["code"], request.match_info.get("screen", "")
    if given.upper() == code and screen in ("", "tv"):
        return None
    # Relative, since a proxy may have taken a sub-path off the address.
    root = "../" * (request.rel_url.raw_path.count("/") - 1)
    clean = root + code + ("/tv" if screen.lower().startswith("tv") else "")
    return web.Response(status=302, headers={hdrs.LOCATION: clean})


def _number(request: web.Request, name: str) -> int | None:
    given = request.query.get(name)
    if given is not None and not (given.isdecimal() and len(given) < 10):
        raise MalformedError.of("not_a_number", field=name, given=quote(given))
    return None if given is None else int(given)


async def _read(request: web.Request, kind: type[_Body]) -> _Body:
    return read_struct(kind, wire.read_message(await _body(request), "request"), "request")


async def _uploaded_record(request: web.Request) -> bytes:
    try:
        return await _body(request.clone(client_max_size=RECORD_BYTES))
    except web.HTTPRequestEntityTooLarge:
        raise MalformedError.of("record_too_big", megabytes=RECORD_BYTES // 2**20) from None


async def _body(request: web.Request) -> bytes:
    try:
        async with asyncio.timeout(BODY_SECONDS):
            return await request.read()
    except TimeoutError:
        raise MalformedError.of("too_slow") from None
    except (web.RequestPayloadError, HttpProcessingError):
        raise MalformedError.of("broken_body") from None
