"""The two games at the Python prompt."""

import copy
import json
import pickle
import subprocess
import sys
from random import Random
from xml.etree import ElementTree

import msgspec
import numpy as np
import pytest

from boxnight import (
    Bot,
    Game,
    IllegalError,
    LineError,
    MalformedError,
    ShutTheBox,
    WhatsInTheBox,
)
from tests.support.records import replay

NASTY = "<script>alert('&')</script>"
STARTS = [
    ShutTheBox(["Ann"], rounds=3, one_die="may_after_7", flip="any"),
    ShutTheBox(["Ann", "Bo", "Cy"], rounds=2, tiles=12),
    ShutTheBox(["Ann", "Bo"], rounds=2, pace="together", one_die="must_at_6", tiles=6),
    WhatsInTheBox(["Ann", "Bo", "Cy"], marble=3, things_to_win=2),
]


def shown(game):
    return str(game), repr(game), game._repr_html_(), game._repr_svg_()


@pytest.mark.parametrize("start", STARTS, ids=repr)
def test_legal_actions_play_a_whole_game_that_its_record_repeats(start):
    game, rng = Game.from_record(start.record(), seed=1), Random(1)
    while actions := game.legal_actions():
        before = game.record(reveal=True)
        after = [game.apply(action) for action in actions]
        assert game.record(reveal=True) == before
        assert ElementTree.fromstring(game._repr_svg_()).tag.endswith("svg")
        game = rng.choice(after)
    assert game.summary.game_over
    assert type(start).from_record(game.record()) == game
    assert replay(game.record().encode()).summary() == game.summary


def test_a_seed_repeats_the_dice_and_a_second_try_throws_new_ones():
    def throws(seed):
        game = ShutTheBox(["Ann"], seed=seed)
        return [game.apply("roll").summary.dice[0] for _ in range(200)]

    assert throws(0) == throws(0) != throws(1)
    assert throws(None) != throws(None)
    assert len(set(throws(0))) > 30


def test_a_refused_roll_uses_up_no_dice():
    tried, untried = ShutTheBox(["Ann"], seed=3), ShutTheBox(["Ann"], seed=3)
    with pytest.raises(IllegalError, match="two dice"):
        tried.apply("roll", count=1)
    assert tried.apply("roll") == untried.apply("roll")


def test_the_seat_is_needed_only_where_there_is_doubt():
    game = ShutTheBox(["Ann", "Bo"])
    with pytest.raises(IllegalError, match="Seats 0 and 1"):
        game.apply("roll")
    game = game.apply("roll", seat=1, dice=(4, 5)).apply("flip", tiles={9})
    assert game.summary.up[1] == tuple(range(1, 9))
    assert game.apply("annul").apply("next_round").summary.round == 2


def test_numpy_values_are_taken_and_recorded():
    game = ShutTheBox(["Ann"], tiles=np.int64(10))
    game = game.apply("roll", seat=np.int8(0), dice=np.array([4, 6]))
    assert json.loads(game.record().splitlines()[1]) == {"seat": 0, "do": "roll", "dice": [4, 6]}


@pytest.mark.parametrize(
    ("error", "why", "attempt"),
    [
        (MalformedError, "list of names", lambda game: ShutTheBox("Ann")),
        (MalformedError, "list of names", lambda game: ShutTheBox(2)),
        (MalformedError, "blank", lambda game: ShutTheBox([" "])),
        (MalformedError, '"colour"', lambda game: ShutTheBox(["Ann"], colour="red")),
        (IllegalError, "2 to 13", lambda game: WhatsInTheBox(["Ann"])),
        (MalformedError, '"jump"', lambda game: game.apply("jump")),
        (MalformedError, 'needs a "do"', lambda game: game.apply({})),
        (MalformedError, "is a dict", lambda game: game.apply(None)),
        (MalformedError, "1 to 6", lambda game: game.apply("roll", dice=[7, 1])),
        (MalformedError, "JSON", lambda game: game.apply("flip", tiles=object())),
        (MalformedError, "JSON", lambda game: game.apply("join", name="\ud800")),
        (MalformedError, "counted from 0", lambda game: game.apply("roll", seat=-1)),
        (MalformedError, "counted from 0", lambda game: game.view("Ann")),
        (MalformedError, "counted from 0", lambda game: game.legal_actions(True)),
        (MalformedError, '"hard"', lambda game: ShutTheBox.bot("hard")),
        (MalformedError, '"hard"', lambda game: WhatsInTheBox.bot("hard")),
        (MalformedError, "is a Bot", lambda game: game.play("easy")),
        (MalformedError, "use load", lambda game: Game.from_record(None)),
        (IllegalError, "no seat 1", lambda game: game.apply("roll", seat=1)),
        (IllegalError, "no seat 1", lambda game: game.view(1)),
        (IllegalError, "Roll before", lambda game: game.apply("flip", tiles=[1])),
        (IllegalError, "next_round", lambda game: game.apply("annul").play(game.bot("easy"))),
        (IllegalError, "game is over", lambda game: game.apply("end").play(game.bot("easy"))),
        (LineError, "line 2", lambda game: Game.from_record(game.record() + "\ud800")),
        (LineError, "Shut the Box", lambda game: WhatsInTheBox.from_record(game.record())),
    ],
)
def test_bad_input_is_told_apart_and_explained(error, why, attempt):
    with pytest.raises(error, match=why):
        attempt(ShutTheBox(["Ann"]))


