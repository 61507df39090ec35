"""What a room tells its clients. A view is built up from what one seat may know."""

from collections.abc import Iterable

import msgspec

from boxnight.errors import BoxnightError, StaleError
from boxnight.rooms.room import Room

_encode = msgspec.json.Encoder().encode


def view(room: Room, seat: int | None) -> bytes:
    state, game = room.state, room.table.game
    seen = {
        "seat": seat,
        "summary": state and state.summary(),
        "play": state and state.view(seat),
        "moment": None if seat is None else room.moment(seat),
        "game": game.name,
        "games": room.games,
        "rules": room.rules,
        "seats": (game.seats[0], game.seats[-1]),
        "people": room.people,
        "host": room.seat_of(room.host),
    }
    return _encode({"type": "view", "seq": room.seq, "view": seen})


def presence(people: Iterable[int]) -> bytes:
    return _encode({"type": "presence", "here": sorted(people)})


def ack(action_id: object) -> bytes:
    return _encode({"type": "ack", "id": action_id})


def refused(action_id: object, error: BoxnightError) -> bytes:
    stale = {"stale": True} if isinstance(error, StaleError) else {}
    return _encode({"type": "refused", "id": action_id, "error": str(error), **stale})
