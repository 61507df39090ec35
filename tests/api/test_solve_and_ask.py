"""`boxnight.solve` and `boxnight.ask_keeper`."""

import json
from fractions import Fraction

import pytest

from boxnight import IllegalError, MalformedError, ask_keeper, solve, things
from tests.support.command import boxnight


@pytest.mark.parametrize("goal", ["shut", "digits", "sum", "count"])
def test_solve_agrees_with_the_command(goal):
    flags = f"--up 1,2,3,5,11 --tiles 12 --flip any --one-die may_after_7 --goal {goal} --roll 8"
    printed = json.loads(boxnight(f"solve {flags} --exact --json").out)
    options = {"goal": goal, "flip": "any", "one_die": "may_after_7"}
    exact = solve(iter([11, 5, 3, 2, 1]), 8, exact=True, **options)
    moves = [(tuple(move["tiles"]), Fraction(move["exact"])) for move in printed["moves"]]
    assert (exact.value, list(exact.moves.items())) == (Fraction(printed["exact"]), moves)
    assert solve({1, 2, 3, 5, 11}, 8, **options).value == pytest.approx(printed["value"])


def test_the_ends_of_a_round_are_solved():
    assert solve([]) == (1, {}, {})
    assert solve([2, 7], roll=3, goal="digits") == (27, {}, {})
    assert list(solve([1], one_die="may_after_7", exact=True).dice.items()) == [
        (1, Fraction(1, 6)),
        (2, 0),
    ]


@pytest.mark.parametrize(
    ("error", "why", "arguments"),
    [
        (MalformedError, "1 to 12", {"up": [13]}),
        (MalformedError, "1 to 12", {"up": "123"}),
        (MalformedError, "1 to 12", {"up": 9}),
        (MalformedError, "once", {"up": [1, 1]}),
        (MalformedError, '"roll"', {"roll": [4, 5]}),
        (MalformedError, '"goal"', {"goal": "win"}),
        (MalformedError, '"flip"', {"flip": 3}),
        (IllegalError, "two dice", {"roll": 1}),
        (IllegalError, "one die", {"up": [1], "roll": 7, "one_die": "must_at_6"}),
    ],
)
def test_a_bad_position_is_explained(error, why, arguments):
    with pytest.raises(error, match=why):
        solve(**arguments)


def test_the_keeper_gives_each_kind_of_reply():
    assert ask_keeper("dog", "Is it alive?")[:2] == ("yes", "Is it alive?")
    assert ask_keeper("spoon", "Is it alive?").reply == "no"
    assert ask_keeper("spoon", "What colour is it?").reply == "not_yes_no"
    assert ask_keeper("spoon", "Is it a spoon?")[::2] == ("guess", True)
    assert ask_keeper("qzxvbn", "Is it alive?").reply == "unknown_thing"
    assert all(ask_keeper(name, name, guess=True).correct for name in things()[::100])
    with pytest.raises(MalformedError, match="must be text"):
        ask_keeper("spoon", None)
