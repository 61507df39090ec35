"""A fixed way to play one row of tiles, as a table, and exactly where it leads."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..options import Goal
from . import positions
from .positions import (
    DICE_COUNTS,
    MOST_TILES,
    NOWHERE,
    THROWS,
    WAYS,
    Box,
    Floats,
    Ints,
)
from .solver import TIE, Solution, solve, worth_by_dice


@dataclass(frozen=True)
class Policy:
    box: Box
    dice: Ints  # by position: an index into DICE_COUNTS
    after: Ints  # by position and total - 1: the position after the flip, or NOWHERE

    def dice_count(self, position: int) -> int:
        return DICE_COUNTS[int(self.dice[position])]

    def endings(self, start: int) -> tuple[Floats, Floats]:
        """The chance of ending in each position, and of shutting with exactly 0, 1, ... flips."""
        size = self.box.size
        ending, shut_in = np.zeros(size), np.zeros(MOST_TILES + 1)
        here = np.array([start])
        chance: NDArray[Any] = np.ones(1)
        for flips in range(start.bit_count() + 1):
            if not here.size:
                break
            shut_in[flips] = chance[0] if here[0] == 0 else 0
            after = self.after[here]
            flow = WAYS.T[self.dice[here]] * (chance / len(THROWS))[:, None]
            dead = after == NOWHERE
            ending[here] += (flow * dead).sum(axis=1)
            arriving = np.bincount(after[~dead], flow[~dead])
            here = np.flatnonzero(arriving)
            chance = arriving[here]
        return ending, shut_in


@lru_cache(maxsize=32)
def best_solution(box: Box, goal: Goal) -> Solution:
    return solve(box, goal)


@lru_cache(maxsize=32)
def best_policy(box: Box, goal: Goal) -> Policy:
    """Always the choice that the solver lists first."""
    solution = best_solution(box, goal)
    everywhere = np.arange(box.size)
    after = []
    for flips in positions.all_flips(box.flip):
        options = positions.after_flips(everywhere, flips[flips != 0])
        after.append(options[_first_best(solution.worth[options]), everywhere])
    sums = worth_by_dice(box, solution.worth, solution.final, everywhere)
    allowed = positions.dice_allowed(box.tiles, box.one_die)
    return Policy(box, _first_best(np.where(allowed, sums, -np.inf)), np.stack(after, axis=1))


def _first_best(worths: Floats) -> Ints:
    best = worths.max(axis=0)
    first: Ints = (worths >= best - TIE * np.abs(best)).argmax(axis=0)
    return first
