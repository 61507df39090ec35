"""What many requests must satisfy."""

from boxnight.core.errors import IllegalError
from boxnight.core.game import Game
from .people import Person
from .room import Room


def host(room: Room, sender: int, deed: str) -> None:
    if sender != room.people.host:
        raise IllegalError.of("host_only", deed=deed)


def subject(room: Room, sender: int, person_id: int, deed: str) -> Person:
    """The person whom a request is about: the sender, or anyone if the host sent it."""
    if person_id != sender:
        host(room, sender, deed)
    person = room.people.find(person_id)
    if person is None:
        raise IllegalError.of("person_gone")
    return person


def seat(room: Room, person_id: int) -> int:
    found = room.people.seat_of(person_id)
    if found is None:
        raise IllegalError.of("needs_a_seat")
    return found


def lobby(room: Room) -> None:
    if room.state is not None:
        raise IllegalError.of("not_in_lobby")


def between_games(room: Room) -> None:
    if room.playing:
        raise IllegalError.of("game_in_play")


def fits(game: Game, players: int) -> None:
    if players > game.seats[-1]:
        raise IllegalError.of("table_full", game=game.title, most=game.seats[-1])
