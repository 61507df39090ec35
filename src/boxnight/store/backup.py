"""Copies every room from one store to another, while servers play on.

A log only grows, so whatever has been read of a room is that room at some moment.
"""

import asyncio
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path
from typing import NamedTuple

from boxnight.core.errors import StoreError
from . import open_store, sqlite_path
from .log import PAGE, DamagedError, Store


class Copied(NamedTuple):
    rooms: int
    rows: int
    damaged: list[str]  # the codes of rooms that could not be read to their end


async def back_up(source: str | None, target: str) -> Copied:
    """`target` is a new file, which appears whole or not at all, or an empty PostgreSQL."""
    path = sqlite_path(target)
    if path is None:
        return await _copy(source, target)
    try:
        return await _copy_to_file(source, path)
    except OSError as error:
        raise StoreError(f"Cannot write {path}: {error.strerror}.") from None


async def _copy_to_file(source: str | None, path: Path) -> Copied:
    if await asyncio.to_thread(path.exists):
        raise StoreError(f"{path} exists already. Give the backup a new name.")
    with tempfile.TemporaryDirectory(prefix=".boxnight-", dir=path.parent) as folder:
        unfinished = Path(folder, "backup.db")
        copied = await _copy(source, str(unfinished))
        await asyncio.to_thread(unfinished.rename, path)
    return copied


async def _copy(source: str | None, target: str) -> Copied:
    async with AsyncExitStack() as stack:
        origin = await open_store(source, create=False)
        stack.push_async_callback(origin.close)
        copy = await open_store(target)
        stack.push_async_callback(copy.close)
        if await copy.count_rooms():
            raise StoreError("The database to copy to has rooms already. Give an empty one.")
        await copy.upgrade()
        rooms, rows, damaged = await origin.rooms(), 0, []
        for room, code in rooms:
            try:
                rows += await _copy_room(origin, room, copy, code)
            except DamagedError:
                damaged.append(code)
        return Copied(len(rooms) - len(damaged), rows, damaged)


async def _copy_room(origin: Store, room: int, copy: Store, code: str) -> int:
    page = await origin.read(room, limit=1)
    twin = await copy.create_room(code, page[0]) if page else None
    if twin is None:
        return 0  # it grew old and was removed just now
    last = page[0]
    while page := await origin.read(room, after=last.seq):
        sound = [row for place, row in enumerate(page, last.seq + 1) if row.seq == place]
        if sound:
            await copy.append(twin, last.at, sound)
        if len(sound) < len(page):
            raise DamagedError.of("room_damaged")
        last = page[-1]
        if len(page) < PAGE:
            break  # or a table that plays flat out would be followed for ever
    return last.seq
