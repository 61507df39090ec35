"""The chance that each way of finishing wins the round, given the rivals' boards.

The one guess: every rival plays for the lowest expected score, whatever the others do. Their
results are then independent, so the chance of beating them all is a product. In a race, everyone
is taken to flip at the same speed.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ..options import Rules, Scoring
from ..view import Board
from . import positions
from .policy import best_policy
from .positions import MOST_TILES, Box, Floats, Ints, position_of

_FLIPS = np.arange(MOST_TILES + 1)
# A dead heat in a race is drawn by lot: the chance of winning it is the mean, over a lot from 0
# to 1, of a polynomial with one factor a rival. Gauss's four points are exact up to seven rivals.
_POINTS, _WEIGHTS = np.polynomial.legendre.leggauss(4)
_LOTS, _LOT_WEIGHTS = (_POINTS + 1) / 2, _WEIGHTS / 2


def chances_when_done(rules: Rules, rivals: Sequence[Board]) -> Floats:
    """By position: the chance to win after a dead roll there. Ties win."""
    box = Box.of(rules)
    chances = np.ones(box.size)
    for rival in rivals:
        if rival.done:
            scores = positions.scores(box.tiles, rules.scoring)
            chances *= scores <= scores[position_of(rival.up)]
        else:
            chances *= _outlook(box, rules.scoring, _next_position(rules, rival))[0]
    return chances


def chances_when_shut(rules: Rules, own: Board, rivals: Sequence[Board]) -> Floats:
    """By the number of flips from now: the chance to win by shutting the box with the last."""
    if rules.pace == "turns" or not rivals:
        return np.ones(len(_FLIPS))
    sooner, level = np.zeros((2, len(rivals), len(_FLIPS)))
    for row, rival in enumerate(rivals):
        if rival.done and rival.up:
            continue
        shut_before = _outlook(Box.of(rules), rules.scoring, _next_position(rules, rival))[1]
        # Beats are counted from the start of the round; a race is run from where everyone stands.
        lead = own.beats - rival.beats if rules.pace == "together" else 0
        flips = _FLIPS + (lead - rival.must_flip)
        sooner[row] = shut_before.take(flips, mode="clip")
        level[row] = shut_before.take(flips + 1, mode="clip") - sooner[row]
    if rules.pace == "together":
        return np.asarray((1 - sooner).prod(axis=0))
    chances: Floats = (1 - sooner[..., None] - level[..., None] * _LOTS).prod(axis=0) @ _LOT_WEIGHTS
    if own.must_flip:
        chances[1] = 1  # nobody has shut yet, so a flip that shuts now has won
    return chances


def _next_position(rules: Rules, rival: Board) -> int:
    """Where the rival will roll from, once any dice that they hold are played."""
    position = position_of(rival.up)
    if not rival.must_flip:
        return position
    return int(best_policy(Box.of(rules), rules.scoring).after[position, sum(rival.dice) - 1])


@lru_cache(maxsize=768)  # 25 MB if all are of 12 tiles
def _outlook(box: Box, scoring: Scoring, start: int) -> tuple[Floats, Floats]:
    """The chance of scoring no less than each position, and of shutting in fewer than n flips."""
    ending, shut_in = best_policy(box, scoring).endings(start)
    rank = _ranks(box.tiles, scoring)
    no_less = np.bincount(rank, ending)[::-1].cumsum()[::-1]
    return no_less[rank], np.concatenate(([0], shut_in.cumsum()))


@lru_cache(maxsize=32)
def _ranks(count: int, scoring: Scoring) -> Ints:
    scores = positions.scores(count, scoring)
    return np.searchsorted(np.sort(scores), scores)
