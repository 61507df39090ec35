"""A record as the pages step through it, so that the rules need no twin in JavaScript."""

from collections import deque

from boxnight import record
from boxnight.errors import NotFoundError
from boxnight.game import State

_MOST_FRAMES = 300


def replay_round(data: bytes, number: int) -> dict[str, object]:
    """A spectator's view after each action of one round, or after its last few hundred."""
    states: deque[State] = deque(maxlen=_MOST_FRAMES)
    for _, state in record.steps(data):
        if state.round == number:
            states.append(state)
    if not states:
        raise NotFoundError(f"This game's rounds are numbered 1 to {state.round}.")
    return {
        "rounds": state.round,
        "players": state.players,
        "frames": [{"summary": seen.summary(), "play": seen.view(None)} for seen in states],
    }
