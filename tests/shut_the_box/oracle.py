"""Shut the Box by brute force, in fractions, sharing no code with the product."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product

BOXES = list(product((2, "any"), ("never", "may_after_7", "must_at_6")))
GOALS = ("shut", "digits", "sum", "count")


def rows(tiles):
    return [up for n in range(len(tiles) + 1) for up in combinations(tiles, n)]


def ending_value(up, goal):
    digits = int("0" + "".join(str(tile) for tile in up))
    return {"shut": int(not up), "digits": digits, "sum": sum(up), "count": len(up)}[goal]


@cache
def totals(dice):
    ways = Counter(sum(faces) for faces in product(range(1, 7), repeat=dice))
    return {total: Fraction(n, 6**dice) for total, n in ways.items()}


@cache
def _flips_by_total(up):
    found = {}
    for flip in rows(up):
        if sum(flip) <= 12:
            found.setdefault(sum(flip), {})[flip] = tuple(t for t in up if t not in flip)
    return found


class Oracle:
    def __init__(self, flip, one_die, goal):
        self.flip, self.one_die, self.goal = flip, one_die, goal
        self.best = max if goal == "shut" else min
        self.value = cache(self._value)
        self.endings = cache(self._endings)

    def dice_counts(self, up):
        if self.one_die == "must_at_6" and sum(up) < 7:
            return [1]
        return [2, 1] if self.one_die == "may_after_7" and max(up) < 7 else [2]

    def moves(self, up, total):
        """Each flip, the fewest tiles first, with the tiles that it leaves."""
        flips = _flips_by_total(up).get(total, {})
        return {f: left for f, left in flips.items() if self.flip == "any" or len(f) < 3}

    def after_roll(self, up, total):
        values = map(self.value, self.moves(up, total).values())
        return self.best(values, default=ending_value(up, self.goal))

    def with_dice(self, up, dice):
        return sum(chance * self.after_roll(up, total) for total, chance in totals(dice).items())

    def best_dice(self, up):
        return self.best(self.dice_counts(up), key=lambda dice: self.with_dice(up, dice))

    def best_left(self, up, total):
        return self.best(self.moves(up, total).values(), key=self.value, default=None)

    def _value(self, up):
        if not up:
            return Fraction(ending_value(up, self.goal))
        return self.best(self.with_dice(up, dice) for dice in self.dice_counts(up))

    def _endings(self, up):
        """The chance of each (tiles left, flips made) under best play."""
        if not up:
            return {((), 0): Fraction(1)}
        found = Counter()
        for total, chance in totals(self.best_dice(up)).items():
            left = self.best_left(up, total)
            if left is None:
                found[up, 0] += chance
                continue
            for (end, flips), rest in self.endings(left).items():
                found[end, flips + 1] += chance * rest
        return found


oracle = cache(Oracle)
