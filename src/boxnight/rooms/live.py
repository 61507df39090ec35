"""A room in play: authenticate, apply, store, tell; one action at a time."""

import asyncio
import hashlib
import secrets
import time
from typing import Any, Protocol

from boxnight.errors import NotFoundError
from boxnight.game import Move
from boxnight.rooms import messages, requests, rows
from boxnight.rooms.room import Entry, Room
from boxnight.store.log import Row, Store


class Client(Protocol):
    @property
    def person(self) -> int | None:
        """None for a spectator."""

    def send(self, message: bytes) -> None:
        """Queues a message without waiting, so that a slow client delays nobody."""


class LiveRoom:
    def __init__(self, store: Store, room_id: int, code: str, log: list[Row]) -> None:
        self.code = code
        self.room = rows.opened(log[0])
        self._store = store
        self._id = room_id
        self._turnstile = asyncio.Lock()
        self._clients: set[Client] = set()
        self._people_by_token: dict[str, int] = {}
        self._acknowledged: set[tuple[int | None, str]] = set()
        self._held_until: dict[int | None, float] = {}
        self._fold(log[1:])

    def identify(self, token: object) -> int:
        person = self._people_by_token.get(_hash(token)) if isinstance(token, str) else None
        if person is None or self.room.seat_of(person) is None:
            raise NotFoundError("That is not a seat at this table. Join again.")
        return person

    def connect(self, client: Client) -> None:
        self._clients.add(client)
        client.send(messages.view(self.room, self.room.seat_of(client.person)))
        self._tell_presence(client)

    def disconnect(self, client: Client) -> None:
        self._clients.discard(client)
        if client.person is not None:
            self._tell_presence(client)

    async def sit(self, name: object) -> tuple[int, str]:
        """A new person's seat and token."""
        token = secrets.token_urlsafe(24)
        async with self._turnstile:
            while not await self._commit(requests.sit(self.room, name, _hash(token)), None):
                pass
            return len(self.room.people) - 1, token

    async def act(self, person: int | None, action_id: object, request: dict[str, Any]) -> None:
        """Returns once the action is stored and every client's view of it is queued."""
        key = None if action_id is None else rows.to_json(action_id)
        while True:
            async with self._turnstile:
                if (person, key) in self._acknowledged:
                    return
                wait = self._held_until.get(person, 0) - time.monotonic()
                if wait <= 0 and await self._commit(
                    requests.decide(self.room, person, request), key
                ):
                    return
            # Outside the turnstile, so that one player's tumbling dice delay nobody else.
            await asyncio.sleep(wait)

    async def record(self, game: int | None) -> str:
        """The public record of a game, by default the latest."""
        played = self.room.games
        if not played:
            raise NotFoundError("No game has been started in this room yet.")
        if game is not None and not 1 <= game <= played:
            raise NotFoundError(f"The games in this room are numbered 1 to {played}.")
        log = await self._store.read_game(self._id, game or played)
        return await asyncio.to_thread(rows.public_record, log)

    async def _commit(self, entry: Entry, key: str | None) -> bool:
        """False if the log had moved on. The room has then caught up, to decide again."""
        after = self.room.after(entry)
        row = rows.to_row(after, entry, key)
        stored = await self._store.append(self._id, row)
        if stored:
            self._advance(after, entry, row, age=0)
        else:
            self._fold(await self._store.read(self._id, after=self.room.seq))
        self._tell_views()
        return stored

    def _fold(self, log: list[Row]) -> None:
        for row in log:
            entry = rows.to_entry(self.room, row)
            self._advance(self.room.after(entry), entry, row, age=max(0, time.time() - row.at))

    def _advance(self, after: Room, entry: Entry, row: Row, age: float) -> None:
        self.room = after
        if entry.token_hash:
            self._people_by_token[entry.token_hash] = row.seq
        if row.action_id is not None:
            self._acknowledged.add((row.sender, row.action_id))
        if isinstance(entry.action, Move):
            hold = after.table.hold(after.state, entry.action)
            self._held_until[row.sender] = time.monotonic() + hold - age

    def _tell_views(self) -> None:
        views: dict[int | None, bytes] = {}
        for client in self._clients:
            seat = self.room.seat_of(client.person)
            if seat not in views:
                views[seat] = messages.view(self.room, seat)
            client.send(views[seat])

    def _tell_presence(self, changed: Client) -> None:
        message = messages.presence({c.person for c in self._clients if c.person is not None})
        for client in [changed] if changed.person is None else self._clients:
            client.send(message)


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
