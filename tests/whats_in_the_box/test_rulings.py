"""People come and go."""

import pytest

from tests.whats_in_the_box.match import Match, refused


def test_a_skip_passes_the_turn_and_the_marble_stays():
    match = Match()
    with refused("not that player's turn"):
        match.do("skip", player=2)
    match.guesser("guess")
    match.do("skip", player=1)
    assert (match.summary.turn, match.summary.marble, match.summary.cards) == (2, 20, (0, 2, 2))


def test_a_skipped_holder_lets_go_of_the_box():
    match = Match()
    match.shake(True)
    match.do("skip", player=1)
    assert "ask" in match.state.legal(2)


@pytest.mark.parametrize("hide", [True, False])
@pytest.mark.parametrize("ruling", [{"do": "annul"}, {"do": "skip", "player": 0}])
@pytest.mark.parametrize(("rule", "keeper"), [("winner", 1), ("rotate", 1), ("fixed", 0)])
def test_an_annulled_round_opens_the_box_and_passes_it_unless_fixed(rule, keeper, ruling, hide):
    match = Match(hide=hide, keeper=rule)
    match.do(**ruling)
    assert (match.summary.round_over, match.summary.things) == (True, (0, 0, 0))
    assert bool(match.state.view(None).secret) == hide
    match.next_round(2)
    assert match.summary.keeper == keeper


@pytest.mark.parametrize("do", ["skip", "remove"])
def test_a_keeper_who_won_and_walked_away_does_not_hold_up_the_table(do):
    match = Match(marble=1)
    match.ask(False)
    match.do(do, player=0)
    match.next_round(2)
    assert (match.summary.keeper, match.summary.things) == (1, (1, 0, 0))


def test_a_removed_guesser_is_passed_over_and_dealt_no_more():
    match = Match(7)
    match.guesser("guess")
    match.do("remove", player=1)
    assert (match.summary.turn, match.summary.marble) == (2, 20)
    match.guess(True)
    with refused("has left"):
        match.next_round(1)
    match.next_round(0)
    assert match.summary.cards == (2, 0, 0, 2, 2, 2, 2)


@pytest.mark.parametrize("rule", ["winner", "rotate", "fixed"])
def test_a_removed_keeper_annuls_the_round_and_passes_even_a_fixed_box(rule):
    match = Match(keeper=rule)
    match.do("remove", player=0)
    assert (match.summary.round_over, match.summary.things) == (True, (0, 0, 0))
    match.next_round(2)
    assert match.summary.keeper == 1


def test_the_box_does_not_go_to_a_winner_who_has_left():
    match = Match(4)
    match.guess(True)
    match.do("remove", player=1)
    match.next_round(0)
    assert match.summary.keeper == 2


def test_below_two_players_the_game_ends():
    match = Match(2)
    match.do("remove", player=1)
    assert (match.summary.round_over, match.summary.game_over) == (True, True)


def test_a_latecomer_plays_from_the_next_round_and_counts_toward_a_large_table():
    match = Match(6)
    match.do("join", name="Cy")
    with refused("from the next round"):
        match.do("ask", seat=6)
    match.ask(*[False] * 5)
    assert (match.summary.turn, match.summary.cards[6], match.summary.things[6]) == (1, 0, 0)
    match.guess(True)
    match.next_round(6)
    assert match.summary.cards == (1, 0, 1, 1, 1, 1, 1)
    with refused("All 13 seats"):
        Match(13).do("join", name="Cy")


def test_taking_back_keeps_a_latecomer():
    match = Match()
    match.ask(False)
    match.do("join", name="Cy")
    match.keeper("take_back")
    assert match.summary.cards == (0, 2, 2, 0)


def test_a_round_left_with_only_a_latecomer_to_guess_is_annulled():
    match = Match(2)
    match.do("join", name="Cy")
    match.do("remove", player=1)
    assert (match.summary.round_over, match.summary.game_over) == (True, False)
    match.next_round(2)
    assert match.summary.keeper == 2


def test_an_award_moves_the_thing_and_the_box_to_a_guesser_who_was_told_no():
    match = Match(4, marble=2)
    match.guess(False)
    with refused("once it is over"):
        match.do("award", player=1)
    match.ask(False)
    for player in (0, 3):
        with refused("already|told No"):
            match.do("award", player=player)
    match.do("award", player=1)
    assert match.summary.things == (0, 1, 0, 0)
    match.next_round(3)
    assert match.summary.keeper == 1
    with refused("once it is over"):
        match.do("award", player=2)


def test_a_no_that_was_taken_back_earns_no_award():
    match = Match()
    match.ask(False)
    match.keeper("take_back")
    match.do("annul")
    with refused("told No"):
        match.do("award", player=1)


def test_an_award_can_overturn_the_game():
    match = Match(marble=1, things_to_win=1)
    match.guess(False)
    assert match.summary.winner == 0
    match.do("award", player=1)
    assert match.summary.winner == 1


@pytest.mark.parametrize(("rounds", "winner"), [(0, None), (1, 1), (2, None)])
def test_a_game_ended_early_goes_to_a_sole_leader_and_opens_the_box(rounds, winner):
    match = Match()
    for _ in range(rounds):
        match.guess(True)
        match.next_round(0)
        match.hide()
    match.ask(False)
    match.do("end")
    assert (match.summary.game_over, match.summary.winner) == (True, winner)
    assert match.state.view(None).secret.thing == "corkscrew"
    with refused("game is over"):
        match.do("award", player=1)


def test_a_struck_line_loses_its_words_for_good_and_keeps_its_answer():
    match = Match()
    match.ask(False)
    match.do("strike", number=1)
    (line,) = match.state.view(None).exchanges
    assert (line.text, line.reply, line.struck, match.summary.marble) == (None, "no", True, 19)
    match.keeper("take_back")
    assert match.state.view(0).exchanges[0].text is None
    with refused("no such line"):
        match.do("strike", number=2)
