"""Shut the Box, a row of tiles for each player."""

from collections.abc import Iterator, Sequence

from boxnight.core import svg as canvas
from boxnight.core.svg import dot, label, tile
from boxnight.shut_the_box import View, tiles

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


def row(view: View, seat: int) -> str:
    up = view.boards[seat].up
    return " ".join(str(n) if n in up else "." * len(str(n)) for n in _full_row(view))


def text(players: Sequence[str], view: View, wins: Sequence[int]) -> list[str]:
    return [
        f"{row(view, seat)}  {name}: {_status(view, seat, wins[seat])}"
        for seat, name in enumerate(players)
    ]


def svg(headline: str, players: Sequence[str], view: View, wins: Sequence[int]) -> str:
    shapes = []
    for seat, name in enumerate(players):
        caption = f"{canvas.clipped(name, 20)}: {_status(view, seat, wins[seat])}"
        shapes += [label(0, seat * _ROW + 12, caption), *_board(view, seat, seat * _ROW + 20)]
    return canvas.picture(headline, len(players) * _ROW, shapes)


def _full_row(view: View) -> tiles.Tiles:
    return tiles.full_row(view.rules.tiles)


def _status(view: View, seat: int, wins: int) -> str:
    board = view.boards[seat]
    parts = [f"score {tiles.score(board.up, view.rules.scoring)}", f"won {wins}"]
    if board.out:
        parts.append("sitting out")
    elif board.done:
        parts.append("Done" if board.up else "shut the box")
    elif board.must_flip:
        parts.append(f"rolled {' + '.join(map(str, board.dice))}")
    return ", ".join(parts)


def _board(view: View, seat: int, y: int) -> Iterator[str]:
    board = view.boards[seat]
    for number in _full_row(view):
        x = (number - 1) * _STEP
        if number in board.up:
            yield tile(x, y, 32, 44, canvas.WOOD)
            yield label(x + 16, y + 29, number, canvas.INK, 20, "middle")
        else:
            yield tile(x, y + 30, 32, 14, canvas.SHADE)
    for place, face in enumerate(board.dice):
        x = view.rules.tiles * _STEP + 16 + place * 40
        yield tile(x, y + 5, 34, 34, canvas.CHALK)
        for pip in PIPS[face]:
            yield dot(x + 8 + pip % 3 * 9, y + 13 + pip // 3 * 9, 3, canvas.INK)
