"""Keeps a room's history in step with its log: nothing enters the one that is not in the other."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Iterator
from typing import NamedTuple, Protocol

from boxnight.core.errors import StoreError
from boxnight.rooms import faults
from boxnight.rooms.log import rows
from boxnight.rooms.log.index import History
from boxnight.rooms.log.journal import RETRY_SECONDS, Journal
from boxnight.rooms.model import events
from boxnight.rooms.model.room import Entry, Room
from boxnight.rooms.slow_work import in_slices
from boxnight.store.log import PAGE, DamagedError, Row

_log = logging.getLogger(__name__)


class RewoundError(StoreError):
    """The database has lost rows that this server has seen, as after a failover or a restore."""


class Step(NamedTuple):
    after: Room
    entry: Entry
    mark: bytes | None  # of its id
    row: Row


class Follower(Protocol):
    def hand_over(self, person: int, newcomer: int) -> None: ...

    def tell(self) -> None:
        """The room has changed."""

    def close(self) -> None:
        """The log is damaged, gone, or no longer the one that the history was read from."""


class Ledger:
    def __init__(self, journal: Journal, code: str, opened: Room, follower: Follower) -> None:
        self.journal = journal
        self.history = History(opened)
        self.lock = asyncio.Lock()  # held by whoever adds to the history
        self.follower = follower
        self._code = code
        self._behind = self._stopped = False
        self._following: asyncio.Task[None] | None = None

    def stop(self) -> None:
        self._stopped = True
        if self._following:
            self._following.cancel()

    def advance(self, step: Step, age: float = 0) -> None:
        self.history.add(step.after, step.entry, step.mark, age)
        if isinstance(action := step.entry.action, events.GiveSeat):
            self.follower.hand_over(action.person, action.newcomer)

    def wake(self) -> None:
        """Catches up soon with what another server has stored."""
        self._behind = True
        if self._following is None or self._following.done():
            self._following = asyncio.create_task(self._follow())

    async def catch_up(self) -> None:
        async with self.lock:
            await self.read_on()

    async def catch_up_at_last(self) -> None:
        """Through any fault of the store."""
        while True:
            try:
                return await self.catch_up()
            except RewoundError:
                return None
            except StoreError:
                await asyncio.sleep(RETRY_SECONDS)

    async def read_on(self) -> bool:
        """With the lock held: takes in any rows that are new, and says whether there were some."""
        seen = self.history.room.seq
        try:
            while await self._read_a_page():
                pass
        except (DamagedError, RewoundError):
            self.follower.close()
            raise
        finally:
            if self.history.room.seq > seen:
                self.follower.tell()
        return self.history.room.seq > seen

    async def _read_a_page(self) -> bool:
        """Whether there may be more. It begins with the latest row known, to see that it stands."""
        room = self.history.room
        page = await self.journal.read(room.seq - 1, PAGE)
        if not page or (page[0].seq, page[0].at) != (room.seq, room.at):
            _log.warning("The database has lost row %d of room %s.", room.seq, self._code)
            raise RewoundError.of("rewound")
        await in_slices(self._fold(page[1:]))
        return len(page) == PAGE

    async def _follow(self) -> None:
        with contextlib.suppress(DamagedError):
            while self._behind and not self._stopped:
                self._behind = False
                await self.catch_up_at_last()

    def _fold(self, page: list[Row]) -> Iterator[None]:
        for row in page:
            room = self.history.room
            try:
                entry = rows.to_entry(room, row)
                mark = self.history.mark(row.sender, row.action_id)
                step = Step(room.after(entry, row.at), entry, mark, row)
                self.advance(step, age=max(0, time.time() - row.at))
            except Exception as error:
                raise self.journal.damaged(room.seq + 1, faults.describe(error)) from None
            yield
