"""Facts that follow from a thing's size, weight and shape, by everyday thresholds."""

from bisect import bisect_right
from math import prod

from .model import Shape, Size, Thing, Value

Steps = tuple[float, float, float, float]

_VALUES = tuple(Value)

SHAPE_FACTS: dict[Shape, dict[str, Value]] = {
    "ball": {"round": Value.YES, "spherical": Value.USUALLY, "rolls": Value.USUALLY},
    "cylinder": {"cylindrical": Value.USUALLY, "round": Value.SOMETIMES, "rolls": Value.SOMETIMES},
}


def _above(amount: float, steps: Steps) -> Value:
    """Each step is where the next value, from rarely to yes, begins."""
    return _VALUES[bisect_right(steps, amount)]


def _below(amount: float, steps: Steps) -> Value:
    return _VALUES[-1 - bisect_right(steps, amount)]


def shape_of(size: Size) -> Shape:
    length, width, depth = size
    if length >= 3.5 * width:
        return "long"
    return "flat" if width >= 4 * depth else "block"


def _packed(thing: Thing) -> Size:
    """Cloth and string are as big as the bundle that they make."""
    side = prod(thing.size) ** (1 / 3)
    # A soft Idea Card, such as a sofa, keeps its shape.
    folds = thing.form == "floppy" or (thing.form == "soft" and not thing.idea_card)
    return (2 * side, side, side / 2) if folds and 2 * side < thing.size[0] else thing.size


def measured(thing: Thing) -> dict[str, Value]:
    """Facts that numbers settle better than a kind can."""
    length, width, depth = _packed(thing)
    # A stick seems smaller than a box of the same length.
    bulk = max(min(length, 3 * width), 0.7 * length)
    return {
        "idea_card": Value.YES if thing.idea_card else Value.NO,
        "big": _above(bulk, (40, 65, 90, 180)),
        "small": _below(bulk, (15, 36, 50, 90)),
        "tiny": _below(thing.size[0], (2, 4, 5.5, 10)),
        "huge": _above(bulk, (150, 280, 450, 1000)),
        "tall": min(
            _above(thing.height, (70, 130, 170, 250)),
            _above(thing.height / thing.size[0], (0.02, 0.05, 0.1, 0.2)),
        ),
        "heavy": _above(thing.grams, (900, 3000, 6000, 25_000)),
        "lightweight": _below(thing.grams, (300, 1050, 2500, 9000)),
        "fits_pocket": min(
            _below(length, (11, 19.5, 21, 26)),
            _below(width, (8, 10.6, 12, 15)),
            _below(depth, (3.5, 5.6, 7, 9)),
            _below(thing.grams, (150, 260, 290, 600)),
        ),
        "fits_backpack": min(_below(length, (30, 45, 55, 70)), _below(depth, (15, 21, 25, 35))),
        "hand_held": min(
            _below(thing.grams, (700, 2100, 3500, 6000)), _below(bulk, (30, 72, 100, 150))
        ),
        "lift": _below(thing.grams, (8000, 20_000, 35_000, 70_000)),
    }


def outlined(thing: Thing) -> dict[str, Value]:
    """Facts that proportions only suggest, so that a kind may know better."""
    length, width, depth = thing.size
    stubby = thing.shape == "cylinder" and length < 3 * width
    return {
        "long": min(_above(length / width, (2, 3.2, 4, 9)), _above(length, (4, 9, 12, 25))),
        # An airport has the proportions of a coin, but nobody calls it thin or flat.
        "flat": min(_above(width / depth, (2.5, 4.5, 6, 20)), _below(depth, (5, 15, 30, 60))),
        "thin": min(_above(length / depth, (5, 9, 11, 30)), _below(depth, (2, 6, 12, 30))),
        **SHAPE_FACTS.get(thing.shape, {}),
        **({"round": Value.USUALLY} if stubby else {}),
    }
