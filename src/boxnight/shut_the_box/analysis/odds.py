"""One seat's chance to win the round if it plays to win; in solitaire, its chance to shut."""

from collections.abc import Sequence

import numpy as np

from .. import tiles
from ..options import Rules
from ..tiles import Tiles
from ..view import Board
from . import positions
from .positions import (
    DICE_COUNTS,
    THROWS,
    TOTALS,
    Box,
    Floats,
    position_of,
)
from .rivals import chances_when_done, chances_when_shut
from .solver import worth_before_roll, worth_by_dice


class Odds:
    """The odds at one moment of a round that is still being played.

    They are those of the best plan that never looks at the rivals again. A player who does look
    again, as the expert does at every move, can only do better.
    """

    def __init__(self, rules: Rules, boards: Sequence[Board], seat: int) -> None:
        rivals = [board for other, board in enumerate(boards) if other != seat and not board.out]
        self._box = Box.of(rules)
        self.board = boards[seat]
        self._position = position_of(self.board.up)
        solitaire = len(boards) == 1
        self._when_done = (
            np.zeros(self._box.size) if solitaire else chances_when_done(rules, rivals)
        )
        self._when_shut = chances_when_shut(rules, self.board, rivals)
        self._after_flip = self._work_back()

    def chance(self) -> float:
        if self.board.out:
            return 0.0
        if not self.board.up:
            return _chance(self._when_shut[0])
        if self.board.done:
            return _chance(self._when_done[self._position])
        if self.board.must_flip:
            return self.after_roll(sum(self.board.dice))
        return max(self.dice().values())

    def after_roll(self, total: int) -> float:
        return max(self.flips(total).values(), default=_chance(self._when_done[self._position]))

    def flips(self, total: int) -> dict[Tiles, float]:
        """The chance after each flip of the seat's next roll, or of the dice that it holds."""
        return {
            flip: _chance(self._after_flip[self._position ^ position_of(flip)])
            for flip in tiles.flips(self.board.up, total, self._box.flip)
        }

    def dice(self) -> dict[int, float]:
        """The chance with each number of dice that the seat may roll."""
        here = np.array([self._position])
        sums = worth_by_dice(self._box, self._after_flip, self._when_done, here)[:, 0]
        return {
            count: _chance(sums[DICE_COUNTS.index(count)] / len(THROWS))
            for count in tiles.dice_counts(self.board.up, self._box.one_die)
        }

    def _work_back(self) -> Floats:
        """The chance in each position that is one flip away.

        Shutting late may be too late, so a position is solved once for each number of flips that
        can lead to it, the most first. Each pass reads only what the pass before it wrote.
        """
        box = self._box
        chances = np.full(box.size + 1, -np.inf)
        if self.board.done:
            return chances
        within = np.flatnonzero(np.arange(box.size) & ~self._position == 0)[1:]
        gone = within ^ self._position
        most = positions.scores(box.tiles, "count")[gone]
        fewest = -(-positions.scores(box.tiles, "sum")[gone] // TOTALS[-1])
        if box.flip != "any":
            fewest = np.maximum(fewest, -(-most // box.flip))
        for flips in range(len(self.board.up), 0, -1):
            here = within[(fewest <= flips) & (flips <= most)]
            if here.size:
                chances[here] = worth_before_roll(box, chances, self._when_done, here)
            chances[0] = self._when_shut[flips]
        return chances


def _chance(value: float) -> float:
    """Rounding can leave a certainty a hair above 1, or a lost cause a hair below 0."""
    return min(max(0.0, float(value)), 1.0)
