"""After a round or a game: which choices cost most, and how much of the result was luck.

Every figure is a chance to win the round (in solitaire, to shut), as the coach gives it. For each
seat, `start + luck + rivals + choices == outcome`, but for rounding. `rivals` is all that others
did, so it includes the host's skipping a seat or annulling the round.
"""

from collections.abc import Iterable
from math import fsum
from operator import add
from typing import Literal, TypeVar, get_args

from msgspec import Struct
from msgspec.structs import astuple, replace

from boxnight.core.errors import IllegalError
from ..actions import Action, Flip, Roll
from ..rules import State
from ..tiles import Tiles
from .coach import hints_from, loss
from .odds import Odds

Cause = Literal["luck", "rivals", "choices"]

_COSTLIEST = 3
_WORTH_TELLING = 0.0005  # a smaller cost would be shown as 0.0%


class Step(Struct, frozen=True):
    """A point on the chart. `luck` is the seat's own dice; `choices` never adds."""

    cause: Cause
    roll: int  # the seat's own roll, from 1, that this step belongs to or follows; 0 before any
    change: float
    chance: float  # after the change


class Costly(Struct, frozen=True):
    round: int
    up: Tiles
    chance: float
    better_chance: float
    cost: float


class CostlyFlip(Costly, frozen=True):
    dice: tuple[int, ...]
    flipped: Tiles
    better: Tiles


class CostlyRoll(Costly, frozen=True):
    """One die where two were better, or two where one was."""

    rolled: int
    better: int


class Account(Struct, frozen=True):
    """One seat's round, or the sum of its rounds: then `outcome` is the number that it won."""

    start: float
    luck: float
    rivals: float
    choices: float
    outcome: int
    decisions: int  # times that it had more than one thing to choose from
    best_decisions: int
    costly_flips: tuple[CostlyFlip, ...]  # the costliest first
    costly_rolls: tuple[CostlyRoll, ...]


class RoundReview(Struct, frozen=True):
    round: int
    account: Account
    steps: tuple[Step, ...] = ()
    dealt_in: bool = True  # false for a latecomer, or a seat removed earlier: its account is empty
    annulled: bool = False


class RunningTotal(Struct, frozen=True):
    """A point on the game's chart: a seat's totals up to and including this round."""

    round: int
    start: float
    luck: float
    rivals: float
    choices: float
    outcome: int


_Costly = TypeVar("_Costly", bound=Costly)

_EMPTY = Account(0.0, 0.0, 0.0, 0.0, 0, 0, 0, (), ())


class GameReview(Struct, frozen=True):
    """A seat's first rounds, added up. Annulled ones, and those that it sat out, add nothing."""

    account: Account = _EMPTY
    totals: tuple[RunningTotal, ...] = ()
    reviewed: int = 0  # rounds

    def adding(self, review: RoundReview) -> "GameReview":
        if review.annulled or not review.dealt_in:
            return GameReview(self.account, self.totals, self.reviewed + 1)
        account = _added(self.account, review.account)
        figures = (account.start, account.luck, account.rivals, account.choices)
        total = RunningTotal(review.round, *figures, account.outcome)
        return GameReview(account, (*self.totals, total), self.reviewed + 1)


def review_round(start: State, actions: Iterable[Action], seat: int) -> RoundReview:
    """A seat's finished round, from the state as dealt. Actions after its end are not read."""
    if seat >= len(start.boards) or start.boards[seat].out:
        return RoundReview(start.round, _EMPTY, dealt_in=False)
    ledger, state = _Ledger(start, seat), start
    for action in actions:
        before, state = state, state.apply(action)
        if isinstance(action, Roll) and action.seat == seat:
            ledger.roll(before, action.dice)
        elif isinstance(action, Flip) and action.seat == seat:
            ledger.flip(before, tuple(sorted(action.tiles)))
        if state.round_over:
            return ledger.close(state)
    raise IllegalError.of("review_too_early")


class _Ledger:
    """One seat's chance through a round. What moves it between its own actions is the rivals."""

    def __init__(self, start: State, seat: int) -> None:
        self._seat = seat
        self._start = self._chance = self._odds(start).chance()
        self._rolls = start.boards[seat].rolls
        self._steps: list[Step] = []
        self._costly_flips: list[CostlyFlip] = []
        self._costly_rolls: list[CostlyRoll] = []
        self._decisions = 0

    def roll(self, before: State, dice: tuple[int, ...]) -> None:
        odds = self._odds(before)
        options = hints_from(odds, before.view(self._seat)).dice
        best = next(option for option in options if option.best)
        chance = next(option.chance for option in options if option.count == len(dice))
        self._move("rivals", best.chance)
        self._rolls += 1
        if cost := self._choose(len(options), chance):
            up = odds.board.up
            self._costly_rolls.append(
                CostlyRoll(before.round, up, chance, best.chance, cost, len(dice), best.count)
            )
        # By the odds from before the roll, so that luck averages exactly 0 over the throws.
        self._move("luck", odds.after_roll(sum(dice)))

    def flip(self, before: State, flipped: Tiles) -> None:
        odds = self._odds(before)
        options = hints_from(odds, before.view(self._seat)).flips
        best = next(option for option in options if option.best)
        chance = next(option.chance for option in options if option.tiles == flipped)
        self._move("rivals", best.chance)
        if cost := self._choose(len(options), chance):
            up, dice = odds.board.up, odds.board.dice
            self._costly_flips.append(
                CostlyFlip(before.round, up, chance, best.chance, cost, dice, flipped, best.tiles)
            )

    def close(self, end: State) -> RoundReview:
        outcome = int(self._seat in end.round_winners)
        self._move("rivals", float(outcome))
        luck, rivals, choices = (
            fsum(step.change for step in self._steps if step.cause == cause)
            for cause in get_args(Cause)
        )
        account = Account(
            start=self._start,
            luck=luck,
            rivals=rivals,
            choices=choices,
            outcome=outcome,
            decisions=self._decisions,
            best_decisions=self._decisions - len(self._costly_flips) - len(self._costly_rolls),
            costly_flips=_costliest(self._costly_flips),
            costly_rolls=_costliest(self._costly_rolls),
        )
        return RoundReview(end.round, account, tuple(self._steps), annulled=end.annulled)

    def _odds(self, state: State) -> Odds:
        return Odds(state.rules, state.boards, self._seat)

    def _choose(self, options: int, chance: float) -> float:
        """Enter a choice that left this chance, and say what it cost."""
        self._decisions += options > 1
        cost = loss(self._chance, chance)
        if cost:
            self._move("choices", chance)
        return cost

    def _move(self, cause: Cause, chance: float) -> None:
        # Every roll gets a point. Otherwise mere rounding waits for the next real step.
        if cause == "luck" or loss(max(chance, self._chance), min(chance, self._chance)):
            self._steps.append(Step(cause, self._rolls, chance - self._chance, chance))
            self._chance = chance


def _added(one: Account, other: Account) -> Account:
    both = Account(*map(add, astuple(one), astuple(other)))
    flips, rolls = _costliest(both.costly_flips), _costliest(both.costly_rolls)
    return replace(both, costly_flips=flips, costly_rolls=rolls)


def _costliest(choices: Iterable[_Costly]) -> tuple[_Costly, ...]:
    told = (choice for choice in choices if choice.cost >= _WORTH_TELLING)
    return tuple(sorted(told, key=lambda choice: -choice.cost)[:_COSTLIEST])
