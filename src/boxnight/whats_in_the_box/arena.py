"""Bots guessing against each other, with a computer Keeper in the seat after theirs."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import cast

from boxnight.core.bot import Bot, as_request, blame
from boxnight.core.errors import BoxnightError, IllegalError
from boxnight.core.game import Remove, Skip
from boxnight.core.table import Sitting
from boxnight.whats_in_the_box.actions import Action
from boxnight.whats_in_the_box.options import Rules
from boxnight.whats_in_the_box.rules import GAME, State, deal
from boxnight.whats_in_the_box.table import WhatsInTheBox

BLOCK = 10  # rounds
# Only a No or a shake ends a turn, so a bot that repeats itself would play for ever.
LONGEST_TURN = 100
_TABLE = WhatsInTheBox()


def opening(guessers: Sequence[str], marble: int) -> State:
    most = GAME.seats[-1] - 1
    if not 1 <= len(guessers) <= most:
        raise IllegalError(f"Beside the Keeper, {GAME.title} seats 1 to {most} bots.")
    return deal((*guessers, "Keeper"), Rules(marble=marble, first_keeper=len(guessers)))


def play_rounds(
    start: State, bots: Sequence[Bot], seed: int, numbers: range
) -> Counter[tuple[int, ...]]:
    """How often each seat wins. One seed hides the same things, whoever is guessing."""
    outcomes: Counter[tuple[int, ...]] = Counter()
    for number in numbers:
        state = _move(start, bots, start.keeper, Random(f"things {seed} {number}"))
        for seat in range(number % start.keeper):
            state = state.apply(Skip(seat))  # the first turn goes round the table
        winner = _play_out(state, bots, Random(f"bots {seed} {number}")).questioning.winner
        outcomes[() if winner is None else (winner,)] += 1
    return outcomes


def _play_out(state: State, bots: Sequence[Bot], rng: Random) -> State:
    moves = 0  # in this turn
    while not state.round_over:
        (seat,), before = state.waiting_for(), state
        moves += seat != state.keeper
        stuck = moves > LONGEST_TURN
        state = state.apply(Remove(seat)) if stuck else _move(state, bots, seat, rng)
        if (state.turn, state.questioning.marble) != (before.turn, before.questioning.marble):
            moves = 0
    return state


def _move(state: State, bots: Sequence[Bot], seat: int, rng: Random) -> State:
    choice = bots[seat].choose(state.view(seat), rng)
    sitting = Sitting(state, (True,) * len(bots), frozenset())
    try:
        return state.apply(cast(Action, _TABLE.complete(sitting, seat, as_request(choice))))
    except BoxnightError as error:
        raise blame(state.players[seat], seat, choice, error) from error
