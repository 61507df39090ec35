"""The coach: each choice that a seat has, with its chance of winning the round."""

from typing import TypeVar

from msgspec import Struct

from .. import tiles
from ..tiles import Tiles
from ..view import View
from .odds import Odds
from .policy import best_solution
from .positions import Box
from .solver import TIE, Value

_Choice = TypeVar("_Choice")


class FlipHint(Struct, frozen=True):
    tiles: Tiles
    chance: float
    best: bool


class DiceHint(Struct, frozen=True):
    count: int
    chance: float
    best: bool


class Hints(Struct, frozen=True):
    """In the order of the view's `flips` or `dice_counts`, with exactly one marked best."""

    flips: tuple[FlipHint, ...] = ()
    dice: tuple[DiceHint, ...] = ()


def hints(view: View) -> Hints:
    """Empty unless the view's seat can roll or flip. In solitaire a chance is that of shutting."""
    if view.seat is None or view.can not in ("roll", "flip"):
        return Hints()
    return hints_from(Odds(view.rules, view.boards, view.seat), view)


def hints_from(odds: Odds, view: View) -> Hints:
    """As `hints`, for a seat that can roll or flip and whose odds are at hand."""
    board = odds.board
    for_score = best_solution(Box.of(view.rules), view.rules.scoring)
    if view.can == "roll":
        by_count = odds.dice()
        count = _best(by_count, dict(for_score.dice(board.up)))
        return Hints(dice=tuple(DiceHint(n, chance, n == count) for n, chance in by_count.items()))
    by_flip = odds.flips(sum(board.dice))
    best = _best(by_flip, {f: for_score.value(tiles.without(board.up, f)) for f in by_flip})
    return Hints(flips=tuple(FlipHint(f, chance, f == best) for f, chance in by_flip.items()))


def loss(best: float, taken: float) -> float:
    """How much chance a choice gave up, and 0 if only rounding tells the two apart."""
    return best - taken if best - taken > TIE * best else 0.0


def _best(chances: dict[_Choice, float], scores: dict[_Choice, Value]) -> _Choice:
    """When the chances are level, as in a round already won or lost, play for a low score."""
    top = max(chances.values())
    return min(
        (c for c, chance in chances.items() if not loss(top, chance)), key=scores.__getitem__
    )
