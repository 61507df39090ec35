"""The computer guessers."""

from itertools import groupby
from random import Random

import pytest

from boxnight.core.errors import MalformedError
from boxnight.whats_in_the_box import family
from boxnight.whats_in_the_box.catalogue import Value
from boxnight.whats_in_the_box.guesser.levels import STYLES
from boxnight.whats_in_the_box.guesser.solo import SoloRound
from boxnight.whats_in_the_box.rules import GAME
from boxnight.whats_in_the_box.shake.body import body_of
from boxnight.whats_in_the_box.shake.caption import caption_of
from tests.whats_in_the_box.computer_table import Table, catalogue, computer

LEVELS = ("easy", "normal", "expert")
OPENERS = ("Is it man-made?", "Is it small?", "Is it found indoors?")


def play_alone(reply_to, level="expert", seed=0):
    resources = family.resources()
    game = SoloRound(resources.reader.read, resources.script, STYLES[level], Random(seed))
    while move := game.move():
        game.hear(reply_to(move))
    texts = [exchange.text for exchange in game.exchanges]
    assert len(set(texts)) == len(texts)
    return game


def keeper_of(thing, wrong, rng):
    def reply_to(move):
        if move["do"] == "guess":
            return "yes" if move["text"] == thing.name else "no"
        value = family.resources().reader.read("ask", move["text"]).value(catalogue(), thing)
        if value == Value.SOMETIMES:
            return "void"
        return "yes" if (value > Value.SOMETIMES) != (rng.random() < wrong) else "no"

    return reply_to


def found(level, wrong, rounds=50):
    rng = Random(4)
    things = rng.sample(catalogue().things, rounds)
    games = [play_alone(keeper_of(t, wrong, rng), level, seed) for seed, t in enumerate(things)]
    return sum(game.won for game in games), sum(game.marble for game in games)


def caption(name):
    return caption_of(body_of(catalogue().find(name), catalogue().materials)).sentence


def test_the_expert_survives_wrong_answers():
    assert found("expert", wrong=0.1)[0] >= 42


def test_each_level_keeps_more_of_the_marble_than_the_last():
    easy, normal, expert = (found(level, wrong=0, rounds=20)[1] for level in LEVELS)
    assert easy + 40 < normal < expert - 40


def test_the_reader_takes_each_question_as_the_guesser_means_it():
    reader, script = family.resources().reader, family.resources().script
    assert tuple(map(reader.understand, script.texts)) == script.repertoire.questions
    assert "Is it bigger than a shoe?" in script.texts


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("question", "guess", "won"),
    [
        ("yes", "yes", True),
        ("yes", "no", False),
        ("yes", "void", False),
        ("void", "void", False),
        ("no", "no", False),
    ],
)
def test_a_round_ends_against_a_keeper_with_one_answer(level, question, guess, won):
    game = play_alone(lambda move: guess if move["do"] == "guess" else question, level)
    assert game.won == won


def test_a_stonewalled_bot_at_a_table_gives_up_aloud():
    table, bot = Table("spoon"), computer("expert", beside_people=True)
    for _ in range(101):
        move = table.move(bot)
        table.do({"do": "answer", "yes": False} if move["do"] == "ask_to_shake" else {"do": "void"})
    assert move["text"].startswith("I give up")


def test_it_learns_from_a_rival_in_their_own_words():
    table = Table("corkscrew", guessers=2)
    for text in ("metal?", "does it open things", "anything to do with wine?"):
        table.tell(text, "yes")
    table.tell("bottle opener", "no", "guess")
    assert table.move(computer("expert")) == {"do": "guess", "text": "corkscrew"}


def test_questions_that_say_the_same_share_one_vote():
    def against_a_spoon(*texts):
        table = Table("spoon")
        before = table.chance("dog") / table.chance("spoon")
        for text in texts:
            table.tell(text, "yes")
        return table.chance("dog") / table.chance("spoon") / before

    once = against_a_spoon("Is it an animal?")
    assert once > 10
    assert against_a_spoon("Is it an animal?", "Does it breathe?", "Does it eat?") < 3 * once
    assert against_a_spoon("Is it an animal?", "Is it soft?", "Is it loud?") > 10 * once


