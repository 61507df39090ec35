"""What a room tells its clients. A view is built up from what one seat may know."""

import time
from collections.abc import Iterable

import msgspec

from boxnight.core.errors import BoxnightError, BusyError, StaleError, StoreError
from ..model.room import Room

_encode = msgspec.json.Encoder().encode


class Views:
    """The views of a room at one moment. What all of them share is encoded once."""

    def __init__(self, room: Room) -> None:
        self._room = room
        state, game, now = room.state, room.table.game, time.time()
        self._summary = msgspec.Raw(_encode(None if state is None else state.summary()))
        shared = {
            "game": game.name,
            "games": room.games,
            "rules": room.rules,
            "printed": game.rules() if state is None else None,
            "seats": (game.seats[0], game.seats[-1]),
            "people": room.people.seated,
            "standing": room.people.standing,
            "gone": [person for person in room.people.gone if person.won],
            "removed": () if state is None else state.removed,
            "stage": room.stage,
            "host": room.people.host,
            "tally": room.tally(),
            "timer": room.timer,
            "address": room.address,
            "patience": 1 if state is None else room.table.patience(state),
            "still": int(now - room.at),
            "waited": {seat: int(now - since) for seat, since in room.waited_since.items()},
        }
        self._shared = msgspec.Raw(_encode(shared))

    def of(self, person: int | None) -> bytes:
        room = self._room
        seat = room.people.seat_of(person)
        present = seat is not None or room.people.find(person) is not None
        seen = {
            "seat": seat,
            "summary": self._summary,
            "play": room.view(seat),
            "moment": None if seat is None else room.moment(seat),
            "me": person if present else None,
            "room": self._shared,
        }
        return _encode({"type": "view", "seq": room.seq, "view": seen})


def presence(people: Iterable[int], screen: bool) -> bytes:
    return _encode({"type": "presence", "here": sorted(people), "screen": screen})


def show(seat: int | None, shown: object) -> bytes:
    return _encode({"type": "show", "seat": seat, "show": shown})


def ack(action_id: object) -> bytes:
    return _encode({"type": "ack", "id": action_id})


def reply(query_id: object, answer: object) -> bytes:
    return _encode({"type": "reply", "id": query_id, "reply": answer})


def refused(action_id: object, error: BoxnightError) -> bytes:
    """`retry` says that the fault is the server's or a limit's, so the same id may yet succeed."""
    refusal = {"type": "refused", "id": action_id, **error.fields()}
    if isinstance(error, StaleError):
        refusal["stale"] = True
    if isinstance(error, StoreError | BusyError):
        refusal["retry"] = True
    return _encode(refusal)
