"""Reading typed questions, without the sentence model."""

from random import Random

import pytest

from boxnight.whats_in_the_box.catalogue import load
from boxnight.whats_in_the_box.language.en.lists import phrases, word_list
from boxnight.whats_in_the_box.language.en.phrasebook import Phrasebook, key
from boxnight.whats_in_the_box.meaning.ids import data
from boxnight.whats_in_the_box.meaning.questions import Question
from boxnight.whats_in_the_box.meaning.readings import Named, NoQuestion
from boxnight.whats_in_the_box.resources import Resources
from tests.whats_in_the_box.questions import CASES, expected, replied, rows, understood_as


@pytest.fixture(scope="module")
def keeper():
    return Resources(load())


@pytest.fixture(scope="module")
def reader(keeper):
    return keeper.reader


@pytest.fixture(scope="module")
def phrasebook(reader):
    return Phrasebook(reader.meanings, reader.wording.listed)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["text"])
def test_the_cases(keeper, case):
    assert replied(keeper, case) == expected(case)


@pytest.mark.parametrize(
    ("text", "reading"),
    rows("""
    is it somthing u can find in a kichen | Is it found in the kitchen?
    ok so ummm is it ALIVE??? | Is it alive?
    it's heavy, isn't it | Is it heavy?
    Isn't it heavy? | Is it heavy?
    any legs? | Does it have legs?
    can i sit on it | Can you sit on it?
    do they come in twos | Does it come in pairs?
    is it not alive | Is it not alive?
    is it legless | Does it not have legs?
    made of wood or plastic | Is it made of wood, or is it made of plastic?
    is it neither hot nor wet | Is it not hot, and is it not wet?
    is it a vehicle with wheels | Is it a vehicle, and does it have wheels?
    can you eat or drink it | Can you eat it, or can you drink it?
    is it larger then a key | Is it bigger than a key?
    does it weigh under 2lbs | Is it lighter than 2 pounds?
    would it fit in a shoe box | Does it fit in a shoebox?
    has it got 4 legs | Does it have four legs?
    is it worth more than £5 | Does it cost more than 5 pounds?
    does the name start with a b | Does its name start with B?
    is it an emotion | Is it a feeling?
    """),
)
def test_readings(reader, text, reading):
    assert understood_as(reader, text) == reading


@pytest.mark.parametrize(
    ("yes", "no", "text"),
    rows("""
    key | car | is it smaller than a shoe
    car | key | is it bigger than a shoe
    house | key | is it as big as a car
    key | dog | is it not alive
    apple | fork | can you eat it
    fork | apple | can you eat with it
    cow | apple | does it eat
    pen | notepad | can you write with it
    milk | mug | can you drink it
    mug | milk | can you drink from it
    ant | dog | does it have more than 4 legs
    giraffe | cat | is it over six feet tall
    """),
)
def test_questions_that_sound_alike_are_told_apart(keeper, yes, no, text):
    assert [keeper.reply_to(thing, text).reply for thing in (yes, no)] == ["yes", "no"]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "🤔",
        "asdfgh",
        "Is it red on Tuesdays?",
        "Can you eat it in a parliament?",
        "Is it bigger than a flibbertigibbet?",
        "Is it metal and zorpy?",
        "Is it heavier than 3 cm?",
        "Is it red? " + "x" * 300,
    ],
)
def test_no_word_is_ignored_to_make_a_reading(reader, text):
    assert understood_as(reader, text) is None


@pytest.mark.parametrize(
    "text", ["What is it?", "how big", "Is it hard or soft?", "animal, vegetable or mineral?"]
)
def test_open_questions_and_choices(reader, text):
    assert reader.understand(text) in (NoQuestion("open"), NoQuestion("choice"))


@pytest.mark.parametrize(
    "text", ["a fork?", "Is it not a fork?", "Is it red or a fork?", "Is it a fork, or a cat?"]
)
def test_a_question_that_names_a_thing_is_a_guess(reader, text):
    assert reader.understand(text) == Named("fork", frozenset({"fork"}), "not" in text)


def test_every_wording_reads_as_itself_however_it_is_capitalised(reader):
    wordings = {*map(reader.wording.question, reader.meanings.named.values())} - {""}
    assert len(wordings) == len(reader.meanings.named) - len({"sometimes", "nothing"})
    assert {w for w in wordings if understood_as(reader, w.lower()[:-1]) != w} == set()


def test_no_phrase_has_two_meanings(phrasebook):
    written = phrasebook.written()
    assert [(f, p) for f, p, meant in written if phrasebook.frames[f][key(f, p)] != meant] == []


