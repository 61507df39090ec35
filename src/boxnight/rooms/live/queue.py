"""The one queue through which a table acts: decide, store, and only then tell."""

import asyncio
import time
from collections import deque
from collections.abc import Callable

from msgspec import Struct

from boxnight.core.errors import BoxnightError, IllegalError, StoreError
from boxnight.core.game import End, Move
from boxnight.store.log import DoubtError
from ..limits import Limits
from ..log import rows
from ..log.saving import RoomLog, Step
from ..model import events
from ..model.room import Entry, Room

# Stored now; stored before; or what to wait for before asking again. A task is a commit of
# unknown outcome, and says whether it was stored.
_Outcome = bool | float | asyncio.Task[bool]


class Submission(Struct):
    decide: Callable[[Room], Entry]
    sender: int | None = None
    key: str | None = None  # the sender's id for it, as JSON
    seat: int | None = None  # whose tumbling dice it waits for
    slow: bool = False  # to be decided off the event loop


class _Waiting(Struct):
    submission: Submission
    mark: bytes | None
    outcome: asyncio.Future[_Outcome]


class Queue:
    def __init__(self, log: RoomLog, limits: Limits) -> None:
        self.is_closed = False
        self._room_log = log
        self._index = log.index
        self._limits = limits
        self._queue: deque[_Waiting] = deque()
        self._serving: asyncio.Task[None] | None = None
        self._doubts: dict[asyncio.Task[bool], set[bytes | None]] = {}

    @property
    def is_busy(self) -> bool:
        return bool(self._serving or self._doubts)

    def check_open(self) -> None:
        if self.is_closed:
            raise StoreError.of("room_closed")

    def close(self) -> None:
        self.is_closed = True
        for doubt in self._doubts:
            doubt.cancel()

    async def submit(self, submission: Submission) -> bool:
        """True once it is stored. False if its sender's key had been stored before."""
        mark = self._index.mark(submission.sender, submission.key)
        while True:
            waiting = _Waiting(submission, mark, asyncio.get_running_loop().create_future())
            self._queue.append(waiting)
            if self._serving is None:
                self._serving = asyncio.create_task(self._serve())
            outcome = await waiting.outcome
            if isinstance(outcome, bool):
                return outcome
            # Outside the queue, so that neither tumbling dice nor a doubt delay anyone else.
            if isinstance(outcome, float):
                await asyncio.sleep(outcome)
            elif await asyncio.shield(outcome):
                return True

    async def _serve(self) -> None:
        while self._queue:
            async with self._room_log.lock:
                group = [self._queue.popleft()]
                try:
                    await self._take_turn(group)
                except Exception as error:
                    for waiting in group:
                        if not waiting.outcome.done():
                            waiting.outcome.set_exception(error)
        self._serving = None

    async def _take_turn(self, group: list[_Waiting]) -> None:
        """Deals with the first in the queue, and adds to `group` whoever goes through with it."""
        self.check_open()
        first, room = group[0], self._index.room
        if (outcome := self._without_storing(first)) is not None:
            _answer(group, outcome)
            return
        try:
            decide = first.submission.decide
            entry = await asyncio.to_thread(decide, room) if first.submission.slow else decide(room)
            steps = [self._step(room, entry, first, 0)]
        except BoxnightError:
            # Nothing is refused on the strength of a room that is behind its log.
            if self._room_log.is_shared and await self._room_log.read_on():
                self._queue.appendleft(first)
                return
            raise
        while self._queue and (step := self._alongside(steps, self._queue[0])):
            group.append(self._queue.popleft())
            steps.append(step)
        await self._commit(group, steps)

    async def _commit(self, group: list[_Waiting], steps: list[Step]) -> None:
        log, after = self._room_log, self._index.room.at
        try:
            stored = await log.save(steps)
        except DoubtError:
            doubt = asyncio.create_task(log.settle(after, [step.row for step in steps]))
            self._doubts[doubt] = {step.mark for step in steps} - {None}
            doubt.add_done_callback(self._doubts.pop)
            _answer(group, doubt)
            return
        if stored:
            _answer(group, True)  # nobody wakes to hear it before the views have been sent
            log.follower.tell()
            return
        if not await log.read_on():
            log.follower.close()  # no row has taken the place, so asking again is no use
        self._queue.extendleft(reversed(group))

    def _without_storing(self, waiting: _Waiting) -> _Outcome | None:
        mark = waiting.mark
        if waiting.outcome.cancelled() or (mark and mark in self._index.acknowledged):
            return False
        for doubt, marks in self._doubts.items():
            if mark in marks:
                return doubt
        return self._index.held_for(waiting.submission.seat) or None

    def _alongside(self, steps: list[Step], waiting: _Waiting) -> Step | None:
        """Moves of different seats that wait together share one commit, and one view.

        Anything else waits for its own turn, so that it is refused only for what is stored.
        """
        room, submission = steps[-1].after, waiting.submission
        if submission.slow or room.state is None or room.state.round_over:
            return None
        for step in steps:
            if not isinstance(step.entry.action, Move) or step.entry.sender == submission.sender:
                return None
        if self._without_storing(waiting) is not None:
            return None
        try:
            entry = submission.decide(room)
            is_move = isinstance(entry.action, Move)
            return self._step(room, entry, waiting, len(steps)) if is_move else None
        except Exception:
            return None

    def _step(self, room: Room, entry: Entry, waiting: _Waiting, ahead: int) -> Step:
        """`ahead` is how many moves go before it in its commit."""
        after, limits = room.after(entry, time.time()), self._limits
        if room.seq >= limits.actions_a_room:
            raise IllegalError.of("room_too_long", most=limits.actions_a_room)
        too_long = len(self._index.actions) + ahead >= limits.actions_a_game
        if too_long and not isinstance(entry.action, End | events.Event):
            raise IllegalError.of("game_too_long", most=limits.actions_a_game)
        return Step(after, entry, waiting.mark, rows.to_row(after, entry, waiting.submission.key))


def _answer(group: list[_Waiting], outcome: _Outcome) -> None:
    for waiting in group:
        if not waiting.outcome.done():
            waiting.outcome.set_result(outcome)
