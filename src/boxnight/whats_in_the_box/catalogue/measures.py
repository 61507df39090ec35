"""Facts that follow from a thing's size, weight and shape, by everyday thresholds."""

from bisect import bisect_right
from math import prod

from .model import Shape, Size, Thing, Value

Steps = tuple[float, float, float, float]

SHAPE_FACTS: dict[Shape, dict[str, Value]] = {
    "ball": {"round": Value.YES, "spherical": Value.USUALLY, "rolls": Value.USUALLY},
    "cylinder": {"cylindrical": Value.USUALLY, "round": Value.SOMETIMES, "rolls": Value.SOMETIMES},
}


def _above(amount: float, steps: Steps) -> Value:
    """Each step is where the next value, from rarely to yes, begins."""
    return Value(bisect_right(steps, amount))


def _below(amount: float, steps: Steps) -> Value:
    return Value(Value.YES - _above(amount, steps))


def shape_of(size: Size) -> Shape:
    length, width, depth = size
    if length >= 3.5 * width:
        return "long"
    return "flat" if width >= 4 * depth else "block"


def measured(thing: Thing) -> dict[str, Value]:
    """Facts that numbers settle better than a kind can."""
    length, width, _ = thing.size
    # Cloth and string are as big as the bundle that they make.
    folds = thing.form in ("soft", "floppy") and not thing.idea_card
    packed = min(length, 2 * prod(thing.size) ** (1 / 3)) if folds else length
    bulk = min(packed, 3 * width) if length < 200 else packed
    return {
        "idea_card": Value.YES if thing.idea_card else Value.NO,
        "big": _above(bulk, (40, 60, 100, 180)),
        "small": _below(max(bulk, packed * 0.7), (15, 32, 55, 90)),
        "tiny": _below(length, (2, 3.5, 6, 10)),
        "huge": _above(length, (180, 280, 500, 1000)),
        "tall": _above(thing.height, (70, 120, 175, 250)),
        "heavy": _above(thing.grams, (900, 2500, 9000, 25_000)),
        "lightweight": _below(thing.grams, (300, 1000, 3500, 9000)),
        "fits_pocket": min(
            _below(packed, (10, 16, 20, 25)),
            _below(packed if folds else thing.size[2] * 3, (12, 16, 21, 27)),
        ),
        "fits_backpack": _below(packed, (30, 42, 55, 70)),
        "hand_held": min(
            _below(thing.grams, (700, 1800, 3500, 6000)), _below(bulk, (30, 50, 80, 120))
        ),
        "lift": _below(thing.grams, (8000, 18_000, 40_000, 70_000)),
    }


def outlined(thing: Thing) -> dict[str, Value]:
    """Facts that proportions only suggest, so that a kind may know better."""
    length, width, depth = thing.size
    return {
        "long": min(_above(length / width, (2, 2.8, 4.5, 9)), _above(length, (4, 7, 13, 25))),
        "flat": _above(width / depth, (2.5, 4, 7, 20)),
        "thin": _above(length / depth, (5, 8, 14, 30)),
        **SHAPE_FACTS.get(thing.shape, {}),
    }
