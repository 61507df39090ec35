"""The other servers on a shared store: what they have stored, and who is connected to them.

Each server says who is at its rooms whenever that changes, and again at every beat. What it said
lapses after a few of our own beats have come back unanswered, so nobody is counted absent while
the database is away and nothing can be heard.
"""

import asyncio
import contextlib
import secrets
from collections.abc import Mapping
from functools import partial, reduce

import msgspec

from boxnight.core.errors import StoreError
from boxnight.store.log import SharedStore
from .clients import Presence
from .live_room import LiveRoom

BEAT_SECONDS = 8
_BEATS_TO_LAPSE = 3
_ROOMS_A_MESSAGE = 20  # a room has a few dozen people at most, and a message 8,000 bytes


class _News(msgspec.Struct, omit_defaults=True):
    server: str
    rooms: list[tuple[int, Presence, bool]] = []  # True asks the others who is with them
    beat: bool = False


class Peers:
    def __init__(self, store: SharedStore, rooms: Mapping[int, LiveRoom], haste: float) -> None:
        self._store = store
        self._rooms = rooms
        self._haste = haste
        self._name = secrets.token_hex(8)
        self._beats = 0
        self._said: dict[int, dict[str, tuple[Presence, int]]] = {}  # by room, then by server
        self._to_say: dict[int, bool] = {}
        self._beat_due = False
        self._news = asyncio.Event()

    async def run(self) -> None:
        await asyncio.gather(self._store.listen(self), self._speak(), self._beat())

    def follow(self, live: LiveRoom) -> None:
        live.clients.on_change = partial(self._say, live.id)
        self._said.pop(live.id, None)
        self._say(live.id, asking=True)
        live.log.wake()

    def moved(self, room: int, seq: int) -> None:
        # Even for a seq that is known here, since the log may have gone back and grown again.
        if live := self._rooms.get(room):
            live.log.wake()

    def missed(self) -> None:
        for live in self._rooms.values():
            self._say(live.id, asking=True)
            live.log.wake()

    def heard(self, message: str) -> None:
        news = msgspec.json.decode(message, type=_News)
        if news.server == self._name:
            if news.beat:
                self._beats += 1
                self._forget_the_silent()
            return
        for room, presence, asking in news.rooms:
            if live := self._rooms.get(room):
                self._said.setdefault(room, {})[news.server] = presence, self._beats
                self._count(live)
                if asking and live.clients.local.anyone:
                    self._say(room)

    def _forget_the_silent(self) -> None:
        for room, said in list(self._said.items()):
            silent = [s for s, (_, beat) in said.items() if self._beats - beat > _BEATS_TO_LAPSE]
            for server in silent:
                del said[server]
            if silent and (live := self._rooms.get(room)):
                self._count(live)
            if not said:
                del self._said[room]

    def _count(self, live: LiveRoom) -> None:
        said = (presence for presence, _ in self._said[live.id].values())
        live.clients.set_elsewhere(reduce(Presence.beside, said, Presence()))
        live.look()

    def _say(self, room: int, *, asking: bool = False) -> None:
        self._to_say[room] = asking or self._to_say.get(room, False)
        self._news.set()

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(BEAT_SECONDS / self._haste)
            if self._rooms or self._said:
                self._beat_due = True
                self._news.set()
            for live in self._rooms.values():
                if live.clients.local.anyone:
                    self._say(live.id)

    async def _speak(self) -> None:
        while await self._news.wait():
            self._news.clear()
            rooms = [(room, self._local(room), asking) for room, asking in self._to_say.items()]
            messages = [
                _News(self._name, rooms[start : start + _ROOMS_A_MESSAGE])
                for start in range(0, len(rooms), _ROOMS_A_MESSAGE)
            ]
            if self._beat_due:
                messages.append(_News(self._name, beat=True))
            self._to_say, self._beat_due = {}, False
            with contextlib.suppress(StoreError):  # the next beat makes it good
                await self._store.announce(
                    [msgspec.json.encode(each).decode() for each in messages]
                )

    def _local(self, room: int) -> Presence:
        live = self._rooms.get(room)
        if live is None:
            return Presence()
        local = live.clients.local
        return local._replace(people=local.people & {p.id for p in live.room.people.everyone})
