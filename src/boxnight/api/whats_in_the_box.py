"""What's in the Box? at the Python prompt."""

from collections.abc import Iterator
from typing import Any

from boxnight.api.game import Game
from boxnight.core.bot import Bot, Level
from boxnight.core.phrases import names
from boxnight.whats_in_the_box import Summary, View, drawing
from boxnight.whats_in_the_box.rules import NAME


class WhatsInTheBox(Game[View, Summary]):
    """A game of What's in the Box? for two to thirteen. Other keywords are the table's options.

    >>> game = boxnight.WhatsInTheBox(["Ann", "Bo"]).apply("hide", thing="spoon")
    >>> print(game.apply("ask", text="Is it soft?").apply("answer", yes=False))
    What's in the Box? - round 1, waiting for Bo
    In the box: a secret. Marble: 19.
    Ann: Keeper, 0 things
    Bo: 2 cards, 0 things
    1. Bo: Is it soft? - No.
    """

    __slots__ = ()
    name = NAME

    @classmethod
    def bot(cls, level: Level) -> Bot:
        from boxnight.whats_in_the_box.bots import Computer

        return Computer(level)

    def _ways(self, do: str, seat: int) -> Iterator[dict[str, Any]]:
        if do == "answer":
            yield from ({"yes": True}, {"yes": False})
        elif do == "next_round" and self._play.state.keeper_chooses:
            yield from ({"stay": True}, {"stay": False})
        else:
            yield {}

    def _lines(self) -> list[str]:
        return drawing.text(names(self.players), self.view())

    def _repr_svg_(self) -> str:
        return drawing.svg(self._headline(), names(self.players), self.view())

    def _repr_html_(self) -> str:
        return drawing.html(self._headline(), names(self.players), self.view())
