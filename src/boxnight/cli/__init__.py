"""The `boxnight` command. Each subcommand imports its heavy libraries only when it runs."""

import io
import sys
from typing import Annotated, NoReturn

import typer

from boxnight import __version__
from boxnight.core.errors import BoxnightError
from boxnight.core.text import printable
from .arena import arena
from .ask import ask
from .backup import backup
from .guess import guess
from .play import play
from .replay import replay
from .serve import serve
from .shake import shake
from .simulate import simulate
from .solve import solve
from .things import things

app = typer.Typer(
    pretty_exceptions_enable=False, context_settings={"help_option_names": ["--help", "-h"]}
)
for command in (serve, play, replay, guess, shake, solve, simulate, arena, things, ask, backup):
    app.command()(command)


def _show_version(asked: bool) -> None:
    if asked:
        print("boxnight", __version__)
        raise typer.Exit


@app.callback(invoke_without_command=True)
def _boxnight(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    """Shut the Box and What's in the Box?, played from phone browsers.

    With no command, serves both games and opens the browser.

    Example: boxnight play --bot expert
    """
    if context.invoked_subcommand is None:
        app(["serve", "--open"], standalone_mode=False)  # which reads its settings' variables


def main() -> NoReturn:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name in emoji must not crash a terminal that cannot show it.
        sys.stdout.reconfigure(errors="replace")
    if isinstance(sys.stdin, io.TextIOWrapper):
        # A terminal has its own encoding. A pipe or a file is UTF-8 on every system.
        encoding = None if sys.stdin.isatty() else "utf-8"
        sys.stdin.reconfigure(encoding=encoding, errors="surrogateescape")
    try:
        sys.exit(app(prog_name="boxnight", standalone_mode=False))
    except typer.TyperException as error:
        _fail(error.format_message())
    except BoxnightError as error:
        _fail(str(error))
    except typer.Abort:
        sys.exit(1)


def _fail(why: str) -> NoReturn:
    print(f"boxnight: {printable(' '.join(why.split()))}", file=sys.stderr)
    sys.exit(2)
