"""Who may do what in a room: turns a request into an entry for the log, or refuses it."""

from collections.abc import Callable
from typing import Annotated, Any

import msgspec

from boxnight.errors import IllegalError, StaleError
from boxnight.game import Action, by_tag, read_tagged
from boxnight.games import find_game
from boxnight.rooms.events import Leave, PickColour, SetTable, Sit, Start, ToLobby
from boxnight.rooms.room import Entry, Room
from boxnight.text import typed

NAME_LIMIT = 40


class _SetTable(Action, frozen=True, tag="set_table"):
    game: Annotated[str | None, msgspec.Meta(description="the name of a game")] = None
    rules: Any = None


class _Start(Action, frozen=True, tag="start"):
    pass


def table_for(game_name: object, rules: object) -> SetTable:
    """With every default spelt out, so that a later change of default rewrites no game."""
    game = find_game(game_name)
    return SetTable(game.name, msgspec.to_builtins(game.read_rules(rules)))


def sit(room: Room, name: object, token_hash: str) -> Entry:
    event = Sit(typed(name, "A name", NAME_LIMIT))
    if room.state:
        raise IllegalError("This game has started. You can watch, and sit down for the next one.")
    _check_fits(room.table.game.name, len(room.people) + 1)
    return Entry(None, event, token_hash)


def decide(room: Room, person: int | None, request: dict[str, Any]) -> Entry:
    seat = room.seat_of(person)
    if person is None or seat is None:
        raise IllegalError("You are watching. Take a seat to play.")
    if "seat" in request:
        raise IllegalError("You always act for your own seat, so leave the seat out.")
    request = dict(request)
    moment = request.pop("moment", None)
    if moment is not None and moment != room.moment(seat):
        raise StaleError("The table has moved on since you chose that.")
    do = request.get("do")
    if isinstance(do, str) and do in _KINDS:
        wish = read_tagged(_KINDS, request, "A room")
        return Entry(person, _GRANTS[type(wish)](room, person, wish))
    if room.state is None:
        raise IllegalError("The game has not started yet.")
    return Entry(person, room.table.complete(room.state, seat, request))


def _set_table(room: Room, person: int, wish: _SetTable) -> Action:
    _check_host(room, person, "change the game")
    _check_lobby(room)
    event = table_for(wish.game or room.table.game.name, wish.rules)
    _check_fits(event.game, len(room.people))
    return event


def _pick_colour(room: Room, person: int, wish: PickColour) -> Action:
    _check_lobby(room)
    if any(other.colour == wish.colour and other.id != person for other in room.people):
        raise IllegalError("Someone else has that colour.")
    return wish


def _leave(room: Room, person: int, wish: Leave) -> Action:
    if wish.person != person:
        _check_host(room, person, "free someone else's seat")
    _check_lobby(room)
    if room.seat_of(wish.person) is None:
        raise IllegalError("They have already left.")
    return wish


def _start(room: Room, person: int, wish: _Start) -> Action:
    _check_host(room, person, "start the game")
    _check_between_games(room)
    names = tuple(sat.name for sat in room.people)
    return Start(room.table.game.name, names, msgspec.to_builtins(room.rules))


def _to_lobby(room: Room, person: int, wish: ToLobby) -> Action:
    _check_host(room, person, "change the table")
    _check_between_games(room)
    return wish


_GRANTS: dict[type[Action], Callable[[Room, int, Any], Action]] = {
    _SetTable: _set_table,
    PickColour: _pick_colour,
    Leave: _leave,
    _Start: _start,
    ToLobby: _to_lobby,
}
_KINDS = by_tag(*_GRANTS)


def _check_host(room: Room, person: int, deed: str) -> None:
    if person != room.host:
        raise IllegalError(f"Only the host can {deed}.")


def _check_lobby(room: Room) -> None:
    if room.state:
        raise IllegalError("That can only be done in the lobby.")


def _check_between_games(room: Room) -> None:
    if room.state and not room.state.game_over:
        raise IllegalError("A game is being played.")


def _check_fits(game_name: str, players: int) -> None:
    game = find_game(game_name)
    if players > game.seats[-1]:
        raise IllegalError(f"{game.title} seats at most {game.seats[-1]} players.")
