"""Best play for one row of tiles, by working back from the shut box."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from math import lcm
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import tiles
from ..options import FlipLimit, Goal
from ..tiles import Tiles
from . import positions
from .engines import Engine
from .positions import (
    DICE_COUNTS,
    THROWS,
    TOTALS,
    WAYS,
    Box,
    Ints,
    position_of,
)

Value = float | Fraction
# By position, and more is better: floats, or Python integers when the answer must be exact.
Worth = NDArray[Any]

# Two floats this close, relative to their size, differ by rounding alone.
TIE = 1e-12
# More positions than this need arrays so large that fetching the memory outweighs the arithmetic.
_AT_ONCE = 192


@dataclass(frozen=True)
class Solution:
    """The value of every position under best play.

    >>> solve(Box(), "shut", exact=True).value((1, 2))
    Fraction(1, 18)
    """

    box: Box
    final: Worth  # of ending in each position
    worth: Worth  # of being about to roll there, and then -inf for NOWHERE
    unit: Value  # turns a worth into a value; negative where a low value is good

    def value(self, up: Tiles) -> Value:
        return self._value(self.worth.item(position_of(up)))

    def moves(self, up: Tiles, total: int) -> list[tuple[Tiles, Value]]:
        """Each flip for a roll with the value that it leaves, best first."""
        left = {
            flip: self.worth.item(position_of(up) ^ position_of(flip))
            for flip in tiles.flips(up, total, self.box.flip)
        }
        return [(flip, self._value(left[flip])) for flip in self._best_first(left)]

    def value_after_roll(self, up: Tiles, total: int) -> Value:
        moves = self.moves(up, total)
        return moves[0][1] if moves else self._value(self.final.item(position_of(up)))

    def dice(self, up: Tiles) -> list[tuple[int, Value]]:
        """Each number of dice that may be rolled with its value, best first."""
        here = np.array([position_of(up)])
        sums = worth_by_dice(self.box, self.worth, self.final, here)[:, 0].tolist()
        left = {n: sums[DICE_COUNTS.index(n)] for n in tiles.dice_counts(up, self.box.one_die)}
        return [(n, self._value(left[n]) / len(THROWS)) for n in self._best_first(left)]

    def _value(self, worth: float) -> Value:
        return worth * self.unit + 0  # adding 0 turns -0.0 into 0.0

    def _best_first(self, worths: dict[Any, float]) -> list[Any]:
        """Equals keep their order, whichever way rounding has nudged them."""
        slack = 0 if isinstance(self.unit, Fraction) else TIE
        return sorted(
            worths,
            key=lambda choice: sum(
                other - worths[choice] > slack * abs(other) for other in worths.values()
            ),
        )


def solve(box: Box, goal: Goal, *, exact: bool = False, engine: Engine = "numpy") -> Solution:
    """Play for the best chance to shut the box, or for the lowest expected score."""
    final = np.arange(box.size) == 0 if goal == "shut" else positions.scores(box.tiles, goal)
    if exact:
        return solve_exactly(box, final.tolist(), lowest=goal != "shut")
    return solve_for(box, final, lowest=goal != "shut", engine=engine)


def solve_for(
    box: Box, values: NDArray[Any], *, lowest: bool = False, engine: Engine = "numpy"
) -> Solution:
    """Play for the highest (or lowest) mean of `values`, one for each position to end in."""
    unit = -1.0 if lowest else 1.0
    final = values.astype(np.float64) * unit
    if engine == "numpy":
        return Solution(box, final, _sweep(box, final), unit)
    from .kernels import sweep

    allowed = positions.dice_allowed(box.tiles, box.one_die)
    return Solution(box, final, sweep(final, positions.all_flips(box.flip), WAYS, allowed), unit)


def solve_exactly(box: Box, values: Sequence[int | Fraction], *, lowest: bool = False) -> Solution:
    """As `solve_for`, in fractions."""
    # A round has at most one roll a tile, so at this scale every worth is a whole number.
    scale = len(THROWS) ** box.tiles * lcm(*(value.denominator for value in values))
    scale *= -1 if lowest else 1
    final = np.array([int(value * scale) for value in values], dtype=object)
    return Solution(box, final, _sweep(box, final), Fraction(1, scale))


def worth_by_dice(box: Box, worth: Worth, final: Worth, here: Ints) -> Worth:
    """For each of DICE_COUNTS and each position, the sum over all throws of the best flip's worth.

    `worth` is that of the positions which a flip leads to.
    """
    flips, runs = _flips_in_runs(box.flip)
    options = worth.take(positions.after_flips(here, flips))
    best = options[: len(TOTALS)]
    for start, end in runs:
        highest_totals = best[start - end :]
        np.maximum(highest_totals, options[start:end], out=highest_totals)
    sums: Worth = WAYS.T @ np.where(best == -np.inf, final.take(here), best)
    return sums


def worth_before_roll(box: Box, worth: Worth, final: Worth, here: Ints) -> Worth:
    sums = worth_by_dice(box, worth, final, here)
    if box.one_die == "never":
        best = sums[0]
    else:
        allowed = positions.dice_allowed(box.tiles, box.one_die).take(here, axis=1)
        best = np.where(allowed, sums, -np.inf).max(axis=0)
    mean: Worth = best // len(THROWS) if best.dtype == object else best / len(THROWS)
    return mean


@lru_cache(maxsize=2)
def _flips_in_runs(limit: FlipLimit) -> tuple[Ints, list[tuple[int, int]]]:
    """Each total's first flip, then each second flip and so on, and the bounds of the later runs.

    A higher total never has fewer flips, so each run belongs to the highest totals.
    """
    table = positions.all_flips(limit).T
    return table[table != 0], list(pairwise(np.count_nonzero(table, axis=1).cumsum().tolist()))


def _sweep(box: Box, final: Worth) -> Worth:
    """A flip leaves fewer tiles, so all positions with as many tiles up are solved at once."""
    worth = np.full(box.size + 1, -np.inf, dtype=final.dtype)
    worth[0] = final[0]
    tiles_up = positions.scores(box.tiles, "count")
    for count in range(1, box.tiles + 1):
        layer = np.flatnonzero(tiles_up == count)
        for start in range(0, len(layer), _AT_ONCE):
            here = layer[start : start + _AT_ONCE]
            worth[here] = worth_before_roll(box, worth, final, here)
    return worth
