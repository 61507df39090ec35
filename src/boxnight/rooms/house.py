"""All of one server's rooms. A room is read from the log when someone first asks for it."""

import asyncio
import itertools

from boxnight.errors import NotFoundError
from boxnight.rooms import codes, rows, setting_up
from boxnight.rooms.live import LiveRoom
from boxnight.store.log import Store
from boxnight.text import quote

_TRIES_AT_EACH_LENGTH = 4


class House:
    def __init__(self, store: Store, haste: float = 1) -> None:
        """Bots, timers and the wait for a missing host run `haste` times as fast."""
        self._store = store
        self._haste = haste
        self._rooms: dict[str, asyncio.Task[LiveRoom]] = {}

    async def open_room(self, game: object, rules: object) -> str:
        """The new room's code. Codes grow longer when the short ones are crowded."""
        first = rows.first_row(setting_up.table_for(game, rules))
        tries = itertools.count()
        while True:
            code = codes.new_code(codes.SHORTEST + next(tries) // _TRIES_AT_EACH_LENGTH)
            if await self._store.create_room(code, first) is not None:
                return code

    async def find(self, typed_code: str) -> LiveRoom:
        code = codes.as_typed(typed_code)
        if code not in self._rooms:
            # Everyone who arrives during the reading shares it, so a room is never live twice.
            self._rooms[code] = asyncio.create_task(self._read(code))
        return await asyncio.shield(self._rooms[code])

    async def close(self) -> None:
        for room in await asyncio.gather(*self._rooms.values(), return_exceptions=True):
            if isinstance(room, LiveRoom):
                room.close()

    async def _read(self, code: str) -> LiveRoom:
        try:
            room_id = await self._store.find_room(code) if code.isalpha() else None
            if room_id is None:
                raise NotFoundError(f"There is no room {quote(code)}. Check the code.")
            log = await self._store.read(room_id)
            return LiveRoom(self._store, room_id, code, log, self._haste)
        except BaseException:
            del self._rooms[code]
            raise
