"""Bots against each other, through the same rules and views as a live table."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random
from typing import Any, cast

from msgspec.structs import replace

from boxnight.core.bot import Bot, as_request, as_seconds, blame
from boxnight.core.errors import BoxnightError, MalformedError
from boxnight.core.standings import Standings, tally
from boxnight.core.text import quote
from boxnight.shut_the_box.actions import Action
from boxnight.shut_the_box.bots import BOTS
from boxnight.shut_the_box.options import Rules
from boxnight.shut_the_box.rules import GAME, State, deal
from boxnight.shut_the_box.table import seeded_roll
from boxnight.shut_the_box.view import View

_BLOCK = 100  # rounds with random streams of their own, whichever worker plays them


def compete(
    bots: Sequence[str | Bot],
    rules: Rules,
    rounds: int,
    seed: int,
    *,
    names: Sequence[str] = (),
    workers: int = 1,
    played: Callable[[int], None] = lambda rounds: None,
) -> Standings:
    """Seat a bot, or the built-in bot of that name, in each seat.

    The same seed gives the same figures with any number of workers, for bots that keep nothing
    between moves. More than one worker needs bots that can be pickled.
    """
    names = tuple(names or (bot if isinstance(bot, str) else type(bot).__name__ for bot in bots))
    seated = tuple(_built_in(bot) if isinstance(bot, str) else bot for bot in bots)
    GAME.start(names, rules)  # refuses a wrong number of players
    play = partial(_play, deal(names, rules), seated, seed)
    return tally(play, names, rounds, seed, block=_BLOCK, workers=workers, played=played)


def play_round(
    state: State, bots: Sequence[Bot], dice: Random, rng: Random
) -> Iterator[tuple[Action, State]]:
    """Each action and the state after it, in the order that thinking times give."""
    now, tumble = 0.0, state.rules.tumble_ms / 1000
    due: dict[int, float] = {}
    while not state.round_over:
        for seat in state.waiting_for():
            if seat not in due:
                wait = tumble if state.boards[seat].must_flip else 0
                due[seat] = now + wait + _thinking_seconds(bots[seat], state, seat, rng)
        seat = min(due, key=due.__getitem__)
        now = due.pop(seat)
        view = state.view(seat)
        request = bots[seat].choose(view, rng)
        try:
            action = _completed(as_request(request), seat, view, dice)
            state = state.apply(action)
        except BoxnightError as error:
            raise blame(state.players[seat], seat, request, error) from error
        yield action, state


def _built_in(name: str) -> Bot:
    if name not in BOTS:
        raise MalformedError(f"There is no bot {quote(name)}. There are {', '.join(BOTS)}.")
    return BOTS[name]


def _thinking_seconds(bot: Bot, state: State, seat: int, rng: Random) -> float:
    return as_seconds(bot.thinking_seconds(state.view(seat), rng), state.players[seat])


def _completed(request: dict[str, Any], seat: int, view: View, dice: Random) -> Action:
    """The action that a request stands for, with any dice thrown."""
    if request.get("do") != "roll":
        return cast(Action, GAME.read_action({**request, "seat": seat}))
    count = request.get("count", max(view.dice_counts, default=2))
    if request.keys() - {"do", "count"} or type(count) is not int or count not in (1, 2):
        raise MalformedError('A roll takes only a "count" of 1 or 2: the table throws the dice.')
    return seeded_roll(seat, count, dice)


def _play(start: State, bots: Sequence[Bot], seed: int, numbers: range) -> Counter[tuple[int, ...]]:
    """How often each set of seats wins in these rounds."""
    dice, rng = (Random(f"{use} {seed} {numbers.start}") for use in ("dice", "bots"))
    outcomes: Counter[tuple[int, ...]] = Counter()
    for number in numbers:
        *_, (_, end) = play_round(replace(start, starter=number % len(bots)), bots, dice, rng)
        outcomes[end.round_winners] += 1
    return outcomes
