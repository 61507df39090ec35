"""Computer players. Each sees only its seat's view, and takes as long as a person would."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Any

from boxnight.core import bot
from boxnight.core.errors import IllegalError
from . import habits
from .analysis.coach import hints
from .analysis.policy import best_policy
from .analysis.positions import Box, position_of, tiles_of
from .tiles import Tiles
from .view import Board, View


@dataclass(frozen=True)
class Tempo:
    """Typical seconds, apart from the tumble of the dice."""

    roll: float
    flip: float
    each_other_flip: float


class Bot(bot.Bot):
    """Stateless, so one bot may sit in any number of seats. Ask only when its view `can` act."""

    tempo = Tempo(roll=0.7, flip=1.5, each_other_flip=0.25)

    def choose(self, view: View, rng: Random) -> dict[str, Any]:
        if view.can == "flip":
            return {"do": "flip", "tiles": list(self.choose_flip(view, rng))}
        if view.can == "roll":
            return {"do": "roll", "count": self.choose_dice(view, rng)}
        if view.can is None:
            raise IllegalError("This seat has nothing to do now.")
        return {"do": view.can}

    @abstractmethod
    def choose_flip(self, view: View, rng: Random) -> Tiles:
        """One of `view.flips`."""

    @abstractmethod
    def choose_dice(self, view: View, rng: Random) -> int:
        """One of `view.dice_counts`."""

    def thinking_seconds(self, view: View, rng: Random) -> float:
        """The wait before the next roll or flip: half to twice the typical time."""
        typical = self.tempo.roll
        if view.can == "flip":
            typical = self.tempo.flip + self.tempo.each_other_flip * (len(view.flips) - 1)
        return typical * 2 ** rng.triangular(-1, 1)


class Easy(Bot):
    """A child: matches tiles to the dice, or else counts up from the 1, and likes both dice."""

    tempo = Tempo(roll=1.4, flip=3.4, each_other_flip=0.3)
    _SPOTS_THE_TOTAL = 0.25

    def choose_flip(self, view: View, rng: Random) -> Tiles:
        spotted = rng.random() < self._SPOTS_THE_TOTAL
        habit = habits.highest_tile if spotted else habits.copy_the_dice
        return habit(view.flips, _own(view).dice)

    def choose_dice(self, view: View, rng: Random) -> int:
        return min(view.dice_counts) if _own(view).up == (1,) else max(view.dice_counts)


class Normal(Bot):
    """One good habit, and no eye on the others."""

    tempo = Tempo(roll=0.9, flip=2.0, each_other_flip=0.2)

    def choose_flip(self, view: View, rng: Random) -> Tiles:
        return habits.highest_tile(view.flips, _own(view).dice)

    def choose_dice(self, view: View, rng: Random) -> int:
        one_die_could_shut = sum(_own(view).up) <= 6
        return min(view.dice_counts) if one_die_could_shut else max(view.dice_counts)


class Expert(Bot):
    """Does what the coach marks as best."""

    def choose_flip(self, view: View, rng: Random) -> Tiles:
        if len(view.flips) == 1:
            return view.flips[0]
        return next(hint.tiles for hint in hints(view).flips if hint.best)

    def choose_dice(self, view: View, rng: Random) -> int:
        if len(view.dice_counts) == 1:
            return view.dice_counts[0]
        return next(hint.count for hint in hints(view).dice if hint.best)


class LowestExpectedScore(Bot):
    """Plays as `boxnight solve --goal digits`, whatever the table's scoring."""

    def choose_flip(self, view: View, rng: Random) -> Tiles:
        board = _own(view)
        position = position_of(board.up)
        after = best_policy(Box.of(view.rules), "digits").after[position, sum(board.dice) - 1]
        return tiles_of(position ^ int(after))

    def choose_dice(self, view: View, rng: Random) -> int:
        if len(view.dice_counts) == 1:
            return view.dice_counts[0]
        return best_policy(Box.of(view.rules), "digits").dice_count(position_of(_own(view).up))


BOTS: Mapping[str, Bot] = {
    "easy": Easy(),
    "normal": Normal(),
    "expert": Expert(),
    "lowest-expected-score": LowestExpectedScore(),
}


def _own(view: View) -> Board:
    assert view.seat is not None, "a bot has a seat"
    return view.boards[view.seat]
