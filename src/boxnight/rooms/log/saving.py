"""Saves a room's moves, and reads them back. Nothing enters the index that the store lacks."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Iterator
from functools import partial
from typing import Protocol

from msgspec import Struct

from boxnight.core import record
from boxnight.core.errors import NotFoundError, StoreError
from boxnight.core.game import Action
from boxnight.store.log import PAGE, DamagedError, Row, SharedStore, Store
from .. import bugs
from ..model import events
from ..model.room import Entry, Room
from ..slow_work import Charge, in_slices
from . import rows
from .index import Index

RETRY_SECONDS = 0.5

_log = logging.getLogger(__name__)


class RewoundError(StoreError):
    """The database has lost rows that this server has seen, as after a failover or a restore."""


class Step(Struct):
    after: Room
    entry: Entry
    mark: bytes | None  # of its id
    row: Row


class Follower(Protocol):
    def hand_over(self, person: int, newcomer: int) -> None: ...

    def tell(self) -> None:
        """The room has changed."""

    def close(self) -> None:
        """The log is damaged, gone, or no longer the one that the index was read from."""


class RoomLog:
    def __init__(
        self, store: Store, room_id: int, code: str, opened: Room, follower: Follower
    ) -> None:
        self.id, self.code = room_id, code
        self.index = Index(opened)
        self.lock = asyncio.Lock()  # held by whoever adds to the index
        self.follower = follower
        self.is_shared = isinstance(store, SharedStore)
        self._store = store
        self._behind = self._stopped = self._damage_logged = False
        self._following: asyncio.Task[None] | None = None

    async def save(self, steps: list[Step]) -> bool:
        """With the lock held. False if their place in the log is taken."""
        stored = await self._append(self.index.room.at, [step.row for step in steps])
        for step in steps if stored else ():
            self._advance(step)
        return stored

    async def settle(self, after: float, new: list[Row]) -> bool:
        """Whether rows whose commit was cut short are stored. Waits out any fault to learn it."""
        look_up = partial(self._read, new[0].seq - 1, 1)
        while True:
            with contextlib.suppress(StoreError):
                # The first commit may be under way still. Once its place is filled, it cannot land.
                appended = not await look_up() and await self._append(after, new)
                stored = appended or await look_up() == new[:1]
                break
            await asyncio.sleep(RETRY_SECONDS)
        await self._catch_up_at_last()
        return stored

    def stop(self) -> None:
        self._stopped = True
        if self._following:
            self._following.cancel()

    def wake(self) -> None:
        """Catches up soon with what another server has stored."""
        self._behind = True
        if self._following is None or self._following.done():
            self._following = asyncio.create_task(self._follow())

    async def catch_up(self) -> None:
        async with self.lock:
            await self.read_on()

    async def read_on(self) -> bool:
        """With the lock held: takes in any rows that are new, and says whether there were some."""
        seen = self.index.room.seq
        try:
            while await self._read_a_page():
                pass
        except (DamagedError, RewoundError):
            self.follower.close()
            raise
        finally:
            if self.index.room.seq > seen:
                self.follower.tell()
        return self.index.room.seq > seen

    async def record(self, first: int, last: int, charge: Charge) -> str:
        """The public record of the game that these rows span."""
        if not (header := await self._read(first - 1, 1)):
            raise NotFoundError.of("room_removed")
        struck, actions, lines = self.index.struck_names, list[Action](), list[str]()
        table, opening = rows.dealt(self.index.room.tables, header[0], struck)
        for after in range(first, last, PAGE):
            page = await self._read(after, min(PAGE, last - after))
            played = (rows.played(table.game, row, struck) for row in page if row.game)
            await in_slices(map(actions.append, played), charge)
        await in_slices(map(lines.append, record.lines(table, opening, actions)), charge)
        return "".join(lines)

    async def _append(self, after: float, new: list[Row]) -> bool:
        try:
            return await self._store.append(self.id, after, new)
        except DamagedError:
            raise self._damaged(new[0].seq, "the database cannot store it") from None

    async def _read(self, after: int, limit: int) -> list[Row]:
        try:
            return await self._store.read(self.id, after, limit)
        except DamagedError:
            raise self._damaged(after + 1, "the database cannot read on from there") from None

    def _damaged(self, seq: int, why: str) -> DamagedError:
        quiet, self._damage_logged = self._damage_logged, True
        return DamagedError.of("room_damaged") if quiet else damaged(self.code, seq, why)

    def _advance(self, step: Step, age: float = 0) -> None:
        self.index.add(step.after, step.entry, step.mark, age)
        if isinstance(action := step.entry.action, events.GiveSeat):
            self.follower.hand_over(action.person, action.newcomer)

    async def _catch_up_at_last(self) -> None:
        """Through any fault of the store."""
        while True:
            try:
                return await self.catch_up()
            except RewoundError:
                return None
            except StoreError:
                await asyncio.sleep(RETRY_SECONDS)

    async def _read_a_page(self) -> bool:
        """Whether there may be more. It begins with the latest row known, to see that it stands."""
        room = self.index.room
        page = await self._read(room.seq - 1, PAGE)
        if not page or (page[0].seq, page[0].at) != (room.seq, room.at):
            _log.warning("The database has lost row %d of room %s.", room.seq, self.code)
            raise RewoundError.of("rewound")
        await in_slices(self._fold(page[1:]))
        return len(page) == PAGE

    async def _follow(self) -> None:
        with contextlib.suppress(DamagedError):
            while self._behind and not self._stopped:
                self._behind = False
                await self._catch_up_at_last()

    def _fold(self, page: list[Row]) -> Iterator[None]:
        for row in page:
            room = self.index.room
            try:
                entry = rows.to_entry(room, row)
                mark = self.index.mark(row.sender, row.action_id)
                step = Step(room.after(entry, row.at), entry, mark, row)
                self._advance(step, age=max(0, time.time() - row.at))
            except Exception as error:
                raise self._damaged(room.seq + 1, bugs.describe(error)) from None
            yield


def damaged(code: str, seq: int, why: str) -> DamagedError:
    """Tells whoever runs the server, and gives the error for players."""
    _log.error("Room %s is damaged at row %d: %s", code, seq, why)
    return DamagedError.of("room_damaged")
