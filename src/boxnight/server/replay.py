"""A record as the pages step through it, so that the rules need no twin in JavaScript."""

from collections import deque
from collections.abc import Iterator

import msgspec

from boxnight.core import record
from boxnight.core.errors import MalformedError, NotFoundError
from boxnight.core.game import State
from boxnight.core.table import Tables
from boxnight.rooms.slow_work import Charge, in_slices

RECORD_BYTES = 5 * 2**20
_MOST_LINE_ENDS = 400_000  # the longest game, with CRLF and a blank line after each
_MOST_FRAMES = 300
_MOST_FRAME_BYTES = 8 * 2**20  # together: each frame repeats every question so far


async def replay_round(data: bytes, tables: Tables, number: int, charge: Charge) -> bytes:
    """A spectator's view after each action of one round, or after its last few hundred."""
    if data.count(b"\n") + data.count(b"\r") > _MOST_LINE_ENDS:
        raise MalformedError.of("record_too_long")
    states: deque[State] = deque(maxlen=_MOST_FRAMES)
    latest: deque[State] = deque(maxlen=1)
    frames: deque[msgspec.Raw] = deque()

    def play() -> Iterator[None]:
        for _, state in record.steps(data, tables):
            latest.append(state)
            if state.round == number:
                states.append(state)
            yield
        size, table, later = 0, tables.find(latest[0].summary().game), None
        while states and size < _MOST_FRAME_BYTES:
            state = states.pop()
            later = table.hindsight(state.view(None), later) if later else state.view(None)
            frame = msgspec.json.encode(_frame(state) | {"play": later})
            frames.appendleft(msgspec.Raw(frame))
            size += len(frame)
            yield

    await in_slices(play(), charge)
    (end,) = latest
    if not frames:
        raise NotFoundError.of("no_such_round", rounds=end.round)
    return msgspec.json.encode(_frame(end) | {"rounds": end.round, "frames": [*frames]})


def _frame(state: State) -> dict[str, object]:
    return {"players": state.players, "removed": state.removed, "summary": state.summary()}
