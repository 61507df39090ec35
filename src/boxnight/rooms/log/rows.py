"""Between a room's entries and the store's rows."""

import time
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

import msgspec

from boxnight.core import record
from boxnight.core.errors import MalformedError
from boxnight.core.game import Action, Join, read_tagged
from boxnight.games import find_game
from boxnight.rooms.model.events import EVENTS, Event, SetTable, Start
from boxnight.rooms.model.room import Entry, Room, start
from boxnight.store.log import Row

_LINES_A_PART = 100

StruckNames = Mapping[int, tuple[int, str]]  # by person: when the host renamed them, and to what


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def first_row(event: SetTable) -> Row:
    return Row(1, None, time.time(), None, None, to_json(event), None)


def to_row(after: Room, entry: Entry, action_id: str | None) -> Row:
    action = public = entry.action
    in_game = isinstance(action, Start) or not isinstance(action, Event)
    if not isinstance(action, Event):
        public = after.table.conceal(action)
    private: dict[str, object] = {}
    if public is not action:
        private["action"] = action
    if entry.token_hash:
        private["token_hash"] = entry.token_hash
    if entry.latecomer is not None:
        private["latecomer"] = entry.latecomer
    return Row(
        seq=after.seq,
        game=after.games if in_game else None,
        at=after.at,
        sender=entry.sender,
        action_id=action_id,
        action=to_json(public),
        private=to_json(private) if private else None,
    )


def opened(first: Row) -> Room:
    if first.seq != 1:
        raise MalformedError.of("row_missing")
    return Room.opened(msgspec.json.decode(first.action, type=SetTable), first.at)


def to_entry(before: Room, row: Row) -> Entry:
    if row.seq != before.seq + 1:
        raise MalformedError.of("row_missing")
    private = _private(row)
    fields = private.get("action") or msgspec.json.decode(row.action)
    if row.game == before.games:
        action = before.table.game.read_action(fields)
    else:
        action = read_tagged(EVENTS, fields, "A room")
    return Entry(row.sender, action, private.get("token_hash"), private.get("latecomer"))


class PublicRecord:
    """The record of one game's rows. What was concealed appears once its round is over.

    A name that the host has since changed appears as changed.
    """

    def __init__(self, first: Row, struck: StruckNames) -> None:
        self._struck = struck
        self._header = msgspec.json.decode(first.action, type=Start)
        seated = zip(self._header.people, self._header.players, strict=True)
        self._players = [self._name(person, name, first) for person, name in seated]
        self._game = find_game(self._header.game)
        self._state = start(self._header)
        self._actions: list[Action] = []
        self._concealed: dict[int, Action] = {}

    def add(self, row: Row) -> None:
        action = self._game.read_action(msgspec.json.decode(row.action))
        if isinstance(action, Join):
            action = Join(self._name(_private(row)["latecomer"], action.name, row))
        self._actions.append(action)
        if whole := _private(row).get("action"):
            action = self._concealed[len(self._actions) - 1] = self._game.read_action(whole)
        self._state = self._state.apply(action)
        while self._state.round_over and self._concealed:
            place, revealed = self._concealed.popitem()
            self._actions[place] = revealed

    def parts(self) -> Iterator[str]:
        """Its text, a few lines at a time."""
        rules = self._game.read_rules(self._header.rules)
        write = partial(record.write, self._game, self._players, rules)
        yield (header := write([]))
        for first in range(0, len(self._actions), _LINES_A_PART):
            yield write(self._actions[first : first + _LINES_A_PART]).removeprefix(header)

    def _name(self, person: int, name: str, row: Row) -> str:
        seq, new_name = self._struck.get(person, (0, name))
        return new_name if seq > row.seq else name


def _private(row: Row) -> dict[str, Any]:
    return msgspec.json.decode(row.private, type=dict[str, Any]) if row.private else {}
