"""The host's requests about the table: the game, its bots, its timer, and starting."""

from collections.abc import Callable
from itertools import count
from typing import Annotated, Any

import msgspec

from boxnight.core.bot import Level
from boxnight.core.game import Action, Game
from . import checks, events
from .address import find_address
from .room import Room

_BOT_NAMES: dict[Level, tuple[str, ...]] = {
    "easy": ("Pip", "Button", "Acorn", "Pebble", "Sprout", "Bobbin"),
    "normal": ("Maple", "Juniper", "Rowan", "Clover", "Bramble", "Sorrel"),
    "expert": ("Abacus", "Sextant", "Gambit", "Cipher", "Vernier", "Quill"),
}


class _SetTable(Action, frozen=True, tag="set_table"):
    game: Annotated[str | None, msgspec.Meta(description="game")] = None
    rules: Any = None
    people: Annotated[tuple[int, ...], msgspec.Meta(description="people")] = ()


class _AddBot(Action, frozen=True, tag="add_bot"):
    level: Level = "normal"


class _Start(Action, frozen=True, tag="start"):
    pass


class _ToLobby(Action, frozen=True, tag="to_lobby"):
    pass


def table_for(game: Game, rules: object) -> events.SetTable:
    """With every default spelt out, so that a later change of default rewrites no game."""
    return events.SetTable(game.name, msgspec.to_builtins(game.read_rules(rules)))


def _set_table(room: Room, sender: int, asked: _SetTable) -> Action:
    checks.host(room, sender, "set_table")
    checks.lobby(room)
    game = room.tables.find(asked.game or room.table.game.name).game
    event = table_for(game, asked.rules)
    checks.fits(game, len(room.people.seated))
    # Seats may have shifted while the request was on its way.
    moved = {
        name: room.people.seat_of(asked.people[event.rules[name]]) or 0
        for name in game.seat_options
        if event.rules[name] < len(asked.people)
    }
    return events.SetTable(game.name, event.rules | moved)


def _set_timer(room: Room, sender: int, asked: events.SetTimer) -> Action:
    checks.host(room, sender, "set_timer")
    return asked


def _set_address(room: Room, sender: int, asked: events.SetAddress) -> Action:
    checks.host(room, sender, "set_address")
    return events.SetAddress(None if asked.url is None else str(find_address(asked.url)))


def _add_bot(room: Room, sender: int, asked: _AddBot) -> Action:
    checks.host(room, sender, "add_bot")
    checks.lobby(room)
    checks.fits(room.table.game, len(room.people.seated) + 1)
    taken = {person.name for person in room.people.everyone}
    names = (f"{name} {n}".removesuffix(" 1") for n in count(1) for name in _BOT_NAMES[asked.level])
    return events.Arrive(next(name for name in names if name not in taken), bot=asked.level)


def _start(room: Room, sender: int, asked: _Start) -> Action:
    checks.host(room, sender, "start")
    checks.between_games(room)
    game = room.table.game
    lineup = room.people.lineup(game.seats[-1])
    rules = msgspec.to_builtins(room.rules_for(lineup))
    nobody_came = {name: 0 for name in game.seat_options if rules[name] >= len(lineup)}
    return events.Start(
        game.name,
        players=tuple(person.name for person in lineup),
        rules=rules | nobody_came,
        people=tuple(person.id for person in lineup),
    )


def _to_lobby(room: Room, sender: int, asked: _ToLobby) -> Action:
    checks.host(room, sender, "to_lobby")
    checks.between_games(room)
    lineup = room.people.lineup(room.table.game.seats[-1])
    return events.ToLobby(tuple(person.id for person in lineup))


GRANTS: dict[type[Action], Callable[[Room, int, Any], Action]] = {
    _SetTable: _set_table,
    events.SetTimer: _set_timer,
    events.SetAddress: _set_address,
    _AddBot: _add_bot,
    _Start: _start,
    _ToLobby: _to_lobby,
}
