"""A room in play: its people's actions and queries, its clients, and its bots."""

import asyncio
import logging
import secrets
import time
from functools import partial
from typing import Any

from boxnight.core.errors import IllegalError, MalformedError, NotFoundError
from boxnight.core.table import Query, Table
from boxnight.core.text import quote
from boxnight.store.log import Store
from .. import bugs
from ..limits import Limits
from ..log import rows
from ..log.index import hash_token
from ..log.saving import RoomLog
from ..model import requests, seating
from ..model.room import Room
from ..slow_work import Charge, SlowWork
from . import messages
from .bots_and_timers import BotsAndTimers
from .clients import Client, Clients
from .queue import Queue, Submission

_log = logging.getLogger(__name__)


class LiveRoom:
    def __init__(
        self,
        store: Store,
        room_id: int,
        code: str,
        opened: Room,
        limits: Limits,
        slow_work: SlowWork,
        haste: float,
    ) -> None:
        """It holds only its first row until its log is told to catch up."""
        self.id, self.code = room_id, code
        self.wanted_at = time.monotonic()
        self.clients = Clients(limits)
        self.hand_over = self.clients.hand_over
        self.log = RoomLog(store, room_id, code, opened, self)
        self.index = self.log.index
        self.queue = Queue(self.log, limits)
        self._slow_work = slow_work
        self._query_turn = asyncio.Lock()
        self._warm: Table | None = None
        self._bots_and_timers = BotsAndTimers(self.log, self.queue, self.clients, haste)

    @property
    def room(self) -> Room:
        return self.index.room

    @property
    def is_idle(self) -> bool:
        return not (len(self.clients) or self.queue.is_busy)

    async def identify(self, token: object) -> int:
        if isinstance(token, str) and self.index.person_with(token) is None:
            await self.log.catch_up()  # another server may have given it out a moment ago
        person = self.index.person_with(token) if isinstance(token, str) else None
        if person is None or self.room.people.find(person) is None:
            raise NotFoundError.of("bad_token")
        return person

    def connect(self, client: Client) -> None:
        self.queue.check_open()
        self.clients.add(client, self.room)
        self.look()

    def disconnect(self, client: Client) -> None:
        self.wanted_at = time.monotonic()
        self.clients.discard(client)
        self.look()

    def tell(self) -> None:
        """What is stored stays stored, so no mistake from here on may come back as a refusal."""
        try:
            self.clients.tell_views(self.room)
            self.look()
        except Exception as error:
            _log.error("Showing room %d failed: %s", self.id, bugs.describe(error))

    def look(self) -> None:
        """Lets the bots, the timer and the search for a host see what has changed."""
        if self._warm is not self.room.table:
            self._warm = self.room.table
            self._warm.warm_up()
        self._bots_and_timers.look()

    def close(self) -> None:
        self.queue.close()
        self.log.stop()
        self._bots_and_timers.stop()
        self.clients.dismiss()
        # A room is freed only by the collector, which cannot see the megabytes of a shake.
        self.index.scratch.clear()

    async def sit(self, name: object, was: object = None) -> tuple[int | None, str]:
        """A new person's seat and token. A latecomer has no seat until the host gives them one."""
        token = secrets.token_urlsafe(24)
        await self.queue.submit(
            Submission(lambda now: seating.arrive(now, name, hash_token(token), was))
        )
        return self.room.people.seat_of(self.index.person_with(token)), token

    async def act(self, person: int | None, action_id: object, request: dict[str, Any]) -> bool:
        """Returns once the action is stored and its views are sent. False for a repeated id."""
        room = self.room
        submission = Submission(
            lambda now: requests.decide(now, person, request),
            sender=person,
            key=None if action_id is None or person is None else rows.to_json(action_id),
            seat=room.people.seat_of(person),
            slow=room.table.is_slow(request),
        )
        return await self.queue.submit(submission)

    async def ask(self, person: int | None, fields: dict[str, Any], charge: Charge) -> object:
        """The answer to a query, which changes nothing. A room's queries take turns."""
        async with self._query_turn:
            past, room, name = self.index, self.room, fields.pop("query")
            if not isinstance(name, str) or name not in room.table.queries:
                raise MalformedError.of("no_such_query", given=quote(name))
            if room.state is None:
                raise IllegalError.of("not_started")
            seat = room.people.seat_of(person)
            query = Query(fields, seat, room.sitting(), past.opening, past.actions[:], past.scratch)
            answer = partial(room.table.queries[name], query)
            reply = await self._slow_work.in_a_thread(answer, charge)
        if reply.to_table is not None:
            self.clients.tell(messages.show(seat, reply.to_table))
        return reply.to_asker

    async def record(self, game: int | None, charge: Charge) -> str:
        """The public record of a game, by default the latest."""
        starts = [*self.index.starts, self.room.seq + 1]
        played = len(starts) - 1
        if not played:
            raise NotFoundError.of("no_game_yet")
        if game is not None and not 1 <= game <= played:
            raise NotFoundError.of("no_such_game_number", games=played)
        first, following = starts[(game or played) - 1], starts[game or played]
        with self._slow_work.records.place():
            async with self._slow_work.record_turn:
                return await self.log.record(first, following - 1, charge)