def test_a_bot_that_breaks_the_rules_is_named():
    class Cheat(Bot):
        def choose(self, view, rng):
            return {"do": "roll", "dice": [6, 6]}

    with pytest.raises(IllegalError, match=r"Cheat in seat 0.*throws the dice"):
        ShutTheBox(["Ann"]).play(Cheat())


def test_built_in_bots_play_a_round_of_whats_in_the_box():
    game, bot = WhatsInTheBox(["Ann", "Bo"], seed=1, marble=3), WhatsInTheBox.bot("expert")
    while not game.summary.round_over:
        game = game.play(bot)
    assert sum(game.summary.things) == 1


def test_the_secret_is_shown_nowhere_until_the_round_is_over(tmp_path):
    def hiding(**secret):
        return WhatsInTheBox(["Ann", "Bo"]).apply("hide", **secret).apply("guess", text="a key")

    game, other = hiding(thing="corkscrew"), hiding(thing="whale", idea_card=True)
    game.save(tmp_path / "game.jsonl")
    assert shown(game) == shown(other)
    assert (tmp_path / "game.jsonl").read_text() == game.record() == other.record()
    assert (game.view(1), game.legal_actions()) == (other.view(1), other.legal_actions())
    assert Game.load(tmp_path / "game.jsonl").summary == game.summary
    assert Game.from_record(game.record(reveal=True)) == game != other

    over = game.apply("answer", yes=True)
    assert all("corkscrew" in each for each in (str(over), over._repr_svg_(), over.record()))
    again = over.apply("next_round").apply("hide", thing="thimble").record()
    assert ("corkscrew" in again, "thimble" in again) == (True, False)


@pytest.mark.parametrize("name", ["shut-the-box", "whats-in-the-box"])
def test_what_players_type_stays_text(name):
    words = f"\x1b[2J\uffff\u202e{NASTY}"
    game = Game.from_record(json.dumps({"game": name, "players": [words, "<b>"]}))
    if name == "whats-in-the-box":
        game = game.apply("hide", thing=words).apply("guess", text=words).apply("answer", yes=True)
    for markup in (game._repr_html_(), game._repr_svg_()):
        page = ElementTree.fromstring(markup)
        assert not {"script", "b"} & {each.tag.rpartition("}")[2] for each in page.iter()}
        assert "<b>" in "".join(page.itertext())
    assert not {"\x1b", "\u202e"} & set("".join(shown(game)))


def test_a_game_is_a_value():
    game = ShutTheBox(["Ann"], seed=1).apply("roll")
    copies = [pickle.loads(pickle.dumps(game)), copy.deepcopy(game), copy.copy(game)]
    assert {game, *copies} == {game}
    with pytest.raises(AttributeError):
        game.players = ("Bo",)
    game.rules["tiles"] = 12
    assert game.rules == msgspec.to_builtins(game.view().rules)


def test_a_game_is_started_by_its_own_class():
    with pytest.raises(TypeError, match="ShutTheBox"):
        Game(["Ann"])


def test_playing_by_the_rules_loads_nothing_heavy():
    program = """
import sys, boxnight
dice = boxnight.ShutTheBox(["Ann"], seed=1).apply("roll")
dice = dice.apply(dice.legal_actions()[0])
box = boxnight.WhatsInTheBox(["Ann", "Bo"]).apply("hide", thing="spoon").apply("ask_to_shake")
for game in dice, box.apply("answer", yes=True):
    str(game), game._repr_html_(), game.view(0), boxnight.Game.from_record(game.record()).summary
print(*sys.modules)
"""
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    heavy = {"aiohttp", "numpy", "numba", "onnxruntime", "pymunk", "rich", "sqlite3", "typer"}
    assert "boxnight.shut_the_box.drawing" in loaded
    assert not loaded & (heavy | {"boxnight.rooms", "boxnight.whats_in_the_box.catalogue"})
