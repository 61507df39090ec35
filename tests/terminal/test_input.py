"""Every command reads a pipe alike: as UTF-8, with a byte order mark on any line."""

import io

import pytest

from tests.support.command import boxnight


def piped(command, *lines):
    return boxnight(command, io.TextIOWrapper(io.BytesIO(b"".join(lines)), "cp1252"))


@pytest.mark.parametrize(
    ("command", "line"),
    [
        ("ask", "crème: is it \ufffd?"),
        ("guess --seed 1 --json", "no"),
        ("play whats-in-the-box --seed 1", "¿Is it soft?"),
    ],
)
def test_joined_files_from_windows_read_as_one_clean_one(command, line, monkeypatch, tmp_path):
    monkeypatch.setattr("boxnight.terminal.record_file.data_folder", lambda: tmp_path)
    clean = piped(command, *[f"{line}\n".encode()] * 2)
    joined = piped(command, *[f"{line}\r\n".encode("utf-8-sig")] * 2)
    assert (clean.code, clean.err) == (joined.code, joined.err) == (0, "")
    assert clean.out.partition("The record")[0] == joined.out.partition("The record")[0]
    assert "Â" not in clean.out


def test_bytes_that_are_not_utf_8_are_refused_and_play_goes_on(monkeypatch, tmp_path):
    monkeypatch.setattr("boxnight.terminal.record_file.data_folder", lambda: tmp_path)
    assert "not UTF-8" in piped("ask", b"spoon: caf\xe9?\n").err
    ran = piped("play whats-in-the-box", b"caf\xe9?\n", b"is it a zorp\n")
    assert ran.code == 0 and "ordinary text" in ran.out and "is it a zorp" in ran.out
