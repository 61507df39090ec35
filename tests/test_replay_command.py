import json
import sys

import pytest

from boxnight.cli import main

GOOD = [
    {"game": "shut-the-box", "players": ["Ann", "Bo"], "rules": {"tiles": 12}},
    {"seat": 0, "do": "roll", "dice": [4, 5]},
    {"seat": 0, "do": "flip", "tiles": [1, 8]},
]
HIDDEN = [
    {"game": "whats-in-the-box", "players": ["[red]Ann\x1b[2J", "Bo"]},
    {"seat": 0, "do": "hide", "hidden": True},
]


@pytest.fixture
def replay(tmp_path, monkeypatch, capsys):
    """Runs the command among a few records, and gives its exit code, output and errors."""
    for name, lines in {"good": GOOD, "hidden": HIDDEN, "bad": [*GOOD, GOOD[-1]]}.items():
        (tmp_path / name).write_text("".join(json.dumps(line) + "\n" for line in lines))
    (tmp_path / "empty").touch()
    (tmp_path / "picture").write_bytes(b"\x89PNG\r\n\x1a\n\xff\xfe")
    (tmp_path / "folder").mkdir()
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["boxnight", "replay", *arguments])
        with pytest.raises(SystemExit) as exited:
            main()
        return exited.value.code, *capsys.readouterr()

    return run


def test_each_file_gives_its_summary_in_order(replay):
    code, out, err = replay("--json", "good", "hidden")
    first, second = map(json.loads, out.splitlines())
    assert (code, err) == (0, "")
    assert first["scores"] == [2345679101112, 123456789101112]
    assert second == {
        "game": "whats-in-the-box",
        "round": 1,
        "round_over": False,
        "game_over": False,
        "winner": None,
        "keeper": 0,
        "turn": 1,
        "marble": 20,
        "cards": [0, 2],
        "things": [0, 0],
    }


@pytest.mark.parametrize(
    ("file", "line", "why"),
    [
        ("bad", 4, "Roll before you flip"),
        ("empty", 1, "empty"),
        ("picture", 1, "not a Boxnight game record"),
        ("folder", 1, "Cannot read folder"),
        ("missing", 1, "Cannot read missing"),
    ],
)
def test_a_bad_file_gives_its_line_and_does_not_stop_the_rest(replay, file, line, why):
    code, out, err = replay(file, "good", "--json")
    first, second = map(json.loads, out.splitlines())
    assert (code, err) == (1, "")
    assert (first.keys(), first["line"]) == ({"error", "line"}, line)
    assert why in first["error"]
    assert second["game"] == "shut-the-box"


@pytest.mark.parametrize(("arguments", "cause"), [([], "files"), (["good", "--jsno"], "--jsno")])
def test_bad_arguments_exit_2_with_one_line(replay, arguments, cause):
    code, out, err = replay(*arguments)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err.lower()


def test_people_get_exact_scores_and_names_as_plain_text(replay):
    code, out, _ = replay("good", "hidden", "bad")
    assert code == 1
    assert "123456789101112" in out
    assert "[red]Ann\\x1b[2J" in out
    assert "bad, line 4: Roll before you flip." in out
