"""Seats guessers of different levels together, with four questions a turn as beside people.

    python benchmarks/guesser_table.py [--rounds N] [--seed N]

Exits with 1 if the levels do not finish in order, or if a move takes over 50 ms.
"""

import argparse
import sys
import time
from collections import Counter, defaultdict
from itertools import cycle, islice, permutations
from random import Random

import numpy as np
from guesser_keepers import Keepers

from boxnight.whats_in_the_box import family
from boxnight.whats_in_the_box.bots import Computer
from boxnight.whats_in_the_box.rules import GAME
from boxnight.whats_in_the_box.shake.body import body_of
from boxnight.whats_in_the_box.shake.caption import caption_of

TABLES = [("expert", "normal"), ("normal", "easy"), ("expert", "normal", "easy")]


class Person(Computer):
    """A Keeper who hides any thing, and answers questions about it with patterned errors."""

    def __init__(self, keepers, rng):
        super().__init__(family.resources, "normal")
        place = rng.randrange(len(keepers.catalogue.things))
        self.thing, self.reply_to = keepers.catalogue.things[place], keepers.patterned(place, rng)

    def choose(self, view, rng):
        if "hide" in view.can:
            return {"do": "hide", "thing": self.thing.name, "idea_card": self.thing.idea_card}
        if view.exchanges[-1].kind != "ask":
            return super().choose(view, rng)
        reply = self.reply_to(view.exchanges[-1].text)
        return {"do": "void"} if reply == "void" else {"do": "answer", "yes": reply == "yes"}


def play(bots, rng, seconds):
    """One round, with the Keeper in seat 0. Adds the time of each move to `seconds`."""
    catalogue = family.resources().catalogue
    state = GAME.start([f"Seat {seat}" for seat in range(len(bots))], GAME.read_rules({}))
    while not state.round_over:
        (seat,) = state.waiting_for()
        view = state.view(seat)
        started = time.process_time()
        move = bots[seat].choose(view, rng)
        seconds["guesser" if seat else "Keeper"].append(time.process_time() - started)
        if move["do"] == "answer" and view.exchanges[-1].kind == "shake":
            body = body_of(catalogue.find(view.secret.thing), catalogue.materials)
            move["clue"] = {"caption": caption_of(body).sentence}
        state = state.apply(GAME.read_action({**move, "seat": seat}))
    return state.questioning


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=600)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    keepers = Keepers(family.resources())
    _ = family.resources().script, keepers.knowledge.sounds  # loaded before any move is timed
    rng, seconds, in_order = Random(args.seed), defaultdict(list), True
    for levels in TABLES:
        wins, shakes = Counter(), 0
        for seating in islice(cycle(permutations(levels)), args.rounds):
            bots = [
                Computer(family.resources, level, beside_people=True)
                for level in ("normal", *seating)
            ]
            played = play(bots, rng, seconds)
            wins[("Keeper", *seating)[played.winner]] += 1
            shakes += bool(played.have_shaken)
        shares = ", ".join(f"{who} {wins[who] / args.rounds:.0%}" for who in (*levels, "Keeper"))
        print(f"Rounds won: {shares}; a shake in {shakes / args.rounds:.0%}", flush=True)
        in_order &= [wins[level] for level in levels] == sorted(wins[each] for each in levels)[::-1]
    for level in TABLES[-1]:
        guesser = Computer(family.resources, level, beside_people=True)
        found = sum(
            play([Person(keepers, rng), guesser], rng, defaultdict(list)).winner
            for _ in range(args.rounds)
        )
        print(f"Alone with a Keeper who errs in patterns, {level} finds {found / args.rounds:.0%}")
    slowest = 0
    for role, times in seconds.items():
        median, slow = np.percentile(times, [50, 99]) * 1000
        print(f"A {role}'s move: median {median:.1f} ms of CPU, 99th percentile {slow:.1f} ms")
        slowest = max(slowest, slow)
    return not in_order or slowest > 50


if __name__ == "__main__":
    sys.exit(int(main()))
