"""Requests about people: arriving, leaving, hosting, and who plays a seat."""

import time
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from boxnight.core.errors import IllegalError, MalformedError, StaleError
from boxnight.core.game import Action, Join, Remove
from boxnight.core.text import NAME, quote, typed
from . import checks, events
from .people import Person
from .room import Entry, Room

MOST_WAITING = 16
# Once nothing has happened for this long, the host is taken to have walked away.
STANDSTILL_SECONDS = 120


def arrive(room: Room, name: object, token_hash: str, was: object = None) -> Entry:
    """A seat in the lobby. During a game, a place among those who wait for the host's word.

    `was` is who they say they have been here: someone whose seat they want back, or who has gone.
    """
    if was is not None and type(was) is not int:
        raise MalformedError.of("not_a_person_id", given=quote(was))
    name, people = typed(name, *NAME), room.people
    claims = next((p.id for p in people.seated if p.id == was and not p.left and not p.bot), None)
    # In the lobby the host sees who has sat down before starting, so there a name is no bar.
    turned_away = claims is None and any(
        person.id == was or (room.state is not None and person.name.casefold() == name.casefold())
        for person in people.remembered
        if person.turned_away and not person.bot
    )
    seated = room.state is None and claims is None and not turned_away
    if seated:
        checks.fits(room.table.game, len(people.seated) + 1)
    else:
        _check_standing_room(room)
    return Entry(None, events.Arrive(name, seated, None, claims, turned_away), token_hash)


def _check_standing_room(room: Room) -> None:
    if len(room.people.standing) >= MOST_WAITING:
        raise IllegalError.of("too_many_waiting")


def _standing(room: Room, sender: int, person_id: int, deed: str) -> Person:
    person = checks.subject(room, sender, person_id, deed)
    if person not in room.people.standing:
        raise IllegalError.of("seated_already")
    return person


def _admit(room: Room, sender: int, asked: events.Admit) -> Action | Entry:
    person = _standing(room, sender, asked.person, "admit")
    if room.state is not None or person.turned_away:
        checks.host(room, sender, "admit_latecomer")
    if room.playing:
        return Entry(sender, Join(person.name), latecomer=person.id)
    checks.fits(room.table.game, sum(not each.left for each in room.people.seated) + 1)
    return asked


def _turn_away(room: Room, sender: int, asked: events.TurnAway) -> Action:
    checks.host(room, sender, "turn_away")
    _standing(room, sender, asked.person, "turn_away")
    return asked


def _ask_for_seat(room: Room, sender: int, asked: events.AskForSeat) -> Action:
    if asked.person != sender:
        raise IllegalError.of("ask_for_own_seat")
    if _standing(room, sender, sender, "ask_for_seat").wants_seat:
        raise StaleError.of("asked_already")
    return asked


def _bring_back(room: Room, sender: int, asked: events.BringBack) -> Action:
    checks.host(room, sender, "bring_back")
    checks.lobby(room)
    if not any(person.id == asked.person and person.turned_away for person in room.people.gone):
        raise IllegalError.of("not_just_removed")
    checks.fits(room.table.game, len(room.people.seated) + 1)
    return replace(asked, to_seat=min(asked.to_seat, len(room.people.seated)))


def _stand(room: Room, sender: int, asked: events.Stand) -> Action:
    checks.lobby(room)
    if asked.person != sender:
        raise IllegalError.of("give_up_own_seat")
    checks.seat(room, sender)
    _check_standing_room(room)
    return asked


def _leave(room: Room, sender: int, asked: events.Leave) -> Action:
    checks.subject(room, sender, asked.person, "remove")
    seat = room.people.seat_of(asked.person)
    return Remove(seat) if room.playing and seat is not None else asked


def _pick_colour(room: Room, sender: int, asked: events.PickColour) -> Action:
    checks.lobby(room)
    checks.subject(room, sender, asked.person, "pick_colour")
    if any(p.colour == asked.colour and p.id != asked.person for p in room.people.seated):
        raise IllegalError.of("colour_taken")
    return asked


def _rename(room: Room, sender: int, asked: events.Rename) -> Action:
    checks.subject(room, sender, asked.person, "rename")
    if room.state is not None:
        checks.host(room, sender, "rename_in_game")
    return replace(asked, name=typed(asked.name, *NAME))


def _make_host(room: Room, sender: int, asked: events.MakeHost) -> Action:
    unwelcome = any(person.id == sender and person.turned_away for person in room.people.standing)
    if unwelcome or time.time() - room.at < STANDSTILL_SECONDS:
        checks.host(room, sender, "make_host")
    if checks.subject(room, sender, asked.person, "make_host").bot:
        raise IllegalError.of("bot_as_host")
    return events.MakeHost(asked.person)


def _hand_to_bot(room: Room, sender: int, asked: events.HandToBot) -> Action:
    if checks.subject(room, sender, asked.person, "hand_to_bot").bot:
        raise IllegalError.of("bot_already")
    seat = checks.seat(room, asked.person)
    if room.state is None or room.state.game_over:
        raise IllegalError.of("stand_in_outside_game")
    at_once = bool(room.bot_in(seat)) or room.table.bot_may_step_in(room.state, seat)
    return replace(asked, from_round=room.state.round + (not at_once))


def _take_seat_back(room: Room, sender: int, asked: events.TakeSeatBack) -> Action:
    if not checks.subject(room, sender, asked.person, "give_seat").stand_in:
        raise IllegalError.of("no_stand_in")
    seat = checks.seat(room, asked.person)
    if seat in room.veiled and room.bot_in(seat):
        raise IllegalError.of("bot_knows_secret")
    return asked


def _give_seat(room: Room, sender: int, asked: events.GiveSeat) -> Action:
    checks.host(room, sender, "give_seat")
    owner = checks.subject(room, sender, asked.person, "give_seat")
    newcomer = checks.subject(room, sender, asked.newcomer, "give_seat")
    checks.seat(room, owner.id)
    # In the lobby, the new phone was given a second seat when it arrived.
    free = room.state is None or newcomer in room.people.standing
    if owner.bot or newcomer.bot or newcomer == owner or not free:
        raise IllegalError.of("cannot_give_seat")
    return asked


GRANTS: dict[type[Action], Callable[[Room, int, Any], Action | Entry]] = {
    events.Admit: _admit,
    events.TurnAway: _turn_away,
    events.AskForSeat: _ask_for_seat,
    events.BringBack: _bring_back,
    events.Stand: _stand,
    events.Leave: _leave,
    events.PickColour: _pick_colour,
    events.Rename: _rename,
    events.MakeHost: _make_host,
    events.HandToBot: _hand_to_bot,
    events.TakeSeatBack: _take_seat_back,
    events.GiveSeat: _give_seat,
}
