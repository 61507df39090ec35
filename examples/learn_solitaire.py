"""Learn solitaire Shut the Box with a table of values, and plot the way to the exact optimum.

It needs boxnight[rl,charts].

python examples/learn_solitaire.py --out learning.png
"""

import argparse
from collections import Counter
from functools import cache
from itertools import combinations, product
from random import Random

import gymnasium
import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

import boxnight

FULL = frozenset(range(1, 10))
EXPLORE = 0.2
TOTALS = Counter(map(sum, product(range(1, 7), repeat=2)))


def every_row():
    return [frozenset(up) for size in range(10) for up in combinations(range(1, 10), size)]


def learn(rounds, seed):
    """Yields the rounds played so far, its estimate of its chance, and its true chance."""
    env = gymnasium.make("boxnight.envs:ShutTheBox-v0")
    flips = [frozenset(action.get("tiles", ())) for action in env.unwrapped.actions]
    visits, rng = Counter(), Random(seed)
    # For the tiles up before a roll, the chance to shut. It starts from wild guesses.
    value = {up: rng.uniform(0, 0.2) for up in every_row()}
    checkpoints = set(np.geomspace(min(10, rounds), rounds, 40).round().astype(int))

    def update(up, target):
        visits[up] += 1
        value[up] += (target - value[up]) * 3 / (visits[up] + 2)

    for played in range(1, rounds + 1):
        observation, _ = env.reset(seed=seed if played == 1 else None)
        up, over = FULL, False
        while not over:
            after = {a: up - flips[a] for a in np.flatnonzero(observation["action_mask"])}
            best = max(after, key=lambda action: value[after[action]])
            update(up, value[after[best]])
            action = rng.choice(list(after)) if rng.random() < EXPLORE else best
            observation, reward, over, _, _ = env.step(action)
            up = after[action]
        update(up, reward)
        if played in checkpoints:
            yield played, value[FULL], worth_of_following(value, flips)


def worth_of_following(value, flips):
    """The chance to shut by always flipping as the table advises: exact, with no sampling."""

    @cache
    def chance(up):
        if not up:
            return 1.0
        total = 0.0
        for roll, ways in TOTALS.items():
            if after := [up - flip for flip in flips if sum(flip) == roll and flip <= up]:
                total += ways * chance(max(after, key=value.__getitem__))
        return total / TOTALS.total()

    return chance(FULL)


def plot(history, optimum, file):
    rounds, estimates, worths = zip(*history, strict=True)
    figure = Figure(figsize=(6.4, 3.4), layout="constrained")
    axes = figure.subplots()
    axes.axhline(optimum, color="black", linestyle="--", label=f"the solver: {optimum:.3%}")
    axes.plot(rounds, worths, linewidth=2, label="the learner's true chance")
    axes.plot(rounds, estimates, alpha=0.6, label="its own estimate")
    axes.set(xscale="log", xlabel="Rounds played", ylabel="Chance to shut the box")
    axes.set_ylim(0, 2 * optimum)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="lower right")
    figure.savefig(file)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", default="learning.png")
    given = parser.parse_args()
    if given.rounds < 1 or given.seed < 0:
        parser.error("--rounds starts at 1, and --seed at 0.")
    history, optimum = list(learn(given.rounds, given.seed)), boxnight.solve().value
    plot(history, optimum, given.out)
    print(f"Learnt: {history[-1][2]:.3%}. Best possible: {optimum:.3%}. Plot: {given.out}")
