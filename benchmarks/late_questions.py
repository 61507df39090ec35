"""How the computer Keeper does on the narrow questions that end a round.

    python benchmarks/late_questions.py [--half tuning|report] [--show WHAT] [--file FILE]

The questions were written by a model that saw only a thing's name and its nearest neighbours. The
things at even places are for tuning, and the rest are only ever reported.
"""

import argparse
import json
import sys
import time
from collections import Counter
from pathlib import Path

import numpy as np

from boxnight.whats_in_the_box import family

QUESTIONS = Path(__file__).with_suffix(".jsonl")
OUTCOMES = ("right", "false", "sometimes", "offered", "misleading", "dead_end")


def outcome(resources, case, reply):
    """An offer counts if the Keeper then answers the first one as the question itself deserves."""
    if reply.reply in ("yes", "no"):
        return "right" if reply.reply == case["truth"] else "false"
    if reply.why == "sometimes":
        return "sometimes"
    replies = (resources.reply_to(case["thing"], text).reply for text in reply.did_you_mean)
    first = next((each for each in replies if each in ("yes", "no")), None)
    return "dead_end" if first is None else "offered" if first == case["truth"] else "misleading"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--file", type=Path, default=QUESTIONS)
    parser.add_argument("--half", choices=("tuning", "report", "both"), default="report")
    parser.add_argument("--show", nargs="+", choices=OUTCOMES, default=[])
    args = parser.parse_args()

    cases = [json.loads(line) for line in args.file.read_text("utf-8").splitlines()]
    things = list(dict.fromkeys(case["thing"] for case in cases))
    chosen = {"tuning": things[::2], "report": things[1::2], "both": things}[args.half]
    resources = family.resources()
    print("With the sentence model" if resources.load_model() else "Without the sentence model")
    resources.reader.warm_up()
    counts, given, false, seconds = Counter(), Counter(), Counter(), []
    for case in (case for case in cases if case["thing"] in chosen):
        started = time.process_time()
        reply = resources.reply_to(case["thing"], case["text"])
        seconds.append(time.process_time() - started)
        counts[result := outcome(resources, case, reply)] += 1
        given[reply.reply] += 1
        false[reply.reply] += result == "false"
        if result in args.show:
            said = reply.understood_as or " / ".join(reply.did_you_mean)
            print(f"{result}: {case['thing']}: {case['text']} ({case['truth']}) -> {said}")

    total, answered = counts.total(), counts["right"] + counts["false"]
    print(", ".join(f"{name} {counts[name]}" for name in OUTCOMES), f"of {total}")
    print(f"Answered outright: {answered / total:.1%}")
    print(f"Answered, or usefully offered: {(answered + counts['offered']) / total:.1%}")
    for word in ("yes", "no"):
        share = false[word] / max(1, given[word])
        print(
            f"False among the {word.title()} answers: {false[word]} of {given[word]}, {share:.1%}"
        )
    median, slow = np.percentile(seconds, [50, 99]) * 1000
    print(f"A reply: median {median:.1f} ms of CPU, 99th percentile {slow:.1f} ms")
    return answered / total < 0.6


if __name__ == "__main__":
    sys.exit(int(main()))
