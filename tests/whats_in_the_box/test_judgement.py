"""The computer Keeper at a table."""

from random import Random

import pytest

from boxnight.whats_in_the_box.catalogue import Value
from boxnight.whats_in_the_box.keeper.recap import Recalled, recap
from tests.whats_in_the_box.computer_table import Table, catalogue, computer, knowledge

OPENERS = ["Is it man-made?", "Is it made of metal?", "Is it found in the kitchen?"]


def thing_with(fact, value):
    return next(t.name for t in catalogue().things if catalogue().value(t, fact) == value)


@pytest.mark.parametrize(
    ("value", "reply"), list(zip(Value, ["no", "no", "unsure", "yes", "yes"], strict=True))
)
def test_usually_is_yes_rarely_is_no_and_sometimes_is_voided(value, reply):
    assert Table(thing_with("shiny", value)).ask("Is it shiny?") == reply


def test_an_answer_shows_how_the_question_was_understood():
    assert Table("spoon").put("metal?")["understood_as"] == "Is it made of metal?"


def test_sometimes_is_said_as_such():
    table = Table(thing_with("sticky", Value.SOMETIMES))
    reply = table.put("um iz it adhesiv lol")
    assert (reply["why"], reply["understood_as"]) == ("unsure", "Is it sticky?")
    assert table.exchanges[-1].sometimes


def test_a_question_that_is_not_understood_gets_the_same_reply_whatever_is_hidden():
    text = "does it howll at the stars on tuesdays"
    wolf, spoon = (Table(thing).put(text) for thing in ("wolf", "spoon"))
    assert wolf == spoon
    assert wolf["understood_as"] == "Does it howl at the stars on tuesdays?"
    assert "sometimes" not in wolf
    assert "howl" in wolf["suggestions"][0]


def test_a_near_question_is_not_offered_once_it_has_been_answered():
    table = Table("wolf")
    first = table.put("does it howl at the stars on tuesdays")["suggestions"][0]
    assert table.ask(first) in ("yes", "no")
    assert first not in table.put("does it howl at the stars on tuesdays")["suggestions"]


def test_a_bot_that_gives_up_is_told_no():
    table = Table("spoon")
    for _ in range(100):
        table.tell("blorp", "void")
    assert table.move(computer("expert"))["text"].startswith("I give up")
    table.move(computer("easy"))
    assert table.state.questioning.marble == 19


@pytest.mark.parametrize("text", ["Is it a spoon?", "Is it a fork?", "Is it not a fork?"])
def test_a_named_thing_is_offered_as_a_guess_at_no_cost(text):
    table = Table("spoon")
    reply = table.put(text)
    assert reply["why"] == "guess"
    assert reply["offer"] in text
    assert (table.state.questioning.cards[1], table.state.questioning.marble) == (2, 20)


def test_guesses():
    table = Table("sock")
    assert table.ask("rock", "guess") == "no"
    assert table.ask("sock or spoon or key", "guess") == "too_broad"
    assert table.ask(None, "guess") == "unsure"
    assert table.ask("socks", "guess") == "yes"


def test_every_thing_can_be_guessed_by_its_name():
    assert [t.name for t in catalogue().things if Table(t.name).ask(t.name, "guess") != "yes"] == []


def test_it_can_take_over_a_thing_that_it_does_not_know():
    table = Table("flibbertigibbet")
    assert table.ask("Is it hard?") == "unsure"
    assert table.ask("spoon", "guess") == "no"
    assert table.ask("flibbertigibbet", "guess") == "yes"


@pytest.mark.parametrize(
    ("thing", "earlier", "text"),
    [
        ("spoon", ["Is it made of metal?"], "metal?"),
        ("spoon", ["Is it made of metal?"], "Is it not made of metal?"),
        ("spoon", ["Is it made of metal?"], "Is it made of metal or wood?"),
        ("spoon", ["Is it metal and hard?"], "Is it hard?"),
        ("spoon", ["Is it hard?"], "Is it soft?"),
        ("spoon", ["Is it alive?"], "Is it a mammal?"),
        ("spoon", ["Is it an Idea Card?"], "Is it an animal?"),
        ("spoon", ["Is it an Idea Card?"], "Is it smaller than a car?"),
        ("spoon", ["Is it made of metal or glass?", "Is it made of glass?"], "Is it metal?"),
        ("spoon", ["Is it made of glass or paper?"], "Is it made of cardboard?"),
        ("spoon", ["Is it lighter than 1 kg?"], "Is it lighter than 2 kg?"),
        ("spoon", ["Is it heavier than 1 kg?"], "Is it lighter than 2 kg?"),
        ("spoon", ["Is it smaller than a shoe?"], "Is it bigger than a car?"),
        ("spoon", ["Does it start with S?"], "Does it start with T?"),
        ("elephant", ["Is it a mammal?"], "Is it alive?"),
        ("elephant", ["Is it a mammal?"], "Is it man-made?"),
        ("spoon", [], "Is it lighter than 1000 kg or heavier than 1 kg?"),
        ("spoon", [], "Is it not a feeling?"),
    ],
)
def test_repeats(thing, earlier, text):
    table = Table(thing, spelling="all")
    assert {table.ask(each) for each in earlier} <= {"yes", "no"}
    assert table.ask(text) == "repeat"


