import csv
import doctest
from fractions import Fraction
from pathlib import Path
from random import Random

import numpy as np
import pytest

from boxnight.shut_the_box import tiles
from boxnight.shut_the_box.analysis import positions, solver
from boxnight.shut_the_box.analysis.policy import best_policy
from boxnight.shut_the_box.analysis.positions import NOWHERE, Box, position_of, tiles_of
from boxnight.shut_the_box.analysis.solver import solve, solve_exactly, solve_for
from tests.shut_the_box.oracle import BOXES, GOALS, ending_value, oracle, rows

with (Path(__file__).parents[1] / "cases" / "shut-the-box-figures.csv").open() as file:
    FIGURES = list(csv.DictReader(file))
WAYS_TO_SOLVE = [{"exact": True}, {"engine": "numpy"}, {"engine": "numba"}]


@pytest.mark.parametrize("how", WAYS_TO_SOLVE, ids=str)
@pytest.mark.parametrize("row", FIGURES, ids=lambda row: "-".join(list(row.values())[:5]))
def test_reproduces_the_published_figures(row, how):
    box = Box(int(row["tiles"]), 2 if row["flip"] == "2" else "any", row["one_die"])
    up = tuple(map(int, row["up"].split())) or tiles.full_row(box.tiles)
    value, given = solve(box, row["goal"], **how).value(up), row["value"]
    if "/" in given and "exact" in how:
        assert value == Fraction(given)
    else:
        last_digit = 0 if "/" in given else 10.0 ** -len(given.partition(".")[2])
        assert value == pytest.approx(float(Fraction(given)), abs=last_digit / 2, rel=1e-14)


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize(("flip", "one_die"), BOXES)
def test_every_way_of_solving_agrees_with_brute_force(flip, one_die, goal):
    truth = oracle(flip, one_die, goal)
    exact, *floats = (solve(Box(12, flip, one_die), goal, **how) for how in WAYS_TO_SOLVE)
    for up in rows(range(1, 8)) + rows((1, 2, 3, 9, 10, 12)) + rows((1, 4, 6, 8, 11)):
        assert exact.value(up) == truth.value(up)
    everywhere = [float(exact.value(tiles_of(position))) for position in range(4096)]
    for solution in floats:
        np.testing.assert_allclose(solution.worth[:-1] * solution.unit, everywhere, rtol=1e-13)


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize(("flip", "one_die"), BOXES)
def test_choices_come_best_first_and_the_policy_takes_the_first(flip, one_die, goal):
    truth, box = oracle(flip, one_die, goal), Box(7, flip, one_die)
    exact, rough, policy = solve(box, goal, exact=True), solve(box, goal), best_policy(box, goal)
    sign = -1 if goal == "shut" else 1
    for up in rows(range(1, 8))[1::3]:
        dice = [(count, truth.with_dice(up, count)) for count in truth.dice_counts(up)]
        assert exact.dice(up) == sorted(dice, key=lambda choice: sign * choice[1])
        assert rough.dice(up)[0][0] == policy.dice_count(position_of(up)) == truth.best_dice(up)
        for total in range(1, 13):
            moves = [(flip, truth.value(left)) for flip, left in truth.moves(up, total).items()]
            moves.sort(key=lambda move: sign * move[1])
            assert exact.moves(up, total) == moves
            assert [flip for flip, _ in rough.moves(up, total)] == [flip for flip, _ in moves]
            assert exact.value_after_roll(up, total) == truth.after_roll(up, total)
            after = position_of(truth.best_left(up, total)) if moves else NOWHERE
            assert policy.after[position_of(up), total - 1] == after


@pytest.mark.parametrize(("flip", "one_die"), BOXES)
def test_a_policy_knows_where_it_ends(flip, one_die):
    up = (1, 2, 3, 4, 6, 7)
    ending, shut_in = np.zeros(512), np.zeros(13)
    for (left, flips), chance in oracle(flip, one_die, "digits").endings(up).items():
        ending[position_of(left)] += chance
        shut_in[flips] += 0 if left else chance
    found = best_policy(Box(9, flip, one_die), "digits").endings(position_of(up))
    np.testing.assert_allclose(np.concatenate(found), np.concatenate((ending, shut_in)))


@pytest.mark.parametrize("lowest", [False, True])
def test_any_values_of_the_final_position_can_be_played_for(lowest, monkeypatch):
    rng, box = Random(1), Box(6, "any", "may_after_7")
    values = [Fraction(rng.randint(-50, 50), rng.randint(1, 9)) for _ in range(box.size)]
    monkeypatch.setattr(
        "tests.shut_the_box.oracle.ending_value", lambda up, goal: values[position_of(up)]
    )
    truth = oracle.__wrapped__("any", "may_after_7", "sum" if lowest else "shut")
    exact = solve_exactly(box, values, lowest=lowest)
    floats = [solve_for(box, np.array(values), lowest=lowest, engine=e) for e in ("numpy", "numba")]
    for up in rows(range(1, 7)):
        assert exact.value(up) == truth.value(up)
        assert [each.value(up) for each in floats] == pytest.approx([float(truth.value(up))] * 2)


@pytest.mark.parametrize("limit", [2, "any"])
def test_the_table_of_flips_is_that_of_the_rules(limit):
    for total, row in enumerate(positions.all_flips(limit).tolist(), 1):
        flips = tuple(tiles_of(bits) for bits in row if bits)
        assert flips == tiles.flips(tiles.full_row(12), total, limit)


@pytest.mark.parametrize("scoring", GOALS[1:])
def test_the_table_of_scores_is_exact_for_twelve_tiles(scoring):
    expected = [ending_value(tiles_of(position), scoring) for position in range(4096)]
    assert positions.scores(12, scoring).tolist() == expected


def test_the_example_in_the_docstring_runs():
    assert tuple(doctest.testmod(solver)) == (0, 1)
