"""Bots against each other, through the same rules and views as a live table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from boxnight.core.bot import Bot, as_seconds
from boxnight.core.chance import Chance
from boxnight.core.game import Action
from boxnight.core.standings import Run, Standings, tally
from boxnight.core.table import Sitting
from .options import Rules
from .rules import GAME, State, deal
from .table import ShutTheBoxTable

_TABLE = ShutTheBoxTable()
_BLOCK = 100  # rounds with random streams of their own, whichever worker plays them


def compete(bots: Sequence[Bot], rules: Rules, run: Run) -> Standings:
    GAME.start(run.names, rules)  # refuses a wrong number of players
    return tally(partial(_play, deal(tuple(run.names), rules), bots, run.seed), run, _BLOCK)


def play_round(state: State, bots: Sequence[Bot], chance: Chance) -> Iterator[tuple[Action, State]]:
    """Each action and the state after it, in the order that thinking times give."""
    now, tumble = 0.0, state.rules.tumble_ms / 1000
    due: dict[int, float] = {}
    while not state.round_over:
        for seat in state.waiting_for():
            if seat not in due:
                wait = tumble if state.boards[seat].must_flip else 0
                thinking = bots[seat].thinking_seconds(state.view(seat), chance.bots)
                due[seat] = now + wait + as_seconds(thinking, state.players[seat])
        seat = min(due, key=due.__getitem__)
        now = due.pop(seat)
        action, state = _TABLE.move_of(
            bots[seat], Sitting(state, chance), seat, state.players[seat]
        )
        yield action, state


def _play(start: State, bots: Sequence[Bot], seed: int, numbers: range) -> Counter[tuple[int, ...]]:
    """How often each set of seats wins in these rounds."""
    chance = Chance.seeded(f"{seed} {numbers.start}")
    outcomes: Counter[tuple[int, ...]] = Counter()
    for number in numbers:
        *_, (_, end) = play_round(replace(start, starter=number % len(bots)), bots, chance)
        outcomes[end.round_winners] += 1
    return outcomes
