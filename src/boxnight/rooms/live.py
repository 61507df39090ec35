"""A room in play: authenticate, apply, store, tell; one action at a time."""

import asyncio
import hashlib
import secrets
import time
from collections.abc import Callable
from typing import Any

from boxnight.errors import IllegalError, MalformedError, NotFoundError
from boxnight.game import Action, Move, State
from boxnight.rooms import events, messages, requests, rows, seating
from boxnight.rooms.audience import Audience, Client
from boxnight.rooms.driver import Driver
from boxnight.rooms.room import Entry, Room
from boxnight.store.log import Row, Store
from boxnight.table import Query
from boxnight.text import quote


class LiveRoom:
    def __init__(self, store: Store, room_id: int, code: str, log: list[Row], haste: float) -> None:
        self.code = code
        self.room = rows.opened(log[0])
        self.audience = Audience()
        self._store = store
        self._id = room_id
        self._turnstile = asyncio.Lock()
        self._people_by_token: dict[str, int] = {}
        self._acknowledged: set[tuple[int | None, str]] = set()
        self._held_until: dict[int | None, float] = {}  # by seat
        self._opening: State | None = None
        self._actions: list[Action] = []
        self._scratch: dict[object, Any] = {}
        self._driver = Driver(self, haste)
        self._fold(log[1:])
        self.room.table.warm_up()
        self._driver.look()

    def identify(self, token: object) -> int:
        person = self._people_by_token.get(_hash(token)) if isinstance(token, str) else None
        if person is None or self.room.company.find(person) is None:
            raise NotFoundError("That is not a seat at this table. Join again.")
        return person

    def connect(self, client: Client) -> None:
        self.audience.add(client, self.room)
        self._driver.look()

    def disconnect(self, client: Client) -> None:
        self.audience.discard(client)
        self._driver.look()

    def close(self) -> None:
        self._driver.stop()

    def held_for(self, seat: int | None) -> float:
        """Seconds until this seat's next move is let through."""
        return max(0, self._held_until.get(seat, 0) - time.monotonic())

    async def sit(self, name: object) -> tuple[int | None, str]:
        """A new person's seat and token. A latecomer has no seat until the host gives them one."""
        token = secrets.token_urlsafe(24)
        await self.submit(lambda room: seating.arrive(room, name, _hash(token)))
        return self.room.company.seat_of(self._people_by_token[_hash(token)]), token

    async def act(self, person: int | None, action_id: object, request: dict[str, Any]) -> None:
        """Returns once the action is stored and every client's view of it is queued."""
        await self.submit(
            lambda room: requests.decide(room, person, request),
            sender=person,
            key=None if action_id is None else rows.to_json(action_id),
            seat=self.room.company.seat_of(person),
            slow=self.room.table.is_slow(request),
        )

    async def submit(
        self,
        decide: Callable[[Room], Entry],
        *,
        sender: int | None = None,
        key: str | None = None,
        seat: int | None = None,
        slow: bool = False,
    ) -> None:
        """Stores what `decide` makes of the room, unless `sender` has used this `key` before."""
        while True:
            async with self._turnstile:
                if (sender, key) in self._acknowledged:
                    return
                wait = self.held_for(seat)
                if not wait:
                    room = self.room
                    entry = await asyncio.to_thread(decide, room) if slow else decide(room)
                    if await self._commit(entry, key):
                        return
            # Outside the turnstile, so that one player's tumbling dice delay nobody else.
            await asyncio.sleep(wait)

    async def ask(self, person: int | None, fields: dict[str, Any]) -> object:
        """The answer to a query, which changes nothing."""
        room, name = self.room, fields.pop("query")
        if not isinstance(name, str) or name not in room.table.queries:
            raise MalformedError(f"There is no query {quote(name)}.")
        if room.state is None:
            raise IllegalError("The game has not started yet.")
        seat = room.company.seat_of(person)
        query = Query(fields, seat, room.sitting(), self._opening, self._actions[:], self._scratch)
        reply = await asyncio.to_thread(room.table.queries[name], query)
        if reply.to_table is not None:
            self.audience.tell(messages.show(seat, reply.to_table))
        return reply.to_asker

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
        after = self.room.after(entry, time.time())
        row = rows.to_row(after, entry, key)
        stored = await self._store.append(self._id, row)
        if stored:
            self._advance(after, entry, row, age=0)
        else:
            self._fold(await self._store.read(self._id, after=self.room.seq))
        self.audience.tell_views(self.room)
        self._driver.look()
        return stored

    def _fold(self, log: list[Row]) -> None:
        for row in log:
            entry = rows.to_entry(self.room, row)
            after = self.room.after(entry, row.at)
            self._advance(after, entry, row, age=max(0, time.time() - row.at))

    def _advance(self, after: Room, entry: Entry, row: Row, age: float) -> None:
        self.room = after
        if row.action_id is not None:
            self._acknowledged.add((row.sender, row.action_id))
        if entry.token_hash:
            self._people_by_token[entry.token_hash] = row.seq
        match action := entry.action:
            case Move(seat):
                self._actions.append(action)
                hold = after.table.hold(after.state, action)
                self._held_until[seat] = time.monotonic() + hold - age
            case events.Start():
                self._opening, self._actions, self._scratch = after.state, [], {}
            case events.SetTable():
                after.table.warm_up()
            case events.GiveSeat(person, newcomer):
                self._people_by_token = {
                    token: person if owner == newcomer else owner
                    for token, owner in self._people_by_token.items()
                    if owner != person
                }
                # Ids belong to a token, and the new phone may use the same ones as the old.
                self._acknowledged = {
                    (person if sender == newcomer else sender, key)
                    for sender, key in self._acknowledged
                    if sender != person
                }
                self.audience.hand_over(person, newcomer)
            case events.Event():
                pass
            case _:
                self._actions.append(action)


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
