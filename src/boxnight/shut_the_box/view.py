"""What the table sees of Shut the Box. Nothing in this game is secret."""

from typing import Literal

from msgspec import Struct

from boxnight.core import game
from .options import Rules
from .tiles import Tiles

Choice = Literal["roll", "flip", "next_round"]


class Board(Struct, frozen=True):
    """One player's side of the box in this round."""

    up: Tiles
    dice: tuple[int, ...] = ()  # the latest roll; it stays on the felt after its flip
    must_flip: bool = False
    done: bool = False
    rolls: int = 0
    out: bool = False  # skipped, removed or not yet dealt in: Done, and unable to win the round

    @property
    def beats(self) -> int:
        """Rolls that have been dealt with, by a flip or by being dead."""
        return self.rolls - self.must_flip


class View(Struct, frozen=True):
    seat: int | None
    rules: Rules
    boards: tuple[Board, ...]
    waiting_for: tuple[int, ...]
    round_winners: tuple[int, ...]
    annulled: bool
    can: Choice | None
    dice_counts: tuple[int, ...]  # what this seat may roll, when it can
    flips: tuple[Tiles, ...]  # what this seat may flip, when it can


class Summary(game.Summary, frozen=True):
    up: tuple[Tiles, ...]
    dice: tuple[tuple[int, ...], ...]
    done: tuple[bool, ...]
    scores: tuple[int, ...]
    wins: tuple[int, ...]
