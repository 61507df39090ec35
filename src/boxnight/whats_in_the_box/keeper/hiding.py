"""What a computer Keeper puts in the box."""

from collections.abc import Collection
from random import Random

from boxnight.core.bot import Level
from ..catalogue import Catalogue, Thing

# How often a thing of difficulty 1, 2 and 3 is picked, against the others.
_APPETITE = {"easy": (1.0, 0.0, 0.0), "normal": (1.0, 0.4, 0.05), "expert": (0.3, 1.0, 1.0)}
_EASY_START = 3  # things
_IDEA_CARDS = 0.6  # against 1 for an object: the game is mostly about what can be shaken


def pick(
    catalogue: Catalogue, level: Level, easy_start: bool, used: Collection[str], rng: Random
) -> Thing:
    """`used` is what anyone hid earlier this evening."""
    gone = {thing.name for thing in map(catalogue.find, used) if thing}
    every = catalogue.things
    things = [thing for thing in every if thing.name not in gone] or list(every)
    appetite = _APPETITE["easy" if easy_start and len(used) < _EASY_START else level]
    weights = [appetite[t.difficulty - 1] * (_IDEA_CARDS if t.idea_card else 1) for t in things]
    return rng.choices(things, weights if any(weights) else None)[0]
