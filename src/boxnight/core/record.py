"""The game record: JSON Lines, a header and then one action a line."""

import json
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any

import msgspec

from boxnight.core import text
from boxnight.core.errors import BoxnightError, LineError, MalformedError
from boxnight.core.game import Action, Game, Rules, State
from boxnight.core.validation import read_object, read_struct
from boxnight.games import TABLES, find_game

FORMAT = 1

# Any of these near the start of a file that cannot be read marks it as a damaged record.
_SIGNS = re.compile(
    rf'\{{\W*game\W+({"|".join(TABLES)})|"players": ?\["|"do": ?"|\{{"format": ?\d+,'.encode()
)
_START_BYTES = 1000


class _NoRecordError(LineError):
    """The whole file is at fault, so no line is named to a player."""

    def __str__(self) -> str:
        return self.why


class _Header(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    game: Annotated[str, msgspec.Meta(description="game")]
    players: Annotated[tuple[str, ...], msgspec.Meta(description="names")]
    rules: Any = None
    format: Annotated[int, msgspec.Meta(ge=1, description="version")] = FORMAT


def write(game: Game, players: Sequence[str], rules: Rules, actions: Iterable[Action]) -> str:
    header = {
        "format": FORMAT,
        "game": game.name,
        "players": list(players),
        "rules": msgspec.to_builtins(rules),
    }
    lines = [header, *(action.fields() for action in actions)]
    return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)


def steps(data: bytes) -> Iterator[tuple[Action | None, State]]:
    """A record's opening state, then each action with the state after it.

    Raises LineError on reaching a bad line.
    """
    played = _steps(data)
    try:
        opening = next(played, None)
    except LineError:
        # Without its zero bytes, ASCII reads the same in every Unicode encoding.
        if _SIGNS.search(data[:_START_BYTES].replace(b"\0", b"")):
            raise
        raise _NoRecordError(1, MalformedError.of("not_a_record")) from None
    if opening is None:
        raise _NoRecordError(1, MalformedError.of("empty_record"))
    yield opening
    yield from played


def _steps(data: bytes) -> Iterator[tuple[Action | None, State]]:
    playing: tuple[Game, State] | None = None
    for number, line in enumerate(text.lines(data), start=1):
        if not line.strip():
            continue
        action = None
        try:
            if playing is None:
                playing = _open(read_object(line, "header"))
            else:
                game, state = playing
                action = game.read_action(read_object(line, "action"))
                playing = game, state.apply(action)
        except BoxnightError as error:
            raise LineError(number, error) from None
        yield action, playing[1]


def replay(data: bytes) -> State:
    """The state at the end of a record. Raises LineError for its first bad line."""
    return deque(steps(data), maxlen=1)[0][1]


def _open(fields: dict[str, Any]) -> tuple[Game, State]:
    # A newer format may have other fields, so its number is judged before they are.
    version = fields.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise MalformedError.of("record_too_new", format=version, newest=FORMAT)
    header = read_struct(_Header, fields, "header")
    game = find_game(header.game)
    return game, game.start(header.players, game.read_rules(header.rules))
