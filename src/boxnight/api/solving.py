"""Best play in Shut the Box, for any position."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from boxnight.core.errors import IllegalError, MalformedError
from boxnight.core.phrases import DICE
from boxnight.core.validation import as_json_object, between, read_struct
from boxnight.shut_the_box.options import FlipLimit, Goal, OneDie
from boxnight.shut_the_box.tiles import Tiles, can_roll, dice_counts


class Solution(NamedTuple):
    """Values are chances to shut the box, or expected scores. Choices come best first."""

    value: float | Fraction
    moves: dict[Tiles, float | Fraction]  # after a roll: each flip
    dice: dict[int, float | Fraction]  # before a roll: each number of dice


class _Position(Struct, frozen=True):
    up: Annotated[tuple[Annotated[int, Meta(ge=1, le=12)], ...], Meta(description="position")]
    roll: Annotated[Annotated[int, between(1, 12)] | None, Meta(description="total")]
    goal: Goal
    flip: FlipLimit
    one_die: OneDie


def solve(
    up: Iterable[int] = range(1, 10),
    roll: int | None = None,
    *,
    goal: Goal = "shut",
    flip: FlipLimit = 2,
    one_die: OneDie = "never",
    exact: bool = False,
) -> Solution:
    """What the tiles `up` are worth with best play, before a roll or after the total `roll`.

    The goal is to shut the box, or the lowest expected score of a kind. `exact` gives fractions.

    >>> boxnight.solve([1, 2], exact=True).value
    Fraction(1, 18)
    >>> boxnight.solve([1, 4, 5], roll=5, exact=True).moves
    {(5,): Fraction(1, 9), (1, 4): Fraction(1, 9)}
    """
    tiles = list(up) if isinstance(up, Iterable) else up
    given = {"up": tiles, "roll": roll, "goal": goal, "flip": flip, "one_die": one_die}
    asked = read_struct(_Position, as_json_object(given, "position"), "position")
    row = tuple(sorted(asked.up))
    if len(set(row)) < len(row):
        raise MalformedError("A tile can only be up once.")
    if asked.roll is not None and not can_roll(row, asked.roll, one_die):
        dice = DICE[dice_counts(row, one_die)[0]]
        raise IllegalError(f"This position is played with {dice}, so {roll} cannot be rolled.")

    from boxnight.shut_the_box.analysis import policy, solver
    from boxnight.shut_the_box.analysis.positions import Box

    box = Box(max(row, default=1), asked.flip, one_die)
    best = solver.solve(box, goal, exact=True) if exact else policy.best_solution(box, goal)
    if asked.roll is None:
        return Solution(best.value(row), {}, dict(best.dice(row)) if row else {})
    return Solution(best.value_after_roll(row, asked.roll), dict(best.moves(row, asked.roll)), {})
