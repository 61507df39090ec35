"""Times Shut the Box's solver, coach and simulator on one core, each beside plain Python.

    python benchmarks/box_speed.py

Needs the `fast` extra. Exits with 1 if a target is missed or a baseline disagrees.
"""

import json
import subprocess
import sys
import time
from math import isclose
from random import Random
from statistics import median

import box_baseline as plain
import numpy as np

from boxnight.core.chance import Chance
from boxnight.shut_the_box.analysis import rivals
from boxnight.shut_the_box.analysis.coach import hints
from boxnight.shut_the_box.analysis.positions import Box
from boxnight.shut_the_box.analysis.review import review_round
from boxnight.shut_the_box.analysis.simulator import simulate
from boxnight.shut_the_box.arena import play_round
from boxnight.shut_the_box.bots import BOTS
from boxnight.shut_the_box.options import Rules
from boxnight.shut_the_box.rules import deal

# The best known elsewhere, as measured on one core of another machine.
PEER_SOLVE_SECONDS = 4.4e-3  # kmkilburg28/shut_the_box
PEER_ROUNDS_A_SECOND = 3.4e6  # joelthelion/shutthebox
HINT_SECONDS = 5e-3


def timed(work, *arguments, **options):
    started = time.process_time()
    result = work(*arguments, **options)
    return time.process_time() - started, result


def verdict(line, met):
    print(f"  {line}{'' if met else '  MISSED'}")
    return met


def solving():
    print("Solving 12 tiles, --flip any --goal sum (median of 7)")
    runs = [timed(plain.solve, 12, 4, lambda p: sum(plain.tiles_up(p))) for _ in range(7)]
    baseline, value = median(seconds for seconds, _ in runs), runs[0][1][0][-1]
    print(f"  plain Python: {baseline * 1e3:.1f} ms")
    # A new process each time, so that no table is left over from the run before.
    command = "-m boxnight solve --tiles 12 --flip any --goal sum --json --engine"
    for engine, target in (("numpy", 1), ("numba", 5)):
        arguments = [sys.executable, *command.split(), engine]
        replies = [json.loads(subprocess.check_output(arguments)) for _ in range(7)]
        seconds = median(reply["seconds"] for reply in replies)
        yield verdict(
            f"{engine}: {seconds * 1e3:.2f} ms, {baseline / seconds:.0f} times plain Python, "
            f"{PEER_SOLVE_SECONDS / seconds:.1f} times the peer (target {target})",
            PEER_SOLVE_SECONDS / seconds > target and isclose(replies[0]["value"], value),
        )


def simulating():
    print("Simulating the printed box (median of 3)")
    _, plan = plain.solve(9, 2, lambda position: position != 0)
    rounds = 300_000
    baseline = rounds / median(timed(plain.simulate, plan, rounds, Random(n))[0] for n in range(3))
    print(f"  plain Python: {baseline / 1e6:.2f} million rounds a second")
    rounds = 50_000_000
    for engine, target in (("numpy", 4), ("numba", 20)):
        runs = [timed(simulate, Box(), "shut", rounds, n, engine=engine) for n in range(3)]
        rate, run = rounds / median(seconds for seconds, _ in runs), runs[0][1]
        yield verdict(
            f"{engine}: {rate / 1e6:.0f} million, {rate / baseline:.0f} times plain Python, "
            f"{rate / PEER_ROUNDS_A_SECOND:.0f} times the peer (target {target})",
            rate / PEER_ROUNDS_A_SECOND >= target
            and isclose(run.shut_rate, run.expected_shut_rate, rel_tol=0.005),
        )


def rounds_played(seats, rules, count):
    start, rng = deal(("bot",) * seats, rules), Random(1)
    for _ in range(count):
        yield (
            start,
            *zip(*play_round(start, [BOTS["normal"]] * seats, Chance(rng, rng, rng)), strict=True),
        )


def unaided(work, *arguments):
    """Forget the rivals' outlooks first, which a busy server would mostly have at hand."""
    rivals._outlook.cache_clear()
    return timed(work, *arguments)


def hinting(seats, pace):
    rules = Rules(pace=pace)
    views = [
        state.view(0)
        for _, actions, states in rounds_played(seats, rules, 100)
        for action, state in zip(actions, states, strict=True)
        if action.seat == 0 and state.choice(0) == "flip"
    ]
    hints(views[0])  # solves the box, which a process does once
    times, found = zip(*(unaided(hints, view) for view in views), strict=True)
    typical, high, worst = np.percentile(times, [50, 99, 100])
    line = (
        f"{seats} seats, {pace}, {len(views)} flips: median {typical * 1e3:.2f} ms, "
        f"99th percentile {high * 1e3:.2f} ms, worst {worst * 1e3:.2f} ms"
    )
    agrees = True
    if pace == "together":
        plan, flips = plain.solve(9, 2, plain.digits)[1], plain.flips_by_total(9, 2)
        slow, chances = zip(
            *(timed(plain.hint, plan, flips, v.boards, 0) for v in views), strict=True
        )
        ours = [hint.chance for each in found for hint in each.flips]
        agrees = np.allclose(ours, np.concatenate(chances))
        line += (
            f"\n    plain Python: median {median(slow) * 1e3:.2f} ms, "
            f"worst {max(slow) * 1e3:.1f} ms, {sum(slow) / sum(times):.1f} times as long in all"
        )
    return verdict(line, high < HINT_SECONDS and agrees)


def reviewing():
    played = rounds_played(4, Rules(), 20)
    seconds = median(unaided(review_round, start, actions, 0)[0] for start, actions, _ in played)
    print(f"Reviewing a round for one of 4 seats: median {seconds * 1e3:.0f} ms")
    played = rounds_played(8, Rules(tiles=12), 40)
    seconds = median(unaided(review_round, start, actions, 0)[0] for start, actions, _ in played)
    print(f"  for one of 8 seats, with 12 tiles: median {seconds * 1e3:.0f} ms")


def main():
    met = [*solving(), *simulating()]
    print(f"A coach's hint or an expert's move, 9 tiles (target {HINT_SECONDS * 1e3:.0f} ms)")
    met += [hinting(4, "together"), hinting(8, "race")]
    reviewing()
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
