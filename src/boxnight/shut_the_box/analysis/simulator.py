"""Solitaire rounds by the million under best play, roll by roll.

A round's state is its position while it lasts, and its position plus the number of positions once
it is over. One table gives the state after each throw of the dice and the flip that follows.
"""

import time
from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np
from msgspec import Struct

from boxnight.core.standings import Interval, mean_interval, rate_interval
from boxnight.core.workers import in_blocks
from ..options import Goal
from . import positions
from .engines import Engine
from .policy import best_policy
from .positions import DICE_COUNTS, NOWHERE, THROWS, Box, Ints

Advance = Callable[[Ints, Ints, Ints, Ints], Ints]

_BLOCK = 1 << 22  # rounds with a random stream of their own, whichever worker plays them
_BATCH = 1 << 13  # rounds played side by side: few enough to stay in the processor's cache
# A random word is read as a fraction, and its first digits in base 36 are throws. Any run of six
# throws is then within one part in a hundred million of its true chance.
THROWS_IN_A_WORD = 6
FRACTION_BITS = 58


class Simulation(Struct, frozen=True):
    rounds: int
    shut_rate: float
    shut_rate_interval: Interval
    mean_score: float
    mean_score_interval: Interval | None
    expected_shut_rate: float  # these two are calculated, for the same way of playing
    expected_mean_score: float
    seconds: float
    seed: int
    engine: Engine


def simulate(
    box: Box,
    goal: Goal,
    rounds: int,
    seed: int,
    *,
    workers: int = 1,
    engine: Engine = "numpy",
    played: Callable[[int], None] = lambda rounds: None,
) -> Simulation:
    """The same seed gives the same figures with either engine and any number of workers."""
    # Solving and compiling are not simulating, so they come before the clock starts.
    step_table(box, goal)
    advancer(engine)
    started = time.perf_counter()
    endings = np.zeros(box.size, dtype=np.int64)
    for block in in_blocks(partial(_play, box, goal, seed, engine), rounds, _BLOCK, workers):
        endings += block
        played(int(block.sum()))
    seconds = time.perf_counter() - started
    # Python's integers, because the sums of 15-digit scores overflow NumPy's.
    scores = positions.scores(box.tiles, "digits" if goal == "shut" else goal).astype(object)
    total, squares = (int(endings.astype(object) @ scores**power) for power in (1, 2))
    shut = int(endings[0])
    expected, _ = best_policy(box, goal).endings(box.full)
    return Simulation(
        rounds=rounds,
        shut_rate=shut / rounds,
        shut_rate_interval=rate_interval(shut, rounds),
        mean_score=total / rounds,
        mean_score_interval=mean_interval(total, squares, rounds),
        expected_shut_rate=float(expected[0]),
        expected_mean_score=float(expected @ scores),
        seconds=seconds,
        seed=seed,
        engine=engine,
    )


@lru_cache(maxsize=4)
def step_table(box: Box, goal: Goal) -> Ints:
    """At `state * 36 + throw`, the next state."""
    policy = best_policy(box, goal)
    totals = np.array([[sum(throw[:count]) for throw in THROWS] for count in DICE_COUNTS])
    after = np.take_along_axis(policy.after, totals[policy.dice] - 1, axis=1)
    over = np.broadcast_to(np.arange(box.size, 2 * box.size)[:, None], after.shape)
    return np.concatenate((np.where(after == NOWHERE, over, after), over)).astype(np.uint16).ravel()


def advancer(engine: Engine) -> Advance:
    if engine == "numpy":
        return _advance
    from .kernels import advance

    return advance


def _play(box: Box, goal: Goal, seed: int, engine: Engine, numbers: range) -> Ints:
    """How many of these rounds end in each position."""
    steps, advance = step_table(box, goal), advancer(engine)
    source = np.random.SFC64(np.random.SeedSequence(seed, spawn_key=(numbers.start,)))
    endings = np.zeros(box.size, dtype=np.int64)
    states: Ints = np.empty(0, dtype=np.uint16)
    to_deal = len(numbers)
    while to_deal or states.size:
        # New rounds take the places of those that ended, so batches stay full.
        dealt = np.full(min(to_deal, _BATCH - states.size), box.full, dtype=np.uint16)
        to_deal -= dealt.size
        states = np.concatenate((states, dealt))
        states = advance(steps, states, source.random_raw(states.size), endings)
    return endings


def _advance(steps: Ints, states: Ints, words: Ints, endings: Ints) -> Ints:
    """Play a word's throws in each round. Count those that end, and return the rest."""
    for _ in range(THROWS_IN_A_WORD):
        words &= (1 << FRACTION_BITS) - 1
        words *= len(THROWS)
        index = np.multiply(states, len(THROWS), dtype=np.int64)
        index += (words >> FRACTION_BITS).view(np.int64)
        states = steps.take(index, mode="wrap")  # never wraps; this mode is the quickest
    size = len(endings)
    endings += np.bincount(states, minlength=2 * size)[size:]
    return states.compress(states < size)
