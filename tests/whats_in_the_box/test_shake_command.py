import json
import sys
import wave
from pathlib import Path

import pytest
from msgspec import structs

from boxnight.cli import main
from boxnight.cli.shake import _stems
from boxnight.whats_in_the_box.catalogue import load


@pytest.fixture
def shake(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["boxnight", "shake", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code or 0, *capsys.readouterr()

    return run


def sounds(out):
    return [Path(json.loads(line)["file"]).read_bytes() for line in out.splitlines()]


def test_writes_a_wav_and_a_line_for_each_thing(shake, tmp_path):
    thing = next(thing for thing in load().things if thing.aliases and not thing.idea_card)
    names = thing.name.upper(), thing.aliases[0].title()
    code, out, err = shake(*names, "--out", tmp_path / "new" / "folder", "--json")
    lines = [json.loads(line) for line in out.splitlines()]
    assert (code, err) == (0, "")
    assert [line["thing"] for line in lines] == [thing.name] * 2
    assert len({line["file"] for line in lines}) == 2
    for line in lines:
        assert line.keys() == {"thing", "file", "caption", "seconds"}
        with wave.open(line["file"]) as file:
            assert file.getparams()[:4] == (1, 2, 32_000, 64_000)


def test_idea_cards_are_alike_with_a_seed_and_never_without(shake, tmp_path):
    cards = [thing.name for thing in load().things if thing.idea_card][:2]
    seeded = sounds(shake(*cards, "--out", tmp_path, "--seed", 3, "--json")[1])
    again = sounds(shake(cards[1], "--out", tmp_path, "--seed", 3, "--json")[1])
    assert seeded == again * 2
    assert len({*sounds(shake(*cards, "--out", tmp_path, "--json")[1]), *seeded}) == 3


@pytest.mark.parametrize(
    ("name", "hint"),
    [("corkscrewdriverer", "Did you mean"), ("", "boxnight things"), ("\x1b[2J\n", "no thing")],
)
def test_an_unknown_thing_stops_it_before_anything_is_written(shake, tmp_path, name, hint):
    code, out, err = shake("spoon", name, "--out", tmp_path / "sounds")
    assert (code, out) == (2, "")
    assert hint in err
    assert err.removesuffix("\n").isprintable()
    assert not (tmp_path / "sounds").exists()


def test_things_are_named_as_a_keeper_would_name_them(shake, tmp_path):
    _, out, _ = shake("paper clips", "Keys on a ring", "a torch", "--out", tmp_path)
    assert [line.removeprefix(f"{tmp_path}/") for line in out.splitlines()][:2] == [
        "paper-clip.wav: Several hard pieces jingle.",
        "keychain.wav: Several hard pieces jingle.",
    ]
    assert (tmp_path / "flashlight.wav").exists()


def test_a_file_in_place_of_the_folder_is_named(shake, tmp_path):
    (tmp_path / "taken").write_text("mine")
    code, _, err = shake("spoon", "--out", tmp_path / "taken")
    assert code == 2
    assert "taken: that is not a folder" in err


def test_file_names_are_safe_and_distinct():
    names = ["../Crème brûlée", "a/b", "a b", "a b 2", "NUL", "骰子"]
    things = [structs.replace(load().things[0], name=name) for name in names]
    assert list(_stems(things)) == ["creme-brulee", "a-b", "a-b-2", "a-b-2-2", "nul-2", "thing"]
