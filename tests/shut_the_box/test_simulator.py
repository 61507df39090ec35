import os
import tracemalloc
from collections import Counter
from math import sqrt

import numpy as np
import pytest
from msgspec.structs import replace

from boxnight.core.standings import mean_interval, rate_interval
from boxnight.shut_the_box.actions import Flip, Roll
from boxnight.shut_the_box.analysis import simulator
from boxnight.shut_the_box.analysis.positions import Box, position_of
from boxnight.shut_the_box.analysis.simulator import advancer, simulate, step_table
from boxnight.shut_the_box.analysis.solver import solve
from tests.shut_the_box.oracle import BOXES, GOALS, ending_value, oracle
from tests.shut_the_box.tables import dealt

ENGINES = ("numpy", "numba")


def figures(run):
    return replace(run, seconds=0, engine="numpy")


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize(("flip", "one_die"), BOXES)
def test_both_engines_come_to_the_exact_values(flip, one_die, goal):
    rounds, scoring = 200_000, "digits" if goal == "shut" else goal
    ends = oracle(flip, one_die, goal).endings(tuple(range(1, 7)))
    shut = float(sum(p for (up, _), p in ends.items() if not up))
    mean, square = (
        float(sum(p * ending_value(up, scoring) ** power for (up, _), p in ends.items()))
        for power in (1, 2)
    )
    run, fast = (simulate(Box(6, flip, one_die), goal, rounds, 1, engine=e) for e in ENGINES)
    assert figures(run) == figures(fast)
    assert (run.expected_shut_rate, run.expected_mean_score) == pytest.approx((shut, mean))
    assert run.shut_rate == pytest.approx(shut, abs=4 * sqrt(shut * (1 - shut) / rounds))
    error = sqrt((square - mean**2) / rounds)
    assert run.mean_score == pytest.approx(mean, abs=4 * error)
    low, high = run.mean_score_interval
    assert high - low == pytest.approx(2 * 1.96 * error, rel=0.1)


def test_twelve_tiles_in_digits_do_not_overflow():
    run = simulate(Box(12), "digits", 2_000_000, 1)
    low, high = run.mean_score_interval
    exact = solve(Box(12), "digits").value(tuple(range(1, 13)))
    assert abs(run.mean_score - exact) < high - low < exact / 2


def throws_of(word):
    """The first digits, in base 36, of the fraction in the word's low 58 bits."""
    digits = (word % 2**58) * 36**6 >> 58
    return [divmod(digits // 36**place % 36, 6) for place in range(5, -1, -1)]


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(("tiles", "box"), list(zip((9, 6, 7, 12, 8, 10), BOXES, strict=True)))
def test_a_simulated_round_is_a_round_by_the_rules(tiles, box, engine):
    """The same dice, played through the rules with the solver's first choices, end the same."""
    flip, one_die = box
    box, source = Box(tiles, flip, one_die), np.random.default_rng(tiles)
    solution, steps = solve(box, "digits"), step_table(box, "digits")
    tables = [dealt(1, tiles=tiles, flip=flip, one_die=one_die)] * 150
    states, endings = np.full(150, box.full, np.uint16), np.zeros(box.size, np.int64)
    ended = Counter()
    while tables:
        words = source.integers(2**64, size=len(tables), dtype=np.uint64)
        playing = []
        for state, word in zip(tables, words.tolist(), strict=True):
            for first, second in throws_of(word):
                if state.round_over:
                    break
                up = state.boards[0].up
                dice = (first + 1, second + 1)[: solution.dice(up)[0][0]]
                state = state.apply(Roll(0, dice))
                if not state.round_over:
                    state = state.apply(Flip(0, solution.moves(up, sum(dice))[0][0]))
            if state.round_over:
                ended[position_of(state.boards[0].up)] += 1
            else:
                playing.append(state)
        states, tables = advancer(engine)(steps, states, words, endings), playing
        # The simulator notices a shut box one throw later than the rules do.
        ended_late, states = np.count_nonzero(states == 0), states[states != 0]
        endings[0] += ended_late
        assert states.tolist() == [position_of(state.boards[0].up) for state in tables]
    assert {p: n for p, n in enumerate(endings.tolist()) if n} == ended


def test_the_result_is_the_same_for_any_number_of_workers(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 3)
    monkeypatch.setattr(simulator, "_BLOCK", 1000)
    played = []
    alone = simulate(Box(), "shut", 20_500, 5)
    shared = simulate(Box(), "shut", 20_500, 5, workers=3, played=played.append)
    assert figures(alone) == figures(shared)
    assert played == [1000] * 20 + [500]
    assert alone.mean_score != simulate(Box(), "shut", 20_500, 6).mean_score
    assert alone.mean_score != simulate(Box(), "shut", 1000, 5).mean_score


def test_memory_does_not_grow_with_the_rounds():
    def peak(rounds):
        tracemalloc.start()
        try:
            simulate(Box(), "shut", rounds, 1)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)
    assert peak(5_000_000) < 1.5 * peak(50_000)


def test_intervals_match_their_textbook_values():
    assert rate_interval(5, 10) == pytest.approx((0.2366, 0.7634), abs=1e-4)
    assert rate_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert rate_interval(10, 10) == pytest.approx((0.7225, 1), abs=1e-4)
    assert mean_interval(10 + 12 + 14, 100 + 144 + 196, 3) == pytest.approx((9.7368, 14.2632), 1e-4)
    assert mean_interval(7, 49, 1) is None


def test_the_intervals_cover_the_truth_about_95_times_in_100():
    runs = [simulate(Box(), "sum", 2000, seed) for seed in range(300)]
    for name in ("shut_rate", "mean_score"):
        truth = getattr(runs[0], f"expected_{name}")
        spans = [getattr(each, f"{name}_interval") for each in runs]
        assert 0.91 < sum(low <= truth <= high for low, high in spans) / len(runs) < 0.99
