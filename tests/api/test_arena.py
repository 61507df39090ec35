"""`boxnight arena` with bots of one's own, in both games."""

import json
import os
import sys
from pathlib import Path

import pytest

from tests.support.command import boxnight

ROOT = Path(__file__).parents[2]
GUESSING = "--game whats-in-the-box"
MINE = """
import boxnight

seen = []

class Shy:
    pass

class Unfinished(boxnight.Bot):
    pass

class Cheat(boxnight.Bot):
    def choose(self, view, rng):
        return {"do": "answer", "yes": True}

class Fussy(Cheat):
    def __init__(self):
        raise RuntimeError("no weights")

class Hoarder(Cheat):
    def __init__(self):
        self.keep = lambda: 0

class Timeless(Cheat):
    def thinking_seconds(self, view, rng):
        return -1

class Impostor(boxnight.Bot):
    def choose(self, view, rng):
        return {"seat": 1, "do": "roll"}

class Parrot(boxnight.Bot):
    def choose(self, view, rng):
        return {"do": "guess", "text": "a cat or a dog"}

class Spy(boxnight.Bot):
    def choose(self, view, rng):
        seen.append(view)
        return {"do": "guess", "text": "qzxvbn"}
"""


@pytest.fixture(autouse=True)
def _my_folder(monkeypatch, tmp_path):
    (tmp_path / "mine.py").write_text(MINE)
    (tmp_path / "needy.py").write_text("\nimport no_such_library\n")
    (tmp_path / "garbled.py").write_text("def (")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*map(os.path.abspath, sys.path)])
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    yield
    sys.modules.pop("mine", None)


def rates(command):
    code, out, err = boxnight(f"arena {command} --json")
    assert (code, err) == (0, "")
    return json.loads(out)["win_rates"]


def test_the_example_beats_easy_with_any_number_of_workers(monkeypatch):
    monkeypatch.chdir(ROOT)
    command = "examples.box_bot:Thrifty easy --rounds 200 --seed 1 --pace together"
    thrifty, easy = rates(command)
    assert thrifty > easy
    assert rates(f"{command} --workers 2") == [thrifty, easy]


def test_the_example_guesser_names_a_thing(monkeypatch):
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr("boxnight.things", lambda: ["dog", "spoon", "apple", "car", "sock"])
    monkeypatch.setattr(
        "boxnight.whats_in_the_box.bots.pick", lambda catalogue, *_: catalogue.find("spoon")
    )
    assert rates(f"examples.guess_bot:Halver {GUESSING} --rounds 2") == [1]


def test_a_seed_repeats_the_guessing():
    command = f"expert easy {GUESSING} --rounds 4 --seed 1 --keeper easy"
    expert, easy = rates(command)
    assert 0 < expert + easy <= 1
    assert rates(command) == [expert, easy]


def test_guessers_take_turns_to_start_and_never_see_the_secret():
    assert rates(f"mine:Spy mine:Spy mine:Spy {GUESSING} --rounds 4 --marble 1") == [0, 0, 0]
    assert [(view.seat, view.secret) for view in sys.modules["mine"].seen] == [
        (seat, None) for seat in (0, 1, 2, 0)
    ]


def test_a_bot_that_never_ends_its_turn_is_out_of_the_round():
    assert rates(f"mine:Parrot {GUESSING} --rounds 1") == [0]
    parrot, expert = rates(f"mine:Parrot expert {GUESSING} --rounds 2 --seed 1 --keeper easy")
    assert parrot == 0 < expert


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("nowhere.at_all:Bot", "no module nowhere.at_all"),
        ("mine.py:Cheat", "not module:Class"),
        ("mine:", "not module:Class"),
        ("mine:Nobody", "no Nobody in"),
        ("mine:Shy", "subclass of boxnight.Bot"),
        ("mine:Unfinished", "choose"),
        ("mine:Fussy", "RuntimeError: no weights (mine.py, line 18)"),
        ("needy:Bot", "'no_such_library' (needy.py, line 2)"),
        ("garbled:Bot", "SyntaxError"),
        ("mine:Hoarder --workers 2", "pickled"),
        ("mine:Timeless", "thinking_seconds of the bot mine:Timeless"),
        ("mine:Impostor easy", "its own seat"),
        ("easy mine:Cheat", "bot mine:Cheat in seat 1"),
        (f"mine:Cheat {GUESSING}", "bot mine:Cheat in seat 0"),
        (f"lowest-expected-score {GUESSING}", "module:Class"),
        (f"{'easy ' * 13} {GUESSING}", "1 to 12"),
        (f"easy {GUESSING} --one-die never", "--one-die is for --game shut-the-box"),
        ("easy --marble 5", "--marble is for --game whats-in-the-box"),
    ],
)
def test_a_faulty_bot_is_explained_in_one_line(command, why):
    code, out, err = boxnight(f"arena {command} --rounds 2 --json")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert why in err
