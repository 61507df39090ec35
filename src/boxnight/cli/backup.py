"""`boxnight backup`."""

import sys
from typing import Annotated

import typer

from boxnight.core.text import printable
from .serve import Database


def backup(
    to: Annotated[str, typer.Argument(help="A new file, or an empty PostgreSQL database's URL.")],
    db: Database = None,
) -> None:
    """Copy every room, even while a server is running. Serve the copy with --db.

    Example: boxnight backup friday.db --db club.db
    """
    import asyncio

    from boxnight.store.backup import back_up

    copied = asyncio.run(back_up(db, to))
    print(f"Copied {copied.rooms:,} rooms and their {copied.rows:,} actions.")
    if copied.damaged:
        codes = printable(" ".join(copied.damaged))
        print(f"boxnight: These rooms could not be read to their end: {codes}", file=sys.stderr)
        raise typer.Exit(1)
