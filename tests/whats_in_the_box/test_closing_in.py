"""The computer's hints and "So close!", and guessers that close in."""

from random import Random

import pytest

from boxnight.whats_in_the_box import family
from boxnight.whats_in_the_box.catalogue import Value
from boxnight.whats_in_the_box.language.en.hints import gives_away, statement
from tests.whats_in_the_box.computer_table import Table, catalogue, computer, knowledge
from tests.whats_in_the_box.questions import rows


def hint(table):
    table.do({"do": "ask_for_hint"})
    return table.move(computer("normal"))["text"]


def holders(text):
    return family.resources().reader.understand(text).values(catalogue()) > Value.SOMETIMES


def test_hints_are_true_and_new_go_from_broad_to_telling_and_never_name_the_thing():
    things = Random(0).sample(catalogue().things, 25)
    narrowing = 0
    for thing in things:
        table = Table(thing.name, hints=True)
        said = [hint(table) for _ in range(5)]
        assert len(set(said)) == 5
        assert all(holders(each)[catalogue().thing_index[thing.name]] for each in said)
        assert not any(thing.name in each.lower().strip(".").split() for each in said)
        narrowing += holders(said[0]).sum() > holders(said[2]).sum() >= holders(said[4]).sum()
    assert narrowing >= 0.8 * len(things)


def test_a_hint_is_not_what_the_table_has_asked():
    first = hint(Table("wolf", hints=True))
    table = Table("wolf", hints=True)
    assert table.ask(first) == "yes"
    assert hint(table) != first


def test_no_hint_costs_nothing_when_the_computer_does_not_know_the_thing():
    table = Table("zorble", hints=True)
    table.do({"do": "ask_for_hint"})
    assert table.move(computer("normal"))["do"] == "void"
    assert table.state.questioning.marble == 20


@pytest.mark.parametrize(
    ("question", "sentence"),
    rows("""
    Does it howl? | It howls.
    Does it carry passengers? | It carries passengers.
    Does it go on toast? | It goes on toast.
    Does it catch fish? | It catches fish.
    Does it have a pouch? | It has a pouch.
    Do you spread it on bread? | You spread it on bread.
    Can you ride it? | You can ride it.
    Is it found in a den? | It is found in a den.
    """),
)
def test_a_yes_is_put_as_a_sentence(question, sentence):
    assert statement(question) == sentence


def test_a_word_of_the_name_gives_it_away():
    brush = catalogue().find("toothbrush")
    sentences = ["It cleans your teeth.", "You brush with it.", "It has bristles."]
    assert [gives_away(each, brush) for each in sentences] == [True, True, False]


@pytest.mark.parametrize(
    ("hints", "guess", "close"),
    [(True, "fox", True), (True, "kettle", False), (False, "fox", False)],
)
def test_a_near_neighbour_is_so_close_where_the_table_has_hints(hints, guess, close):
    table = Table("wolf", hints=hints)
    assert table.ask(guess, "guess") == "no"
    assert table.exchanges[-1].close == close


def test_a_guesser_learns_from_hints_narrow_questions_and_so_close():
    hinted, asked, near, far = (Table("wolf", hints=True) for _ in range(4))
    before = hinted.chance("wolf")
    hint(hinted)
    asked.ask("does it howl")
    near.tell("fox", "no", "guess", close=True)
    far.tell("fox", "no", "guess")
    assert min(hinted.chance("wolf"), asked.chance("wolf")) > 3 * before
    assert near.chance("wolf") > 10 * far.chance("wolf")


def test_a_guesser_that_is_warm_asks_narrow_questions_and_none_like_a_form():
    asked = []
    for thing in ("rhinoceros", "viola", "raspberry"):
        table = Table(thing)
        while not table.state.round_over:
            table.move(computer("expert"))
        asked += [each for each in table.view(None).exchanges if each.kind == "ask"]
    assert any(each.meaning.startswith("feature:") for each in asked)
    assert not any(" or " in each.text for each in asked)
    assert all(knowledge().meanings.find(each.meaning) for each in asked)
