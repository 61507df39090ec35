"""What stood out in a game of Shut the Box."""

from collections import Counter
from collections.abc import Iterable

from boxnight.core.table import Highlight, best
from .actions import Action, Roll
from .rules import State


def highlights(state: State, actions: Iterable[Action]) -> list[Highlight]:
    shut, doubles, run, longest_run = Counter[int](), Counter[int](), Counter[int](), Counter[int]()
    lowest: dict[int, int] = {}
    for action in actions:
        before, state = state, state.apply(action)
        if isinstance(action, Roll) and action.dice[:1] == action.dice[1:]:
            doubles[action.seat] += 1
        if before.round_over or not state.round_over or state.annulled:
            continue
        for seat, (board, score) in enumerate(zip(state.boards, state.scores(), strict=True)):
            run[seat] = run[seat] + 1 if seat in state.round_winners else 0
            if not board.out:
                shut[seat] += not board.up
                lowest[seat] = min(score, lowest.get(seat, score))
        longest_run |= run
    if state.solitaire:
        return best("shut", shut)  # the rest compare one player with others
    return [
        *best("shut", shut),
        *best("lowest", lowest, fewest=True),
        *best("streak", longest_run, at_least=2),
        *best("doubles", doubles, at_least=2),
    ]
