"""`boxnight things`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from boxnight.core.errors import BoxnightError
from boxnight.core.text import printable
from boxnight.whats_in_the_box import family
from .output import JsonFlag, print_json

if TYPE_CHECKING:
    from boxnight.whats_in_the_box.catalogue import Catalogue, Thing

ThingsFile = Annotated[
    Path | None,
    typer.Option("--things", metavar="FILE", help="A file of your own things to add."),
]


def things(own: ThingsFile = None, as_json: JsonFlag = False) -> None:
    """List the things that a computer Box Keeper can hide.

    Example: boxnight things --json
    """
    every = catalogue_with(own).things
    for thing in sorted(every, key=lambda thing: thing.name.casefold()):
        if as_json:
            fields = ("name", "aliases", "idea_card", "grams")
            print_json({field: getattr(thing, field) for field in fields})
        else:
            print(printable(_described(thing)))
    if not as_json:
        cards = sum(thing.idea_card for thing in every)
        print(f"\n{len(every) - cards:,} objects and {cards:,} Idea Cards")


def catalogue_with(own: Path | None) -> "Catalogue":
    """The catalogue with the things in `own`, or else with the family's usual file."""
    from boxnight.whats_in_the_box.catalogue import CatalogueError, load

    try:
        return load([own] if own else family.files())
    except CatalogueError as error:
        raise BoxnightError("; ".join(str(error).splitlines())) from None


def _described(thing: "Thing") -> str:
    aliases = f" ({', '.join(thing.aliases)})" if thing.aliases else ""
    return f"{thing.name}{aliases}: {'Idea Card' if thing.idea_card else f'{thing.grams:g} g'}"
