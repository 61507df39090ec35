"""`boxnight play`, in a pipe and at a terminal."""

import os
import re
import signal
import subprocess
import sys
import time

import pytest

from boxnight import Game
from tests.support.command import boxnight

PLAY = [sys.executable, "-m", "boxnight", "play"]
CTRL_C = b"\x03"


class Reader:
    """Standard input that reads each prompt, and takes the first choice that it offers."""

    def isatty(self):
        return False

    def readline(self, _most):
        prompt = sys.stdout.getvalue().rpartition("\n")[2]
        choice = re.search(r"(?:flip|roll) ([\d+]+)", prompt)
        return f"{choice[1] if choice else ''}\n"


@pytest.fixture(autouse=True)
def _own_folders(monkeypatch, tmp_path):
    monkeypatch.setattr("boxnight.terminal.record_file.data_folder", lambda: tmp_path)
    for name in ("FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE", "COLUMNS"):
        monkeypatch.delenv(name, raising=False)


def play(flags, typing=""):
    """What was printed, and the game in the record that was kept."""
    code, out, err = boxnight(f"play {flags}", typing)
    assert (code, err) == (0, "")
    return out, Game.load(out.splitlines()[-1].removeprefix("The record is in "))


@pytest.mark.parametrize(
    "flags",
    [
        "",
        "-r one_die=may_after_7 -r tiles=6 -r flip=any --hints",
        "-p Ann -p Bo -b expert -r pace=together",
        "-p Ann -b easy -b easy -r tiles=12 -r scoring=sum",
    ],
)
def test_a_game_of_shut_the_box_is_played_to_its_end(flags):
    out, game = play(f"{flags} -r rounds=3 --seed 1", Reader())
    assert game.summary.game_over
    winner = game.summary.winner
    ending = "Game over" if winner is None else f"{game.players[winner]}.* wins the game!"
    assert re.search(ending, out)
    assert "\x1b" not in out
    assert play(f"{flags} -r rounds=3 --seed 1", Reader())[1] == game
    assert play(f"{flags} -r rounds=3 --seed 2", Reader())[1] != game


@pytest.mark.parametrize("typed", ["1 8", "8,1", "1+8", "18", "flip 1 and 8"])
def test_slips_are_explained_and_tiles_can_be_typed_in_many_ways(typed):
    slips = f"\nbanana\n{'9' * 5000}\n²\n2 3\nhelp\ntable\n?\n"
    out, game = play("--seed 1", f"{slips}{typed}\nquit\n9\n")
    assert game.summary.up == ((2, 3, 4, 5, 6, 7, 9),)
    assert out.count("Type the tiles to flip") == 4
    assert all(said in out for said in ("That makes 5", "keep the record", "flip 9  (best)"))


@pytest.mark.parametrize("columns", [24, 44, 60, 80])
def test_the_board_fits_the_terminal(monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    out, _ = play("-r tiles=12 --seed 1", "table\n")
    drawn = out[: out.index("Player rolls")]
    assert max(map(len, out[out.index("Round 1") : len(drawn)].splitlines())) <= columns
    assert re.search(r"1\D+2\D+3.*11\D+12", drawn, re.DOTALL)


def test_people_pass_the_keyboard_and_the_secret_is_never_shown_early():
    round_1 = (
        "corkscrew\nIs it soft?\ny\nIs it red?\nback\nn\nshake\ny\ntable\nguess a corkscrew\ny\n"
    )
    out, game = play("whats-in-the-box -p Ann -p Bo -p Cy", f"{round_1}\nqzxvbn\nn\ntable\n")
    assert "corkscrew" not in out[: out.index("guess a corkscrew")]
    assert "In the box: corkscrew" in out and "takes back" in out
    assert "feels" not in out
    assert "qzxvbn" not in out + game.record(reveal=True)
    assert (game.summary.things, game.summary.keeper, game.summary.turn) == ((0, 1, 0), 1, 2)


def test_one_person_guesses_against_the_computer(monkeypatch):
    monkeypatch.setattr(
        "boxnight.whats_in_the_box.bots.pick", lambda catalogue, *_: catalogue.find("spoon")
    )
    typing = "guess\nshake\nwhat is it\n?\nalive?\nis it a toy\nis it a vehicle\nshake\n"
    out, game = play("whats-in-the-box -r things_to_win=1", f"{typing}is it a spoon\ny\n")
    said = (
        "Type a question",
        "one shake a round",
        "Type 1",
        "The expert would",
        "feels",
        "wins the game",
    )
    assert [words for words in said if words not in out] == []
    assert (game.summary.winner, game.summary.marble) == (0, 17)


def test_a_person_keeps_the_box_for_a_bot():
    flags = "whats-in-the-box -b expert -r first_keeper=0 -r marble=2 --seed 1"
    out, game = play(flags, "qzxvbn\nn\ntable\nmaybe\nhint\nn\nn\nn\n")
    assert "The bots do not know it" in out and "In the box: table" in out
    assert (game.summary.things, game.summary.keeper) == ((1, 0), 1)


def test_hints_do_not_change_a_seeded_game():
    flags, typing = "whats-in-the-box -b easy -b easy -r marble=4 --seed 1", "guess qzxvbn\n" * 2
    assert play(flags, typing)[1] == play(f"{flags} --hints", typing)[1]


def test_what_players_type_is_never_markup():
    name = "[bold]:smile:[/x]"
    out, _ = play(f"whats-in-the-box -p '{name}' -p Bo", "key\n[/]\x1b[2J?\n[/] red?\ny\ntable\n")
    assert f"{name}: Yes" in out and "Bo: [/] red?" in out
    assert "\x1b" not in out


@pytest.mark.parametrize(
    ("flags", "why"),
    [
        ("chess", "chess"),
        ("-b hard", '"hard"'),
        ("-r rounds", "NAME=VALUE"),
        ("-r rounds=0", "1 to 99"),
        ("-r marble=3", '"marble"'),
        ("-b easy -r pace=race", "a device each"),
        ("-p ' '", "blank"),
        ("-b easy " * 8, "1 to 8"),
        ("--record old.jsonl", "exists already"),
        ("--record old.jsonl/new.jsonl", "Cannot write"),
        ("--record .", "Cannot write"),
    ],
)
def test_bad_flags_are_explained_in_one_line(monkeypatch, tmp_path, flags, why):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old.jsonl").write_text("kept")
    code, out, err = boxnight(f"play {flags}")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert why in err
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"old.jsonl": "kept"}


