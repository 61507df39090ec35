"""A table for the tests of computer players. The Keeper sits in seat 0."""

from random import Random

from boxnight.whats_in_the_box import family
from boxnight.whats_in_the_box.bots import Computer
from boxnight.whats_in_the_box.meaning.belief import Belief
from boxnight.whats_in_the_box.rules import GAME


def computer(level, **more):
    return Computer(family.resources, level, **more)


def knowledge():
    return family.resources().knowledge


def catalogue():
    return knowledge().catalogue


class Table:
    def __init__(self, thing=None, guessers=1, seed=0, **rules):
        names = [f"Seat {seat}" for seat in range(guessers + 1)]
        self.state, self.rng = GAME.start(names, GAME.read_rules(rules)), Random(seed)
        if thing:
            self.do({"do": "hide", "thing": thing})

    @property
    def exchanges(self):
        return self.state.questioning.exchanges

    def view(self, seat):
        return family.resources().with_ids(self.state.view(seat))

    def do(self, request):
        """Takes the action for whoever the table is waiting for."""
        (seat,) = self.state.waiting_for()
        self.state = self.state.apply(GAME.read_action({**request, "seat": seat}))
        return request

    def move(self, bot):
        (seat,) = self.state.waiting_for()
        return self.do(bot.choose(self.state.view(seat), self.rng))

    def put(self, text, do="ask"):
        """The computer Keeper's reply."""
        self.do({"do": do} if text is None else {"do": do, "text": text})
        return self.move(computer("normal"))

    def ask(self, text, do="ask"):
        """The computer Keeper's reply in a word: yes, no, or why it was voided."""
        reply = self.put(text, do)
        return reply["why"] if reply["do"] == "void" else "yes" if reply["yes"] else "no"

    def tell(self, text, reply, do="ask", **fields):
        """An exchange with a person as the Keeper."""
        self.do({"do": do} if text is None else {"do": do, "text": text})
        answer = {"do": "void"} if reply == "void" else {"do": "answer", "yes": reply == "yes"}
        self.do(answer | fields)

    def chance(self, name):
        chances = Belief(knowledge(), self.view(None).exchanges).chances
        return float(chances[catalogue().thing_index[catalogue().find(name).name]])
