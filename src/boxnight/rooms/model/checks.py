"""What many requests must satisfy. Each check refuses in a player's words."""

from boxnight.core.errors import IllegalError
from boxnight.core.game import Game
from boxnight.rooms.model.people import Person
from boxnight.rooms.model.room import Room


def host(room: Room, sender: int, deed: str) -> None:
    if sender != room.company.host:
        raise IllegalError(f"Only the host can {deed}.")


def subject(room: Room, sender: int, person_id: int, deed: str) -> Person:
    """The person whom a request is about: the sender, or anyone if the host sent it."""
    if person_id != sender:
        host(room, sender, deed)
    person = room.company.find(person_id)
    if person is None:
        raise IllegalError("They are not in this room any more.")
    return person


def seat(room: Room, person_id: int) -> int:
    found = room.company.seat_of(person_id)
    if found is None:
        raise IllegalError("That needs a seat at the table.")
    return found


def lobby(room: Room) -> None:
    if room.state is not None:
        raise IllegalError("That can only be done in the lobby.")


def between_games(room: Room) -> None:
    if room.playing:
        raise IllegalError("A game is being played.")


def fits(game: Game, players: int) -> None:
    if players > game.seats[-1]:
        raise IllegalError(f"{game.title} seats at most {game.seats[-1]} players.")
