"""`boxnight solve`, `simulate` and `arena`."""

import json
import sys
from fractions import Fraction

import pytest

from boxnight.cli import main
from tests.shut_the_box.oracle import oracle


@pytest.fixture
def run(monkeypatch, capsys):
    def run(command):
        monkeypatch.setattr(sys, "argv", ["boxnight", *command.split(" ")])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code or 0, *capsys.readouterr()

    return run


@pytest.fixture
def reply(run):
    def reply(command):
        code, out, err = run(f"{command} --json")
        assert (code, err, out.count("\n")) == (0, "", 1)
        return json.loads(out)

    return reply


def test_solve_plays_the_printed_box_to_shut_by_default(reply):
    assert reply("solve")["value"] == pytest.approx(261972817 / 4897760256)
    assert reply("solve --exact")["exact"] == "261972817/4897760256"
    assert reply("solve")["seconds"] > 0


@pytest.mark.parametrize("goal", ["shut", "digits", "sum", "count"])
def test_solve_ranks_the_flips_of_a_roll(reply, goal):
    truth, up = oracle("any", "may_after_7", goal), (1, 2, 3, 5, 11)
    flags = f"--tiles 12 --flip any --one-die may_after_7 --goal {goal} --up 11,5,1,2,3"
    found = reply(f"solve {flags} --roll 6 --exact")
    values = {flip: truth.value(left) for flip, left in truth.moves(up, 6).items()}
    assert {tuple(m["tiles"]): Fraction(m["exact"]) for m in found["moves"]} == values
    in_order = sorted(map(float, values.values()), reverse=goal == "shut")
    assert [move["value"] for move in found["moves"]] == in_order
    assert found["value"] == in_order[0]


def test_a_dead_roll_has_no_moves_and_the_score_as_it_stands(reply):
    found = reply("solve --up 1,2,3 --roll 6 --goal digits --exact")
    assert (found["moves"], found["value"], found["exact"]) == ([], 123, "123/1")
    assert reply("solve --up 1,2,3 --roll 6")["value"] == 0


def test_solve_prints_a_table_for_people(run):
    truth, up = oracle(2, "may_after_7", "sum"), (1, 2, 3)
    one, two, three = (f"{float(truth.after_roll(up, total)):.3f}" for total in up)
    assert run("solve --up 1,2,3 --one-die may_after_7 --goal sum")[1].splitlines()[2:8] == [
        f"Roll one die. With two dice: {float(truth.with_dice(up, 2)):.3f}",
        "",
        "roll  best flip  expected score (sum)  other flips, best first",
        f"   1  1                         {one}",
        f"   2  2                         {two}",
        f"   3  3                         {three}  1+2",
    ]
    assert "you are Done" in run("solve --up 1,3,4 --roll 2")[1]
    assert "3+5          2.1605%  7/324" in run("solve --up 1,2,3,5,8 --roll 8 --exact")[1]


def test_simulate_repeats_with_its_seed(reply, run):
    first = reply("simulate --rounds 5000 --goal sum")
    again = reply(f"simulate --rounds 5000 --goal sum --seed {first['seed']} --workers 4")
    assert {**first, "seconds": 0} == {**again, "seconds": 0}
    assert first.keys() >= {"rounds", "shut_rate", "mean_score", "seconds"}
    assert (first["rounds"], first["mean_score"] < 45) == (5000, True)
    assert reply("simulate --rounds 5000 --seed 1")["mean_score"] > 45  # in digits
    assert "in theory 5.349%" in run("simulate --rounds 1")[1]


def test_arena_gives_each_seat_its_share_of_rounds(reply, run):
    command = "arena expert lowest-expected-score normal easy --rounds 40 --seed 3 --pace together"
    rates = reply(command)["win_rates"]
    assert len(rates) == 4
    assert 1 <= round(sum(rates), 9) < 1.5
    assert f"{rates[3]:.1%}" in run(command)[1].splitlines()[-1]


def test_without_numba_large_jobs_use_numpy(reply, run, monkeypatch):
    assert reply("solve --tiles 12")["engine"] == "numba"
    monkeypatch.setitem(sys.modules, "numba", None)
    assert reply("solve --tiles 12")["engine"] == "numpy"
    assert reply("simulate --rounds 1000000")["engine"] == "numpy"
    code, _, err = run("simulate --rounds 1 --engine numba")
    assert (code, "boxnight[fast]" in err) == (2, True)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("solve --tiles 13", "--tiles"),
        ("solve --tiles nine", "--tiles"),
        ("solve --flip 3", "--flip"),
        ("solve --one-die always", "--one-die"),
        ("solve --goal win", "--goal"),
        ("solve --up 2,2", "twice"),
        ("solve --up 0", "--up"),
        ("solve --up 10", "--tiles"),
        ("solve --up ,", "no tile"),
        ("solve --up 2,\x1b[2J", "--up"),
        ("solve --up ²", "--up"),
        ("solve --roll 13", "--roll"),
        ("solve --roll 1", "two dice"),
        ("solve --up 1,2 --one-die must_at_6 --roll 7", "one die"),
        ("solve --exact --engine numba", "fractions"),
        ("simulate", "--rounds"),
        ("simulate --rounds 0", "--rounds"),
        ("simulate --rounds 1e6", "--rounds"),
        ("simulate --rounds 5 --workers 0", "--workers"),
        ("simulate --rounds 5 --seed -1", "--seed"),
        ("arena --rounds 5", "BOT"),
        ("arena easy hard --rounds 5", '"hard"'),
        ("arena easy easy --rounds 5 --pace slow", "--pace"),
        ("arena " + "easy " * 9 + "--rounds 5", "1 to 8"),
    ],
)
def test_bad_arguments_exit_2_with_one_line_that_names_the_cause(run, command, cause):
    code, out, err = run(f"{command} --json")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert "\x1b" not in err
