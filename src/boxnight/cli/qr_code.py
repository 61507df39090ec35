"""A QR code on standard output, in its own black and white whatever the terminal's colours."""

import io

import segno
from rich.console import Console
from rich.text import Text

_BLACK, _WHITE = "#000000", "#ffffff"  # a theme may redefine the named colours
_BORDER = 2


def print_qr_code(link: str) -> bool:
    """False if the output has neither block characters nor colours to draw it with."""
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
