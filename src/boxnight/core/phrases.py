"""English phrases for any game, at a terminal or the Python prompt."""

from collections.abc import Iterable, Sequence

from .game import State
from .text import printable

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


def counted(count: int | str, noun: str) -> str:
    shown = count if isinstance(count, str) else f"{count:,}"
    return f"{shown} {noun if shown == '1' else f'{noun}s'}"


def standing(state: State, *, waiting: bool = True) -> str:
    players = names(state.players)
    if state.winner is not None:
        return f"won by {players[state.winner]} in round {state.round}"
    if state.game_over:
        return f"finished after round {state.round}"
    if state.round_over or not waiting:
        return f"round {state.round} is {'over' if state.round_over else 'being played'}"
    return f"round {state.round}, waiting for {listed(players[s] for s in state.waiting_for())}"
