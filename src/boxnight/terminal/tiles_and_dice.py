"""Tiles and dice in box-drawing characters, or in ASCII."""

from collections.abc import Sequence

from rich.text import Text

from boxnight.shut_the_box.drawing import PIPS
from boxnight.shut_the_box.tiles import Tiles, full_row
from .screen import Screen

_DIE_WIDTH = 10


def board(screen: Screen, up: Tiles, count: int, dice: Sequence[int]) -> Text:
    """The dice lie beside the tiles, or under them where the terminal is narrow."""
    beside = 2 + _DIE_WIDTH * 2
    inner = 3 if 5 * count + beside <= screen.width else 2
    tiles = _side_by_side([_tile(screen, n, n in up, inner) for n in full_row(count)])
    if (inner + 2) * count > screen.width:
        tiles = [Text(" ".join(str(n) if n in up else "." for n in full_row(count)), "bold")]
    if not dice:
        return _stacked(tiles)
    thrown = _side_by_side([_die(screen, face) for face in dice])
    if (inner + 2) * count + beside > screen.width:
        return _stacked([*tiles, *thrown])
    gap = Text(" " * (inner + 2) * count)
    return _stacked(_side_by_side([[gap, *tiles, gap], [Text(" ")] * len(thrown), thrown]))


def _tile(screen: Screen, number: int, up: bool, inner: int) -> list[Text]:
    if up:
        return [Text(line, "bold yellow") for line in _framed(screen, [f"{number:>2}"], inner)]
    flat = f" {screen.either('▁', '_') * inner} "
    return [Text(" " * len(flat)), Text(" " * len(flat)), Text(flat, "dim")]


def _die(screen: Screen, face: int) -> list[Text]:
    spots = [screen.either("●", "o") if place in PIPS[face] else " " for place in range(9)]
    rows = [" " + " ".join(spots[start : start + 3]) for start in (0, 3, 6)]
    return [Text(f" {line}", "bold") for line in _framed(screen, rows, 7)]


def _framed(screen: Screen, rows: list[str], inner: int) -> list[str]:
    frame = screen.box
    sides = (f"{frame.mid_left}{row:<{inner}}{frame.mid_right}" for row in rows)
    return [frame.get_top([inner]), *sides, frame.get_bottom([inner])]


def _side_by_side(blocks: list[list[Text]]) -> list[Text]:
    return [Text().join(pieces) for pieces in zip(*blocks, strict=True)]


def _stacked(lines: list[Text]) -> Text:
    for line in lines:
        line.rstrip()
    return Text("\n", no_wrap=True, overflow="crop").join(lines)
