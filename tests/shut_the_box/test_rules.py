import itertools
from collections import Counter

import pytest
from msgspec.structs import replace

from boxnight.core.chance import UNPREDICTABLE
from boxnight.core.errors import IllegalError, MalformedError
from boxnight.shut_the_box import tiles
from boxnight.shut_the_box.highlights import highlights
from boxnight.shut_the_box.rules import GAME

DEAD = 2  # once the 2 is down


class Match:
    """A game played a line at a time. `up` lays out some boards, by seat."""

    def __init__(self, players=2, up=(), **rules):
        self.state = GAME.start([f"P{seat}" for seat in range(players)], GAME.read_rules(rules))
        self.actions = []
        self.lay(*up)

    @property
    def summary(self):
        return self.state.summary()

    def lay(self, *rows):
        laid = (
            replace(board, up=tuple(row)) if row else board
            for board, row in itertools.zip_longest(self.state.boards, rows)
        )
        self.state = replace(self.state, boards=tuple(laid))

    def do(self, do, **fields):
        action = GAME.read_action({"do": do, **fields})
        self.state = self.state.apply(action)
        self.actions.append(action)

    def roll(self, seat, total):
        self.do("roll", seat=seat, dice=[total // 2, total - total // 2])

    def flip(self, seat, *flipped):
        self.do("flip", seat=seat, tiles=list(flipped))

    def play(self, seat, *flipped):
        self.roll(seat, sum(flipped))
        self.flip(seat, *flipped)

    def finish(self, seat, *others):
        """Flips the 2, then each of `others`, and dies."""
        for tile in (2, *others):
            self.play(seat, tile)
        self.roll(seat, DEAD)

    def shut(self, seat):
        for flipped in ((1, 2), (3,), (4,), (5,), (6,), (7,), (8,), (9,)):
            self.play(seat, *flipped)

    def next_round(self, seat=0):
        self.do("next_round", seat=seat)


def refused(words):
    return pytest.raises(IllegalError, match=words)


@pytest.mark.parametrize(("up", "total"), [((1, 3, 4), 2), ((1, 2, 3), 6)])
def test_a_roll_with_no_flip_is_done_at_once(up, total):
    match = Match(up=[up])
    match.roll(0, total)
    assert match.summary.done == (True, False)
    assert match.summary.dice == ((), ())
    assert match.state.legal(0) == ()
    assert match.state.waiting_for() == (1,)


def test_a_pair_is_offered():
    match = Match(up=[(4, 5)])
    match.roll(0, 9)
    assert match.state.view(0).flips == ((4, 5),)
    assert match.state.view(1).flips == ()


@pytest.mark.parametrize(
    ("flipped", "why"),
    [
        ((8,), "That makes 8, and you rolled 6"),
        ((3, 3), "only be flipped once"),
        ((1, 2, 3), "never more"),
        ((2, 4), "The 4 is already down"),
        ((0, 6), "from 1 to 9"),
        ((-4, 10), "from 1 to 9"),
    ],
)
def test_a_wrong_flip_is_refused(flipped, why):
    match = Match()
    match.play(0, 4)
    match.roll(0, 6)
    with refused(why):
        match.flip(0, *flipped)


def test_rolls_and_flips_alternate():
    match = Match()
    with refused("Roll before you flip"):
        match.flip(0, 5)
    match.roll(0, 5)
    with refused("Flip tiles for your 5"):
        match.roll(0, 5)
    match.flip(0, 4, 1)
    assert match.summary.up[0] == (2, 3, 5, 6, 7, 8, 9)


@pytest.mark.parametrize("limit", [2, "any"])
def test_the_flips_on_offer_are_those_that_add_up(limit):
    up = tiles.full_row(12)
    longest = 12 if limit == "any" else limit
    subsets = [s for size in range(1, longest + 1) for s in itertools.combinations(up, size)]
    for total in range(1, 13):
        assert set(tiles.flips(up, total, limit)) == {s for s in subsets if sum(s) == total}


def test_any_number_of_tiles_may_be_allowed():
    match = Match(flip="any")
    match.play(0, 4, 3, 2, 1)
    assert match.summary.up[0] == (5, 6, 7, 8, 9)


@pytest.mark.parametrize(
    ("scoring", "up", "score"),
    [
        ("digits", (2, 7), 27),
        ("digits", (2, 10, 12), 21012),
        ("digits", tiles.full_row(12), 123456789101112),
        ("sum", (2, 7), 9),
        ("count", (2, 7), 2),
    ],
)
def test_scoring(scoring, up, score):
    assert Match(up=[up], scoring=scoring, tiles=12).summary.scores[0] == score


@pytest.mark.parametrize(("scoring", "winner"), [("digits", 0), ("sum", 1), ("count", 0)])
def test_the_lowest_score_wins_once_all_are_done(scoring, winner):
    match = Match(up=[(9,), (1, 3)], scoring=scoring)
    match.roll(0, 12)
    assert not match.summary.round_over
    match.roll(1, 12)
    assert match.state.round_winners == (winner,)


def test_all_who_tie_win_the_round():
    match = Match(3, up=[(1, 4), (1, 4), (1, 5)])
    for seat in range(3):
        match.roll(seat, 12)
    assert match.summary.wins == (1, 1, 0)


def test_a_shut_box_ends_a_race_there_and_the_next_round_can_start():
    match = Match(3)
    match.finish(0)
    match.roll(1, 7)
    match.shut(2)
    assert match.summary.round_over
    assert (match.summary.wins, match.summary.scores[2]) == ((0, 0, 1), 0)
    assert (match.summary.done, match.summary.dice) == ((True, False, True), ((), (), ()))
    with refused("round is over"):
        match.flip(1, 7)
    match.next_round(1)
    assert (match.summary.round, match.summary.done) == (2, (False,) * 3)
    assert match.summary.up == (tiles.full_row(9),) * 3
    with refused("still being played"):
        match.next_round()


def test_ten_rounds_win_the_game():
    match = Match()
    for _ in range(9):
        match.shut(1)
        match.next_round()
    assert match.summary.winner is None
    match.shut(1)
    assert (match.summary.game_over, match.summary.winner) == (True, 1)
    with refused("game is over"):
        match.next_round()


def test_play_goes_on_until_someone_is_ahead():
    match = Match(rounds=1)
    match.finish(0)
    match.finish(1)
    assert (match.summary.wins, match.summary.game_over) == ((1, 1), False)
    match.next_round()
    match.shut(0)
    assert match.summary.winner == 0


def test_solitaire_scores_only_shut_boxes_and_has_no_winner():
    match = Match(1, rounds=2)
    match.finish(0, 9, 8)
    assert (match.summary.wins, match.summary.game_over) == ((0,), False)
    match.next_round()
    match.shut(0)
    assert (match.summary.wins, match.summary.game_over, match.summary.winner) == ((1,), True, None)


@pytest.mark.parametrize(
    ("one_die", "up", "counts"),
    [
        ("never", (1,), {2}),
        ("may_after_7", (1, 7), {2}),
        ("may_after_7", (1, 10), {2}),
        ("may_after_7", (4, 5, 6), {1, 2}),
        ("must_at_6", (3, 4), {2}),
        ("must_at_6", (2, 4), {1}),
    ],
)
def test_one_die(one_die, up, counts):
    for count in (1, 2):
        match = Match(up=[up], one_die=one_die, tiles=10)
        assert set(match.state.view(0).dice_counts) == counts
        if count in counts:
            match.do("roll", seat=0, dice=[2] * count)
            assert match.state.boards[0].dice == (2,) * count
        else:
            with refused("must roll"):
                match.do("roll", seat=0, dice=[2] * count)


def test_together_nobody_rolls_again_until_the_beat_is_complete():
    match = Match(3, up=[(), (), (9,)], pace="together")
    match.play(1, 5)
    match.roll(2, 3)
    match.roll(0, 5)
    with refused("Wait until everyone"):
        match.roll(1, 6)
    match.flip(0, 5)
    assert match.state.waiting_for() == (0, 1)


def test_together_all_who_shut_in_the_same_beat_win():
    match = Match(3, up=[(5,), (6,), (3, 4)], pace="together")
    match.play(0, 5)
    match.play(2, 3)
    assert not match.summary.round_over
    match.play(1, 6)
    assert (match.summary.round_over, match.summary.wins) == (True, (1, 1, 0))


def test_in_turns_each_plays_until_done_and_all_who_shut_win():
    match = Match(3, pace="turns")
    with refused("not your turn"):
        match.roll(1, 7)
    match.shut(0)
    match.finish(1)
    assert not match.summary.round_over
    match.shut(2)
    assert match.summary.wins == (1, 0, 1)


def test_in_turns_the_start_goes_round_the_table():
    match = Match(3, pace="turns")
    for order in ([0, 1, 2], [1, 2, 0], [2, 0, 1], [0, 1, 2]):
        for seat in order:
            assert match.state.waiting_for() == (seat,)
            match.finish(seat)
        match.next_round()


def test_a_skipped_player_is_done_and_cannot_win():
    match = Match(up=[(3,)])
    match.roll(0, 3)
    match.do("skip", player=0)
    assert (match.summary.done[0], match.summary.dice[0]) == (True, ())
    with refused("Nobody is waiting"):
        match.do("skip", player=0)
    match.finish(1)
    assert match.summary.wins == (0, 1)
    match.next_round()
    assert match.state.legal(0) == ("roll",)


def test_nobody_wins_when_all_are_skipped():
    match = Match()
    match.do("skip", player=0)
    match.do("skip", player=1)
    assert (match.summary.round_over, match.summary.wins) == (True, (0, 0))


def test_skipping_the_last_of_a_beat_completes_it():
    match = Match(3, up=[(5,)], pace="together")
    match.play(0, 5)
    match.play(1, 5)
    match.do("skip", player=2)
    assert match.summary.wins == (1, 0, 0)


def test_a_removed_player_is_dealt_no_more_and_seats_keep_their_numbers():
    match = Match(3, up=[(), (1,)], pace="turns")
    match.do("remove", player=1)
    match.finish(0)
    match.finish(2, 9)
    assert match.summary.wins == (0, 0, 1)
    with refused("has left"):
        match.next_round(1)
    match.next_round()
    assert (match.summary.done, match.state.waiting_for()) == ((False, True, False), (2,))


def test_removing_the_only_level_rival_decides_the_game():
    match = Match(rounds=1)
    match.finish(0)
    match.finish(1)
    match.do("remove", player=0)
    assert (match.summary.game_over, match.summary.winner) == (True, 1)


@pytest.mark.parametrize("between_rounds", [False, True])
def test_the_game_ends_when_nobody_is_left(between_rounds):
    match = Match()
    if between_rounds:
        match.shut(0)
    match.do("remove", player=0)
    match.do("remove", player=1)
    assert (match.summary.game_over, match.summary.winner) == (True, None)


def test_a_latecomer_plays_from_the_next_round():
    match = Match()
    match.do("join", name="Cy")
    with refused("play in the next"):
        match.roll(2, 7)
    match.finish(0)
    match.finish(1, 9)
    assert match.summary.wins == (0, 1, 0)
    match.next_round(2)
    assert match.state.waiting_for() == (0, 1, 2)


@pytest.mark.parametrize(("players", "why"), [(1, "Solitaire is for one"), (8, "All 8 seats")])
def test_some_tables_have_no_room_for_a_latecomer(players, why):
    with refused(why):
        Match(players).do("join", name="Cy")


def test_nobody_scores_an_annulled_round():
    match = Match()
    match.finish(0, 9)
    match.roll(1, 7)
    match.do("annul")
    assert (match.summary.round_over, match.summary.wins) == (True, (0, 0))
    assert match.summary.dice == ((), ())
    with refused("round is over"):
        match.do("annul")


@pytest.mark.parametrize(("shutters", "winner"), [((1,), 1), ((1, 0), None), ((), None)])
def test_a_game_ended_early_goes_to_a_sole_leader(shutters, winner):
    match = Match()
    for seat in shutters:
        match.shut(seat)
        match.next_round()
    match.finish(0, 9)
    match.do("end")
    assert (match.summary.game_over, match.summary.winner) == (True, winner)
    assert sum(match.summary.wins) == len(shutters)


def test_the_defaults_are_the_printed_rules():
    rules = GAME.read_rules(None)
    assert (rules.scoring, rules.pace, rules.rounds, rules.tiles) == ("digits", "race", 10, 9)
    assert (rules.flip, rules.one_die, rules.tumble_ms) == (2, "never", 600)


@pytest.mark.parametrize(
    ("option", "good", "bad"),
    [
        ("scoring", ["sum", "count"], ["Sum", 1, None]),
        ("pace", ["together", "turns"], ["slow"]),
        ("rounds", [1, 99], [0, 100, "3", 2.5, True]),
        ("tiles", [6, 12], [5, 13]),
        ("flip", [2, "any"], [1, 3, "2"]),
        ("one_die", ["may_after_7", "must_at_6"], [True, "always"]),
        ("tumble_ms", [0, 5000], [-1, 5001]),
        ("marble", [], [20]),
    ],
)
def test_an_option_takes_its_values_and_no_others(option, good, bad):
    for value in good:
        assert getattr(GAME.read_rules({option: value}), option) == value
    for value in bad:
        with pytest.raises(MalformedError, match=option):
            GAME.read_rules({option: value})


@pytest.mark.parametrize("players", [0, 9])
def test_a_table_seats_one_to_eight(players):
    with refused(f"seats 1 to 8 players, not {players}"):
        Match(players)


def test_the_dice_are_fair(monkeypatch):
    """Each sixth of the system's source gives a different face."""
    draws = itertools.chain.from_iterable(itertools.product(range(6), repeat=2))
    monkeypatch.setattr(UNPREDICTABLE.dice, "random", lambda: (next(draws) + 0.5) / 6)
    throws = [UNPREDICTABLE.throw(2) for _ in range(36)]
    assert sorted(throws) == list(itertools.product(range(1, 7), repeat=2))
    assert Counter(map(sum, throws))[7] == 6


def test_highlights_are_true_and_ignore_annulled_rounds():
    match = Match()
    opening = match.state
    for _ in range(2):
        match.shut(1)
        match.next_round()
    match.finish(0, 9)
    match.do("annul")
    found = {each.kind: (each.seats, each.count) for each in highlights(opening, match.actions)}
    assert found == {"shut": ((1,), 2), "streak": ((1,), 2), "doubles": ((1,), 6)}
