"""One guesser against a Keeper outside the program: the printed rules, without shaking."""

from collections.abc import Callable
from random import Random
from typing import Literal

from msgspec.structs import replace

from ..actions import Answer, Ask, Guess, Hide, Void
from ..meaning.readings import Reading
from ..options import Rules
from ..rules import deal
from ..view import Exchange
from .levels import Style
from .strategy import Request, Script, next_move

Reply = Literal["yes", "no", "void"]

_KEEPER, _GUESSER = 0, 1


class SoloRound:
    """Call `move` and `hear` by turns, until `move` gives None."""

    def __init__(
        self, read: Callable[[str, str], Reading], script: Script, style: Style, rng: Random
    ) -> None:
        self._read, self._player = read, (script, style, rng)
        self._state = deal(("Keeper", "Guesser"), Rules()).apply(Hide(_KEEPER))
        self.exchanges: list[Exchange] = []  # all of them: a view keeps only the latest

    @property
    def won(self) -> bool:
        return self._state.questioning.winner == _GUESSER

    @property
    def marble(self) -> int:
        return self._state.questioning.marble

    def move(self) -> Request | None:
        """A question or a guess. None once the round is over, or nothing is left to try."""
        if self._state.round_over:
            return None
        view = self._state.view(_GUESSER)
        can = tuple(do for do in view.can if do != "ask_to_shake")
        move = next_move(replace(view, can=can, exchanges=tuple(self.exchanges)), *self._player)
        if move:
            meaning = self._read(move["do"], move["text"]).id
            kind = Ask if move["do"] == "ask" else Guess
            self._state = self._state.apply(kind(_GUESSER, move["text"], meaning))
        return move

    def hear(self, reply: Reply) -> None:
        action = Void(_KEEPER) if reply == "void" else Answer(_KEEPER, reply == "yes")
        self._state = self._state.apply(action)
        self.exchanges.append(self._state.questioning.exchanges[-1])
