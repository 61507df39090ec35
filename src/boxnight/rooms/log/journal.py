"""One room's rows in the store."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator
from functools import partial

from boxnight.core.errors import NotFoundError, StoreError
from boxnight.rooms.log.rows import PublicRecord, StruckNames
from boxnight.rooms.slow_work import Charge, in_slices
from boxnight.store.log import PAGE, DamagedError, Row, SharedStore, Store

RETRY_SECONDS = 0.5

_log = logging.getLogger(__name__)


class Journal:
    def __init__(self, store: Store, room_id: int, code: str) -> None:
        self.id = room_id
        self._code = code
        self.is_shared = isinstance(store, SharedStore)
        self._store = store
        self._damage_logged = False

    async def append(self, after: float, rows: list[Row]) -> bool:
        try:
            return await self._store.append(self.id, after, rows)
        except DamagedError:
            raise self.damaged(rows[0].seq, "the database cannot store it") from None

    async def read(self, after: int, limit: int) -> list[Row]:
        try:
            return await self._store.read(self.id, after, limit)
        except DamagedError:
            raise self.damaged(after + 1, "the database cannot read on from there") from None

    def damaged(self, seq: int, why: str) -> DamagedError:
        """The error to raise. The log is told once."""
        if not self._damage_logged:
            self._damage_logged = True
            _log.error("Room %s is damaged at row %d: %s", self._code, seq, why)
        return DamagedError.of("room_damaged")

    async def pages(self, after: int, until: int) -> AsyncIterator[list[Row]]:
        """The rows after one seq and up to another, a bounded number at a time."""
        while limit := min(PAGE, until - after):
            page = await self.read(after, limit)
            yield page
            if len(page) < limit:
                return
            after += limit

    async def record(self, first: int, last: int, struck: StruckNames, charge: Charge) -> str:
        """The public record of the game that these rows span."""
        header = await self.read(first - 1, 1)
        if not header:
            raise NotFoundError.of("room_removed")
        record, parts = PublicRecord(header[0], struck), list[str]()
        async for page in self.pages(first, last):
            await in_slices(map(record.add, (row for row in page if row.game)), charge)
        await in_slices(map(parts.append, record.parts()), charge)
        return "".join(parts)

    async def settle(self, after: float, rows: list[Row]) -> bool:
        """Whether rows whose commit was cut short are stored. Waits out any fault to learn it."""
        look_up = partial(self.read, rows[0].seq - 1, 1)
        while True:
            with contextlib.suppress(StoreError):
                if found := await look_up():
                    return found == rows[:1]
                # The first commit may be under way still. Once its place is filled, it cannot land.
                return await self.append(after, rows) or await look_up() == rows[:1]
            await asyncio.sleep(RETRY_SECONDS)
