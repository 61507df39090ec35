"""How often each seat wins."""

import time
from collections import Counter
from collections.abc import Callable, Sequence

from msgspec import Struct

from boxnight.core.intervals import Interval, rate_interval
from boxnight.core.workers import in_blocks


class Standings(Struct, frozen=True):
    bots: tuple[str, ...]
    rounds: int
    win_rates: tuple[float, ...]  # ties included; for a bot alone, boxes shut
    win_rate_intervals: tuple[Interval, ...]
    seconds: float
    seed: int


def tally(
    play: Callable[[range], Counter[tuple[int, ...]]],
    names: Sequence[str],
    rounds: int,
    seed: int,
    *,
    block: int,
    workers: int,
    played: Callable[[int], None],
) -> Standings:
    """`play` says how often each set of seats wins some rounds."""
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
