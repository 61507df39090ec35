"""What the subcommands share in how they print."""

import io
import json
from typing import Annotated

import msgspec
import typer

JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]

_BLACK, _WHITE = "#000000", "#ffffff"  # for a QR code: a theme may redefine the named colours
_BORDER = 2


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


def print_qr_code(link: str) -> bool:
    """False if the output has neither block characters nor colours to draw it with."""
    import segno
    from rich.console import Console
    from rich.text import Text

    code, console = segno.make_qr(link), Console(soft_wrap=True)
    if not console.options.ascii_only:
        code.terminal(blocks := io.StringIO(), compact=True, border=_BORDER)
        for line in blocks.getvalue().splitlines():
            console.print(Text(line, f"{_WHITE} on {_BLACK}"))
    elif console.is_terminal and console.color_system and not console.no_color:
        for row in code.matrix_iter(border=_BORDER):
            squares = (("  ", f"on {_BLACK if dark else _WHITE}") for dark in row)
            console.print(Text.assemble(*squares))
    else:
        return False
    return True
