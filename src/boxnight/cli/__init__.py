"""The `boxnight` command. Each subcommand imports its heavy libraries only when it runs."""

import io
import sys
from typing import Annotated, NoReturn

import typer

from boxnight import __version__
from boxnight.cli.arena import arena
from boxnight.cli.ask import ask
from boxnight.cli.backup import backup
from boxnight.cli.guess import guess
from boxnight.cli.play import play
from boxnight.cli.replay import replay
from boxnight.cli.serve import serve
from boxnight.cli.shake import shake
from boxnight.cli.simulate import simulate
from boxnight.cli.solve import solve
from boxnight.cli.things import things
from boxnight.core.errors import BoxnightError
from boxnight.core.text import printable

app = typer.Typer(
    pretty_exceptions_enable=False, context_settings={"help_option_names": ["--help", "-h"]}
)
app.command()(serve)
app.command()(play)
app.command()(replay)
app.command()(guess)
app.command()(shake)
app.command()(solve)
app.command()(simulate)
app.command()(arena)
app.command()(things)
app.command()(ask)
app.command()(backup)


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
        sys.stdin.reconfigure(
            encoding=None if sys.stdin.isatty() else "utf-8-sig", errors="replace"
        )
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
