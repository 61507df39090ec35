"""One row of tiles: what it scores, how many dice it takes, and what a roll can flip."""

from functools import lru_cache
from itertools import combinations

from .options import FlipLimit, OneDie, Scoring

Tiles = tuple[int, ...]  # always ascending

# 1 + 2 + 3 + 4 + 5 is already more than two dice can show.
_LONGEST_FLIP = 4


def full_row(tiles: int) -> Tiles:
    return tuple(range(1, tiles + 1))


@lru_cache(maxsize=8192)
def score(up: Tiles, scoring: Scoring) -> int:
    if scoring == "digits":
        return int("".join(map(str, up)) or 0)
    return sum(up) if scoring == "sum" else len(up)


def dice_counts(up: Tiles, one_die: OneDie) -> tuple[int, ...]:
    """How many dice the player may roll, the usual number first."""
    if one_die == "must_at_6" and sum(up) <= 6:
        return (1,)
    if one_die == "may_after_7" and all(tile <= 6 for tile in up):
        return (2, 1)
    return (2,)


def can_roll(up: Tiles, total: int, one_die: OneDie) -> bool:
    counts = dice_counts(up, one_die)
    return min(counts) <= total <= 6 * max(counts)


@lru_cache(maxsize=8192)
def flips(up: Tiles, total: int, limit: FlipLimit) -> tuple[Tiles, ...]:
    """Every way to flip `total`, the fewest tiles first."""
    longest = _LONGEST_FLIP if limit == "any" else limit
    return tuple(
        tiles
        for size in range(1, longest + 1)
        for tiles in combinations(up, size)
        if sum(tiles) == total
    )


def without(up: Tiles, flipped: Tiles) -> Tiles:
    return tuple(tile for tile in up if tile not in flipped)
