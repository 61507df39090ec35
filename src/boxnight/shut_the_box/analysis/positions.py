"""The rules of one row of tiles, as arrays over all its positions.

A position is the tiles up as bits: tile 1 is the lowest bit, and 0 is a shut box.
"""

from functools import lru_cache
from itertools import product
from typing import Any, Self

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from .. import tiles
from ..options import FlipLimit, OneDie, Rules, Scoring
from ..tiles import Tiles

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]

MOST_TILES = 12
TOTALS = range(1, 13)
DICE_COUNTS = (2, 1)  # the usual number first, so that it wins a tie
THROWS = tuple(product(range(1, 7), repeat=2))  # one die is the first of the two
# WAYS[total - 1, choice]: how many of the throws make that total with DICE_COUNTS[choice] dice.
WAYS = np.array(
    [
        [sum(sum(throw[:count]) == total for throw in THROWS) for count in DICE_COUNTS]
        for total in TOTALS
    ]
)
NOWHERE = -1  # where an impossible flip leads; as an index, the spare last entry of a table

_HIGHEST_WITH_ONE_DIE = 6


class Box(Struct, frozen=True):
    """The options that decide what one player can do."""

    tiles: int = 9
    flip: FlipLimit = 2
    one_die: OneDie = "never"

    @classmethod
    def of(cls, rules: Rules) -> Self:
        return cls(rules.tiles, rules.flip, rules.one_die)

    @property
    def size(self) -> int:
        return 1 << self.tiles

    @property
    def full(self) -> int:
        return self.size - 1


def position_of(up: Tiles) -> int:
    return sum(1 << tile - 1 for tile in up)


def tiles_of(position: int) -> Tiles:
    return tuple(bit + 1 for bit in range(position.bit_length()) if position >> bit & 1)


@lru_cache(maxsize=64)
def scores(count: int, scoring: Scoring) -> Ints:
    """The score of each position. The largest has 15 digits, which a float holds exactly."""
    table = np.zeros(1 << count, dtype=np.int64)
    for tile in tiles.full_row(count):
        # Each scoring takes a higher tile by scaling what is there and adding that tile's score.
        alone = tiles.score((tile,), scoring)
        scale = tiles.score((1, tile), scoring) - alone
        lower = 1 << tile - 1
        table[lower : 2 * lower] = table[:lower] * scale + alone
    return table


@lru_cache(maxsize=64)
def dice_allowed(count: int, one_die: OneDie) -> NDArray[np.bool_]:
    """For each of DICE_COUNTS and each position, whether it may be rolled there."""
    allowed = np.zeros((len(DICE_COUNTS), 1 << count), dtype=np.bool_)
    allowed[0] = True
    if one_die != "never":
        for position in range(1 << min(count, _HIGHEST_WITH_ONE_DIE)):
            counts = tiles.dice_counts(tiles_of(position), one_die)
            allowed[:, position] = [choice in counts for choice in DICE_COUNTS]
    return allowed


@lru_cache(maxsize=2)
def all_flips(limit: FlipLimit) -> Ints:
    """Every flip as bits: a row for each total, in the order of the rules, then zeros."""
    rows: list[list[int]] = [[] for _ in TOTALS]
    # Growing each flip by one higher tile is many times faster than searching all combinations.
    flips = [(0, 0)]
    for _ in range(MOST_TILES if limit == "any" else limit):
        flips = [
            (bits | 1 << tile - 1, total + tile)
            for bits, total in flips
            for tile in range(bits.bit_length() + 1, TOTALS.stop - total)
        ]
        for bits, total in flips:
            rows[total - 1].append(bits)
    return np.array([row + [0] * (len(rows[-1]) - len(row)) for row in rows], dtype=np.int16)


def after_flips(here: Ints, flips: Ints) -> Ints:
    """Where each flip (a row) leads from each position (a column)."""
    column = flips[:, None]
    after = here.astype(np.int16) ^ column
    # Multiplying is several times faster than np.where on a mask this irregular.
    after |= (after & column != 0) * np.int16(NOWHERE)
    return after
