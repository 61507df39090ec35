"""What the subcommands share in how they print."""

import json
from typing import Annotated

import msgspec
import typer

JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]


def print_json(value: object) -> None:
    """One line, in ASCII so that it survives any terminal, flushed for a program that waits."""
    print(json.dumps(msgspec.to_builtins(value)), flush=True)
