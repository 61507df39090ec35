"""The frequencies at which the box and the thing ring, and the sound of striking them."""

from math import pi, sqrt

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from .body import Body
from .materials import SUBSTANCES

Samples = NDArray[np.float32]

RATE = 32_000
LONGEST_RING = RATE * 3 // 10
PHONE_HZ = 400  # a phone's speaker plays little below this

_HIGHEST_HZ = 14_000
_TIME = np.arange(LONGEST_RING, dtype=np.float32) / RATE
_BAR = np.array([1, 2.76, 5.4, 8.93, 13.3, 18.6])
_PLATE = np.array([1, 1.73, 2.33, 3.91, 4.11, 6.3, 6.71, 7.34])
# The wall and the hand take most of a ring away at once. A little outlasts the contact.
_CONTACT_DECAY, _LASTING_DECAY, _LASTING_SHARE = 75.0, 5.0, 0.13
_MUFFLED_DECAY = 160.0


def audible(hz: NDArray[np.float64]) -> NDArray[np.float64]:
    """The share of a tone's amplitude that a phone plays."""
    return 1 / np.sqrt(1 + (PHONE_HZ / hz) ** 6)


class Modes:
    def __init__(
        self,
        hz: NDArray[np.float64],
        gains: NDArray[np.float64],
        decay: NDArray[np.float64],
        lasting: float = 0.0,
    ) -> None:
        self.hz, self.gains = hz, gains
        fast, slow = decay + _CONTACT_DECAY, decay + _LASTING_DECAY
        time = _TIME[: int(RATE * 7 / (slow if lasting else fast).min()) + 2]

        def fall(rates: NDArray[np.float64]) -> Samples:
            # The floor keeps clear of subnormal numbers, which are slow.
            return np.exp(np.maximum(-rates.astype(np.float32)[:, None] * time, np.float32(-30)))

        envelope = fall(fast)
        if lasting:
            envelope += lasting * fall(slow)
        envelope *= 1 - (time / time[-1]) ** 2
        self._waves = envelope * np.sin((2 * pi * hz).astype(np.float32)[:, None] * time)
        self._heard = np.square(self._waves).sum(axis=1) / RATE * audible(hz) ** 2

    def weights(self, contact: float) -> NDArray[np.float64]:
        """A contact of this many seconds leaves alone the modes that are quicker than itself."""
        cycles = 1.2 * contact * self.hz
        return self.gains / (1 + cycles**2 + cycles**3 / 2)

    def energy(self, weights: NDArray[np.float64]) -> float:
        return float((weights**2 * self._heard).sum())

    def sound(self, weights: NDArray[np.float64]) -> Samples:
        # einsum, since BLAS sums in an order that depends on its number of threads.
        sound: Samples = np.einsum("m,mt->t", weights.astype(np.float32), self._waves)
        return sound


def _decay(damping: tuple[float, float], hz: NDArray[np.float64]) -> NDArray[np.float64]:
    a, b = damping
    return (a + b * (2 * pi * hz) ** 2) / 2


def panel(lowest_hz: float, random: Generator) -> Modes:
    """A wooden side of the box."""
    hz = np.geomspace(lowest_hz, 7500, 22) * random.uniform(0.96, 1.04, 22)
    # A small panel radiates its lowest modes poorly.
    gains = hz / np.hypot(hz, 700) / sqrt(len(hz))
    return Modes(hz, gains, _decay(SUBSTANCES["wood"].damping, hz) / 2)


def piece(body: Body, random: Generator) -> Modes:
    """One piece of the thing, never tuned quite the same twice."""
    length, width, _ = body.piece_size
    ratios = _BAR if length > 3 * width else _PLATE
    spread = 0.22 if body.in_pieces else 0.05
    lowest = _lowest_hz(body) * random.uniform(1 - spread, 1 + spread)
    # No real thing is symmetric: each mode splits into a pair that beats.
    hz = lowest * np.concatenate([ratios, ratios * 1.012])
    hz *= random.uniform(0.96, 1.04, len(hz))
    hz = hz[hz < _HIGHEST_HZ]
    decay = _decay(SUBSTANCES[body.material].damping, hz)
    gains = np.full(len(hz), 1 / sqrt(len(hz)))
    if body.rings:
        return Modes(hz, gains, decay, _LASTING_SHARE * (2 if body.in_pieces else 1))
    resonant = body.material in ("metal", "glass") or body.form == "liquid"
    return Modes(hz, gains, decay + (_MUFFLED_DECAY if resonant else 0))


def _lowest_hz(body: Body) -> float:
    length, width, depth = body.piece_size
    # Bent and hollow things are stiffer than their material alone, and less so than a solid.
    thickness = depth * sqrt(body.fill) * (1.0 if body.fill > 0.35 else 0.5)
    bar = 103 * SUBSTANCES[body.material].wave_speed * thickness / (length * (length + width / 4))
    # Drawn smoothly into what a phone can play, keeping the order.
    return float(1 / (1 / (bar + 450) + 1 / 7000))
