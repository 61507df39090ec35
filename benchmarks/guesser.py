"""Plays each guesser alone against simulated Keepers, under the printed rules, without shaking.

    python benchmarks/guesser.py [--rounds N] [--seed N] [--people peoples-answers.csv]

Exits with 1 if the expert misses a target: 90% against random slips, or 50 ms a move.
"""

import argparse
import sys
import time
from pathlib import Path
from random import Random

import numpy as np
from guesser_keepers import Keepers, peoples_answers

from boxnight.whats_in_the_box import family
from boxnight.whats_in_the_box.catalogue import Value
from boxnight.whats_in_the_box.guesser.levels import STYLES
from boxnight.whats_in_the_box.guesser.solo import SoloRound
from boxnight.whats_in_the_box.meaning.belief import Belief
from boxnight.whats_in_the_box.view import Exchange


def measure(title, keepers, keeper, script, style, places, seed):
    """Prints a line of results. Gives the share found and the seconds of each move."""
    rounds, seconds, differs = [], [], []
    for number, place in enumerate(places):
        rng = Random(f"{seed} {number}")
        reply_to = keeper(place, rng)
        game = SoloRound(keepers.read, script, style, Random(rng.random()))
        while True:
            started = time.process_time()
            move = game.move()
            if move is None:
                break
            seconds.append(time.process_time() - started)
            if move["do"] == "guess":
                named = keepers.knowledge.places(keepers.read("guess", move["text"]).things)
                game.hear("yes" if place in named else "no")
                continue
            game.hear(reply := reply_to(move["text"]))
            values = keepers.values(move["text"])
            if reply != "void" and values is not None and values[place] != Value.SOMETIMES:
                differs.append((reply == "yes") != (values[place] > Value.SOMETIMES))
        rounds.append((game.won, 20 - game.marble, len(game.exchanges)))
    found, dropped, moves = np.mean(rounds, axis=0)
    margin = 1.96 * (found * (1 - found) / len(rounds)) ** 0.5
    print(
        f"{title:42} {found:6.1%} ±{margin:5.1%} {dropped:6.1f} {moves:6.1f}"
        f" {np.mean(differs):8.1%} {len(rounds):7}",
        flush=True,
    )
    return found, seconds


def with_people(path, keepers, seed):
    questions, answers = peoples_answers(path, family.resources().reader)
    script = family.resources().script_of(questions)
    print(f"\nOnly the file's {len(questions)} questions, of which {len(script.texts)} are read")
    for title, keeper in [
        ("expert, people's answers", lambda place, _: answers[place].get),
        ("expert, patterned errors", keepers.patterned),
        ("expert, no errors", keepers.exact),
    ]:
        measure(title, keepers, keeper, script, STYLES["expert"], list(answers), seed)
    ranks = []
    for place, replies in answers.items():
        told = [
            Exchange(1, 1, "ask", reply=reply, meaning=keepers.read("ask", text).id)
            for text, reply in replies.items()
        ]
        chances = Belief(keepers.knowledge, told).chances
        ranks.append((chances > chances[place]).sum())
    first, top = np.mean(np.array(ranks) < 1), np.mean(np.array(ranks) < 3)
    print(f"Told every answer, it ranks the thing first for {first:.0%}, in three for {top:.0%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=400)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--people", type=Path, help="a row for each thing, a column a question")
    args = parser.parse_args()

    resources = family.resources()
    keepers, script = Keepers(resources), resources.script
    things = len(resources.catalogue.things)
    places = Random(args.seed).sample(range(things), min(args.rounds, things))
    print(f"{'guesser, Keeper':42} {'found':>13} {'Noes':>6} {'moves':>6} {'errors':>8}  rounds")
    results = {}
    for level, title, keeper in [
        ("expert", "no errors", keepers.exact),
        ("expert", "one in ten wrong", keepers.slipping),
        ("expert", "one in ten wrong, never voids", keepers.never_voiding),
        ("expert", "patterned errors", keepers.patterned),
        ("normal", "no errors", keepers.exact),
        ("normal", "patterned errors", keepers.patterned),
        ("easy", "no errors", keepers.exact),
        ("easy", "patterned errors", keepers.patterned),
    ]:
        name = f"{level}, {title}"
        results[name] = measure(name, keepers, keeper, script, STYLES[level], places, args.seed)
    if args.people:
        with_people(args.people, keepers, args.seed)

    found, seconds = results["expert, one in ten wrong"]
    median, slow = np.percentile(seconds, [50, 99]) * 1000
    print(f"\nAn expert's move: median {median:.1f} ms of CPU, 99th percentile {slow:.1f} ms")
    return found < 0.9 or slow > 50


if __name__ == "__main__":
    sys.exit(int(main()))
