"""Bots guessing against each other, with a computer Keeper in the seat after theirs."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from random import Random

from msgspec.structs import replace

from boxnight.core.bot import Bot
from boxnight.core.chance import Chance
from boxnight.core.errors import IllegalError
from boxnight.core.game import Remove, Skip
from boxnight.core.standings import Run, Standings, tally
from boxnight.core.table import Sitting, Table
from .options import Rules
from .rules import GAME, State, deal

_BLOCK = 10  # rounds
# Only a No or a shake ends a turn, so a bot that repeats itself would play for ever.
_LONGEST_TURN = 100


def compete(table: Table, bots: Sequence[Bot], marble: int, run: Run) -> Standings:
    """The last bot keeps the box, and has no name. One seed hides the same things for any bots."""
    if len(bots) not in GAME.seats:
        raise IllegalError(f"Beside the Keeper, {GAME.title} seats 1 to {GAME.seats[-2]} bots.")
    start = deal((*run.names, "Keeper"), Rules(marble=marble, first_keeper=len(run.names)))
    return tally(partial(_play, table, start, bots, run.seed), run, _BLOCK)


def _play(
    table: Table, start: State, bots: Sequence[Bot], seed: int, numbers: range
) -> Counter[tuple[int, ...]]:
    def move(state: State, seat: int) -> State:
        sitting = Sitting(state, chance, (True,) * len(bots))
        after: State = table.move_of(bots[seat], sitting, seat, state.players[seat])[1]
        return after

    outcomes: Counter[tuple[int, ...]] = Counter()
    for number in numbers:
        chance = Chance.seeded(f"{seed} {number}")
        chance = replace(chance, secrets=Random(f"things {seed} {number}"))
        state, moves = move(start, start.keeper), 0  # moves in this turn
        for seat in range(number % start.keeper):
            state = state.apply(Skip(seat))  # the first turn goes round the table
        while not state.round_over:
            (seat,), before = state.waiting_for(), state
            moves += seat != state.keeper
            state = state.apply(Remove(seat)) if moves > _LONGEST_TURN else move(state, seat)
            if (state.turn, state.questioning.marble) != (before.turn, before.questioning.marble):
                moves = 0
        winner = state.questioning.winner
        outcomes[() if winner is None else (winner,)] += 1
    return outcomes
