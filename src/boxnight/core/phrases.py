"""Phrases for both games."""

from collections.abc import Iterable, Sequence

from boxnight.core.game import State
from boxnight.core.text import printable

DICE = {1: "one die", 2: "two dice"}


def names(players: Sequence[str]) -> tuple[str, ...]:
    """Safe to print, and with a seat number where two are alike."""
    return tuple(
        printable(name) + (f" ({seat})" if players.count(name) > 1 else "")
        for seat, name in enumerate(players)
    )


def listed(items: Iterable[object], word: str = "and") -> str:
    *most, last = map(str, items)
    return f"{', '.join(most)} {word} {last}" if most else last


def spaced(numbers: Iterable[int]) -> str:
    return " ".join(map(str, numbers))


def added(numbers: Iterable[int]) -> str:
    return "+".join(map(str, numbers))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def standing(state: State) -> str:
    players = names(state.players)
    if state.winner is not None:
        return f"won by {players[state.winner]} in round {state.round}"
    if state.game_over:
        return f"finished after round {state.round}"
    if state.round_over:
        return f"round {state.round} is over"
    return f"round {state.round}, waiting for {listed(players[s] for s in state.waiting_for())}"