def test_a_data_folder_that_cannot_be_written_stops_no_game(tmp_path):
    (tmp_path / "records").write_text("in the way")
    code, out, _ = boxnight("play -r rounds=1", Reader())
    assert code == 0
    assert "Game over" in out and "Cannot write" in out


def test_a_terminal_without_unicode_gets_ascii(tmp_path):
    for game in ("shut-the-box", "whats-in-the-box"):
        ran = subprocess.run(
            [*PLAY, game, "-p", "Ann", "-p", "Bo", "--record", tmp_path / game],
            input=b"key\n\xff\xfe\ntable\n",
            env=os.environ | {"PYTHONIOENCODING": "ascii"},
            capture_output=True,
        )
        assert (ran.returncode, ran.stderr) == (0, b"")
        assert b"+---" in ran.stdout and b"???" not in ran.stdout


class Terminal:
    """A pseudo-terminal with `boxnight play` on it."""

    def __init__(self, *flags, **environment):
        self._end, theirs = os.openpty()
        self.shown = b""
        self.process = subprocess.Popen(
            [*PLAY, *flags],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=os.environ | {"TERM": "xterm"} | environment,
            start_new_session=True,
            preexec_fn=self._take_over,
        )
        os.close(theirs)

    @staticmethod
    def _take_over():
        os.close(os.open(os.ttyname(0), os.O_RDWR))
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.alarm(60)

    def answer(self, prompt, keys):
        start = len(self.shown)
        while prompt not in self.shown[start:]:
            self.shown += os.read(self._end, 4096)
        if keys == CTRL_C:
            time.sleep(0.5)  # input() misses a signal that comes while readline is echoing
        os.write(self._end, keys)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._end)


@pytest.mark.parametrize(("environment", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_at_a_terminal_the_secret_is_unseen_and_ctrl_c_keeps_the_record(
    tmp_path, environment, coloured
):
    flags = ["whats-in-the-box", "-p", "Ann", "-p", "Bo", "--record", tmp_path / "game.jsonl"]
    with Terminal(*flags, **environment) as terminal:
        terminal.answer(b"(unseen) > ", b"corkscrew\n")
        terminal.answer(b"or shake > ", b"Is it soft?\n")
        terminal.answer(b"or void > ", b"n\n")
        terminal.answer(b"or shake > ", b"Is it")
        terminal.answer(b"Is it", CTRL_C)
        terminal.answer(b"The record is in", b"")
        assert terminal.process.wait() == 130
    assert b"Is it soft?" in terminal.shown
    assert b"corkscrew" not in terminal.shown and b"Traceback" not in terminal.shown
    assert bool(re.search(rb"\x1b\[[\d;]*3\dm", terminal.shown)) == coloured
    assert Game.load(tmp_path / "game.jsonl").summary.marble == 19
