"""Moves the box as the hand does, and reports how the body knocks, slides and rolls in it.

The box stands still in the simulation; its tilt and acceleration become the direction and strength
of gravity. So no wall ever sweeps through the body, however wild the gesture.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import cos, hypot, pi, radians, sin
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from pymunk import batch

from .body import Body
from .gesture import POSES_A_SECOND, Pose
from .rig import GRAVITY, Rig

Floats = NDArray[np.float64]

STEPS_A_SECOND = 500
STEPS_A_POSE = STEPS_A_SECOND // POSES_A_SECOND

_STEP = 1 / STEPS_A_SECOND
_WRIST = 2 * pi * 11  # how tightly the box follows the poses, which hides their jitter
_HARDEST_JOLT = 5 * GRAVITY
_SETTLING_STEPS = 60
# Below these speeds (cm/s) a contact is the solver's own tremor.
_FAINTEST_KNOCK, _FAINTEST_RUB = 6.0, 1.0

_PART = batch.BodyFields.POSITION | batch.BodyFields.VELOCITY | batch.BodyFields.ANGULAR_VELOCITY
_CONTACT = (
    batch.ArbiterFields.BODY_A_ID
    | batch.ArbiterFields.BODY_B_ID
    | batch.ArbiterFields.TOTAL_IMPULSE
    | batch.ArbiterFields.NORMAL
    | batch.ArbiterFields.CONTACT_COUNT
    | batch.ArbiterFields.POINT_A_1
    | batch.ArbiterFields.POINT_A_2
)
FLOOR, END, PIECE = range(3)  # what is struck; the lid counts as the floor

# pymunk never frees a buffer's memory, so no more are made than are ever in use at once.
_spare_buffers: list[batch.Buffer] = []


@contextmanager
def _buffer() -> Iterator[batch.Buffer]:
    """An empty buffer. Whatever is read from it must be copied before it is given back."""
    try:
        buffer = _spare_buffers.pop()
    except IndexError:
        buffer = batch.Buffer()
    try:
        yield buffer
    finally:
        buffer.clear()
        _spare_buffers.append(buffer)


class Impact(NamedTuple):
    step: int
    speed: float  # m/s
    part: int
    against: int


class Motion(NamedTuple):
    """A slice of movement. The arrays have a value for each step."""

    impacts: list[Impact]
    sliding: Floats  # m/s, times the root of how hard it presses, in g
    rolling: Floats  # the same
    pull: NDArray[np.complex128]  # gravity as felt in the box, in g: along it, and up it


class _Hand:
    """Follows the poses on a critically damped spring, with an arm's limited strength."""

    def __init__(self, x: float, y: float) -> None:
        self._place = self._aim = complex(x, y)
        self._velocity = 0j
        self._tilt = 0.0

    def pulls(self, poses: Sequence[Pose]) -> Iterator[complex]:
        for x, y, tilt in poses:
            stride = (complex(x, y) - self._aim) / STEPS_A_POSE
            for _ in range(STEPS_A_POSE):
                self._aim += stride
                self._tilt += (radians(tilt) - self._tilt) * _WRIST * _STEP / 2
                push = _WRIST**2 * (self._aim - self._place) - 2 * _WRIST * self._velocity
                push /= max(1.0, hypot(push.real, push.imag) / _HARDEST_JOLT)
                self._velocity += push * _STEP
                self._place += self._velocity * _STEP
                yield (-1j * GRAVITY - push) * complex(cos(self._tilt), sin(self._tilt))


