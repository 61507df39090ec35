"""`boxnight replay`."""

from pathlib import Path
from typing import Annotated

import msgspec
import typer

from boxnight.core import record
from boxnight.core.errors import LineError
from boxnight.core.game import State, Summary
from boxnight.core.phrases import standing
from boxnight.core.text import printable
from boxnight.games import TABLES
from .output import JsonFlag, print_json


def replay(
    files: Annotated[list[Path], typer.Argument(help="Game records.", readable=False)],
    as_json: JsonFlag = False,
) -> None:
    """Check game records against the rules, and show where each game stands.

    Example: boxnight replay friday.jsonl
    """
    failed = False
    for file in files:
        try:
            state = _read(file)
        except LineError as error:
            failed = True
            if as_json:
                print_json({"error": error.why, "line": error.line})
            else:
                names_a_line = str(error) != error.why
                print(printable(f"{file}, {error}" if names_a_line else f"{file}: {error}"))
        else:
            if as_json:
                print_json(state.summary())
            else:
                _show(file, state)
    raise typer.Exit(int(failed))


def _read(file: Path) -> State:
    try:
        return record.replay(file.read_bytes(), TABLES)
    except OSError as error:
        raise LineError(1, f"Cannot read {printable(str(file))}: {error.strerror}.") from None


def _show(file: Path, state: State) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    summary = state.summary()
    title = TABLES[summary.game].game.title
    print(printable(f"{file}: {title}, {standing(state, waiting=False)}"))
    details = {
        name: value
        for name, value in msgspec.structs.asdict(summary).items()
        if name not in Summary.__struct_fields__
    }
    by_seat = {name: value for name, value in details.items() if isinstance(value, tuple)}
    table = Table("seat", "player", *by_seat, box=None)
    for seat, name in enumerate(state.players):
        cells = (_cell(column[seat]) for column in by_seat.values())
        table.add_row(str(seat), Text(printable(name)), *cells)
    Console().print(table)
    if rest := [f"{name} {_cell(value)}" for name, value in details.items() if name not in by_seat]:
        print("", ", ".join(rest))


def _cell(value: object) -> str:
    if isinstance(value, tuple):
        return " ".join(map(str, value)) or "-"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "-" if value is None else str(value)
