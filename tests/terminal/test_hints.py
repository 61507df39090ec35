"""Hints, the Keeper's further replies and the computer's offers, at the terminal."""

from tests.terminal.test_play import Terminal, _own_folders, play  # noqa: F401

PEOPLE = "whats-in-the-box -p Ann -p Bo"


def test_a_person_says_sometimes_and_so_close_and_gives_hints():
    typing = "spoon\nShiny?\nc\ns\nguess fork\nc\n2\nhint\n\ny\nSoup.\nhint\nvoid\nhint\naloud\n"
    out, game = play(PEOPLE, typing)
    said = ("Sometimes.", "No. So close!", "Nothing is on offer", "Hint: Soup.", "no hint to give")
    assert [words for words in said if words not in out] == []
    assert "Type 1" not in out, "A pipe cannot hide the Keeper's ideas from a guesser."
    assert game.summary.marble == 13


def test_without_the_option_hint_is_the_experts_advice():
    out, game = play(f"{PEOPLE} -r hints=false", "spoon\nhint\n")
    assert "The expert would" in out and not game.view().exchanges


def test_a_digit_asks_what_the_keeper_has_offered():
    _, game = play("whats-in-the-box --seed 1", "what colour is it\n2\n")
    voided, asked = game.view().exchanges
    assert asked.text == voided.suggestions[1]


def test_a_keeper_may_say_that_it_is_not_what_the_bots_took_it_for():
    flags = "whats-in-the-box -b expert -r first_keeper=0 -r marble=1 --seed 1"
    out, game = play(flags, "my red socks\nn\ny\nn\nn\n")
    assert 'take that for "sock' in out and "nobody scores" in out
    assert game.view().secret.unlisted


def test_ideas_for_a_hint_are_wiped_before_the_guessers_look_back(tmp_path):
    with Terminal(*PEOPLE.split(), "--record", tmp_path / "game.jsonl") as terminal:
        terminal.answer(b"(unseen) > ", b"spoon\n")
        terminal.answer(b"or shake > ", b"hint\n")
        terminal.answer(b"Press Enter > ", b"\n")
        terminal.answer(b"or void > ", b"1\n")
        terminal.answer(b"or shake > ", b"quit\n")
    marks = (b"\x1b[?1049h", b"Type 1", b"\x1b[?1049l", b"Hint: ")
    assert sorted(marks, key=terminal.shown.index) == [*marks]
