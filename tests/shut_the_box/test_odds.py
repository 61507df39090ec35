from fractions import Fraction
from functools import cache
from itertools import product
from math import prod
from random import Random

import pytest

from boxnight.shut_the_box.actions import Flip, Roll
from boxnight.shut_the_box.analysis.coach import Hints, hints
from boxnight.shut_the_box.analysis.odds import Odds
from boxnight.shut_the_box.view import Board
from tests.shut_the_box.oracle import ending_value, oracle, totals
from tests.shut_the_box.tables import any_rules, dealt, done, holding, out, random_round, table

PACES = ("race", "together", "turns")


def chance(state, seat=0):
    return Odds(state.rules, state.boards, seat).chance()


def by_playing_out(state, seat):
    """Through the rules themselves: `seat` plays to win, the others for the lowest score."""
    rival = oracle(state.rules.flip, state.rules.one_die, state.rules.scoring)

    @cache
    def value(state):
        if state.round_over:
            return int(seat in state.round_winners)
        mover = state.waiting_for()[0]
        view, board = state.view(mover), state.boards[mover]
        if view.can == "flip":
            flips = view.flips
            if mover != seat:
                left = rival.best_left(board.up, sum(board.dice))
                flips = [tuple(tile for tile in board.up if tile not in left)]
            return max(value(state.apply(Flip(mover, flip))) for flip in flips)
        return max(
            sum(
                float(p) * value(state.apply(Roll(mover, faces(total, count))))
                for total, p in totals(count).items()
            )
            for count in (view.dice_counts if mover == seat else [rival.best_dice(board.up)])
        )

    return value(state)


