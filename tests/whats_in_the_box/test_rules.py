import pytest

from boxnight.core.errors import MalformedError
from boxnight.whats_in_the_box.highlights import highlights
from boxnight.whats_in_the_box.questioning import EXCHANGES_KEPT
from boxnight.whats_in_the_box.rules import GAME
from tests.whats_in_the_box.match import Match, refused


@pytest.mark.parametrize(("players", "hand"), [(2, 2), (6, 2), (7, 1), (13, 1)])
def test_the_deal_counts_the_keeper_who_holds_no_cards(players, hand):
    summary = Match(players).summary
    assert (summary.marble, summary.cards) == (20, (0, *[hand] * (players - 1)))


def test_nothing_is_asked_before_the_hiding_and_only_the_keeper_hides_once():
    match = Match(hide=False)
    assert match.summary.turn is None
    with refused("not hidden anything yet"):
        match.do("ask", seat=1)
    with refused("Only the Keeper"):
        match.do("hide", seat=1)
    match.hide()
    with refused("already in the box"):
        match.hide()


def test_play_starts_after_the_keeper_and_skips_them():
    match = Match(4, first_keeper=2)
    for seat in (3, 0, 1, 3):
        assert match.summary.turn == seat
        match.ask(False)
    assert match.summary.marble == 16


def test_each_waits_for_their_part():
    match = Match()
    for do, seat, why in [
        ("ask", 2, "not your turn"),
        ("ask", 0, "You are the Keeper"),
        ("void", 0, "Nobody is waiting"),
        ("put_down", 1, "not holding"),
        ("next_round", 1, "still being played"),
        ("ask", 3, "no seat 3"),
    ]:
        with refused(why):
            match.do(do, seat=seat)
    match.guesser("ask")
    with refused("Wait for the Keeper"):
        match.guesser("guess")
    with refused("Only the Keeper"):
        match.guesser("answer", yes=True)


def test_after_a_yes_the_turn_goes_on_with_every_choice():
    match = Match()
    match.ask(True)
    assert (match.summary.turn, match.summary.marble) == (1, 20)
    assert set(match.state.legal(1)) == {"ask", "guess", "ask_to_shake"}


def test_a_guess_is_paid_first_and_a_wrong_one_drops_the_marble():
    match = Match()
    match.guesser("guess")
    assert match.summary.cards == (0, 1, 2)
    match.keeper("answer", yes=False)
    assert (match.summary.cards, match.summary.marble, match.summary.turn) == ((0, 1, 2), 19, 2)


def test_a_right_guess_wins_the_thing_and_the_box_and_cards_are_dealt_afresh():
    match = Match()
    match.guess(False, True)
    assert (match.summary.things, match.summary.turn) == ((0, 0, 1), None)
    match.next_round(1, stay=False)
    summary = match.summary
    assert (summary.round, summary.keeper, summary.marble, summary.cards) == (2, 2, 20, (2, 2, 0))


def test_a_granted_shake_ends_the_turn_when_the_box_is_put_down():
    match = Match()
    match.shake(True)
    assert match.state.legal(1) == ("put_down",)
    match.guesser("put_down")
    assert (match.summary.turn, match.summary.marble) == (2, 20)


def test_a_refused_shake_costs_nothing_but_cannot_be_asked_again_this_turn():
    match = Match(2)
    match.shake(False)
    match.ask(True)
    assert match.summary.marble == 20
    with refused("already said no"):
        match.guesser("ask_to_shake")
    match.ask(False)
    match.guesser("ask_to_shake")
    with refused("yes or no to a shake"):
        match.keeper("void")


def test_with_free_shakes_only_each_guessers_first_needs_no_answer():
    match = Match(free_shake=True)
    for seat in (1, 2):
        match.guesser("ask_to_shake")
        match.do("put_down", seat=seat)
    match.guesser("ask_to_shake")
    assert match.state.waiting_for() == (0,)


def test_without_cards_a_player_may_still_ask_and_shake():
    match = Match(2)
    match.guess(False, False)
    assert set(match.state.legal(1)) == {"ask", "ask_to_shake"}


def test_every_third_yes_wins_a_card_up_to_two():
    match = Match(2)
    match.guess(False, False)
    hands = []
    for _ in range(9):
        match.ask(True)
        hands.append(match.summary.cards[1])
    assert hands == [0, 0, 1, 1, 1, 2, 2, 2, 2]


def test_a_hand_of_one_grows_to_two_and_the_run_survives_voids_and_a_refused_shake():
    match = Match(7)
    match.ask(True, "void", True)
    match.shake(False)
    match.guess("void")
    assert match.summary.cards[1] == 1
    match.ask(True)
    assert match.summary.cards[1] == 2


def test_the_run_starts_again_even_when_no_card_was_given():
    match = Match()
    match.ask(True, True, True, True)
    assert match.state.view(1).run == 1


@pytest.mark.parametrize("ending", ["no", "shake"])
def test_the_run_belongs_to_one_turn(ending):
    match = Match(2)
    match.guess(False)
    match.ask(True, True)
    if ending == "no":
        match.ask(False)
    else:
        match.shake(True)
        match.guesser("put_down")
    match.ask(True, True)
    assert match.summary.cards[1] == 1


