"""Who may do what in a room: turns a request into an entry for the log, or refuses it."""

import time
from typing import Any

from boxnight.core.errors import IllegalError, StaleError
from boxnight.core.game import Action, Join, Remove, Ruling, Skip, by_tag, read_tagged
from . import checks, seating, setting_up
from .room import Entry, Room

# After this long any player may skip whoever the table waits for, who may well be the host.
IDLE_SECONDS = 60

_GRANTS = {**setting_up.GRANTS, **seating.GRANTS}
_KINDS = by_tag(*_GRANTS)


def decide(room: Room, sender: int | None, request: dict[str, Any]) -> Entry:
    seat = room.people.seat_of(sender)
    if sender is None or (seat is None and room.people.find(sender) is None):
        raise IllegalError.of("watching")
    if "seat" in request:
        raise IllegalError.of("seat_given")
    request = dict(request)
    moment = request.pop("moment", None)
    do = request.get("do")
    if isinstance(do, str) and do in _KINDS:
        _check_stage(room, seat, moment)
        asked = read_tagged(_KINDS, request, "A room")
        granted = _GRANTS[type(asked)](room, sender, asked)
        return granted if isinstance(granted, Entry) else Entry(sender, granted)
    if room.state is None:
        raise IllegalError.of("not_started")
    kind = room.table.game.actions.get(do) if isinstance(do, str) else None
    if kind and issubclass(kind, Ruling):
        _check_stage(room, seat, moment)
        ruling = room.table.game.read_action(request)
        if moment and isinstance(ruling, Skip) and ruling.player not in room.waited_since:
            raise StaleError.of("moved_on")
        return Entry(sender, _ruling(room, sender, ruling))
    if seat is None:
        raise IllegalError.of("watching")
    if room.bot_in(seat) and not room.state.round_over:
        raise IllegalError.of("bot_plays_for_you")
    return Entry(sender, move(room, seat, request, moment))


def move(room: Room, seat: int, request: dict[str, Any], moment: object) -> Action:
    check_moment(room, seat, moment)
    return room.table.complete(room.sitting(), seat, request)


def check_moment(room: Room, seat: int, moment: object) -> None:
    if moment is not None and moment != room.moment(seat):
        raise StaleError.of("moved_on")


def _check_stage(room: Room, seat: int | None, moment: object) -> None:
    """What concerns the whole table may name the table's moment, or the sender's own."""
    if moment not in (None, room.stage) and (seat is None or moment != room.moment(seat)):
        raise StaleError.of("moved_on")


def _ruling(room: Room, sender: int, ruling: Action) -> Action:
    if isinstance(ruling, Join):
        raise IllegalError.of("join_by_phone")
    seat = room.people.seat_of(sender)
    if isinstance(ruling, Remove) and ruling.player == seat:
        return ruling
    if isinstance(ruling, Skip):
        waited = time.time() - room.waited_since.get(ruling.player, time.time())
        if seat is not None and waited >= IDLE_SECONDS * room.table.patience(room.state):
            return ruling
    checks.host(room, sender, "ruling")
    _check_reopening(room, ruling)
    return ruling


def _check_reopening(room: Room, ruling: Action) -> None:
    """A finished game does not record who leaves, so it would wait for them if it went on."""
    state = room.state
    if state is None or not state.game_over or state.apply(ruling).game_over:
        return
    if sum(person.left for person in room.people.seated) > len(state.removed):
        raise IllegalError.of("cannot_reopen")
