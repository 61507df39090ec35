"""A bot at a live table: it waits for its moment, thinks, moves, and leaves at the end."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from functools import partial
from random import Random
from typing import Any

import msgspec

from boxnight.core.bot import Bot, as_request, as_seconds, blame
from boxnight.core.errors import BoxnightError, MalformedError
from boxnight.core.table import Table
from boxnight.core.text import printable
from boxnight.games import TABLES
from .connection import Connection

RETRY_SECONDS = 1.0
_FAREWELL_SECONDS = 3

_Chore = Callable[[], Awaitable[dict[str, Any]]]


class RemoteBot:
    def __init__(self, connection: Connection, bot: Bot, rng: Random, start_with: int) -> None:
        self._connection, self._bot, self._rng, self._start_with = connection, bot, rng, start_with
        self._view: dict[str, Any] = {}
        self._sat_first: bool | None = None
        self._due: str | None = None  # names what is being done, and is that action's id
        self._doing: asyncio.Task[None] | None = None
        self._refusals: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
        self._left = asyncio.Event()
        self._end: asyncio.Future[tuple[int, Any]] = asyncio.get_running_loop().create_future()

    async def play(self) -> tuple[int, Any]:
        """The seat and the last summary. However it ends, no table is left waiting for the bot."""
        listening = self._start(self._listen())
        try:
            return await self._end
        finally:
            self._do(None, None)
            if not listening.done() and self._view.get("me") is not None:
                await self._connection.send(
                    {"id": "leave", "do": "leave", "person": self._view["me"]}
                )
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(self._left.wait(), _FAREWELL_SECONDS)
            listening.cancel()
            await asyncio.wait([listening])

    def _start(self, work: Awaitable[None]) -> asyncio.Task[None]:
        def report(task: asyncio.Task[None]) -> None:
            if not task.cancelled() and (error := task.exception()) and not self._end.done():
                self._end.set_exception(error)

        task = asyncio.ensure_future(work)
        task.add_done_callback(report)
        return task

    async def _listen(self) -> None:
        async for message in self._connection.messages():
            match message:
                case None:
                    self._do(None, None)
                case {"id": "leave"}:
                    self._left.set()
                case {"type": "view", "view": view} if not self._end.done():
                    self._see(view)
                case {"type": "refused", "stale": True} | {"id": None, "retry": True}:
                    pass  # a newer view is on its way, or a new socket
                case {"type": "refused", "id": None, "error": error}:
                    raise BoxnightError(printable(error))
                case {"type": "refused", "id": self._due}:
                    self._refusals.put_nowait(message)

    def _see(self, view: dict[str, Any]) -> None:
        self._view = view
        seat, room, summary = view["seat"], view["room"], view["summary"]
        if view["me"] is None:
            raise BoxnightError("The host has removed the bot from the table.")
        is_host = room["host"] == view["me"]
        if self._sat_first is None:
            self._sat_first = is_host
        if seat is None:
            self._do(None, None)
        elif summary is None:
            ready = self._sat_first and is_host and len(room["people"]) >= self._start_with
            self._do(f"start {room['games']}" if ready else None, partial(_later, 0, "start"))
        elif summary["game_over"]:
            self._end.set_result((seat, msgspec.convert(summary, self._table().game.summary)))
        elif summary["round_over"]:
            # The host sets the pace, unless the rules leave it to this seat.
            leads = str(seat) in room["waited"] if room["waited"] else is_host
            pause = self._table().result_seconds
            self._do(view["moment"] if leads else None, partial(_later, pause, "next_round"))
        else:
            self._do(view["moment"] if str(seat) in room["waited"] else None, self._think)

    def _do(self, name: str | None, chore: _Chore | None) -> None:
        """Drops what is no longer called for. The same name again changes nothing."""
        if name == self._due:
            return
        if self._doing:
            self._doing.cancel()
        self._due, self._refusals = name, asyncio.Queue()
        self._doing = self._start(self._insist(name, chore)) if name and chore else None

    async def _insist(self, name: str, chore: _Chore) -> None:
        """Runs until it is refused for good, or dropped by the view that shows it done."""
        moment = self._view["moment"]
        request = await chore()
        while True:
            await self._connection.send({**request, "id": name, "moment": moment})
            refusal = await self._refusals.get()
            if not refusal.get("retry"):
                raise self._blame(request, printable(refusal["error"]))
            await asyncio.sleep(RETRY_SECONDS)

    async def _think(self) -> dict[str, Any]:
        bot, rng = self._bot, self._rng
        wait = await asyncio.to_thread(bot.thinking_seconds, self._own_view(), rng)
        await asyncio.sleep(as_seconds(wait, type(bot).__name__))
        # The rivals have played on meanwhile.
        choice = await asyncio.to_thread(bot.choose, self._own_view(), rng)
        try:
            return as_request(choice)
        except MalformedError as error:
            raise self._blame(choice, error) from None

    def _own_view(self) -> object:
        """The same struct as the rules give, without any option that only a newer server has."""
        game, seen = self._table().game, self._view["play"]
        known = game.rules.__struct_fields__
        rules = {name: value for name, value in seen["rules"].items() if name in known}
        return msgspec.convert({**seen, "rules": rules}, game.view)

    def _table(self) -> Table:
        return TABLES.find(self._view["room"]["game"])

    def _blame(self, choice: object, why: object) -> BoxnightError:
        return blame(type(self._bot).__name__, self._view["seat"], choice, why)


async def _later(seconds: float, do: str) -> dict[str, Any]:
    await asyncio.sleep(seconds)
    return {"do": do}
