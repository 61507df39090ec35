"""How often each seat wins, with 95% confidence intervals."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from msgspec import Struct

from .workers import in_blocks

Interval = tuple[float, float]

_Z = NormalDist().inv_cdf(0.975)


class Standings(Struct, frozen=True):
    bots: tuple[str, ...]
    rounds: int
    win_rates: tuple[float, ...]  # ties included; for a bot alone, boxes shut
    win_rate_intervals: tuple[Interval, ...]
    seconds: float
    seed: int


class Run(NamedTuple):
    """One seed gives the same figures with any number of workers, if the bots keep nothing."""

    names: Sequence[str]
    rounds: int
    seed: int
    workers: int = 1  # more than one needs bots that can be pickled
    played: Callable[[int], None] = lambda rounds: None


def tally(play: Callable[[range], Counter[tuple[int, ...]]], run: Run, block: int) -> Standings:
    """`play` says how often each set of seats wins some rounds."""
    names, rounds, seed, workers, played = run
    started = time.perf_counter()
    outcomes: Counter[tuple[int, ...]] = Counter()
    for some in in_blocks(play, rounds, block, workers):
        outcomes += some
        played(some.total())
    wins = [sum(n for won, n in outcomes.items() if seat in won) for seat in range(len(names))]
    return Standings(
        bots=tuple(names),
        rounds=rounds,
        win_rates=tuple(won / rounds for won in wins),
        win_rate_intervals=tuple(rate_interval(won, rounds) for won in wins),
        seconds=time.perf_counter() - started,
        seed=seed,
    )


def rate_interval(hits: int, tries: int) -> Interval:
    """Wilson's interval, which stays sound for rare events and short runs."""
    middle = hits + _Z**2 / 2
    reach = _Z * sqrt(hits * (tries - hits) / tries + _Z**2 / 4)
    low, high = ((middle + side * reach) / (tries + _Z**2) for side in (-1, 1))
    return (low if hits else 0.0), (high if hits < tries else 1.0)


def mean_interval(total: int, total_of_squares: int, count: int) -> Interval | None:
    """The normal interval for the mean of scores, which are never negative. None for one score."""
    if count < 2:
        return None
    reach = _Z * sqrt((count * total_of_squares - total**2) / (count**2 * (count - 1)))
    return max(total / count - reach, 0.0), total / count + reach
