"""Requests about people: arriving, leaving, hosting, and who plays a seat."""

import time
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from boxnight.errors import IllegalError
from boxnight.game import Action, Join, Remove
from boxnight.rooms import checks, events
from boxnight.rooms.room import Entry, Room
from boxnight.text import NAME, typed

MOST_WAITING = 16
# Once nothing has happened for this long, the host is taken to have walked away.
STANDSTILL_SECONDS = 120


def arrive(room: Room, name: object, token_hash: str) -> Entry:
    """A seat in the lobby. During a game, a place among those who wait for the host's word."""
    event = events.Arrive(typed(name, *NAME), seated=room.state is None)
    if event.seated:
        checks.fits(room.table.game, len(room.company.seated) + 1)
    else:
        _check_standing_room(room)
    return Entry(None, event, token_hash)


def _check_standing_room(room: Room) -> None:
    if len(room.company.standing) >= MOST_WAITING:
        raise IllegalError("Too many people are waiting for a seat. You can still watch.")


def _admit(room: Room, sender: int, wish: events.Admit) -> Action | Entry:
    if room.state is not None:
        checks.host(room, sender, "seat a latecomer")
    person = checks.subject(room, sender, wish.person, "seat someone else")
    if person not in room.company.standing:
        raise IllegalError("They have a seat already.")
    if room.state is not None:
        return Entry(sender, Join(person.name), latecomer=person.id)
    checks.fits(room.table.game, len(room.company.seated) + 1)
    return wish


def _stand(room: Room, sender: int, wish: events.Stand) -> Action:
    checks.lobby(room)
    if wish.person != sender:
        raise IllegalError("Only they can give up their seat and stay.")
    checks.seat(room, sender)
    _check_standing_room(room)
    return wish


def _leave(room: Room, sender: int, wish: events.Leave) -> Action:
    checks.subject(room, sender, wish.person, "remove someone else")
    seat = room.company.seat_of(wish.person)
    return Remove(seat) if room.playing and seat is not None else wish


def _pick_colour(room: Room, sender: int, wish: events.PickColour) -> Action:
    checks.lobby(room)
    checks.subject(room, sender, wish.person, "pick someone else's colour")
    if any(p.colour == wish.colour and p.id != wish.person for p in room.company.seated):
        raise IllegalError("Someone else has that colour.")
    return wish


def _rename(room: Room, sender: int, wish: events.Rename) -> Action:
    checks.subject(room, sender, wish.person, "rename someone else")
    if room.state is not None:
        checks.host(room, sender, "change a name once the game has started")
    return replace(wish, name=typed(wish.name, *NAME))


def _make_host(room: Room, sender: int, wish: events.MakeHost) -> Action:
    if time.time() - room.at < STANDSTILL_SECONDS:
        checks.host(room, sender, "choose another host")
    if checks.subject(room, sender, wish.person, "choose another host").bot:
        raise IllegalError("A bot cannot be the host.")
    return events.MakeHost(wish.person)


def _hand_to_bot(room: Room, sender: int, wish: events.HandToBot) -> Action:
    if checks.subject(room, sender, wish.person, "hand someone else's seat to a bot").bot:
        raise IllegalError("That is a bot already.")
    seat = checks.seat(room, wish.person)
    if room.state is None or room.state.game_over:
        raise IllegalError("A bot can step in only during a game.")
    at_once = bool(room.bot_in(seat)) or room.table.bot_may_step_in(room.state, seat)
    return replace(wish, from_round=room.state.round + (not at_once))


def _take_seat_back(room: Room, sender: int, wish: events.TakeSeatBack) -> Action:
    if not checks.subject(room, sender, wish.person, "give a seat back").stand_in:
        raise IllegalError("No bot is playing that seat.")
    seat = checks.seat(room, wish.person)
    if seat in room.veiled and room.bot_in(seat):
        raise IllegalError("Only the bot knows this seat's secret, so it finishes the round.")
    return wish


def _give_seat(room: Room, sender: int, wish: events.GiveSeat) -> Action:
    checks.host(room, sender, "give a seat back")
    owner = checks.subject(room, sender, wish.person, "give a seat back")
    newcomer = checks.subject(room, sender, wish.newcomer, "give a seat back")
    checks.seat(room, owner.id)
    # In the lobby, the new phone was given a second seat when it arrived.
    free = room.state is None or newcomer in room.company.standing
    if owner.bot or newcomer.bot or newcomer == owner or not free:
        raise IllegalError("A person's seat can go to someone who is waiting for one.")
    return wish


GRANTS: dict[type[Action], Callable[[Room, int, Any], Action | Entry]] = {
    events.Admit: _admit,
    events.Stand: _stand,
    events.Leave: _leave,
    events.PickColour: _pick_colour,
    events.Rename: _rename,
    events.MakeHost: _make_host,
    events.HandToBot: _hand_to_bot,
    events.TakeSeatBack: _take_seat_back,
    events.GiveSeat: _give_seat,
}
