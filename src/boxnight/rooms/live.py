"""A room in play: authenticate, apply, store, tell; one action at a time."""

import asyncio
import contextlib
import logging
import secrets
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from boxnight.errors import BoxnightError, IllegalError, MalformedError, NotFoundError, StoreError
from boxnight.game import End
from boxnight.rooms import events, faults, messages, requests, rows, seating
from boxnight.rooms.audience import Audience, Client
from boxnight.rooms.driver import Driver
from boxnight.rooms.history import History, hash_token
from boxnight.rooms.journal import RETRY_SECONDS, Journal
from boxnight.rooms.limits import Limits
from boxnight.rooms.room import Entry, Room
from boxnight.rooms.slow_work import Charge, SlowWork, in_slices
from boxnight.store.log import DamagedError, DoubtError, Row
from boxnight.table import Query, Table
from boxnight.text import quote

_log = logging.getLogger(__name__)


class LiveRoom:
    def __init__(
        self,
        journal: Journal,
        code: str,
        opened: Room,
        limits: Limits,
        slow_work: SlowWork,
        haste: float,
    ) -> None:
        """It holds only its first row until it is told to catch up."""
        self.id = journal.id
        self.code = code
        self.audience = Audience(limits)
        self.is_closed = False
        self.wanted_at = time.monotonic()
        self._journal = journal
        self._limits = limits
        self._slow_work = slow_work
        self._history = History(opened)
        self._turnstile = asyncio.Lock()
        self._query_turn = asyncio.Lock()
        self._doubts: dict[object, asyncio.Task[bool]] = {}
        self._warm: Table | None = None
        self._behind = False
        self._following: asyncio.Task[None] | None = None
        self._driver = Driver(self, haste)

    @property
    def room(self) -> Room:
        return self._history.room

    @property
    def is_idle(self) -> bool:
        return not (len(self.audience) or self._doubts or self._turnstile.locked())

    def held_for(self, seat: int | None) -> float:
        return self._history.held_for(seat)

    async def identify(self, token: object) -> int:
        if isinstance(token, str) and self._history.person_with(token) is None:
            await self.catch_up()  # another server may have given it out a moment ago
        person = self._history.person_with(token) if isinstance(token, str) else None
        if person is None or self.room.company.find(person) is None:
            raise NotFoundError("That is not a seat at this table. Join again.")
        return person

    def connect(self, client: Client) -> None:
        self._check_open()
        self.audience.add(client, self.room)
        self.look()

    def disconnect(self, client: Client) -> None:
        self.wanted_at = time.monotonic()
        self.audience.discard(client)
        self.look()

    def look(self) -> None:
        """Lets the bots, the timer and the search for a host see what has changed."""
        if self._warm is not self.room.table:
            self._warm = self.room.table
            self._warm.warm_up()
        self._driver.look()

    def close(self) -> None:
        self.is_closed = True
        self._driver.stop()
        self.audience.dismiss()
        for task in (*self._doubts.values(), self._following):
            if task:
                task.cancel()

    async def sit(self, name: object) -> tuple[int | None, str]:
        """A new person's seat and token. A latecomer has no seat until the host gives them one."""
        token = secrets.token_urlsafe(24)
        await self.submit(lambda room: seating.arrive(room, name, hash_token(token)))
        return self.room.company.seat_of(self._history.person_with(token)), token

    async def act(self, person: int | None, action_id: object, request: dict[str, Any]) -> bool:
        """Returns once the action is stored and its views are sent. False for a repeated id."""
        room = self._history.room
        return await self.submit(
            lambda now: requests.decide(now, person, request),
            sender=person,
            key=None if action_id is None or person is None else rows.to_json(action_id),
            seat=room.company.seat_of(person),
            slow=room.table.is_slow(request),
        )

    async def submit(
        self,
        decide: Callable[[Room], Entry],
        *,
        sender: int | None = None,
        key: str | None = None,
        seat: int | None = None,
        slow: bool = False,
    ) -> bool:
        """Stores what `decide` makes of the room, unless `sender` has used this `key` before."""
        mark = self._history.mark(sender, key)
        while True:
            async with self._turnstile:
                self._check_open()
                if mark and mark in self._history.acknowledged:
                    return False
                wait = self._history.held_for(seat)
                doubt = self._doubts.get(mark)
                if not wait and not doubt:
                    outcome = await self._attempt(decide, key, mark, slow)
                    if outcome is True:
                        return True
                    doubt = outcome or None
            # Outside the turnstile, so that neither tumbling dice nor a doubt delay anyone else.
            if doubt:
                stored = await asyncio.shield(doubt)
                if stored:
                    return True
            await asyncio.sleep(wait)

    async def ask(self, person: int | None, fields: dict[str, Any], charge: Charge) -> object:
        """The answer to a query, which changes nothing. A room's queries take turns."""
        async with self._query_turn:
            past, room, name = self._history, self.room, fields.pop("query")
            if not isinstance(name, str) or name not in room.table.queries:
                raise MalformedError(f"There is no query {quote(name)}.")
            if room.state is None:
                raise IllegalError("The game has not started yet.")
            seat = room.company.seat_of(person)
            query = Query(fields, seat, room.sitting(), past.opening, past.actions[:], past.scratch)
            answer = partial(room.table.queries[name], query)
            reply = await self._slow_work.in_a_thread(answer, charge)
        if reply.to_table is not None:
            self.audience.tell(messages.show(seat, reply.to_table))
        return reply.to_asker

    async def record(self, game: int | None, charge: Charge) -> str:
        """The public record of a game, by default the latest."""
        starts = [*self._history.starts, self.room.seq + 1]
        played = len(starts) - 1
        if not played:
            raise NotFoundError("No game has been started in this room yet.")
        if game is not None and not 1 <= game <= played:
            raise NotFoundError(f"The games in this room are numbered 1 to {played}.")
        number = game or played
        with self._slow_work.records.place():
            async with self._slow_work.record_turn:
                return await self._journal.record(starts[number - 1], starts[number] - 1, charge)

    async def catch_up(self) -> None:
        async with self._turnstile:
            await self._read_on()

    def wake(self) -> None:
        """Catches up soon, through any fault of the store, with what another server has stored."""
        self._behind = True
        if not self.is_closed and (self._following is None or self._following.done()):
            self._following = asyncio.create_task(self._follow())

    async def _attempt(
        self, decide: Callable[[Room], Entry], key: str | None, mark: bytes | None, slow: bool
    ) -> bool | asyncio.Task[bool]:
        """True if stored; False if the log had moved on; else the task that will find out."""
        room = self._history.room
        try:
            entry = await asyncio.to_thread(decide, room) if slow else decide(room)
            after = room.after(entry, time.time())
            self._check_length(entry)
        except BoxnightError:
            # Nothing is refused on the strength of a room that is behind its log.
            if self._journal.is_shared and await self._read_on():
                return False
            raise
        row = rows.to_row(after, entry, key)
        try:
            stored = await self._journal.append(row)
        except DoubtError:
            name = mark or object()
            doubt = self._doubts[name] = asyncio.create_task(self._settle(row))
            doubt.add_done_callback(lambda _: self._doubts.pop(name))
            return doubt
        if stored:
            self._advance(after, entry, mark)
            self._tell()
        elif not await self._read_on():
            self.close()  # its place was refused, yet nothing is there: the room has been removed
        return stored

    async def _settle(self, row: Row) -> bool:
        stored = await self._journal.settle(row)
        await self._catch_up_at_last()
        return stored

    async def _follow(self) -> None:
        with contextlib.suppress(DamagedError):
            while self._behind:
                self._behind = False
                await self._catch_up_at_last()

    async def _catch_up_at_last(self) -> None:
        while True:
            with contextlib.suppress(StoreError):
                return await self.catch_up()
            await asyncio.sleep(RETRY_SECONDS)

    async def _read_on(self) -> bool:
        """Takes in the rows that this server has not seen, and says whether there were any."""
        seen = self.room.seq
        try:
            async for page in self._journal.pages(seen):
                await in_slices(self._fold(page))
        except DamagedError:
            self.close()
            raise
        finally:
            if self.room.seq > seen:
                self._tell()
        return self.room.seq > seen

    def _fold(self, page: list[Row]) -> Iterator[None]:
        for row in page:
            try:
                entry = rows.to_entry(self.room, row)
                mark = self._history.mark(row.sender, row.action_id)
                age = max(0, time.time() - row.at)
                self._advance(self.room.after(entry, row.at), entry, mark, age)
            except Exception as error:
                why = faults.describe(error)
                _log.error("Room %s is damaged at row %d: %s", self.code, self.room.seq + 1, why)
                raise DamagedError from None
            yield

    def _advance(self, after: Room, entry: Entry, mark: bytes | None, age: float = 0) -> None:
        self._history.add(after, entry, mark, age)
        if isinstance(entry.action, events.GiveSeat):
            self.audience.hand_over(entry.action.person, entry.action.newcomer)

    def _tell(self) -> None:
        """What is stored stays stored, so no mistake from here on may come back as a refusal."""
        try:
            self.audience.tell_views(self.room)
            self.look()
        except Exception as error:
            _log.error("Showing room %d failed: %s", self.id, faults.describe(error))

    def _check_open(self) -> None:
        if self.is_closed:
            raise StoreError("This room has been put away. Open its link again.")

    def _check_length(self, entry: Entry) -> None:
        limits = self._limits
        if self._history.room.seq >= limits.actions_a_room:
            raise IllegalError(
                f"This room has had its {limits.actions_a_room:,} actions. Open a new one."
            )
        too_long = len(self._history.actions) >= limits.actions_a_game
        if too_long and not isinstance(entry.action, End | events.Event):
            raise IllegalError(
                f"This game has had its {limits.actions_a_game:,} actions. The host can end it."
            )