def faces(total, count):
    return (total,) if count == 1 else (total // 2, total - total // 2)


def by_enumeration(state, seat):
    """The best fixed plan against every joint ending of the rivals."""
    rules, own = state.rules, state.boards[seat]
    truth = oracle(rules.flip, rules.one_die, rules.scoring)

    def futures(board):
        start = board.beats if rules.pace == "together" else 0
        if board.done:
            return [((board.up, start), 1)]
        up = truth.best_left(board.up, sum(board.dice)) if board.must_flip else board.up
        start += board.must_flip
        return [((end, start + flips), p) for (end, flips), p in truth.endings(up).items()]

    rivals = [futures(b) for other, b in enumerate(state.boards) if other != seat and not b.out]
    worlds = [([end for end, _ in each], prod(p for _, p in each)) for each in product(*rivals)]

    def share(up, flips, ends):
        if up or rules.pace == "turns":
            score = ending_value(up, rules.scoring)
            return all(score <= ending_value(end, rules.scoring) for end, _ in ends)
        shut_at = [when for end, when in ends if not end]
        if rules.pace == "together":
            return all(own.beats + flips <= when for when in shut_at)
        if flips == 1 and own.must_flip:
            return 1
        return Fraction(all(flips <= when for when in shut_at), 1 + shut_at.count(flips))

    @cache
    def ending(up, flips):
        return sum(p * share(up, flips, ends) for ends, p in worlds)

    def rolled(up, flips, total):
        lefts = truth.moves(up, total).values()
        return max(value(left, flips + 1) for left in lefts) if lefts else ending(up, 0)

    @cache
    def value(up, flips):
        if not up:
            return ending(up, flips)
        return max(
            sum(p * rolled(up, flips, total) for total, p in totals(count).items())
            for count in truth.dice_counts(up)
        )

    if own.done:
        return ending(own.up, 0)
    return rolled(own.up, 0, sum(own.dice)) if own.must_flip else value(own.up, 0)


@pytest.mark.parametrize("seed", range(40))
def test_the_odds_are_those_of_the_best_plan_against_every_ending(seed):
    rng = Random(seed)
    start = dealt(3, **{**any_rules(rng), "tiles": 6})
    states = [state for _, state in random_round(start, rng, rulings=0.03) if not state.round_over]
    for state in states[len(states) // 2 :: 3]:
        for seat, board in enumerate(state.boards):
            expected = 0 if board.out else float(by_enumeration(state, seat))
            assert chance(state, seat) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("pace", ["together", "turns"])
@pytest.mark.parametrize("one_die", ["never", "must_at_6"])
@pytest.mark.parametrize(
    "boards",
    [
        (Board((1, 2, 4)), Board((2, 4, 8))),
        (Board((2, 4), rolls=1), holding((1, 2, 8), 1, 2), done(4)),
        (Board((4, 8), rolls=2), holding((2, 4), 3, 3, rolls=2), out(1)),
        (holding((2, 4), 1, 1, rolls=2), Board((4,), rolls=1), done(rolls=2)),
        (holding((2, 4), 3, 3, rolls=2), done(rolls=2), Board((8,), rolls=1)),
    ],
)
def test_the_odds_are_those_of_the_rules_when_no_flip_is_a_choice(boards, one_die, pace):
    state = table(*boards, pace=pace, one_die=one_die)
    for seat in range(len(boards)):
        assert chance(state, seat) == pytest.approx(by_playing_out(state, seat), abs=1e-12)


@pytest.mark.parametrize("scoring", ["digits", "sum", "count"])
def test_the_last_player_has_exact_odds(scoring):
    boards = done(2, 5), done(7), Board((1, 2, 3, 4, 6, 9))
    state = table(*boards, pace="turns", scoring=scoring, one_die="may_after_7")
    assert chance(state, 2) == pytest.approx(by_playing_out(state, 2))


def test_looking_at_the_rivals_again_can_only_help():
    state = table(Board((1, 2, 3, 4, 5)), Board((2, 3, 4)), pace="together")
    assert chance(state) < by_playing_out(state, 0) < chance(state) + 0.02


def test_a_dead_heat_of_eight_in_a_race_is_drawn_by_lot():
    state = table(*[Board((7,))] * 8)
    nobody_shuts = (5 / 6) ** 8
    assert chance(state) == pytest.approx((1 - nobody_shuts) / 8 + nobody_shuts)


def test_a_flip_that_shuts_wins_a_race_whatever_the_rivals_hold():
    state = table(holding((3, 4), 3, 4), holding((7,), 3, 4))
    assert [(hint.tiles, hint.chance) for hint in hints(state.view(0)).flips] == [((3, 4), 1)]


def test_solitaire_is_played_to_shut():
    assert chance(dealt(1)) == pytest.approx(261972817 / 4897760256)
    assert chance(table(done(1))) == 0


@pytest.mark.parametrize("pace", PACES)
def test_a_seat_that_is_out_is_no_rival_and_cannot_win(pace):
    own, rival = Board((1, 3, 5, 8)), Board((2, 4, 6))
    crowded = table(own, out(), rival, out(1), pace=pace)
    assert chance(crowded) == chance(table(own, rival, pace=pace))
    assert chance(crowded, 1) == chance(crowded, 3) == 0


@pytest.mark.parametrize("pace", PACES)
def test_with_all_rivals_out_the_round_is_won_and_the_coach_plays_for_a_low_score(pace):
    up = (1, 2, 3, 5, 8)
    flips = hints(table(holding(up, 4, 4), out(1), pace=pace).view(0)).flips
    assert [hint.chance for hint in flips] == pytest.approx([1, 1])
    left = oracle(2, "never", "digits").best_left(up, 8)
    assert [hint.best for hint in flips] == [not set(hint.tiles) & set(left) for hint in flips]


def test_the_best_flip_depends_on_the_score_to_beat():
    def best(rival):
        view = table(holding((1, 2, 3, 9), 1, 2), rival).view(0)
        return next(hint.tiles for hint in hints(view).flips if hint.best)

    assert best(done(4, 5)) == (1, 2)  # 39 has won
    assert best(done(1)) == (3,)  # only a 1 or a shut box will do


@pytest.mark.parametrize("seed", range(20))
def test_hints_follow_the_view_and_mark_one_best(seed):
    rng = Random(seed)
    for _, state in random_round(dealt(rng.randint(1, 4), **any_rules(rng)), rng, rulings=0.05):
        assert hints(state.view(None)) == Hints()
        view = state.view(rng.randrange(len(state.players)))
        found = hints(view)
        assert tuple(hint.tiles for hint in found.flips) == view.flips
        assert tuple(hint.count for hint in found.dice) == view.dice_counts
        if options := found.flips + found.dice:
            (best,) = (hint for hint in options if hint.best)
            assert all(0 <= hint.chance <= min(best.chance + 1e-12, 1) for hint in options)
