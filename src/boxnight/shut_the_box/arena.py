"""Bots against each other, through the same rules and views as a live table."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from boxnight.errors import MalformedError
from boxnight.shut_the_box.actions import Flip, Roll
from boxnight.shut_the_box.bots import BOTS, Bot
from boxnight.shut_the_box.intervals import Interval, rate_interval
from boxnight.shut_the_box.options import Rules
from boxnight.shut_the_box.rules import GAME, State, deal
from boxnight.shut_the_box.workers import in_blocks
from boxnight.text import quote

_BLOCK = 100  # rounds with random streams of their own, whichever worker plays them


class Standings(Struct, frozen=True):
    bots: tuple[str, ...]
    rounds: int
    win_rates: tuple[float, ...]  # ties included; for a bot alone, boxes shut
    win_rate_intervals: tuple[Interval, ...]
    seconds: float
    seed: int


def compete(
    bots: Sequence[str],
    rules: Rules,
    rounds: int,
    seed: int,
    *,
    workers: int = 1,
    played: Callable[[int], None] = lambda rounds: None,
) -> Standings:
    for name in bots:
        if name not in BOTS:
            raise MalformedError(f"There is no bot {quote(name)}. There are {', '.join(BOTS)}.")
    GAME.start(bots, rules)  # refuses a wrong number of players
    started = time.perf_counter()
    outcomes: Counter[tuple[int, ...]] = Counter()
    for block in in_blocks(partial(_play, tuple(bots), rules, seed), rounds, _BLOCK, workers):
        outcomes += block
        played(block.total())
    wins = [sum(n for won, n in outcomes.items() if seat in won) for seat in range(len(bots))]
    return Standings(
        bots=tuple(bots),
        rounds=rounds,
        win_rates=tuple(won / rounds for won in wins),
        win_rate_intervals=tuple(rate_interval(won, rounds) for won in wins),
        seconds=time.perf_counter() - started,
        seed=seed,
    )


def play_round(
    state: State, bots: Sequence[Bot], dice: Random, rng: Random
) -> Iterator[tuple[Roll | Flip, State]]:
    """Each action and the state after it, in the order that thinking times give."""
    now, tumble = 0.0, state.rules.tumble_ms / 1000
    due: dict[int, float] = {}
    while not state.round_over:
        for seat in state.waiting_for():
            if seat not in due:
                wait = tumble if state.boards[seat].must_flip else 0
                due[seat] = now + wait + bots[seat].thinking_seconds(state.view(seat), rng)
        seat = min(due, key=due.__getitem__)
        now = due.pop(seat)
        view = state.view(seat)
        action: Roll | Flip
        if view.can == "flip":
            action = Flip(seat, bots[seat].choose_flip(view, rng))
        else:
            count = bots[seat].choose_dice(view, rng)
            action = Roll(seat, tuple(dice.choices(range(1, 7), k=count)))
        state = state.apply(action)
        yield action, state


def _play(
    names: tuple[str, ...], rules: Rules, seed: int, numbers: range
) -> Counter[tuple[int, ...]]:
    """How often each set of seats wins in these rounds."""
    bots = [BOTS[name] for name in names]
    dice, rng = (Random(f"{use} {seed} {numbers.start}") for use in ("dice", "bots"))
    start = deal(names, rules)
    outcomes: Counter[tuple[int, ...]] = Counter()
    for number in numbers:
        # The round's number says who starts, when the pace is turns.
        *_, (_, end) = play_round(replace(start, round=number % len(bots) + 1), bots, dice, rng)
        outcomes[end.round_winners] += 1
    return outcomes
