"""Between a room's entries and the store's rows."""

import time
from typing import Any

import msgspec

from boxnight import record
from boxnight.game import Action, read_tagged
from boxnight.games import find_game
from boxnight.rooms.events import EVENTS, Event, SetTable, Start
from boxnight.rooms.room import Entry, Room, start
from boxnight.store.log import Row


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
    return Room.opened(msgspec.json.decode(first.action, type=SetTable), first.at)


def to_entry(before: Room, row: Row) -> Entry:
    private = _private(row)
    fields = private.get("action") or msgspec.json.decode(row.action)
    if row.game == before.games:
        action = before.table.game.read_action(fields)
    else:
        action = read_tagged(EVENTS, fields, "A room")
    return Entry(row.sender, action, private.get("token_hash"), private.get("latecomer"))


def public_record(rows: list[Row]) -> str:
    """The record of one game's rows. What was concealed appears once its round is over."""
    header = msgspec.json.decode(rows[0].action, type=Start)
    game = find_game(header.game)
    state = start(header)
    actions: list[Action] = []
    concealed: dict[int, Action] = {}
    for row in rows[1:]:
        action = game.read_action(msgspec.json.decode(row.action))
        actions.append(action)
        if whole := _private(row).get("action"):
            action = concealed[len(actions) - 1] = game.read_action(whole)
        state = state.apply(action)
        while state.round_over and concealed:
            place, revealed = concealed.popitem()
            actions[place] = revealed
    return record.write(game, header.players, game.read_rules(header.rules), actions)


def _private(row: Row) -> dict[str, Any]:
    return msgspec.json.decode(row.private, type=dict[str, Any]) if row.private else {}
