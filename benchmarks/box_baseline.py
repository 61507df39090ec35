"""Shut the Box in plain Python: what the solver, the coach and the simulator are timed against.

Two dice only. A position is the tiles up as bits.
"""

from collections import Counter
from functools import cache
from itertools import combinations
from math import prod

CHANCES = {total: (6 - abs(total - 7)) / 36 for total in range(2, 13)}


def flips_by_total(tiles, most):
    flips = {total: [] for total in CHANCES}
    for size in range(1, most + 1):
        for flip in combinations(range(1, tiles + 1), size):
            if sum(flip) in flips:
                flips[sum(flip)].append(sum(1 << tile - 1 for tile in flip))
    return flips


def tiles_up(position):
    return [bit + 1 for bit in range(position.bit_length()) if position >> bit & 1]


def digits(position):
    return int("".join(map(str, tiles_up(position))) or 0)


def solve(tiles, most, cost):
    """The lowest expected cost of each position, and where each total then leads."""
    flips, values, plan = flips_by_total(tiles, most), [], []
    for position in range(1 << tiles):
        stuck, value, moves = cost(position), 0, {}
        for total, chance in CHANCES.items():
            if options := [position ^ flip for flip in flips[total] if position & flip == flip]:
                moves[total] = min(options, key=values.__getitem__)
            value += chance * (values[moves[total]] if options else stuck)
        values.append(value)
        plan.append(moves)
    return values, plan


def simulate(plan, rounds, rng):
    """How many rounds end in each position."""
    endings, random = Counter(), rng.random
    for _ in range(rounds):
        after = len(plan) - 1
        while after is not None:
            position = after
            after = plan[position].get(int(random() * 6) + int(random() * 6) + 2)
        endings[position] += 1
    return endings


def hint(plan, flips, boards, seat):
    """The chance to win after each flip, with digit scoring at the `together` pace."""
    own = boards[seat]
    rivals = [_endings(plan, board) for other, board in enumerate(boards) if other != seat]
    scores = [[(digits(end), p) for end, p in ends.items()] for ends, _ in rivals]

    @cache
    def stuck(position):
        score = digits(position)
        return prod(sum(p for theirs, p in rival if theirs >= score) for rival in scores)

    def leads_to(position, total):
        return [position ^ flip for flip in flips[total] if position & flip == flip]

    @cache
    def chance(position, beat):
        if not position:
            return prod(1 - sum(p for b, p in shut.items() if b < beat) for _, shut in rivals)
        value = 0
        for total, p in CHANCES.items():
            options = [chance(after, beat + 1) for after in leads_to(position, total)]
            value += p * (max(options) if options else stuck(position))
        return value

    return [chance(after, own.beats + 1) for after in leads_to(_position(own), sum(own.dice))]


def _position(board):
    return sum(1 << tile - 1 for tile in board.up)


def _endings(plan, board):
    """The chance of ending in each position, and of shutting in each beat."""
    start, beat = _position(board), board.beats + board.must_flip
    if board.done:
        return {start: 1}, {} if start else {beat: 1}
    here = {plan[start][sum(board.dice)] if board.must_flip else start: 1}
    ends, shut = Counter(), {}
    while here:
        shut[beat], following = here.get(0, 0), Counter()
        for position, reached in here.items():
            for total, p in CHANCES.items():
                if total in plan[position]:
                    following[plan[position][total]] += reached * p
                else:
                    ends[position] += reached * p
        here, beat = following, beat + 1
    return ends, shut
