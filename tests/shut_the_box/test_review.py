from functools import reduce
from itertools import product
from random import Random

import msgspec
import pytest

from boxnight.core.chance import Chance
from boxnight.core.errors import IllegalError, MalformedError
from boxnight.core.game import Annul, End, Join, Remove, Skip
from boxnight.shut_the_box.actions import Flip, NextRound, Roll
from boxnight.shut_the_box.analysis.review import GameReview, review_round
from boxnight.shut_the_box.analysis.solitaire import review_solitaire
from boxnight.shut_the_box.arena import play_round
from boxnight.shut_the_box.bots import BOTS
from boxnight.shut_the_box.options import Rules
from boxnight.shut_the_box.view import Board
from tests.shut_the_box.oracle import oracle
from tests.shut_the_box.tables import any_rules, dealt, random_round, table


def review_game(rounds):
    return reduce(GameReview.adding, rounds, GameReview())


def balance(account):
    return account.start + account.luck + account.rivals + account.choices


@pytest.mark.parametrize("seed", range(25))
def test_start_luck_rivals_and_choices_add_up_to_the_result(seed):
    rng = Random(seed)
    state, reviews = dealt(rng.randint(1, 4), **any_rules(rng)), []
    while len(reviews) < 3 and not state.game_over:
        actions, states = zip(*random_round(state, rng, rulings=0.04), strict=True)
        reviews.append([review_round(state, actions, seat) for seat in range(8)])
        for seat, each in enumerate(reviews[-1]):
            assert each.account.outcome == (seat in states[-1].round_winners)
            assert balance(each.account) == pytest.approx(each.account.outcome, abs=1e-9)
            chance = each.account.start
            for step in each.steps:
                chance += step.change
                assert step.chance == pytest.approx(chance, abs=1e-9)
                assert 0 <= step.chance <= 1
                assert step.cause != "choices" or step.change < 0
            rolls = sum(isinstance(action, Roll) and action.seat == seat for action in actions)
            assert [s.roll for s in each.steps if s.cause == "luck"] == list(range(1, rolls + 1))
        state = states[-1]
        if not state.game_over:
            state = state.apply(NextRound(min(set(range(8)) - set(state.removed))))
    for seat, wins in enumerate(state.wins):
        each = review_game(by_seat[seat] for by_seat in reviews)
        assert each.account.outcome == wins
        assert balance(each.account) == pytest.approx(wins, abs=1e-9)
        assert [balance(t) for t in each.totals] == pytest.approx([t.outcome for t in each.totals])
        costs = [flip.cost for flip in each.account.costly_flips]
        assert costs == sorted(costs, reverse=True)[:3]
        assert msgspec.json.decode(msgspec.json.encode(each), type=GameReview) == each


@pytest.mark.parametrize("pace", ["race", "together", "turns"])
def test_luck_averages_nothing_over_the_throws(pace):
    start = table(Board((2, 3, 5)), Board((1, 6)), pace=pace)
    luck = [
        review_round(start, [Roll(0, dice), Annul()], 0).account.luck
        for dice in product(range(1, 7), repeat=2)
    ]
    assert sum(luck) == pytest.approx(0, abs=1e-12)
    assert min(luck) < -0.05 < 0.05 < max(luck)


@pytest.mark.parametrize("seed", range(8))
def test_the_expert_is_never_faulted(seed):
    rng = Random(seed)
    start = dealt(2, **any_rules(rng))
    played = play_round(start, [BOTS["expert"]] * 2, Chance(rng, rng, rng))
    actions = [action for action, _ in played]
    for seat in range(2):
        each = review_round(start, actions, seat)
        assert each.account.choices == 0
        assert each.account.best_decisions == each.account.decisions