def test_it_learns_from_a_void_only_when_that_may_mean_sometimes():
    name = next(t.name for t in catalogue().things if catalogue().value(t, "soft") == 2)
    unsure, repeat = Table(name), Table(name)
    before = unsure.chance(name)
    unsure.tell("Is it soft?", "void", why="unsure")
    repeat.tell("Is it soft?", "void", why="repeat")
    assert unsure.chance(name) > 3 * before
    assert repeat.chance(name) == before


def test_it_learns_from_a_question_that_named_a_thing():
    table = Table("spoon")
    before = table.chance("spoon")
    table.tell("Is it not a spoon?", "no")
    assert table.chance("spoon") == before
    table.tell("Is it a spoon?", "yes")
    assert table.chance("spoon") > 100 * before


def test_it_learns_the_caption_and_shakes_once():
    table, bot = Table("sock"), computer("expert")
    for text in OPENERS:
        table.tell(text, "yes")
    before = table.chance("sock") / table.chance("spoon")
    assert table.move(bot) == {"do": "ask_to_shake"}
    table.do({"do": "answer", "yes": True, "clue": {"caption": caption("sock")}})
    assert table.move(bot) == {"do": "put_down"}
    assert table.chance("sock") / table.chance("spoon") > 10 * before
    assert table.move(bot)["do"] == "ask"


def test_it_does_not_shake_an_idea_card():
    table = Table("elephant")
    for text in ("Is it an Idea Card?", "Is it alive?", "Is it big?"):
        table.tell(text, "yes")
    assert table.move(computer("expert"))["do"] == "ask"


def test_it_spends_its_last_turn_on_a_guess():
    assert Table("spoon", marble=1).move(computer("expert"))["do"] == "guess"


@pytest.mark.parametrize("level", LEVELS)
def test_four_questions_a_turn_beside_people(level):
    table, bot = Table("spoon", guessers=2), computer(level, beside_people=True)
    while not table.state.round_over:
        move = table.move(bot)
        if move["do"] != "put_down":
            table.do({"do": "answer", "yes": move["do"] != "guess"})
    turns = [list(turn) for _, turn in groupby(table.exchanges, lambda each: each.seat)]
    assert max(sum(each.kind == "ask" for each in turn) for turn in turns) == 4


def test_it_plays_on_through_what_it_cannot_read():
    table, rng = Table("flibbertigibbet"), Random(5)
    table.tell(None, "yes")
    table.tell("Did my aunt buy one?", "no")
    table.tell("a wotsit", "no", "guess")
    while not table.state.round_over:
        move = table.move(computer("normal"))
        if move["do"] != "put_down":
            table.do({"do": "answer", "yes": move["do"] != "guess" and rng.random() < 0.4})
    assert table.state.questioning.marble == 0


@pytest.mark.parametrize(
    ("guessers", "rules"), [(1, {}), (3, {"free_shake": True}), (8, {"keeper": "rotate"})]
)
def test_computers_play_whole_games_with_no_question_voided_as_a_repeat(guessers, rules):
    table = Table(guessers=guessers, **rules)
    while not table.state.game_over:
        seat = (*table.state.waiting_for(), 0)[0]
        bot, view = computer(LEVELS[seat % 3], beside_people=True), table.state.view(seat)
        assert 0.5 < bot.thinking_seconds(view, table.rng) <= 10
        move = bot.choose(view, table.rng)
        assert move.get("why") in (None, "unsure")
        table.state = table.state.apply(GAME.read_action({**move, "seat": seat}))
    assert table.state.winner is not None


def test_an_unknown_level():
    with pytest.raises(MalformedError, match="no level"):
        computer("genius")
