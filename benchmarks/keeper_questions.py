"""How many typed questions the Keeper understands, and how fast it replies.

    python benchmarks/keeper_questions.py QUESTIONS.txt [--show]

The file has a question on each line. Each is put to the same things, drawn with a seed.
Whether a reading is right takes a reader: --show prints each question beside its reading.
"""

import argparse
import time
from collections import Counter
from pathlib import Path
from random import Random

import numpy as np

from boxnight.core.text import printable
from boxnight.whats_in_the_box import family


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("questions", type=Path)
    parser.add_argument("--things", type=int, default=40, help="how many things to ask about")
    parser.add_argument("--show", action="store_true", help="print every reading")
    parser.add_argument("--no-model", action="store_true")
    arguments = parser.parse_args()
    keeper = family.resources()
    reader = keeper.reader
    print(
        "With the model" if not arguments.no_model and keeper.load_model() else "Without the model"
    )
    keeper.reader.warm_up()
    lines = arguments.questions.read_text(encoding="utf-8-sig").splitlines()
    questions = [line for line in lines if line.strip()]
    things = Random(0).sample(reader.catalogue.things, arguments.things)
    replies: Counter[str] = Counter()
    understood, first_seconds = 0, []
    for question in questions:
        # Only the first asking is timed, since later ones find their words in caches.
        started = time.process_time()
        reading = keeper.reply_to(things[0].name, question).understood_as
        first_seconds.append(time.process_time() - started)
        understood += reading is not None
        replies.update(keeper.reply_to(thing.name, question).reply for thing in things)
        if arguments.show:
            print(printable(f"{question}  ->  {reading or '(void)'}"))
    counted = (replies["yes"] + replies["no"] + replies["guess"]) / replies.total()
    median, slow, slowest = 1000 * np.percentile(first_seconds, [50, 99, 100])
    print(f"{len(questions)} questions: {understood / len(questions):.1%} understood")
    print(f"Over {len(things)} things: {counted:.1%} get a Yes or a No, or count as a guess")
    print(f"CPU for a reply: median {median:.1f} ms, p99 {slow:.1f} ms, slowest {slowest:.1f} ms")


if __name__ == "__main__":
    main()
