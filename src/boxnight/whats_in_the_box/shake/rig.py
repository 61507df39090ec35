"""A body as pymunk parts in the box, seen from the side. Lengths are in centimetres."""

from itertools import pairwise
from math import hypot

import pymunk
from numpy.random import Generator

from ..catalogue.model import BOX_CM
from .body import Body
from .materials import SUBSTANCES

GRAVITY = 981.0
MOST_PARTS = 9

_LENGTH, _, _HEIGHT = BOX_CM
_WALL = 100.0  # far thicker than anything travels in a step, so nothing tunnels out
_THINNEST = 0.3
_LINKS = 5
_ROLLING_RESISTANCE = 0.03


class Rig:
    """Every part has a mass of 1, so an impulse is also a change of speed."""

    def __init__(self, body: Body, random: Generator) -> None:
        self.space = pymunk.Space()
        self.space.iterations = 8
        self.space.collision_slop = 0.02
        self.parts: list[pymunk.Body] = []
        self._body = body
        self._add_walls()
        if body.form == "floppy":
            self._add_strand(random)
        else:
            self._add_pieces(random)

    @property
    def air(self) -> float:
        """The share of its speed that a second in the box's air leaves it: a card flutters."""
        length, width, _ = self._body.size
        drag = 0.3 + 0.06 * length * width / self._body.grams
        return float(0.5 ** min(drag, 4.0))

    def _add_walls(self) -> None:
        x, far = _LENGTH / 2, _LENGTH / 2 + _WALL
        for left, bottom, right, top in (
            (-far, -_WALL, far, 0),
            (-far, _HEIGHT, far, _HEIGHT + _WALL),
            (-far, -_WALL, -x, _HEIGHT + _WALL),
            (x, -_WALL, far, _HEIGHT + _WALL),
        ):
            wall = pymunk.Poly.create_box_bb(
                self.space.static_body, pymunk.BB(left, bottom, right, top)
            )
            wall.friction = wall.elasticity = 1.0
            self.space.add(wall)

    def _add_pieces(self, random: Generator) -> None:
        body = self._body
        count = min(body.pieces, MOST_PARTS if body.form == "loose" else _LINKS)
        # Whatever its size, it is left some room to move.
        room = _LENGTH * 0.8 / count
        length, width, depth = body.piece_size
        height = (width + depth) / 2 if body.rolls else depth
        height = min(max(height, _THINNEST), _HEIGHT * 0.8, room)
        length = height if body.rolls else min(max(length, 2 * _THINNEST), room)
        for x in _row(count, length * 1.03, random):
            self._add_part(x, length, height, random)
        if body.form == "linked":
            for one, other in pairwise(self.parts):
                slack = hypot(length, height) * 1.2
                self.space.add(pymunk.SlideJoint(one, other, (0, 0), (0, 0), 0, slack))

    def _add_strand(self, random: Generator) -> None:
        link = min(max(self._body.size[0], 4.0), _LENGTH * 0.55) / _LINKS
        height = min(max(self._body.size[2], _THINNEST), link * 0.6)
        for x in _row(_LINKS, link, random):
            self._add_part(x, link, height, random).filter = pymunk.ShapeFilter(group=1)
        for one, other in pairwise(self.parts):
            self.space.add(pymunk.PivotJoint(one, other, (one.position + other.position) / 2))

    def _add_part(self, x: float, length: float, height: float, random: Generator) -> pymunk.Shape:
        body, substance = self._body, SUBSTANCES[self._body.material]
        shape: pymunk.Shape
        if body.rolls:
            part = pymunk.Body(1, pymunk.moment_for_circle(1, 0, height / 2))
            shape = pymunk.Circle(part, height / 2)
            brake = pymunk.SimpleMotor(self.space.static_body, part, 0)
            brake.max_force = _ROLLING_RESISTANCE * GRAVITY * height / 2
            self.space.add(part, shape, brake)
        else:
            part = pymunk.Body(1, pymunk.moment_for_box(1, (length, height)))
            shape = _lopsided(part, length, height, random)
            self.space.add(part, shape)
        part.position = x, height / 2
        shape.friction = substance.friction * random.uniform(0.92, 1.08)
        if body.form in ("soft", "floppy", "liquid"):
            shape.elasticity = min(substance.bounce, 0.12)
        else:
            shape.elasticity = substance.bounce * (1.15 if body.rolls else 1.0)
        self.parts.append(part)
        return shape


def _row(count: int, pitch: float, random: Generator) -> list[float]:
    """Places side by side on the floor, somewhere left of the middle."""
    spare = _LENGTH - count * pitch
    start = -_LENGTH / 2 + spare * random.uniform(0.15, 0.5)
    return [start + pitch * (i + 0.5) for i in range(count)]


def _lopsided(part: pymunk.Body, length: float, height: float, random: Generator) -> pymunk.Poly:
    """A true rectangle would meet each wall squarely, and never tumble or clatter."""
    edge = min(length, height) / 4
    x, y = length / 2 - edge, height / 2 - edge
    left, right = random.uniform(0.6, 0.95, 2)
    corners = [(-x, -y), (x, -y), (x * right, y), (-x * left, y * random.uniform(0.3, 1))]
    return pymunk.Poly(part, corners, radius=edge)
