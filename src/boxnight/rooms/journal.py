"""One room's rows in the store."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from functools import partial

from boxnight.errors import NotFoundError, StoreError
from boxnight.rooms.rows import PublicRecord, StruckNames
from boxnight.rooms.slow_work import Charge, in_slices
from boxnight.store.log import PAGE, Row, SharedStore, Store

RETRY_SECONDS = 0.5


class Journal:
    def __init__(self, store: Store, room_id: int) -> None:
        self.id = room_id
        self.is_shared = isinstance(store, SharedStore)
        self._store = store

    async def append(self, rows: list[Row]) -> bool:
        return await self._store.append(self.id, rows)

    async def pages(self, after: int, until: int | None = None) -> AsyncIterator[list[Row]]:
        """The rows after one seq and up to another, a bounded number at a time."""
        while limit := PAGE if until is None else min(PAGE, until - after):
            page = await self._store.read(self.id, after, limit)
            yield page
            if len(page) < limit:
                return
            after += limit

    async def record(self, first: int, last: int, struck: StruckNames, charge: Charge) -> str:
        """The public record of the game that these rows span."""
        header = await self._store.read(self.id, first - 1, 1)
        if not header:
            raise NotFoundError("This room has been removed.")
        record, parts = PublicRecord(header[0], struck), list[str]()
        async for page in self.pages(first, last):
            await in_slices(map(record.add, (row for row in page if row.game)), charge)
        await in_slices(map(parts.append, record.parts()), charge)
        return "".join(parts)

    async def settle(self, rows: list[Row]) -> bool:
        """Whether rows whose commit was cut short are stored. Waits out any fault to learn it."""
        look_up = partial(self._store.read, self.id, rows[0].seq - 1, 1)
        while True:
            with contextlib.suppress(StoreError):
                if found := await look_up():
                    return found == rows[:1]
                # The first commit may be under way still. Once its place is filled, it cannot land.
                return await self.append(rows) or await look_up() == rows[:1]
            await asyncio.sleep(RETRY_SECONDS)