def test_the_lists_name_only_things_that_exist(reader):
    entries = [entry for group in data("derived").values() for entry in group.values()]
    lists = [entry.get(side, "") for entry in entries for side in ("yes", "sometimes", "no")]
    named = {name for each in lists for name in phrases(each)}
    assert {name for name in named if "*" not in name} - set(reader.catalogue.thing_index) == set()


@pytest.mark.parametrize(
    ("thing", "text", "verdict"),
    rows("""
    sock | my smelly old socks | right
    sock | soks | right
    sock | lock | wrong
    sock | not a sock | void
    sock | something you wear | void
    sock | sock and shoe | void
    hammer | oh oh i know, it must be a HAMMER! | right
    hammer | a tool | void
    scissors | sizzers | right
    goose | geese | right
    saw | saw | right
    sweater | jumper | right
    chocolate bar | a bar of chocolate | right
    wooden spoon | spoon | right
    spoon | wooden spoon | wrong
    dog | hot dog | wrong
    dog | toy dog | wrong
    dog | a picture of a dog | wrong
    pencil | pen | wrong
    soccer ball | football | right
    american football | a football | right
    american football | soccer ball | wrong
    """),
)
def test_guesses(keeper, thing, text, verdict):
    said = keeper.reply_to(thing, text, guess=True)
    assert {True: "right", False: "wrong", None: "void"}[said.correct] == verdict


def test_every_name_is_a_right_guess_at_its_thing(reader):
    names = [(thing.name, name) for thing in reader.catalogue.things for name in thing.names]
    guesses = ((thing, name, reader.read_guess(name)) for thing, name in names)
    assert [name for thing, name, read in guesses if thing not in getattr(read, "things", ())] == []


def test_a_familys_own_thing_is_known(tmp_path):
    own = tmp_path / "ours.toml"
    own.write_text('[zoetrope]\nkinds = "toy"\nsize = [20, 18, 9]\ngrams = 400\n')
    keeper = Resources(load([own]))
    assert keeper.reply_to("zoetrope", "is it a toy").reply == "yes"
    assert keeper.reply_to("zoetrope", "zoetrop", guess=True).correct
    assert keeper.reply_to("key", "is it lighter than a zoetrope").reply == "yes"
    assert keeper.reply_to("zoetrope", "does it bark").reply == "unsure"


def babble(rng, vocabulary):
    """Half grammar, so that it gets far into the parser."""
    grammar = sorted(word_list("grammar") | word_list("prepositions") | word_list("determiners"))
    joints = ["or", "and", "not", ",", "it", "is it", "0", "2", "9" * 9, ".5", "kg", "than", "of"]
    noise = ["\0", "\ud800", "²", "٣", "ß", "İ", "'", "\\", "(", "$", "🧦", "\n", "_", "1e9", "nan"]
    start = rng.choice(["is it", "is it a", "does it", "does it have", "can you", "is it for", ""])
    pools = rng.choices([vocabulary, grammar, joints, noise], [8, 5, 6, 1], k=rng.randint(0, 6))
    return " ".join([start, *map(rng.choice, pools)])


def test_babble_never_breaks_it(reader, phrasebook):
    rng, vocabulary, asked = Random(0), sorted(phrasebook.words), 0
    for _ in range(2500):
        text = babble(rng, vocabulary)
        assert isinstance(reader.read_guess(text), Named | NoQuestion)
        reading = reader.understand(text)
        assert reader.meanings.find(reading.id) == reading
        if isinstance(reading, Question):
            asked += 1
            assert set(reading.values(reader.catalogue).tolist()) <= {0, 1, 2, 3, 4}
            assert reader.wording.question(reading).endswith("?")
    assert asked > 50


@pytest.mark.parametrize(
    "piece", ["red or ", "not big and ", "a thing that is ", "used for ", "small ", "it , ", "in "]
)
def test_a_tangle_takes_bounded_work(reader, monkeypatch, piece):
    lookups, find = [], Phrasebook.find
    monkeypatch.setattr(Phrasebook, "find", lambda *args: lookups.append(1) or find(*args))
    text = f"is it {piece * (min(280 // len(piece), 55 // piece.count(' ')))}zorp"
    assert not isinstance(reader.understand(text), Question)
    assert 0 < len(lookups) < 20_000


@pytest.mark.parametrize("text", ["is it safe for a dog", "is it orange on the inside"])
def test_an_adjective_that_is_also_a_name_is_no_guess(keeper, text):
    assert keeper.reply_to("spoon", text).reply != "guess"
