"""Draws the chart of docs/strategy.md, and prints what each rule of thumb is worth.

    python benchmarks/box_strategy.py [SVG]

Needs the `charts` extra. Every figure is calculated, none simulated.
"""

import sys
from functools import cache
from pathlib import Path
from statistics import fmean

import matplotlib as mpl
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from boxnight.shut_the_box import habits, tiles
from boxnight.shut_the_box.analysis.positions import THROWS, Box
from boxnight.shut_the_box.analysis.solver import solve

FULL = tiles.full_row(9)
LABEL_HEIGHT = 0.0027
FELT, BRASS, INK, IVORY = "#1d6143", "#9a7422", "#2a211a", "#fbf7ec"


def best_for(goal):
    solution = solve(Box(), goal)
    return lambda up, flips, dice: [solution.moves(up, sum(dice))[0][0]]


def by_habit(habit):
    return lambda up, flips, dice: [habit(flips, dice)]


def worth(pick):
    """The chance to shut and the mean digit score, taking any of the flips that `pick` gives."""

    @cache
    def mean(up, final):
        values = []
        for dice in THROWS:
            flips = tiles.flips(up, sum(dice), 2)
            picked = pick(up, flips, dice) if flips else ()
            values.append(fmean([mean(tiles.without(up, f), final) for f in picked] or [final(up)]))
        return fmean(values)

    return mean(FULL, lambda up: not up), mean(FULL, lambda up: tiles.score(up, "digits"))


def draw(path):
    solution = solve(Box(), "shut")
    mpl.rcParams.update(
        {"svg.fonttype": "none", "svg.hashsalt": "boxnight", "font.size": 11, "text.color": INK}
    )
    figure = Figure(figsize=(8.6, 4.8), facecolor=IVORY, layout="constrained")
    axes = figure.subplots(subplot_kw={"facecolor": IVORY})
    for total in range(2, 13):
        height = 1
        for rank, (flip, chance) in enumerate(solution.moves(FULL, total)):
            style = {"color": BRASS, "marker": "x"} if rank else {"color": FELT, "marker": "o"}
            name = {(2, 0): "best flip", (3, 1): "other flips"}.get((total, rank))
            axes.plot(total, chance, linestyle="none", label=name, **style)
            height = min(chance, height - LABEL_HEIGHT)  # close labels stack downwards
            axes.text(
                total + 0.15,
                height,
                "+".join(map(str, flip)),
                va="center",
                size=9,
                weight="normal" if rank else "bold",
            )
    axes.set(xticks=range(2, 13), xlim=(1.5, 12.8), ylim=(0, 0.08))
    axes.set(xlabel="First roll", ylabel="Chance to shut the box afterwards")
    axes.set_title(
        "To shut the box, open with the highest tile that fits", loc="left", weight="bold"
    )
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="y", alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="upper left")
    figure.savefig(path, metadata={"Date": None} if path.suffix == ".svg" else None)


def main():
    ways = {
        "best play to shut": best_for("shut"),
        "best play for digits": best_for("digits"),
        "the highest tile": by_habit(habits.highest_tile),
        "at random": lambda up, flips, dice: flips,
        "copy the dice": by_habit(habits.copy_the_dice),
        "the lowest tile": by_habit(habits.lowest_tile),
    }
    for name, pick in ways.items():
        shut, score = worth(pick)
        print(f"{name:<21} shuts {shut:.2%}, mean digit score {score:,.0f}")
    draw(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "docs" / "strategy.svg")


if __name__ == "__main__":
    main()
