"""How a hand moves the box, a slice at a time."""

from collections.abc import Callable
from math import cos, pi, sin
from typing import Annotated, Literal

from msgspec import Meta, Struct

POSES_A_SECOND = 50
POSES_A_SLICE = 5
MOST_POSES = 25  # in one slice: room to catch up after a stall
LONGEST_HOLD = 20  # seconds
REACH = 30  # cm either way
STEEPEST = 90  # degrees either way

_Offset = Annotated[float, Meta(ge=-REACH, le=REACH)]
# Centimetres to the right, centimetres up, and degrees that the right end is lowered.
Pose = tuple[_Offset, _Offset, Annotated[float, Meta(ge=-STEEPEST, le=STEEPEST)]]

_LIMITS = {"most": MOST_POSES, "reach": REACH, "steepest": STEEPEST}


class Gesture(Struct, frozen=True, forbid_unknown_fields=True):
    """Where the box was at each fiftieth of a second since the last slice."""

    poses: Annotated[
        tuple[Pose, ...],
        Meta(min_length=1, max_length=MOST_POSES, description="poses", extra=_LIMITS),
    ]


Stock = Literal["shake", "tilt"]

_STOCK_POSES = 95  # two seconds, with putting the box down


def _swell(seconds: float, start: float, end: float) -> float:
    """From 0 up to 1 and back, smoothly, between two times."""
    share = min(1.0, max(0.0, (seconds - start) / (end - start)))
    return (1 - cos(2 * pi * share)) / 2


def _shake(seconds: float) -> Pose:
    """Tip it to hear the thing travel, then shake it to and fro with a little toss."""
    vigour = min(1.0, 2.5 * _swell(seconds, 0.5, 1.7))
    turn = 2 * pi * 3.1 * (seconds - 0.55)
    tilt = 42 * min(1.0, 2.5 * _swell(seconds, -0.1, 0.75))
    return 7 * vigour * sin(turn), 2.8 * vigour * sin(1.4 * turn + 1), tilt


def _tilt(seconds: float) -> Pose:
    right = min(1.0, 2.5 * _swell(seconds, -0.1, 0.8))
    left = min(1.0, 2.5 * _swell(seconds, 0.65, 1.8))
    return 0.0, 0.0, 50 * (right - left)


_STOCK: dict[Stock, Callable[[float], Pose]] = {"shake": _shake, "tilt": _tilt}


def stock(name: Stock) -> list[Gesture]:
    """The slices of a ready-made gesture. It starts and ends level and in the middle."""
    poses = [_STOCK[name](i / POSES_A_SECOND) for i in range(_STOCK_POSES)]
    return [
        Gesture(tuple(poses[i : i + POSES_A_SLICE])) for i in range(0, len(poses), POSES_A_SLICE)
    ]
