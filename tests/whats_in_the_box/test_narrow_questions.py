"""The questions that end a round: answered as they were put, or else offered in other words."""

import json
from random import Random

import pytest

from boxnight.whats_in_the_box import family
from boxnight.whats_in_the_box.meaning.questions import Feature
from tests.whats_in_the_box.computer_table import Table
from tests.whats_in_the_box.questions import CASES_FILE, rows

LATE = CASES_FILE.with_name("late-in-a-round.jsonl").read_text("utf-8").splitlines()


@pytest.fixture(scope="module")
def keeper():
    return family.resources()


@pytest.mark.parametrize("case", [*map(json.loads, LATE)], ids=lambda case: case["text"])
def test_the_cases(keeper, case):
    said = keeper.reply_to(case["thing"], case["text"], guess=case.get("guess", False))
    if "never" in case:
        assert said.reply != case["never"]
    else:
        assert (said.reply, said.correct) == (case.get("reply", "guess"), case.get("correct"))


@pytest.mark.parametrize(
    "texts",
    rows("""
    does it have a buckle | has it got buckles | any buckle? | is there a buckle on it
    do you spread it on bread | is it spread on bread | something u can spread on bread
    does it cut grass | is it used for cutting grass | do you cut grass with it
    is it for serving soup | do you use it to serve soup | do you serve soup with it
    is it kept in a shed | does it live in the shed | would you find it in a shed
    does it have a long tail | is its tail long | has it got a long tail
    do you put rubbish in it | does trash go in it | would you put garbage inside it
    """),
)
def test_frame_lemma_and_synonym_may_vary(keeper, texts):
    (reading,) = {keeper.reader.understand(text) for text in texts}
    assert isinstance(reading, Feature)


@pytest.mark.parametrize(
    "texts",
    rows("""
    does it have a big mouth | does it have a mouth
    does it sting | does it bite
    does it have horns | does it have tusks
    do you eat it with a spoon | do you eat soup with it
    is it very sticky | is it sticky
    is it red like a postbox | is it red
    do you take it to school | is it found at school
    is it used for animals | does it have to do with animals
    is it mainly for kids | is it used by children
    is it small enough to carry about | do you carry it about
    do you mix or stir things with it | do you mix it or stir with it
    is it used on circuit boards | is it found on a circuit board
    does it have gold in it | is it made of gold
    does it eat meat | is it used for eating meat
    """),
)
def test_another_question_is_never_answered_in_its_place(keeper, texts):
    one, other = map(keeper.reader.understand, texts)
    assert one != other


def test_near_questions_are_the_same_for_every_thing_and_are_understood(keeper):
    text = "does it have a rusty old buckle from grandad"
    (offered,) = {keeper.reply_to(thing, text).did_you_mean for thing in ("belt", "owl", "moon")}
    assert 0 < len(offered) <= 3
    assert "buckle" in offered[0]
    assert all(keeper.reply_to("belt", each).understood_as == each for each in offered)


@pytest.mark.parametrize("text", ["blorp zzyzx", "", "is it " + "very " * 100])
def test_nothing_is_offered_for_nonsense(keeper, text):
    said = keeper.reply_to("belt", text)
    assert (said.why, said.did_you_mean) == ("not_understood", ())


def test_a_feature_is_understood_in_its_own_words_and_found_again_by_its_id(keeper):
    meanings = keeper.reader.meanings
    for name in Random(0).sample(sorted(meanings.features.names), 1500):
        if question := meanings.of_feature(name):
            assert meanings.find(question.id) == question
            assert not isinstance(question, Feature) or keeper.reader.reads_back(question), name


def test_two_features_of_the_same_things_are_no_repeat():
    table = Table("kangaroo")
    asked = ["does it howl at the moon", "does it hunt in packs", "does it howl at the moon"]
    assert [table.ask(text) for text in asked] == ["no", "no", "repeat"]


@pytest.mark.parametrize(
    ("thing", "text", "verdict"),
    rows("""
    poodle | a dog | right
    polar bear | bear | right
    knife | a steak knife | right
    sea lion | lion | wrong
    dog | poodle | wrong
    plug | spark plug | wrong
    trumpet | daffodil trumpet | wrong
    boat | boat | right
    toilet seat | a lavatory seat | right
    belt | a spout | wrong
    cowboy hat | a hat | void
    """),
)
def test_a_plain_name_wins_and_a_different_thing_does_not(keeper, thing, text, verdict):
    said = keeper.reply_to(thing, text, guess=True)
    assert {True: "right", False: "wrong", None: "void"}[said.correct] == verdict


def test_a_kind_that_is_also_a_thing_is_a_fair_question(keeper):
    assert [keeper.reply_to(t, "is it a boat").reply for t in ("canoe", "car")] == ["yes", "no"]
