"""`boxnight ask` and `boxnight things`."""

import io
import json
import os
import subprocess
import sys

import pytest

from boxnight.whats_in_the_box.language.sentence_model import MODEL_FOLDER
from tests.support.command import boxnight
from tests.whats_in_the_box.questions import CASES, expected

OURS = '[zoetrope]\nkinds = "toy"\nsize = [20, 18, 9]\ngrams = 400\naliases = "wheel of life"\n'


@pytest.fixture(autouse=True)
def _no_download(monkeypatch, tmp_path):
    monkeypatch.setenv(MODEL_FOLDER, str(tmp_path))


def ask(flags, *lines):
    return boxnight(f"ask {flags}", io.TextIOWrapper(io.BytesIO(b"\n".join(lines))))


def objects(ran):
    return [json.loads(line) for line in ran.out.splitlines()]


def test_a_program_can_put_the_cases_to_it_line_by_line():
    command = [sys.executable, "-m", "boxnight", "ask", "--json"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, **pipes, env=os.environ | {"PYTHONUNBUFFERED": ""}) as process:
        for case in CASES:
            process.stdin.write(json.dumps(case).encode() + b"\r\n")
            process.stdin.flush()
            said = json.loads(process.stdout.readline())
            assert expected(said) == expected(case)
            assert "understood_as" in said
        process.stdin.close()
        assert process.wait() == 0


def test_a_bad_line_is_reported_and_the_rest_are_answered():
    bad = [b"{", b"[]", b'{"thing": "sock"}', b'{"thing": 1, "text": ""}', b"\xff", b"x" * 2**21]
    ran = ask("--json", b"", *bad, b'{"thing": "zorp", "text": "red?"}')
    *errors, last = objects(ran)
    assert ran.code == 1
    assert [error["line"] for error in errors] == [2, 3, 4, 5, 6, 7]
    assert ["text" in errors[2]["error"], "UTF-8" in errors[4]["error"]] == [True, True]
    assert last == {"reply": "unknown_thing", "understood_as": None}


def test_plain_lines():
    ran = ask("", b"spoon: metal?", b"spoon: a camel?", b"spoon: blorp \x1b[2J", b"no colon")
    assert [line.partition("  Did you mean: ")[0] for line in ran.out.splitlines()] == [
        "Yes.  (Is it made of metal?)",
        "Wrong.  (A guess: camel)",
        "I don't understand that.",
    ]
    assert (ran.code, ran.err[:7]) == (1, "Line 4:")


def test_things_lists_the_catalogue():
    things = {thing.pop("name"): thing for thing in objects(boxnight("things --json"))}
    assert len(things) >= 1000
    assert {tuple(thing) for thing in things.values()} == {("aliases", "idea_card", "grams")}
    assert "torch" in things["flashlight"]["aliases"]
    assert [things[name]["idea_card"] for name in ("sock", "elephant")] == [False, True]
    assert "Idea Cards" in boxnight("things").out.splitlines()[-1]


def test_a_familys_own_file(tmp_path, monkeypatch):
    own = tmp_path / "ours.toml"
    own.write_text(OURS)
    assert ask(f"--things {own}", b"wheel of life: a toy?").out.startswith("Yes.")
    monkeypatch.setenv("BOXNIGHT_THINGS", str(own))
    assert "zoetrope (wheel of life): 400 g" in boxnight("things").out


@pytest.mark.parametrize("command", ["things", "ask"])
def test_a_faulty_file_is_one_line_of_error(tmp_path, command):
    own = tmp_path / "ours.toml"
    own.write_text(OURS.replace("toy", "toi"))
    ran = boxnight(f"{command} --json --things {own}")
    assert (ran.code, ran.out, len(ran.err.splitlines())) == (2, "", 1)
    assert "toi" in ran.err
