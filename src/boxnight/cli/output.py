"""What the subcommands share in how they print."""

import json
from typing import Annotated

import msgspec
import typer

JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]


def print_json(value: object) -> None:
    """One line, in ASCII so that it survives any terminal, flushed for a program that waits."""
    print(json.dumps(msgspec.to_builtins(value)), flush=True)


def print_table(headings: list[str], rows: list[list[str]], on_the_right: tuple[str, ...]) -> None:
    """Never wrapped, so that a long fraction can be copied whole."""
    from rich.console import Console
    from rich.table import Column, Table

    columns = (
        Column(h, justify="right" if h.startswith(on_the_right) else "left") for h in headings
    )
    table, console = Table(*columns, box=None, pad_edge=False), Console(width=10_000, markup=False)
    for row in rows:
        table.add_row(*row)
    for line in console.render_lines(table, pad=False):
        print("".join(segment.text for segment in line).rstrip())
