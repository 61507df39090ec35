"""A round of Shut the Box in numbers. Dice are thrown unasked, unless there is a choice of them."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from msgspec.structs import replace

from boxnight.api.games import ShutTheBox
from boxnight.core.chance import Chance
from boxnight.core.errors import MalformedError
from boxnight.core.game import Skip
from boxnight.core.playthrough import Playthrough
from boxnight.core.text import quote
from boxnight.core.validation import as_json_object
from boxnight.games import TABLES
from boxnight.shut_the_box import tiles
from boxnight.shut_the_box.actions import Flip
from boxnight.shut_the_box.analysis.positions import TOTALS
from boxnight.shut_the_box.rules import NAME, State
from .common import PASS, Numbers, Observation

_OPTIONS = ("tiles", "flip", "one_die", "scoring")


class Beats:
    def __init__(self, players: list[str], options: Mapping[str, object]) -> None:
        for name in options.keys() - _OPTIONS:
            raise MalformedError(f"There is no option {quote(name)}. Try {', '.join(_OPTIONS)}.")
        chosen = {**as_json_object(options, "option"), "pace": "together", "rounds": 1}
        self._opening = self._play = Playthrough.start(TABLES[NAME], players, chosen)
        rules = self.state.rules
        row = tiles.full_row(rules.tiles)
        flips = [flip for total in TOTALS for flip in tiles.flips(row, total, rules.flip)]
        counts = (2, 1) if rules.one_die == "may_after_7" else ()
        self._choices: tuple[Any, ...] = (None, *flips, *counts)
        self._numbers = {choice: number for number, choice in enumerate(self._choices)}
        self.actions: tuple[dict[str, Any], ...] = (
            {"do": "pass"},
            *({"do": "flip", "tiles": list(flip)} for flip in flips),
            *({"do": "roll", "count": count} for count in counts),
        )
        self._width = rules.tiles + len(TOTALS) + 1
        self.highs = [1] * self._width * len(players)

    @property
    def state(self) -> State:
        state: State = self._play.state
        return state

    @property
    def game(self) -> ShutTheBox:
        return ShutTheBox._of(self._play)

    def deal(self, chance: Chance) -> None:
        self._play = replace(self._opening, chance=chance)
        self._roll_unasked()

    def step(self, chosen: Mapping[int, int]) -> set[int]:
        """Plays each seat's action, and gives the seats whose action was masked out."""
        legal = {seat: self._legal(seat) for seat in chosen}
        for seat, number in chosen.items():
            if legal[seat] == [PASS]:
                continue
            if number not in legal[seat]:
                self._play = self._play.after(Skip(seat))
            elif isinstance(choice := self._choices[number], int):
                self._roll(seat, choice)
            else:
                self._play = self._play.after(Flip(seat, choice))
        self._roll_unasked()
        return {seat for seat, number in chosen.items() if number not in legal[seat]}

    def mask(self, seat: int) -> Numbers:
        mask = np.zeros(len(self.actions), dtype=np.int8)
        mask[self._legal(seat)] = 1
        return mask

    def observe(self, seat: int) -> Observation:
        """For each player clockwise from this one: tiles up, the total to flip, and Done."""
        boards, row = self.state.boards, self.state.rules.tiles
        seen = np.zeros((len(boards), self._width), dtype=np.int8)
        for line, board in zip(seen, (*boards[seat:], *boards[:seat]), strict=True):
            line[[tile - 1 for tile in board.up]] = 1
            if board.must_flip:
                line[row + sum(board.dice) - 1] = 1
            line[-1] = board.done
        return {"observation": seen.ravel(), "action_mask": self.mask(seat)}

    def _legal(self, seat: int) -> list[int]:
        view = self.state.view(seat)
        return [self._numbers[choice] for choice in (*view.flips, *view.dice_counts)] or [PASS]

    def _roll(self, seat: int, count: int) -> None:
        self._play = self._play.granted(seat, {"do": "roll", "count": count})

    def _roll_unasked(self) -> None:
        for seat in self.state.waiting_for():
            board = self.state.boards[seat]
            counts = tiles.dice_counts(board.up, self.state.rules.one_die)
            if not board.must_flip and len(counts) == 1:
                self._roll(seat, counts[0])
                # A dead roll may have completed the beat, and so changed who is waited for.
                return self._roll_unasked()
        return None
