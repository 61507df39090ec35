"""A game of What's in the Box? played a line at a time."""

import pytest

from boxnight.core.errors import IllegalError
from boxnight.whats_in_the_box.rules import GAME


class Match:
    """Unless a seat is given, each action is taken by whoever it falls to."""

    def __init__(self, players=3, hide=True, **rules):
        self.state = GAME.start([f"P{seat}" for seat in range(players)], GAME.read_rules(rules))
        self.opening, self.actions = self.state, []
        if hide:
            self.hide()

    @property
    def summary(self):
        return self.state.summary()

    def do(self, do, **fields):
        action = GAME.read_action({"do": do, **fields})
        self.state = self.state.apply(action)
        self.actions.append(action)

    def keeper(self, do, **fields):
        self.do(do, seat=self.state.keeper, **fields)

    def guesser(self, do, **fields):
        self.do(do, seat=self.state.turn, **fields)

    def hide(self, **fields):
        self.keeper("hide", thing="corkscrew", **fields)

    def put(self, do, *replies, **fields):
        """Once for each reply: True, False or "void"."""
        for reply in replies:
            self.guesser(do, **fields)
            if reply == "void":
                self.keeper("void")
            else:
                self.keeper("answer", yes=reply)

    def ask(self, *replies):
        self.put("ask", *replies, text="Is it red?")

    def guess(self, *replies):
        self.put("guess", *replies, text="a key")

    def shake(self, *replies):
        self.put("ask_to_shake", *replies)

    def next_round(self, seat, **fields):
        self.do("next_round", seat=seat, **fields)


def refused(words):
    return pytest.raises(IllegalError, match=words)
