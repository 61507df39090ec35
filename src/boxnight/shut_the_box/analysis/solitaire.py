"""How a solitaire score compares with best play."""

from math import comb, fsum

from msgspec import Struct

from boxnight.core.errors import MalformedError
from ..options import Rules
from ..tiles import full_row
from .policy import best_solution
from .positions import Box


class SolitaireReview(Struct, frozen=True):
    """Every chance is that of a player who always makes the best choice."""

    rounds: int
    points: int
    shut_chance: float  # in one round
    expected_points: float
    chances: tuple[float, ...]  # of 0 points, 1 point, and so on
    this_or_better: float
    perfect_game: float


def review_solitaire(rules: Rules, rounds: int, points: int) -> SolitaireReview:
    """Compare `points` shut boxes in `rounds` rounds, which may be a game that ended early."""
    if not 0 <= points <= rounds:
        raise MalformedError(f"{rounds} rounds cannot score {points} points.")
    shut = float(best_solution(Box.of(rules), "shut").value(full_row(rules.tiles)))
    chances = [comb(rounds, n) * shut**n * (1 - shut) ** (rounds - n) for n in range(rounds + 1)]
    return SolitaireReview(
        rounds=rounds,
        points=points,
        shut_chance=shut,
        expected_points=rounds * shut,
        chances=tuple(chances),
        this_or_better=fsum(chances[points:]) / fsum(chances),
        perfect_game=chances[-1],
    )
