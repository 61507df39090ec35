"""What stood out in a game of What's in the Box?"""

from collections import Counter
from collections.abc import Iterable

from boxnight.core.table import Highlight, best
from .actions import Action, NextRound
from .questioning import Questioning
from .rules import State


def highlights(state: State, actions: Iterable[Action]) -> list[Highlight]:
    # A round is read as it stands at its very end, after any taking back or award.
    rounds: list[Questioning] = []
    for action in actions:
        if isinstance(action, NextRound):
            rounds.append(state.questioning)
        state = state.apply(action)
    if state.round_over:
        rounds.append(state.questioning)
    yeses, cards, stumped = Counter[int](), Counter[int](), Counter[int]()
    marble_left = Counter[int]()
    for played in rounds:
        yeses.update(e.seat for e in played.exchanges if e.kind == "ask" and e.reply == "yes")
        cards.update(e.seat for e in played.exchanges if e.card_won)
        if played.winner == played.keeper:
            stumped[played.keeper] += 1
        elif played.winner is not None:
            marble_left[played.winner] = max(marble_left[played.winner], played.marble)
    return [
        *best("quickest", marble_left),
        *best("stumped", stumped),
        *best("yeses", yeses, at_least=2),
        *best("cards", cards),
    ]
