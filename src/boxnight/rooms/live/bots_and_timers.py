"""What a room does by itself: its bots' moves, its timer, finding a host, and giving seats back.

Each chore is named for the moment that calls for it, and that name is its action's id. So any
server that holds the room may do it, and it is stored once.
"""

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from boxnight.core.errors import BoxnightError, IllegalError, StaleError, StoreError
from boxnight.core.game import Action, Skip
from .. import bugs
from ..log import rows
from ..log.saving import RETRY_SECONDS, RoomLog
from ..model import events, requests
from ..model.room import Entry, Room
from . import messages
from .clients import Clients
from .queue import Queue, Submission

HOST_GONE_SECONDS = 45
_LEAST_NOTICE_SECONDS = 10  # after a restart, a deadline may have passed with nobody able to move

_Chore = Callable[[str], Coroutine[Any, Any, None]]
_log = logging.getLogger(__name__)


class BotsAndTimers:
    def __init__(self, log: RoomLog, queue: Queue, clients: Clients, haste: float) -> None:
        self._id, self._index = log.id, log.index
        self._queue, self._clients = queue, clients
        self._haste = haste
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._stopped = False

    def look(self) -> None:
        """Starts the chores that the room now calls for, and drops those that it no longer does."""
        room = self._index.room
        due: dict[str, _Chore] = {}
        if not self._stopped:
            due = self._bots(room) | self._timers(room) | self._host(room) | self._owners(room)
        if not due and not self._tasks:
            return
        for name in self._tasks.keys() - due.keys():
            self._tasks.pop(name).cancel()
        for name in due.keys() - self._tasks.keys():
            self._tasks[name] = asyncio.create_task(due[name](name))

    def stop(self) -> None:
        self._stopped = True
        self.look()

    def _bots(self, room: Room) -> dict[str, _Chore]:
        state = room.state
        if state is None or not any(p.bot or p.stand_in for p in room.people.seated):
            return {}
        seats = state.waiting_for()
        if not seats:
            # Between rounds the people set the pace, while there are any.
            able = [seat for seat in range(len(state.players)) if state.legal(seat)]
            seats = tuple(able[:1]) if all(map(room.bot_in, able)) else ()
        return {
            f"bot {seat} {room.moment(seat)}": partial(self._play, seat)
            for seat in seats
            if room.bot_in(seat)
        }

    def _timers(self, room: Room) -> dict[str, _Chore]:
        if not room.timer or not self._clients.everywhere.anyone:
            return {}
        return {
            f"timer {seat} {room.moment(seat)} {since}": partial(self._skip_in_time, seat, since)
            for seat, since in room.waited_since.items()
            if not room.bot_in(seat)
        }

    def _host(self, room: Room) -> dict[str, _Chore]:
        people, here = room.people, self._clients.here()
        heirs, seconds = [people.real_host] if people.real_host in here else [], 0
        if not heirs and people.host not in here:
            # Those who stand come last: one may be the only player, on a new phone.
            heirs = [
                person.id
                for person in people.everyone
                if person.id in here and not person.turned_away
            ]
            seconds = HOST_GONE_SECONDS
        return {
            f"host {people.host} {heir}": partial(self._make_host, heir, seconds)
            for heir in heirs[:1]
            if heir is not None and heir != people.host
        }

    def _owners(self, room: Room) -> dict[str, _Chore]:
        """Between games, a bot gives a seat back to an owner who is here."""
        return {
            f"owner {person.id}": partial(self._give_back, person.id)
            for person in (() if room.playing else room.people.seated)
            if person.stand_in and person.id in self._clients.here()
        }

    async def _give_back(self, owner: int, name: str) -> None:
        def give_back(now: Room) -> Action:
            if not ((person := now.people.find(owner)) and person.stand_in):
                raise StaleError.of("no_stand_in")
            return events.TakeSeatBack(owner)

        with contextlib.suppress(IllegalError):  # the room is at its limit
            await self._submit(give_back, None)

    async def _play(self, seat: int, name: str) -> None:
        room = self._index.room
        state, level, moment = room.state, room.bot_in(seat), room.moment(seat)
        assert state is not None and level
        try:
            bot = await asyncio.to_thread(room.table.bot, level, room.sitting())
            if shown := await asyncio.to_thread(room.table.show, room.sitting(), seat):
                self._clients.tell(messages.show(seat, shown))
            seconds = room.table.result_seconds
            if not state.round_over:
                seconds = await asyncio.to_thread(
                    bot.thinking_seconds, state.view(seat), room.chance.bots
                )
            # A person starts to think when the dice have stopped, so a bot does too.
            await asyncio.sleep(self._index.held_for(seat) + seconds / self._haste)
            # The rivals have played on meanwhile.
            sitting, request = self._index.room.sitting(), {"do": "next_round"}
            if sitting.state and seat in sitting.state.waiting_for():
                request = await asyncio.to_thread(room.table.choice_of, bot, sitting, seat)
                request = await room.table.consult(sitting, seat, request)

            def move(now: Room) -> Action:
                requests.check_moment(now, seat, moment)
                if not now.bot_in(seat):
                    raise StaleError.of("seat_taken_back")
                return requests.move(now, seat, request, moment)

            await self._submit(move, name, room.table.is_slow(request))
        except Exception as error:
            _log.error("A bot in room %d is skipped: %s", self._id, bugs.describe(error))
            await self._skip(seat, moment, name)

    async def _skip_in_time(self, seat: int, since: float, name: str) -> None:
        room = self._index.room
        allowed = room.timer * room.table.patience(room.state)
        left = since + allowed + self._index.held_for(seat) - time.time()
        await asyncio.sleep(max(left, min(allowed, _LEAST_NOTICE_SECONDS)) / self._haste)
        await self._skip(seat, room.moment(seat), name)

    async def _skip(self, seat: int, moment: str | None, name: str) -> None:
        def skip(now: Room) -> Action:
            requests.check_moment(now, seat, moment)
            return Skip(seat)

        try:
            await self._submit(skip, name)
        except BoxnightError as error:
            _log.warning("No skip in room %d: %s", self._id, bugs.describe(error))

    async def _make_host(self, heir: int, seconds: float, name: str) -> None:
        absent = self._index.room.people.host
        await asyncio.sleep(seconds / self._haste)

        def make_host(now: Room) -> Action:
            if now.people.host != absent or now.people.find(heir) is None:
                raise StaleError.of("has_a_host")
            return events.MakeHost(heir, until_return=True)

        with contextlib.suppress(IllegalError):  # the room is at its limit
            await self._submit(make_host, None)

    async def _submit(
        self, decide: Callable[[Room], Action], name: str | None, slow: bool = False
    ) -> None:
        key = None if name is None else rows.to_json(name)
        submission = Submission(lambda now: Entry(None, decide(now)), key=key, slow=slow)
        with contextlib.suppress(StaleError):
            while True:
                with contextlib.suppress(StoreError):
                    await self._queue.submit(submission)
                    return
                await asyncio.sleep(RETRY_SECONDS)
