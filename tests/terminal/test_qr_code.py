"""The start-up's QR code, as terminals of each colour would paint it."""

import io
import sys

import pytest
import segno
from rich.console import Console
from rich.text import Text

from boxnight.cli.output import print_qr_code

LINK = "http://192.168.1.20:8420/"
SQUARES = [[*map(bool, row)] for row in segno.make_qr(LINK).matrix_iter(border=2)]


@pytest.fixture
def printed(monkeypatch):
    def print_to(encoding, term):
        for name in ("NO_COLOR", "FORCE_COLOR", "COLORTERM", "TTY_COMPATIBLE"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("TERM", term or "xterm")
        out = io.TextIOWrapper(io.BytesIO(), encoding, write_through=True)
        out.isatty = lambda: bool(term)
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", out)
            drawn = print_qr_code(LINK)
        assert drawn == bool(out.buffer.getvalue())
        return out.buffer.getvalue().decode(encoding)

    return print_to


def paint(output, dark_terminal):
    """Whether each half of each character's cell is dark."""

    def is_dark(colour, otherwise):
        return sum(colour.get_truecolor()) < 384 if colour else otherwise

    console, rows = Console(), []
    for line in map(Text.from_ansi, output.splitlines()):
        styles = [line.get_style_at_offset(console, n) for n in range(len(line))]
        for inked in ("▀█", "▄█"):
            rows.append(
                [
                    is_dark(style.color, not dark_terminal)
                    if character in inked
                    else is_dark(style.bgcolor, dark_terminal)
                    for character, style in zip(line.plain, styles, strict=True)
                ]
            )
    return rows


@pytest.mark.parametrize("dark_terminal", [True, False])
@pytest.mark.parametrize("term", ["xterm", "xterm-256color"])
def test_it_is_dark_on_light_in_any_terminal(printed, term, dark_terminal):
    assert paint(printed("utf-8", term), dark_terminal)[: len(SQUARES)] == SQUARES
    doubled = paint(printed("latin-1", term), dark_terminal)
    assert [row[::2] for row in doubled[::2]] == SQUARES


def test_a_pipe_gets_no_escape_codes(printed):
    plain = printed("utf-8", term=None)
    assert "\x1b" not in plain and paint(plain, dark_terminal=True)[: len(SQUARES)] == SQUARES
    assert printed("cp1252", term=None) == ""
