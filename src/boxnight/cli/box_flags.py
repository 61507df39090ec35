"""The flags and the progress bar that `solve`, `simulate` and `arena` share."""

import secrets
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Literal

import typer

from boxnight.shut_the_box.analysis.engines import Engine
from boxnight.shut_the_box.options import FlipLimit, Goal, OneDie

TilesFlag = Annotated[int, typer.Option(min=6, max=12, help="Tiles in a full row.")]
FlipFlag = Annotated[Literal["2", "any"], typer.Option(help="Most tiles in one flip.")]
OneDieFlag = Annotated[
    OneDie,
    typer.Option(metavar="RULE", help="When one die is rolled: never, may_after_7 or must_at_6."),
]
GoalFlag = Annotated[
    Goal,
    typer.Option(help="Play to shut the box, or for the lowest expected score of this kind."),
]
EngineFlag = Annotated[
    Engine | None,
    typer.Option(help="By default Numba, for the larger jobs, if it is installed."),
]
RoundsFlag = Annotated[int, typer.Option(min=1, max=10**15, help="Rounds to play.")]
SeedFlag = Annotated[
    int | None, typer.Option(min=0, help="Repeats a run. By default one is drawn and reported.")
]
WorkersFlag = Annotated[
    int, typer.Option(min=1, max=256, help="Processes. The result is the same for any number.")
]


def flip_limit(flag: str) -> FlipLimit:
    return "any" if flag == "any" else 2


def seed_or_drawn(seed: int | None) -> int:
    return secrets.randbits(32) if seed is None else seed


def percent_range(interval: tuple[float, float], places: int) -> str:
    return " to ".join(f"{end:.{places}%}" for end in interval)


@contextmanager
def progress_bar(rounds: int) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with each batch of rounds played. Only a terminal sees the bar."""
    if not sys.stderr.isatty():
        yield lambda played: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Playing", total=rounds)
        yield lambda played: bar.advance(task, played)