class Simulation:
    def __init__(self, body: Body, random: Generator) -> None:
        self.rig = Rig(body, random)
        self._hand: _Hand | None = None
        self._settle()
        space = self.rig.space
        with _buffer() as order:
            batch.get_space_bodies(space, batch.BodyFields.BODY_ID, order)
            ids = np.frombuffer(order.int_buf(), np.uintp).tolist()
        self._row = {part: row for row, part in enumerate(ids)}
        # The walls get the last row, which is added to every step's and never moves.
        self._row[space.static_body.id] = self._walls = len(ids)
        self._number = {self._row[part.id]: i for i, part in enumerate(self.rig.parts)}

    def _settle(self) -> None:
        space = self.rig.space
        space.gravity, space.damping = (0, -GRAVITY), 1e-12
        for _ in range(_SETTLING_STEPS):
            space.step(_STEP)
        for part in self.rig.parts:
            part.velocity, part.angular_velocity = (0, 0), 0
        space.damping = self.rig.air

    def advance(self, poses: Sequence[Pose]) -> Motion:
        if self._hand is None:
            self._hand = _Hand(*poses[0][:2])
        pulls = list(self._hand.pulls(poses))
        space = self.rig.space
        # Reading in batches, rather than in a callback for each contact, is most of the speed.
        with _buffer() as parts, _buffer() as contacts:
            totals = [0]
            batch.get_space_bodies(space, _PART, parts)
            for pull in pulls:
                space.gravity = pull.real, pull.imag
                space.step(_STEP)
                batch.get_space_bodies(space, _PART, parts)
                batch.get_space_arbiters(space, _CONTACT, contacts)
                totals.append(len(contacts.int_buf()))
            states = np.zeros((len(pulls) + 1, self._walls + 1, 5))
            states[:, :-1] = np.frombuffer(parts.float_buf()).reshape(len(states), -1, 5)
            ints = np.frombuffer(contacts.int_buf(), np.uintp).reshape(-1, 3).copy()
            vectors = np.frombuffer(contacts.float_buf(), np.complex128).reshape(-1, 4).copy()
        steps = np.repeat(np.arange(len(pulls)), np.diff(totals) // (3 * ints.itemsize))
        rows = np.array([self._row[each] for each in ints[:, :2].ravel().tolist()], np.intp)
        touches = _Touches(steps, rows.reshape(-1, 2), ints[:, 2] == 2, vectors, states)
        return Motion(self._impacts(touches), *self._rubbing(touches), np.array(pulls) / GRAVITY)

    def _impacts(self, touches: "_Touches") -> list[Impact]:
        speed = np.minimum(touches.approach, touches.impulse)
        impacts = []
        for i in np.flatnonzero(speed > _FAINTEST_KNOCK).tolist():
            one, other = sorted(touches.rows[i].tolist())
            wall = END if abs(touches.normal[i].real) > 0.7 else FLOOR
            against = wall if other == self._walls else PIECE
            # The impulse rather than the approach: a corner's glancing blow carries little mass.
            strength = float(touches.impulse[i] - _FAINTEST_KNOCK / 2) / 100
            impacts.append(Impact(int(touches.steps[i]), strength, self._number[one], against))
        return impacts

    def _rubbing(self, touches: "_Touches") -> tuple[Floats, Floats]:
        on_wall = touches.rows.max(axis=1) == self._walls
        load = on_wall * np.minimum(touches.impulse / (GRAVITY * _STEP), 3.0)
        count = len(self.rig.parts)

        def total(speed: Floats) -> Floats:
            power = load * (np.maximum(speed - _FAINTEST_RUB, 0) / 100) ** 2
            return np.sqrt(np.bincount(touches.steps, power, touches.step_count) / count)

        return total(touches.slip), total(touches.travel - touches.slip)


class _Touches:
    """Every contact of every step in a slice. Vectors are complex numbers."""

    def __init__(
        self,
        steps: NDArray[np.intp],
        rows: NDArray[np.intp],
        two_points: NDArray[np.bool_],
        vectors: NDArray[np.complex128],
        states: Floats,
    ) -> None:
        self.steps, self.rows, self.step_count = steps, rows, len(states) - 1
        impulse, self.normal, first, second = vectors.T
        inward = self.normal.conj()
        # pymunk moves the parts, finds the contacts, and only then changes the speeds.
        before, after = states[steps[:, None], rows], states[steps[:, None] + 1, rows]
        centres = after[..., 0] + 1j * after[..., 1]
        points = np.stack([first, np.where(two_points, second, first)])
        speeds = before[..., 2] + 1j * before[..., 3]
        at_points = speeds + 1j * before[..., 4] * (points[..., None] - centres)
        closing = (at_points[..., 0] - at_points[..., 1]) * inward
        self.impulse: Floats = np.abs((impulse * inward).real)
        self.approach: Floats = closing.real.max(axis=0)
        self.slip: Floats = np.abs(closing[0].imag)
        self.travel: Floats = np.abs(((speeds[:, 0] - speeds[:, 1]) * inward).imag)
