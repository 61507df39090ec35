"""`boxnight guess`."""

import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from boxnight.cli import app
from boxnight.core.errors import BoxnightError


def run(replies, *args):
    result = CliRunner().invoke(app, ["guess", *args], input=replies, catch_exceptions=False)
    assert result.exit_code == 0
    return result


def moves(replies, *args):
    lines = run(replies, "--json", "--seed", "1", *map(str, args)).stdout.splitlines()
    return [json.loads(line) for line in lines]


def test_a_program_can_converse_with_it_line_by_line():
    command = [sys.executable, "-m", "boxnight", "guess", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        noes = 0
        while (move := json.loads(process.stdout.readline()))["do"] != "round_over":
            noes += move["do"] == "ask"
            process.stdin.write(b"yes\r\n" if move["do"] == "guess" else b"no\r\n")
            process.stdin.flush()
        assert move == {"do": "round_over", "won": True, "marble": 20 - noes}
        assert json.loads(process.stdout.readline())["do"] == "ask"
        process.stdin.close()
        assert process.wait() == 0


def test_twenty_noes_lose_a_round_and_it_starts_again():
    played = moves("no\n" * 40)
    assert played[20] == played[41] == {"do": "round_over", "won": False, "marble": 0}
    assert [move["do"] for move in played[:20]].count("guess") <= 2
    assert played[42]["do"] == "ask"


@pytest.mark.parametrize("reply", ["yes", "no", "void"])
def test_only_the_files_lines_are_asked_until_they_run_out(tmp_path, reply):
    lines = ["metal?", "  IS IT ALIVE ", "can u eat it", "Did my aunt buy one?", "made of metal"]
    file = tmp_path / "questions.txt"
    file.write_text("\r\n".join([*lines, "", lines[0]]), encoding="utf-16", newline="")
    played = moves(f"{reply}\n" * 12, "--only", file)
    end = [move["do"] for move in played].index("round_over")
    asked = [move["text"] for move in played[:end] if move["do"] == "ask"]
    assert len(asked) == len(set(asked)) >= 2
    assert set(asked) <= set(lines)
    assert played[end]["won"] == (reply == "yes")
    if reply != "yes":
        assert set(asked) == set(lines)


def test_a_file_of_which_nothing_is_understood(tmp_path):
    file = tmp_path / "questions.txt"
    file.write_text("blorp\n")
    played = [move["do"] for move in moves("no\n" * 3, "--only", file)]
    assert sorted(played[:3]) == ["ask", "guess", "guess"]
    assert played[3] == "round_over"


@pytest.mark.parametrize(
    ("content", "why"), [(None, "Cannot read"), (b"\n \n", "no questions"), (b"ok\n\xff", "line 2")]
)
def test_a_bad_file(tmp_path, content, why):
    file = tmp_path / "questions.txt"
    if content:
        file.write_bytes(content)
    with pytest.raises(BoxnightError, match=why):
        moves("", "--only", file)


def test_a_bad_reply_stops_a_program_but_not_a_person():
    with pytest.raises(BoxnightError, match='not "maybe"'):
        moves("maybe\n")
    result = run("maybe\n\nN\n")
    assert "Reply yes, no or void" in result.stderr
    assert "[19] " in result.stdout
