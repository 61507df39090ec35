"""Shut the Box, a row of tiles for each player."""

from collections.abc import Iterator

from boxnight.core.phrases import names
from boxnight.core.svg import CHALK, INK, SHADE, WOOD, clipped, dot, label, picture, tile
from . import tiles
from .rules import State

# The places of a face's pips on a grid of three by three.
PIPS = {
    1: (4,),
    2: (2, 6),
    3: (2, 4, 6),
    4: (0, 2, 6, 8),
    5: (0, 2, 4, 6, 8),
    6: (0, 2, 3, 5, 6, 8),
}
_ROW, _STEP = 76, 36


def row(state: State, seat: int) -> str:
    up, full = state.boards[seat].up, tiles.full_row(state.rules.tiles)
    return " ".join(str(n) if n in up else "." * len(str(n)) for n in full)


def text(state: State) -> list[str]:
    players = enumerate(names(state.players))
    return [f"{row(state, seat)}  {name}: {_status(state, seat)}" for seat, name in players]


def svg(state: State, headline: str) -> str:
    shapes = []
    for seat, name in enumerate(names(state.players)):
        caption = f"{clipped(name, 20)}: {_status(state, seat)}"
        shapes += [label(0, seat * _ROW + 12, caption), *_board(state, seat, seat * _ROW + 20)]
    return picture(headline, len(state.players) * _ROW, shapes)


def _status(state: State, seat: int) -> str:
    board = state.boards[seat]
    parts = [f"score {state.scores()[seat]}", f"won {state.wins[seat]}"]
    if board.out:
        parts.append("sitting out")
    elif board.done:
        parts.append("Done" if board.up else "shut the box")
    elif board.must_flip:
        parts.append(f"rolled {' + '.join(map(str, board.dice))}")
    return ", ".join(parts)


def _board(state: State, seat: int, y: int) -> Iterator[str]:
    board = state.boards[seat]
    for number in tiles.full_row(state.rules.tiles):
        x = (number - 1) * _STEP
        if number in board.up:
            yield tile(x, y, 32, 44, WOOD)
            yield label(x + 16, y + 29, number, INK, 20, "middle")
        else:
            yield tile(x, y + 30, 32, 14, SHADE)
    for place, face in enumerate(board.dice):
        x = state.rules.tiles * _STEP + 16 + place * 40
        yield tile(x, y + 5, 34, 34, CHALK)
        for pip in PIPS[face]:
            yield dot(x + 8 + pip % 3 * 9, y + 13 + pip // 3 * 9, 3, INK)