@pytest.mark.parametrize("do", ["ask", "guess"])
def test_a_void_changes_nothing(do):
    match = Match()
    before = match.summary
    match.put(do, "void")
    assert match.summary == before
    assert do in match.state.legal(1)


@pytest.mark.parametrize(("fields", "keeper"), [({}, 2), ({"stay": False}, 0)])
def test_at_marble_zero_the_keeper_wins_and_alone_chooses_to_stay(fields, keeper):
    match = Match(marble=2, first_keeper=2)
    match.ask(False)
    match.guess(False)
    assert (match.summary.round_over, match.summary.things) == (True, (0, 0, 1))
    with refused("The Keeper won"):
        match.next_round(0)
    match.next_round(2, **fields)
    assert match.summary.keeper == keeper


@pytest.mark.parametrize("stay", [True, False])
@pytest.mark.parametrize("guessed", [True, False])
@pytest.mark.parametrize(("rule", "keeper"), [("rotate", 1), ("fixed", 0)])
def test_a_rotating_or_fixed_box_ignores_the_winner(rule, keeper, guessed, stay):
    match = Match(marble=2, keeper=rule)
    match.guess(False, guessed)
    match.next_round(2, stay=stay)
    assert match.summary.keeper == keeper


def test_three_things_win_and_an_idea_card_is_one():
    match = Match(2, keeper="fixed")
    for _ in range(2):
        match.guess(True)
        match.next_round(0)
        match.hide(idea_card=True)
    assert match.summary.winner is None
    match.guess(True)
    assert (match.summary.game_over, match.summary.winner) == (True, 1)
    with refused("game is over"):
        match.next_round(1)


def test_taking_back_returns_to_before_the_answer_and_drops_what_was_asked_since():
    match = Match()
    match.guesser("guess", text="a key")
    before = match.summary
    match.keeper("answer", yes=False)
    match.ask("void")
    match.guesser("ask_to_shake")
    match.keeper("take_back")
    assert match.summary == before
    (waiting,) = match.state.view(None).exchanges
    assert (waiting.text, waiting.reply, waiting.taken_back) == ("a key", None, True)
    match.keeper("answer", yes=True)
    assert match.summary.things == (0, 1, 0)


def test_taking_back_a_third_yes_takes_back_its_card():
    match = Match(7)
    match.ask(True, True, True)
    match.keeper("take_back")
    assert (match.summary.cards[1], match.state.view(1).run) == (1, 2)


@pytest.mark.parametrize(
    "since",
    [
        lambda match: match.keeper("take_back"),
        lambda match: match.shake(False),
        lambda match: match.shake(True),
        lambda match: match.guesser("guess"),
        lambda match: match.guess(True),
        lambda match: match.do("skip", player=1),
        lambda match: match.do("remove", player=3),
    ],
    ids=["taken back", "refused shake", "shake", "guess waits", "won", "skip", "remove"],
)
def test_what_makes_it_too_late_to_take_back(since):
    match = Match(4)
    match.ask(True, True)
    assert "take_back" in match.state.legal(0)
    since(match)
    with refused("taken back|guess first|round is over"):
        match.keeper("take_back")


def test_only_the_keeper_sees_the_thing_until_the_round_ends():
    match = Match()
    assert [bool(match.state.view(seat).secret) for seat in (0, 1, None)] == [True, False, False]
    match.guess(True)
    assert {match.state.view(seat).secret.thing for seat in (0, 1, 2, None)} == {"corkscrew"}


def test_an_endless_run_of_yeses_keeps_the_view_small():
    match = Match()
    match.ask(*[True] * (EXCHANGES_KEPT + 5))
    exchanges = match.state.view(None).exchanges
    assert (len(exchanges), exchanges[-1].number) == (EXCHANGES_KEPT, EXCHANGES_KEPT + 5)


@pytest.mark.parametrize(
    ("option", "default", "good", "bad"),
    [
        ("marble", 20, [1, 99], [0, 100, "20"]),
        ("things_to_win", 3, [1, 9], [0, 10, True]),
        ("first_keeper", 0, [12], [-1, 13]),
        ("keeper", "winner", ["rotate", "fixed"], ["loser", 0]),
        ("spelling", "one", ["all", "none"], [1]),
    ],
)
def test_an_option_takes_its_values_and_no_others(option, default, good, bad):
    assert getattr(GAME.read_rules({}), option) == default
    for value in good:
        assert getattr(GAME.read_rules({option: value}), option) == value
    for value in bad:
        with pytest.raises(MalformedError, match=option):
            GAME.read_rules({option: value})


@pytest.mark.parametrize(
    ("table", "why"),
    [({"players": 1}, "2 to 13"), ({"players": 14}, "2 to 13"), ({"first_keeper": 3}, "seat 3")],
)
def test_a_table_that_cannot_be_dealt(table, why):
    with refused(why):
        Match(**table)


def test_highlights_follow_what_stands_at_the_end_of_each_round():
    match = Match(marble=2)
    match.ask(True, True, True)
    match.keeper("take_back")
    match.keeper("answer", yes=False)
    match.guess(True)
    match.next_round(0)
    match.hide()
    match.ask(False, False)
    found = {h.kind: (h.seats, h.count) for h in highlights(match.opening, match.actions)}
    assert found == {"quickest": ((2,), 1), "stumped": ((2,), 1), "yeses": ((1,), 2)}
