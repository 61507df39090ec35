"""Between a room's entries and the store's rows."""

import time
from collections.abc import Mapping
from typing import Any

import msgspec

from boxnight.core.chance import Chance
from boxnight.core.errors import MalformedError
from boxnight.core.game import Action, Game, Join, State, read_tagged
from boxnight.core.table import Table, Tables
from boxnight.store.log import Row
from ..model.events import EVENTS, Event, SetTable, Start
from ..model.room import Entry, Room

StruckNames = Mapping[int, tuple[int, str]]  # by person: when the host renamed them, and to what


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def first_row(event: SetTable) -> Row:
    return Row(1, None, time.time(), None, None, to_json(event), None)


def to_row(after: Room, entry: Entry, action_id: str | None) -> Row:
    action, is_event = entry.action, isinstance(entry.action, Event)
    public = action if is_event else after.table.conceal(action)
    private: dict[str, object] = {} if public is action else {"action": action}
    if entry.token_hash:
        private["token_hash"] = entry.token_hash
    if entry.latecomer is not None:
        private["latecomer"] = entry.latecomer
    return Row(
        seq=after.seq,
        game=None if is_event and not isinstance(action, Start) else after.games,
        at=after.at,
        sender=entry.sender,
        action_id=action_id,
        action=to_json(public),
        private=to_json(private) if private else None,
    )


def opened(first: Row, tables: Tables, chance: Chance) -> Room:
    if first.seq != 1:
        raise MalformedError.of("row_missing")
    return Room.opened(msgspec.json.decode(first.action, type=SetTable), first.at, tables, chance)


def to_entry(before: Room, row: Row) -> Entry:
    if row.seq != before.seq + 1:
        raise MalformedError.of("row_missing")
    private = _private(row)
    kinds = before.table.game.actions if row.game == before.games else EVENTS
    action = read_tagged(kinds, private["action"], "A room")
    return Entry(row.sender, action, private.get("token_hash"), private.get("latecomer"))


def played(game: Game, row: Row, struck: StruckNames) -> Action:
    """The whole action in a game's row. A name that the host has since changed is as changed."""
    private = _private(row)
    action = game.read_action(private["action"])
    if isinstance(action, Join):
        return Join(_name(private["latecomer"], action.name, row, struck))
    return action


def dealt(tables: Tables, first: Row, struck: StruckNames) -> tuple[Table, State]:
    """The table and the opening state in a game's first row, with names as in `played`."""
    header = msgspec.json.decode(first.action, type=Start)
    seated = zip(header.people, header.players, strict=True)
    table, players = tables.find(header.game), [_name(*each, first, struck) for each in seated]
    return table, table.game.start(players, table.game.read_rules(header.rules))


def _name(person: int, name: str, row: Row, struck: StruckNames) -> str:
    seq, new_name = struck.get(person, (0, name))
    return new_name if seq > row.seq else name


def _private(row: Row) -> dict[str, Any]:
    """With the whole action, whether or not some of it was concealed."""
    private = msgspec.json.decode(row.private, type=dict[str, Any]) if row.private else {}
    return {"action": msgspec.json.decode(row.action), **private}