def test_a_costly_flip_says_what_was_better_and_by_how_much():
    up, value = (1, 2, 3, 5, 8), oracle(2, "never", "shut").value
    actions = [Roll(0, (4, 4)), Flip(0, (5, 3)), Roll(0, (6, 6))]
    account = review_round(table(Board(up)), actions, 0).account
    (flip,) = account.costly_flips
    assert (flip.up, flip.dice, flip.flipped, flip.better) == (up, (4, 4), (3, 5), (8,))
    assert (flip.chance, flip.better_chance) == pytest.approx((value((1, 2, 8)), value(up[:4])))
    assert flip.cost == pytest.approx(flip.better_chance - flip.chance) == -account.choices
    assert (account.decisions, account.best_decisions, account.rivals) == (1, 0, 0)


def test_the_wrong_number_of_dice_is_a_choice_and_not_luck():
    start = table(Board((2,)), one_die="may_after_7")
    account = review_round(start, [Roll(0, (1, 1)), Flip(0, (2,))], 0).account
    (roll,) = account.costly_rolls
    assert (roll.rolled, roll.better) == (2, 1)
    assert (roll.cost, account.luck) == pytest.approx((1 / 6 - 1 / 36, 35 / 36))


def test_a_slip_too_small_to_show_is_counted_but_not_listed():
    actions = [Roll(0, (4, 4)), Flip(0, (2, 6)), Annul()]
    start = table(Board((2, 6, 8, 9, 10, 11, 12)), tiles=12)
    account = review_round(start, actions, 0).account
    assert -0.0005 < account.choices < 0
    assert (account.decisions, account.best_decisions, account.costly_flips) == (1, 0, ())


def test_a_seat_counts_only_the_rounds_that_it_was_dealt_into():
    state, reviews = dealt(3), []
    for actions in (
        [Join("Late"), Remove(1), Skip(0), Skip(2)],
        [Roll(3, (1, 1)), Annul()],
        [Skip(0), Skip(2), Roll(3, (1, 1)), Flip(3, (2,)), Roll(3, (1, 1))],
    ):
        reviews.append([review_round(state, actions, seat) for seat in range(4)])
        for action in (*actions, NextRound(0)):
            state = state.apply(action)
    assert [each.dealt_in for each in reviews[0]] == [True, True, True, False]
    assert [each.dealt_in for each in reviews[2]] == [True, False, True, True]
    assert [by_seat[0].annulled for by_seat in reviews] == [False, True, False]
    seats = [review_game(rounds) for rounds in zip(*reviews, strict=True)]
    assert [[total.round for total in each.totals] for each in seats] == [[1, 3], [1], [1, 3], [3]]
    assert seats[3].account.outcome == 1
    assert seats[3].account.luck == pytest.approx(0, abs=1e-12)  # it had won before it rolled


def test_a_game_ended_in_mid_round_can_be_reviewed():
    for seat in range(2):
        review = review_round(dealt(2), [Roll(0, (4, 5)), End()], seat)
        assert review.annulled
        assert balance(review.account) == pytest.approx(0, abs=1e-12)
        assert review_game([review]) == GameReview(reviewed=1)


def test_an_unfinished_round_is_refused():
    with pytest.raises(IllegalError, match="once it is over"):
        review_round(dealt(2), [Roll(0, (4, 5))], 0)


def test_a_perfect_solitaire_is_about_one_game_in_five_million_million():
    review, shut = review_solitaire(Rules(), 10, 1), 261972817 / 4897760256
    assert 1 / review.perfect_game == pytest.approx(5.2e12, rel=0.01)
    assert review.expected_points == pytest.approx(10 * shut)
    assert review.this_or_better == pytest.approx(1 - (1 - shut) ** 10)


@pytest.mark.parametrize(("rounds", "tiles"), [(0, 9), (1, 6), (99, 12)])
def test_no_points_is_always_matched(rounds, tiles):
    review = review_solitaire(Rules(tiles=tiles), rounds, 0)
    assert review.this_or_better == 1
    assert sum(review.chances) == pytest.approx(1)


@pytest.mark.parametrize("points", [-1, 11])
def test_an_impossible_solitaire_score_is_refused(points):
    with pytest.raises(MalformedError, match="cannot score"):
        review_solitaire(Rules(), 10, points)
