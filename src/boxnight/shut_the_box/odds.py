"""One seat's chance to win the round if it plays to win; in solitaire, its chance to shut."""

from collections.abc import Sequence

import numpy as np

from boxnight.shut_the_box import positions, tiles
from boxnight.shut_the_box.options import Rules
from boxnight.shut_the_box.positions import DICE_COUNTS, THROWS, TOTALS, Box, Floats, position_of
from boxnight.shut_the_box.rivals import chances_when_done, chances_when_shut
from boxnight.shut_the_box.solver import worth_before_roll, worth_by_dice
from boxnight.shut_the_box.tiles import Tiles
from boxnight.shut_the_box.view import Board


class Odds:
    """The odds at one moment of a round that is still being played."""

    def __init__(self, rules: Rules, boards: Sequence[Board], seat: int) -> None:
        rivals = [board for other, board in enumerate(boards) if other != seat]
        self._box = Box.of(rules)
        self._board = boards[seat]
        self._position = position_of(self._board.up)
        self._when_done = chances_when_done(rules, rivals)
        self._when_shut = chances_when_shut(rules, self._board, rivals)
        self._after_flip = self._work_back()

    def chance(self) -> float:
        if not self._board.up:
            return _chance(self._when_shut[0])
        if self._board.done:
            return _chance(self._when_done[self._position])
        return max((self.flips() if self._board.must_flip else self.dice()).values())

    def flips(self) -> dict[Tiles, float]:
        """The chance after each flip of the dice that the seat holds."""
        return {
            flip: _chance(self._after_flip[self._position ^ position_of(flip)])
            for flip in tiles.flips(self._board.up, sum(self._board.dice), self._box.flip)
        }

    def dice(self) -> dict[int, float]:
        """The chance with each number of dice that the seat may roll."""
        here = np.array([self._position])
        sums = worth_by_dice(self._box, self._after_flip, self._when_done, here)[:, 0]
        return {
            count: _chance(sums[DICE_COUNTS.index(count)] / len(THROWS))
            for count in tiles.dice_counts(self._board.up, self._box.one_die)
        }

    def _work_back(self) -> Floats:
        """The chance in each position that is one flip away.

        Shutting late may be too late, so a position is solved once for each number of flips that
        can lead to it, the most first. Each pass reads only what the pass before it wrote.
        """
        box = self._box
        chances = np.full(box.size + 1, -np.inf)
        if self._board.done:
            return chances
        within = np.flatnonzero(np.arange(box.size) & ~self._position == 0)[1:]
        gone = within ^ self._position
        most = positions.scores(box.tiles, "count")[gone]
        fewest = -(-positions.scores(box.tiles, "sum")[gone] // TOTALS[-1])
        if box.flip != "any":
            fewest = np.maximum(fewest, -(-most // box.flip))
        for flips in range(len(self._board.up), 0, -1):
            here = within[(fewest <= flips) & (flips <= most)]
            if here.size:
                chances[here] = worth_before_roll(box, chances, self._when_done, here)
            chances[0] = self._when_shut[flips]
        return chances


def _chance(value: float) -> float:
    """Rounding can leave a certainty a hair above 1."""
    return min(float(value), 1.0)
