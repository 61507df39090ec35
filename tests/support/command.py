"""The `boxnight` command, run in the test's own process."""

import io
import shlex
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

from boxnight.cli import main


class Ran(NamedTuple):
    code: int
    out: str
    err: str


def boxnight(command, typing=""):
    """`typing` is all of standard input, or a file to stand in for it."""
    out, err = io.StringIO(), io.StringIO()
    stdin = io.StringIO(typing) if isinstance(typing, str) else typing
    with (
        patch.multiple(sys, argv=["boxnight", *shlex.split(command)], stdin=stdin),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            main()
        except SystemExit as stop:
            return Ran(stop.code or 0, out.getvalue(), err.getvalue())
