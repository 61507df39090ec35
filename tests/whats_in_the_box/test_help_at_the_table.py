"""Hints, "Sometimes", "So close!", opinions and unlisted things, in the rules and the record."""

import copy
import json

import pytest

from boxnight import Bot, Game, KeeperReply, WhatsInTheBox
from boxnight.games import WHATS_IN_THE_BOX
from tests.whats_in_the_box.match import Match, refused


def hint(match, text="It is sharp."):
    match.guesser("ask_for_hint")
    match.keeper("hint", text=text)


def latest(match):
    return match.state.view(None).exchanges[-1]


def header(game, **how):
    return json.loads(game.record(**how).splitlines()[0])


def test_a_hint_drops_the_marble_three_and_leaves_the_turn_and_the_run():
    match = Match(hints=True)
    match.ask(True, True)
    hint(match)
    said = latest(match)
    assert (said.kind, said.text, said.reply) == ("hint", "It is sharp.", "yes")
    assert (match.summary.marble, match.summary.turn, match.state.view(1).run) == (17, 1, 2)


def test_a_hint_needs_the_option_and_never_ends_a_round():
    with refused("without hints"):
        Match().guesser("ask_for_hint")
    match = Match(hints=True, marble=4)
    hint(match)
    assert (match.summary.marble, match.summary.round_over) == (1, False)
    with refused("too late"):
        Match(hints=True, marble=3).guesser("ask_for_hint")


def test_a_hint_and_an_answer_cannot_stand_in_for_each_other():
    match = Match(hints=True)
    match.guesser("ask_for_hint")
    assert (match.state.legal(0), match.state.legal(1)) == (("void", "hint"), ())
    match.keeper("void")
    match.guesser("ask")
    with refused("Nobody has asked for a hint"):
        match.keeper("hint")


@pytest.mark.parametrize(
    ("do", "fields"), [("void", {"seat": 0}), ("take_back", {"seat": 0}), ("skip", {"player": 1})]
)
def test_a_hint_that_is_not_given_is_free(do, fields):
    match = Match(hints=True)
    match.ask(True)
    match.guesser("ask_for_hint")
    match.do(do, **fields)
    assert (match.summary.marble, match.summary.cards) == (20, (0, 2, 2))


def test_a_hint_can_be_struck_but_not_taken_back():
    match = Match(hints=True)
    match.ask(True)
    hint(match)
    with refused("taken back"):
        match.keeper("take_back")
    match.do("strike", number=2)
    assert (latest(match).text, match.summary.marble) == (None, 17)


def test_sometimes_is_free_and_can_be_taken_back():
    match = Match()
    match.ask(True)
    match.guesser("ask", text="Is it shiny?")
    match.keeper("void", sometimes=True)
    said = latest(match)
    assert (said.reply, said.why, said.sometimes) == ("void", "unsure", True)
    assert (match.summary.marble, match.summary.turn, match.state.view(1).run) == (20, 1, 1)
    match.keeper("take_back")
    said = latest(match)
    assert (said.text, said.reply, said.sometimes) == ("Is it shiny?", None, False)


@pytest.mark.parametrize("do", ["guess", "ask_for_hint"])
def test_only_a_question_gets_sometimes(do):
    match = Match(hints=True)
    match.guesser(do)
    with refused("Only a question"):
        match.keeper("void", sometimes=True)


def test_so_close_costs_what_a_wrong_guess_costs():
    close, wrong = Match(hints=True), Match(hints=True)
    wrong.guess(False)
    close.guesser("guess", text="a key")
    close.keeper("answer", yes=False, close=True)
    assert latest(close).close and close.summary == wrong.summary


@pytest.mark.parametrize(
    ("hints", "do", "yes"),
    [
        (False, "guess", False),
        (True, "guess", True),
        (True, "ask", False),
        (True, "ask_to_shake", False),
    ],
)
def test_so_close_is_for_a_wrong_guess_with_hints_on(hints, do, yes):
    match = Match(hints=hints)
    match.guesser(do)
    with refused("So close"):
        match.keeper("answer", yes=yes, close=True)


def test_a_printed_game_says_each_kind_of_reply():
    game = WhatsInTheBox(["Ann", "Bo"], hints=True).apply("hide", thing="spoon")
    game = game.apply("ask", text="Shiny?").apply("void", sometimes=True, opinion=True)
    game = game.apply("guess", text="fork").apply("answer", yes=False, close=True)
    game = game.apply("ask_for_hint").apply("hint", text="Soup.").apply("ask_for_hint")
    assert str(game.apply("void")).splitlines()[-4:] == [
        "1. Bo: Shiny? - Sometimes. (The language model's opinion.)",
        "2. Bo: My guess: fork - No. So close!",
        "3. Bo: May I have a hint? - Hint: Soup.",
        "4. Bo: May I have a hint? - I have no hint to give.",
    ]
    assert Game.from_record(game.record(reveal=True)) == game


def test_a_bot_may_give_an_opinion():
    class Keeper(Bot):
        def choose(self, view, rng):
            return {"do": "answer", "yes": True, "opinion": True}

    game = WhatsInTheBox(["Ann", "Bo"]).apply("hide").apply("ask").play(Keeper())
    assert game.view().exchanges[-1].opinion


def test_a_record_is_of_format_2_only_for_what_it_shows():
    game = WhatsInTheBox(["Ann", "Bo"])
    assert header(game)["format"] == 1 and "hints" not in header(game)["rules"]
    assert header(WhatsInTheBox(["Ann", "Bo"], hints=True))["format"] == 2
    assert header(game.apply("hide").apply("ask").apply("void", sometimes=True))["format"] == 2
    unlisted = game.apply("hide", thing="pen lid", unlisted=True)
    assert (header(unlisted)["format"], header(unlisted, reveal=True)["format"]) == (1, 2)


def test_the_computer_never_takes_an_unlisted_thing_for_a_listed_one():
    view = WhatsInTheBox(["Ann", "Bo"]).apply("hide", thing="spoon", unlisted=True).view(0)
    assert WHATS_IN_THE_BOX.resources().with_ids(view).secret.known_as is None


def test_a_keepers_reply_is_still_three_values():
    said = copy.deepcopy(KeeperReply("guess", "fork", False, close=True))
    assert (said, said.close, said.why) == (("guess", "fork", False), True, None)
