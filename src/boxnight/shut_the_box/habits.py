"""Rules of thumb for picking one of the flips that a roll allows."""

from collections.abc import Sequence

from .tiles import Tiles


def highest_tile(flips: Sequence[Tiles], dice: tuple[int, ...]) -> Tiles:
    """The total itself if it is up, or else the highest tiles that fit."""
    return max(flips, key=lambda flip: flip[::-1])


def lowest_tile(flips: Sequence[Tiles], dice: tuple[int, ...]) -> Tiles:
    """Count up from the 1 and take the first tiles that fit."""
    return min(flips)


def copy_the_dice(flips: Sequence[Tiles], dice: tuple[int, ...]) -> Tiles:
    """The tiles that the dice show, with no adding; or else count up from the 1."""
    faces = tuple(sorted(dice))
    return faces if faces in flips else lowest_tile(flips, dice)
