"""Shut the Box at the Python prompt."""

from collections.abc import Iterator
from typing import Any

from boxnight.api.game import Game
from boxnight.core.bot import Bot
from boxnight.core.errors import MalformedError
from boxnight.core.phrases import listed, names
from boxnight.core.text import quote
from boxnight.shut_the_box import Summary, View, drawing
from boxnight.shut_the_box.rules import NAME


class ShutTheBox(Game[View, Summary]):
    """A game of Shut the Box for one to eight players. Other keywords are the table's options.

    >>> game = boxnight.ShutTheBox(["Ann", "Bo"], scoring="sum", pace="turns")
    >>> print(game.apply("roll", dice=[4, 5]).apply("flip", tiles=[1, 8]))
    Shut the Box - round 1, waiting for Ann
    . 2 3 4 5 6 7 . 9  Ann: score 36, won 0
    1 2 3 4 5 6 7 8 9  Bo: score 45, won 0
    """

    __slots__ = ()
    name = NAME

    @classmethod
    def bot(cls, level: str) -> Bot:
        from boxnight.shut_the_box.bots import BOTS

        if not isinstance(level, str) or level not in BOTS:
            raise MalformedError(f"There is no bot {quote(level)}. Try {listed(BOTS, 'or')}.")
        return BOTS[level]

    def _ways(self, do: str, seat: int) -> Iterator[dict[str, Any]]:
        view = self.view(seat)
        if do == "flip":
            yield from ({"tiles": list(tiles)} for tiles in view.flips)
        elif len(view.dice_counts) > 1:
            yield from ({"count": count} for count in view.dice_counts)
        else:
            yield {}

    def _lines(self) -> list[str]:
        return drawing.text(names(self.players), self.view(), self.summary.wins)

    def _repr_svg_(self) -> str:
        return drawing.svg(self._headline(), names(self.players), self.view(), self.summary.wins)
