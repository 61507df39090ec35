"""What is kept in memory of a room's log: the room now, its tokens, its ids and its game."""

import hashlib
import time
from collections import defaultdict
from functools import lru_cache
from typing import Any

from boxnight.core.game import Action, Move, State
from ..model import events
from ..model.room import Entry, Room

_BUCKETS = 128


class ActionIds:
    """A room's acknowledged ids, in eight bytes each: a twentieth of what a set takes."""

    def __init__(self) -> None:
        self._buckets: defaultdict[int, bytearray] = defaultdict(bytearray)

    def add(self, mark: bytes) -> None:
        self._buckets[mark[0] % _BUCKETS] += mark[1:]

    def __contains__(self, mark: bytes) -> bool:
        return mark[1:] in self._buckets.get(mark[0] % _BUCKETS, b"")


class Index:
    def __init__(self, room: Room) -> None:
        self.room = room
        self.acknowledged = ActionIds()
        self.starts: list[int] = []  # the seq of each game's first row
        self.opening: State | None = None  # these three are of the latest game
        self.actions: list[Action] = []
        self.scratch: dict[object, Any] = {}
        # By person: the seq at which the host last renamed them, and the name.
        self.struck_names: dict[int, tuple[int, str]] = {}
        self._people_by_token: dict[str, int] = {}
        self._phones: dict[int | None, int] = {}  # the newcomer whose token a person now uses
        self._held_until: dict[int | None, float] = {}  # by seat

    def person_with(self, token: str) -> int | None:
        return self._people_by_token.get(hash_token(token))

    def mark(self, sender: int | None, action_id: str | None) -> bytes | None:
        """Ids belong to a token, and a person's new phone may use the same ones as the old.

        Two ids of one room get one mark by chance less than once in 10^14 actions.
        """
        if action_id is None:
            return None
        phone = self._phones.get(sender, sender)
        return hashlib.blake2b(f"{phone} {action_id}".encode(), digest_size=9).digest()

    def held_for(self, seat: int | None) -> float:
        """Seconds until this seat's next move is let through."""
        until = self._held_until.get(seat)
        return 0.0 if until is None else max(0.0, until - time.monotonic())

    def add(self, after: Room, entry: Entry, mark: bytes | None, age: float = 0) -> None:
        """`age` is the seconds since the entry was stored."""
        self.room = after
        if mark:
            self.acknowledged.add(mark)
        if entry.token_hash:
            self._people_by_token[entry.token_hash] = after.seq
        match action := entry.action:
            case Move():
                self.actions.append(_one_copy(action))
                hold = after.table.hold(after.state, action)
                self._held_until[action.seat] = time.monotonic() + hold - age
            case events.Start():
                self.starts.append(after.seq)
                self.opening, self.actions, self.scratch = after.state, [], {}
            case events.GiveSeat(person, newcomer):
                self._phones[person] = self._phones.pop(newcomer, newcomer)
                self._people_by_token = {
                    token: person if owner == newcomer else owner
                    for token, owner in self._people_by_token.items()
                    if owner != person
                }
            case events.Rename(person, name) if person != entry.sender:
                self.struck_names[person] = after.seq, name
            case events.Event():
                pass
            case _:
                self.actions.append(action)


def hash_token(token: str) -> str:
    """A token is 192 random bits, so it needs no salt and no slow hash."""
    return hashlib.sha256(token.encode()).hexdigest()


@lru_cache(maxsize=2048)
def _one_copy(move: Move) -> Move:
    """The same few hundred moves make up most of every game."""
    return move