@pytest.mark.parametrize(
    ("earlier", "text"),
    [
        (["Is it made of metal or wood?"], "Is it made of metal?"),
        (["Is it metal and electronic?"], "Is it made of metal?"),
        (["Is it lighter than 2 kg?"], "Is it lighter than 1 kg?"),
        (["Is it a mammal?"], "Is it an animal?"),
        (["Is it an Idea Card?"], "Is it made of gold?"),
        (["Does it start with S?"], "Does it end with N?"),
    ],
)
def test_fair_follow_ups(earlier, text):
    table = Table("spoon", spelling="all")
    assert {table.ask(each) for each in earlier} <= {"yes", "no"}
    assert table.ask(text) in ("yes", "no")


def test_a_new_question_is_fair_when_only_one_thing_is_left():
    table = Table("corkscrew")
    for text in [*OPENERS, "Does it have to do with wine?", "Is it used to open things?"]:
        assert table.ask(text) == "yes"
    assert table.ask("Does it have to do with fishing?") == "no"


def test_whatever_is_called_a_repeat_had_only_one_answer():
    rng, repeats = Random(1), 0
    for thing in rng.sample(catalogue().things, 6):
        table, alike = Table(thing.name, marble=99), catalogue().matrix
        for fact in rng.sample(catalogue().facts[:130], 50):
            reply, column = table.ask(fact.question), alike[:, catalogue().fact_index[fact.name]]
            if reply == "repeat":
                repeats += 1
                assert column.min() >= Value.SOMETIMES or column.max() <= Value.SOMETIMES
            elif reply != "unsure":
                alike = alike[column > Value.SOMETIMES if reply == "yes" else column < 2]
    assert repeats > 10


@pytest.mark.parametrize(
    ("spelling", "replies"),
    [("one", ["yes", "spelling"]), ("all", ["yes", "yes"]), ("none", ["spelling", "spelling"])],
)
def test_the_limit_on_spelling(spelling, replies):
    table = Table("spoon", spelling=spelling)
    assert [table.ask("Does it start with S?"), table.ask("Does it end with N?")] == replies


def test_nothing_but_the_reply_depends_on_the_secret():
    texts = ["Is it hard?", "Is it soft?", "Is it a fork?", "What is it?", "Is it shiny?", "blorp"]
    puts = [*((text, "ask") for text in texts), (None, "ask_to_shake")]
    puts += [("fork", "guess"), ("a thing", "guess")]
    said = {}
    for thing in Random(2).sample(catalogue().things, 40):
        table, story = Table(thing.name, guessers=2), ()
        for text, do in puts:
            if do in table.state.legal(table.state.turn or 0):
                reply = table.put(text, do)
                story += ((text, reply.get("yes"), reply.get("why") == "unsure"),)
                assert said.setdefault(story, reply) == reply
    assert 20 < len(said) < 200  # so that different secrets did share stories


def test_suggestions_are_three_new_questions_that_it_can_answer():
    replies = []
    for thing in Random(3).sample(catalogue().things, 25):
        table = Table(thing.name)
        table.ask("Is it man-made?")
        suggestions, before = table.put("What colour is it?")["suggestions"], table.state
        assert len(set(suggestions)) == 3
        for text in suggestions:
            table.state = before
            replies.append(table.ask(text))
    assert set(replies) <= {"yes", "no", "unsure"}
    assert replies.count("unsure") < 0.1 * len(replies)


def test_one_shake_each_after_three_answers():
    table = Table("spoon", guessers=2)
    assert table.ask(None, "ask_to_shake") == "no"
    assert [table.ask(text) for text in [*OPENERS, "Is it a toy?"]] == ["yes"] * 3 + ["no"]
    for _ in range(2):
        assert table.ask(None, "ask_to_shake") == "yes"
        table.do({"do": "put_down"})
    assert table.ask(None, "ask_to_shake") == "no"


def hidden(bot, times=60, **rules):
    hides = [Table(seed=seed, **rules).move(bot) for seed in range(times)]
    things = [catalogue().find(hide["thing"]) for hide in hides]
    assert [hide["idea_card"] for hide in hides] == [thing.idea_card for thing in things]
    return things


def test_difficulty_follows_the_level_and_the_easy_start():
    easy, normal, expert = (
        sum(thing.difficulty for thing in hidden(computer(level)))
        for level in ("easy", "normal", "expert")
    )
    assert 60 == easy < normal < expert
    assert {thing.difficulty for thing in hidden(computer("expert"), easy_things=True)} == {1}


def test_nothing_is_hidden_twice_until_all_have_been():
    *others, last = sorted(catalogue().things, key=lambda thing: thing.difficulty)
    used = frozenset(thing.name.upper() for thing in others)
    assert set(hidden(computer("easy", used=used), times=3)) == {last}
    assert len(set(hidden(computer("easy", used=used | {last.name}), times=5))) > 1


def test_the_recap_shows_where_the_catalogue_differs():
    table = Table("Elephants")
    table.tell("Is it an animal?", "yes")
    table.tell("Did my aunt buy one?", "yes")
    table.tell("Is it big?", "void")
    table.tell("Is it a reptile?", "yes")
    assert recap(table.view(0), knowledge().meanings) == ()
    table.tell("elephant", "yes", "guess")
    assert recap(table.view(None), knowledge().meanings) == (
        Recalled(1, "yes", False),
        Recalled(4, "no", True),
    )


def test_no_recap_of_an_unknown_thing():
    table = Table("flibbertigibbet", marble=1)
    table.tell("Is it an animal?", "no")
    assert recap(table.view(None), knowledge().meanings) == ()
