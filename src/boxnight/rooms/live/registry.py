"""All of one server's rooms. A room is read from the log when someone first asks for it."""

import asyncio
import contextlib
import itertools
import logging
import time
from collections.abc import Awaitable, Callable
from copy import copy

from boxnight.core.chance import Chance
from boxnight.core.errors import BoxnightError, BusyError, NotFoundError, StoreError
from boxnight.core.table import Tables
from boxnight.core.text import quote
from boxnight.store.log import DamagedDatabaseError, DamagedError, SharedStore, Store
from .. import bugs
from ..limits import Limits
from ..log import rows
from ..log.saving import RewoundError, damaged
from ..model import codes, setting_up
from ..slow_work import SlowWork
from .live_room import LiveRoom
from .peers import Peers

_TRIES_AT_EACH_LENGTH = 4
_DAY = 24 * 3600
_SWEEP_SECONDS = 3600
_LEAST_IDLE_SECONDS = 1  # between finding a room and connecting to it

_log = logging.getLogger(__name__)


class Registry:
    def __init__(
        self, store: Store, tables: Tables, chance: Chance, limits: Limits, haste: float
    ) -> None:
        """Bots, timers and the wait for a missing host run `haste` times as fast."""
        self.store, self.tables, self.limits = store, tables, limits
        self.slow_work = SlowWork()
        self.stored = 0  # rooms on the disk, as last counted, and opened here since
        self.live: dict[int, LiveRoom] = {}
        self._chance, self._haste = chance, haste
        self._by_code: dict[str, LiveRoom] = {}
        self._reading: dict[str, asyncio.Task[LiveRoom]] = {}
        self._damaged: dict[str, BoxnightError] = {}
        self._peers = Peers(store, self.live, haste) if isinstance(store, SharedStore) else None
        self._chores: list[asyncio.Task[None]] = []

    async def start(self) -> None:
        self.stored = await self.store.count_rooms()
        sweep_seconds = min(_SWEEP_SECONDS, min(self._lifetimes()) / 2)
        chores = [
            _every(min(10, self.limits.idle_seconds / 2), self._tidy),
            _every(sweep_seconds, self._sweep),
            *([self._peers.run()] if self._peers else []),
        ]
        self._chores = [asyncio.create_task(chore) for chore in chores]

    async def close(self) -> None:
        tasks = [*self._chores, *self._reading.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        for live in list(self.live.values()):
            self._unload(live)
        self.slow_work.close()

    async def open_room(self, game: object, rules: object) -> str:
        """The new room's code. Codes grow longer when the short ones are crowded."""
        first = rows.first_row(setting_up.table_for(self.tables.find(game).game, rules))
        if self.stored >= self.limits.rooms:
            raise BusyError.of("too_many_rooms", most=self.limits.rooms)
        tries = itertools.count()
        while True:
            code = codes.new_code(codes.SHORTEST + next(tries) // _TRIES_AT_EACH_LENGTH)
            try:
                room_id = await self.store.create_room(code, first)
            except DamagedDatabaseError:
                _log.error("No room can be opened, because the database is damaged.")
                raise
            if room_id is not None:
                self.stored += 1
                return code

    async def find(self, typed_code: str) -> LiveRoom:
        code = codes.as_typed(typed_code)
        live = self._by_code.get(code)
        if live and self._peers and not live.queue.is_closed:
            # So that nobody sees less here than another server has shown them. While the
            # database is away that cannot be known, and they are told to try again.
            with contextlib.suppress(RewoundError):
                await live.log.catch_up()
        if live and not live.queue.is_closed:
            live.wanted_at = time.monotonic()
            return live
        if live:
            self._unload(live)
        if code in self._damaged:
            raise copy(self._damaged[code])
        if code not in self._reading:
            # Everyone who arrives during the reading shares it, so a room is never live twice.
            self._reading[code] = asyncio.create_task(self._read(code))
        return await asyncio.shield(self._reading[code])

    async def _read(self, code: str) -> LiveRoom:
        try:
            live = self._by_code.get(code) or await self._load(code)
        except (DamagedError, DamagedDatabaseError) as error:
            if isinstance(error, DamagedDatabaseError):
                _log.error("Room %s cannot be read, because the database is damaged.", code)
            self._damaged[code] = copy(error)  # without its traceback, which holds the room
            raise
        finally:
            del self._reading[code]
        return live

    async def _load(self, code: str) -> LiveRoom:
        room_id = await self.store.find_room(code) if codes.could_be(code) else None
        if room_id is None:
            raise NotFoundError.of("no_such_room", given=quote(code))
        try:
            (first,) = await self.store.read(room_id, 0, 1)
            opened = rows.opened(first, self.tables, self._chance)
        except StoreError:
            raise
        except Exception as error:
            raise damaged(code, 1, bugs.describe(error)) from None
        live = LiveRoom(self.store, room_id, code, opened, self.limits, self.slow_work, self._haste)
        try:
            await live.log.catch_up()
        except BaseException:
            live.close()
            raise
        live.look()
        if lost := self.live.get(room_id):
            self._unload(lost)  # a database that has gone back gives its id out again
        self._by_code[code] = self.live[room_id] = live
        if self._peers:
            self._peers.follow(live)
        return live

    def _unload(self, live: LiveRoom) -> None:
        live.close()
        if self.live.get(live.id) is live:
            del self.live[live.id], self._by_code[live.code]

    async def _tidy(self) -> None:
        """Frees the memory of rooms that nobody is at. Their bots wait until somebody is."""
        self._damaged.clear()  # it may have been mended
        now, (lifetime, unjoined_lifetime) = time.monotonic(), self._lifetimes()
        idle = sorted((r for r in self.live.values() if r.is_idle), key=lambda r: -r.wanted_at)
        for rank, live in enumerate(idle):
            crowded = rank >= self.limits.idle_rooms
            if now - live.wanted_at > (
                _LEAST_IDLE_SECONDS if crowded else self.limits.idle_seconds
            ):
                self._unload(live)
        # Any server may remove an old room from the disk, and then give its code to a new one.
        for live in list(self.live.values()):
            allowed = unjoined_lifetime if live.room.seq == 1 else lifetime
            if time.time() - live.room.at > allowed:
                self._unload(live)

    async def _sweep(self) -> None:
        lifetime, unjoined_lifetime = self._lifetimes()
        now = time.time()
        if removed := await self.store.remove_rooms(now - lifetime, now - unjoined_lifetime):
            _log.info("Removed %d old rooms.", removed)
        self.stored = await self.store.count_rooms()

    def _lifetimes(self) -> tuple[float, float]:
        """Seconds on the disk after a room's last action, and for a room that nobody joined."""
        lifetime = self.limits.keep_days * _DAY or float("inf")
        return lifetime, min(lifetime, self.limits.unjoined_days * _DAY)


async def _every(seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await chore()
        except Exception as error:
            _log.warning("Old rooms were not cleared: %s", bugs.for_a_player(error, "Clearing"))
        await asyncio.sleep(seconds)
