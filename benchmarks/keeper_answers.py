"""How often the Keeper answers as people did.

    python benchmarks/keeper_answers.py PEOPLES_ANSWERS.csv

The file has a row for each thing and a column for each question, holding yes, no or nothing.
"""

import argparse
import csv
from collections import Counter
from pathlib import Path

from boxnight.whats_in_the_box import family

SIDES = ("yes", "no")

# Counts of (what people said, what the Keeper said).
Tally = Counter[tuple[str, str]]


def answered(tally: Tally) -> float:
    return sum(n for (_, ours), n in tally.items() if ours in SIDES) / tally.total()


def agreement(tally: Tally, side: str) -> float:
    given = tally[side, "yes"] + tally[side, "no"]
    return tally[side, side] / given if given else float("nan")


def summary(tally: Tally) -> str:
    yes, no = (agreement(tally, side) for side in SIDES)
    return (
        f"answered {answered(tally):6.1%}   agreement {(yes + no) / 2:6.1%}"
        f"   on people's Yes {yes:6.1%}   on people's No {no:6.1%}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("answers", type=Path)
    parser.add_argument("--worst", type=int, default=12, help="how many questions to list")
    arguments = parser.parse_args()
    keeper = family.resources()
    reader = keeper.reader
    print("With the model" if keeper.load_model() else "Without the model")
    with arguments.answers.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    known = [row for row in rows if reader.find_thing(row["thing"])]
    tallies = {question: Tally() for question in rows[0] if question != "thing"}
    for row in known:
        for question, tally in tallies.items():
            if row[question] in SIDES:
                tally[row[question], keeper.reply_to(row["thing"], question).reply] += 1
    whole = sum(tallies.values(), Tally())
    print(f"{len(known)} of {len(rows)} things, {whole.total():,} answers")
    print(summary(whole))

    def cost(question: str) -> float:
        """The points of overall agreement that this question loses."""
        misses = (
            (tallies[question][a, b], whole[a, a] + whole[a, b]) for a, b in (SIDES, SIDES[::-1])
        )
        return sum(50 * missed / given for missed, given in misses)

    for question in sorted(tallies, key=cost, reverse=True)[: arguments.worst]:
        print(f"\n{question}  ->  {reader.wording.of(reader.understand(question))}")
        print(f"  costs {cost(question):.2f} points   {summary(tallies[question])}")


if __name__ == "__main__":
    main()
