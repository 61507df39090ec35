"""How often Shut the Box's bots win.

    python benchmarks/box_bots.py [--rounds N] [--seed N] [--workers N]

Exits with 1 if the expert misses its target, or a simulated child cannot keep up with `easy`.
"""

import argparse
import sys

from boxnight.core.standings import Run
from boxnight.shut_the_box import habits
from boxnight.shut_the_box.arena import compete
from boxnight.shut_the_box.bots import BOTS, Easy, Tempo
from boxnight.shut_the_box.options import Rules

EQUAL = "lowest-expected-score"
TARGET = 0.295
FAIR_SHARE_FOR_A_CHILD = 0.45


class Child(Easy):
    """Twice as slow as `easy`, and flips whatever fits. A model: no child was timed."""

    tempo = Tempo(roll=2.8, flip=6.8, each_other_flip=0.6)

    def choose_flip(self, view, rng):
        return rng.choice(view.flips)


class TaughtChild(Child):
    """As slow, but has been told to take the highest tile."""

    def choose_flip(self, view, rng):
        return habits.highest_tile(view.flips, view.boards[view.seat].dice)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int, default=1)
    given = parser.parse_args()

    def match(pace, *bots):
        names = [bot if isinstance(bot, str) else type(bot).__name__ for bot in bots]
        how = Run(names, given.rounds, given.seed, given.workers)
        run = compete([BOTS.get(bot, bot) for bot in bots], Rules(pace=pace), how)
        low, high = run.win_rate_intervals[0]
        others = ", ".join(
            f"{n} {r:.1%}" for n, r in zip(run.bots[1:], run.win_rates[1:], strict=True)
        )
        print(f"{pace}: {run.bots[0]} {run.win_rates[0]:.1%} ({low:.1%} to {high:.1%}); {others}")
        return run.win_rates

    print(f"Rounds won of {given.rounds:,}, ties included, with the first seat's 95% interval")
    expert, *_ = match("together", "expert", EQUAL, EQUAL, EQUAL)
    equal, *_ = match("together", EQUAL, EQUAL, EQUAL, EQUAL)
    print(
        f"  the expert wins {expert / equal:.2f} times as often as an equal (target {TARGET:.1%})"
    )
    match("race", "expert", "normal", "easy")
    child, _ = match("race", Child(), "easy")
    match("race", TaughtChild(), "easy")
    return expert < TARGET or child < FAIR_SHARE_FOR_A_CHILD


if __name__ == "__main__":
    sys.exit(main())
