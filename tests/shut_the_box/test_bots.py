import json
import os
import subprocess
import sys
from collections import Counter
from itertools import product
from random import Random
from statistics import fmean

import pytest

from boxnight.core.bot import Bot
from boxnight.core.chance import Chance
from boxnight.core.errors import IllegalError, MalformedError
from boxnight.shut_the_box.actions import Roll
from boxnight.shut_the_box.arena import play_round
from boxnight.shut_the_box.bots import BOTS
from boxnight.shut_the_box.options import Rules
from boxnight.shut_the_box.view import Board
from tests.shut_the_box.oracle import BOXES, oracle, rows
from tests.shut_the_box.tables import compete, dealt, holding, out, table


class FirstFlip(Bot):
    """A user's bot, which knows only `choose`."""

    def choose(self, view, rng):
        return {"do": "flip", "tiles": view.flips[0]} if view.flips else {"do": "roll"}


class Stubborn(Bot):
    def __init__(self, request):
        self.request = request

    def choose(self, view, rng):
        return self.request


@pytest.mark.parametrize(("flip", "one_die"), BOXES)
@pytest.mark.parametrize("pace", ["race", "together", "turns"])
def test_every_bot_plays_legally_under_every_option(pace, flip, one_die):
    rng, bots = Random(f"{pace} {flip} {one_die}"), list(BOTS.values())
    for scoring, tiles in product(("digits", "sum", "count"), (6, 12)):
        rng.shuffle(bots)
        boards = *[Board(tuple(range(1, tiles + 1)))] * 4, out(1)
        start = table(*boards, pace=pace, flip=flip, one_die=one_die, scoring=scoring, tiles=tiles)
        *_, (_, end) = play_round(start, [*bots, Stubborn(None)], Chance(rng, rng, rng))
        assert end.round_winners
        assert 4 not in end.round_winners


@pytest.mark.parametrize("name", BOTS)
def test_a_choice_is_spelt_as_on_the_wire(name):
    def choice(state):
        return BOTS[name].choose(state.view(0), Random(0))

    assert choice(dealt(2)) == {"do": "roll", "count": 2}
    assert choice(table(Board((1,)), one_die="may_after_7")) == {"do": "roll", "count": 1}
    flip = choice(table(holding((1, 8), 4, 5)))
    assert flip == json.loads('{"do": "flip", "tiles": [1, 8]}')
    assert choice(table(Board((1,))).apply(Roll(0, (6, 6)))) == {"do": "next_round"}
    with pytest.raises(IllegalError, match="nothing to do"):
        choice(table(out(1), Board((1,))))


def test_lowest_expected_score_plays_for_digits_whatever_the_scoring():
    truth, bot = oracle("any", "may_after_7", "digits"), BOTS["lowest-expected-score"]
    options = {"flip": "any", "one_die": "may_after_7", "scoring": "count"}
    for up in rows(range(1, 8))[1:]:
        roll = bot.choose(table(Board(up), **options).view(0), Random(0))
        assert roll["count"] == truth.best_dice(up)
        if (left := truth.best_left(up, 7)) is not None:
            flip = bot.choose(table(holding(up, 3, 4), **options).view(0), Random(0))
            assert set(up) - set(flip["tiles"]) == set(left)


def test_easy_mostly_copies_the_dice_and_normal_takes_the_total():
    view, rng = table(holding(tuple(range(1, 10)), 5, 3)).view(0), Random(0)
    easy = Counter(tuple(BOTS["easy"].choose(view, rng)["tiles"]) for _ in range(200))
    assert easy.keys() == {(3, 5), (8,)}
    assert easy[3, 5] > 2 * easy[8,]
    assert BOTS["normal"].choose(view, rng)["tiles"] == [8]


def test_bots_take_human_time_and_easy_the_longest():
    view, rng = table(holding((1, 2, 3, 4, 5), 2, 3)).view(0), Random(0)
    times = [
        [BOTS[level].thinking_seconds(view, rng) for _ in range(100)]
        for level in ("expert", "normal", "easy")
    ]
    assert all(0.7 < seconds < 9 for each in times for seconds in each)
    assert fmean(times[0]) < fmean(times[1]) < fmean(times[2])


def test_the_quicker_bot_wins_a_race_but_not_a_beat():
    class Sixes(Random):
        def choices(self, population, k):
            return [6] * k

    bots = [BOTS["easy"], FirstFlip()]
    for pace, winners in (("race", (1,)), ("together", (0, 1))):
        start = table(Board((3, 9)), Board((3, 9)), pace=pace)
        *_, (_, end) = play_round(start, bots, Chance(Sixes(), Random(0), Random(0)))
        assert end.round_winners == winners


def test_a_good_habit_beats_easy():
    easy, normal = compete(["easy", "normal"], Rules(), 500, seed=1).win_rate_intervals
    assert easy[1] < normal[0]


def test_the_arena_gives_the_same_result_for_any_number_of_workers(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    bots, rules, played = [FirstFlip(), "easy"], Rules(pace="turns"), []
    alone = compete(bots, rules, 250, seed=7)
    shared = compete(bots, rules, 250, seed=7, workers=2, played=played.append)
    assert alone.win_rates == shared.win_rates != compete(bots, rules, 250, seed=8).win_rates
    assert (alone.bots, sum(played)) == (("FirstFlip", "easy"), 250)


def test_the_first_turn_goes_round_the_table():
    class Watcher(FirstFlip):
        def choose(self, view, rng):
            if not any(board.rolls for board in view.boards):
                starters.append(view.seat)
            return super().choose(view, rng)

    starters = []
    compete([Watcher()] * 3, Rules(pace="turns"), 5, seed=0)
    assert starters == [0, 1, 2, 0, 1]


@pytest.mark.parametrize(
    ("request_", "why"),
    [
        ({"do": "roll", "dice": [6, 6]}, "The table throws the dice"),
        ({"do": "roll", "count": True}, "from 1 to 2"),
        ({"do": "roll", "count": 1}, "must roll two dice"),
        ({"do": "flip", "tiles": [9]}, "Roll before you flip"),
        ({"do": "skip", "player": 0}, "cannot have"),
        ({"do": "next_round"}, "still being played"),
        (None, "is a dict"),
    ],
)
def test_a_bot_that_breaks_the_rules_is_named(request_, why):
    with pytest.raises(IllegalError, match=f"Stubborn in seat 1 .*{why}"):
        compete(["easy", Stubborn(request_)], Rules(), 1, seed=0)


@pytest.mark.parametrize(("rounds", "workers"), [(0, 1), (1, 0)])
def test_an_empty_run_is_refused(rounds, workers):
    with pytest.raises(MalformedError, match="at least one"):
        compete(["easy"], Rules(), rounds, seed=0, workers=workers)


def test_nothing_that_a_table_needs_imports_numba():
    script = """
import sys
from boxnight.shut_the_box import arena, bots, options
from boxnight.shut_the_box.analysis import review, solitaire
arena.compete([*bots.BOTS.values()], options.Rules(tiles=12), arena.Run([*bots.BOTS], 1, 0))
solitaire.review_solitaire(options.Rules(), 10, 1)
print("numpy" in sys.modules, "numba" in sys.modules)
"""
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    said = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert said.split() == ["True", "False"]
