"""One guesser against a Keeper outside the program: the printed rules, without shaking."""

from collections.abc import Callable
from random import Random
from typing import Literal

from msgspec.structs import replace

from boxnight.whats_in_the_box.actions import Answer, Ask, Guess, Hide, Void
from boxnight.whats_in_the_box.guesser.levels import Style
from boxnight.whats_in_the_box.guesser.strategy import Request, Script, next_move
from boxnight.whats_in_the_box.meaning.knowledge import Knowledge
from boxnight.whats_in_the_box.meaning.readings import Reading
from boxnight.whats_in_the_box.options import Rules
from boxnight.whats_in_the_box.rules import deal
from boxnight.whats_in_the_box.view import Exchange

Reply = Literal["yes", "no", "void"]

_KEEPER, _GUESSER = 0, 1


class SoloRound:
    """Call `move` and `hear` by turns, until `move` gives None."""

    def __init__(
        self,
        read: Callable[[str, str], Reading],
        knowledge: Knowledge,
        script: Script,
        style: Style,
        rng: Random,
    ) -> None:
        self._read, self._player = read, (knowledge, script, style, rng)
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
