"""The game record: JSON Lines, a header and then one action a line."""

import json
import re
from collections import deque
from collections.abc import Iterator, Sequence
from typing import Annotated, Any

import msgspec

from . import files
from .errors import BoxnightError, LineError, MalformedError
from .game import Action, Game, State
from .table import Table, Tables
from .validation import read_object, read_struct

FORMAT = 2  # the newest; a record is written in the oldest that holds it, for older readers

# Any of these near the start of a file that cannot be read marks it as a damaged record.
_SIGNS = r'"players": ?\["|"do": ?"|\{"format": ?\d+,|\{\W*game\W+(%s)'
_START_BYTES = 1000


class _NoRecordError(LineError):
    """The whole file is at fault, so no line is named to a player."""

    def __str__(self) -> str:
        return self.why


class _Header(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    game: Annotated[str, msgspec.Meta(description="game")]
    players: Annotated[tuple[str, ...], msgspec.Meta(description="names")]
    rules: Any = None
    format: Annotated[int, msgspec.Meta(ge=1, description="version")] = 1


def lines(
    table: Table, opening: Any, actions: Sequence[Action], *, reveal: bool = False
) -> Iterator[str]:
    """The text as a spectator may know it, unless told to reveal the unfinished round."""
    state, finished = opening, 0
    for played, action in enumerate(actions, start=1):
        state = state.apply(action)
        yield ""  # a server pauses here, in the middle of a long round
        if reveal or state.round_over:
            finished = played
    # The format is that of what is shown, or it would tell of what is concealed.
    shown = [*actions[:finished], *map(table.conceal, actions[finished:])]
    oldest, rules = table.record_rules(opening.rules)
    version = max([oldest, *map(table.record_format, shown)])
    header = {"format": version, "game": table.game.name, "players": opening.players}
    yield _line(header | {"rules": rules})
    yield from (_line(each.fields()) for each in shown)


def steps(data: bytes, tables: Tables) -> Iterator[tuple[Action | None, State]]:
    """A record's opening state, then each action with the state after it.

    Raises LineError on reaching a bad line.
    """
    played = _steps(data, tables)
    try:
        opening = next(played, None)
    except LineError:
        # Without its zero bytes, ASCII reads the same in every Unicode encoding.
        if re.search((_SIGNS % "|".join(tables)).encode(), data[:_START_BYTES].replace(b"\0", b"")):
            raise
        raise _NoRecordError(1, MalformedError.of("not_a_record")) from None
    if opening is None:
        raise _NoRecordError(1, MalformedError.of("empty_record"))
    yield opening
    yield from played


def _steps(data: bytes, tables: Tables) -> Iterator[tuple[Action | None, State]]:
    playing: tuple[Game, State] | None = None
    for number, line in enumerate(files.lines(data), start=1):
        if not line.strip():
            continue
        action = None
        try:
            if playing is None:
                playing = _open(read_object(line, "header"), tables)
            else:
                game, state = playing
                action = game.read_action(read_object(line, "action"))
                playing = game, state.apply(action)
        except BoxnightError as error:
            raise LineError(number, error) from None
        yield action, playing[1]


def replay(data: bytes, tables: Tables) -> State:
    """The state at the end of a record. Raises LineError for its first bad line."""
    return deque(steps(data, tables), maxlen=1)[0][1]


def _open(fields: dict[str, Any], tables: Tables) -> tuple[Game, State]:
    # A newer format may have other fields, so its number is judged before they are.
    version = fields.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise MalformedError.of("record_too_new", format=version, newest=FORMAT)
    header = read_struct(_Header, fields, "header")
    game = tables.find(header.game).game
    return game, game.start(header.players, game.read_rules(header.rules))


def _line(fields: dict[str, Any]) -> str:
    return json.dumps(fields, ensure_ascii=False) + "\n"
