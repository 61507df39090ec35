"""What every computer player offers."""

from abc import ABC, abstractmethod
from math import inf
from numbers import Real
from random import Random
from typing import Any, Literal

from .errors import IllegalError, MalformedError
from .text import printable, quote
from .validation import as_json_object

Level = Literal["easy", "normal", "expert"]


class Bot(ABC):
    """A computer player. It sees its seat's view, never the state.

    >>> class Hasty(Bot):
    ...     def choose(self, view, rng):
    ...         return {"do": "flip", "tiles": view.flips[0]} if view.flips else {"do": "roll"}
    >>> game = boxnight.ShutTheBox(["Hasty"]).apply("roll", dice=[4, 5])
    >>> game.play(Hasty()).summary.up
    ((1, 2, 3, 4, 5, 6, 7, 8),)
    """

    @abstractmethod
    def choose(self, view: Any, rng: Random) -> dict[str, Any]:
        """What to do, spelt as on the wire: `{"do": "flip", "tiles": [1, 8]}`."""

    def thinking_seconds(self, view: Any, rng: Random) -> float:
        """How long to wait first, at a live table. In a race, the arena counts it too."""
        return 1.0


def as_request(choice: object) -> dict[str, Any]:
    """What a table would receive if a bot sent this over the wire."""
    if not isinstance(choice, dict):
        raise MalformedError('A choice is a dict, such as {"do": "roll"}.')
    if "seat" in choice:
        raise MalformedError("A bot always acts for its own seat, so leave the seat out.")
    return as_json_object(choice, "choice")


def as_seconds(wait: object, name: str) -> float:
    if not isinstance(wait, float | Real) or not 0 <= float(wait) < inf:
        why = f"must give a number of seconds from 0, not {quote(wait)}"
        raise MalformedError(f"The thinking_seconds of the bot {printable(name)} {why}.")
    return float(wait)


def blame(name: str, seat: int, choice: object, why: object) -> IllegalError:
    return IllegalError(f"The bot {printable(name)} in seat {seat} chose {quote(choice)}. {why}")
