"""The sounds between the knocks: sliding, rolling, rustling and sloshing."""

from math import pi, sqrt

import numpy as np
from numpy.random import Generator

from .body import Body
from .knocks import SAMPLES_A_STEP, Knocker
from .materials import SUBSTANCES
from .modes import RATE, Modes, Samples, audible
from .physics import FLOOR, STEPS_A_SECOND, Floats, Motion

_LOOP = 2**15  # samples of noise, a second or so
_HZ = np.maximum(np.fft.rfftfreq(_LOOP, 1 / RATE), 1.0)
_THROUGH_THE_LID = 1 / np.hypot(1, (_HZ / 8000) ** 2)
_RAMP = np.arange(1, SAMPLES_A_STEP + 1, dtype=np.float32) / SAMPLES_A_STEP
_SILENT = 1e-4
_FAINTEST_RUSTLE = 0.006


def _band(centre_hz: float, octaves: float) -> Floats:
    band: Floats = np.exp(-0.5 * (np.log2(_HZ / centre_hz) / octaves) ** 2)
    return band


def _resonances(modes: Modes, sharpness: float) -> Floats:
    """How the modes colour a noise, from 0 to 1."""
    coarse = _HZ[::8]
    peaks = (1 / (1 + (sharpness * (coarse / modes.hz[:, None] - 1)) ** 2)).max(axis=0)
    colour: Floats = np.interp(_HZ, coarse, peaks)
    return colour


class _Noise:
    """A loop of coloured noise whose loudness follows the motion. At level 1 a phone plays 1."""

    def __init__(self, colour: Floats, crackle: float, release: float, random: Generator) -> None:
        hiss = random.standard_normal(_LOOP)
        grains = np.exp(crackle * random.standard_normal(_LOOP // 64) - crackle**2).repeat(64)
        spectrum = np.fft.rfft(hiss * grains) * colour * _THROUGH_THE_LID
        heard = sqrt(2 * np.square(np.abs(spectrum) * audible(_HZ)).sum()) / _LOOP
        self._loop = (np.fft.irfft(spectrum) / heard).astype(np.float32)
        self._keep = 1 - 1 / (release * STEPS_A_SECOND)
        self._level = 0.0
        self._at = 0

    def play(self, drive: Floats) -> Samples:
        levels = [self._level]
        for wanted in drive.tolist():
            last = levels[-1]
            level = (last + wanted) / 2 if wanted > last else max(wanted, last * self._keep)
            levels.append(level if level > _SILENT else 0.0)
        self._level = levels[-1]
        knots = np.array(levels, np.float32)[:, None]
        envelope = (knots[:-1] + (knots[1:] - knots[:-1]) * _RAMP).ravel()
        start, self._at = self._at, self._at + len(envelope)
        sound: Samples = envelope * self._loop[np.arange(start, self._at) % _LOOP]
        return sound


class _Bumps:
    """Unevenness that passes faster as the thing does, which is how an ear hears speed."""

    def __init__(self, apart_cm: float, depth: float, random: Generator) -> None:
        self._heights = np.exp(depth * random.standard_normal(64) - depth**2)
        self._a_step = 100 / apart_cm / STEPS_A_SECOND
        self._passed = 0.0

    def over(self, speed: Floats) -> Floats:
        passed = np.cumsum(np.concatenate([[self._passed], speed * self._a_step]))
        self._passed = passed[-1]
        bumped: Floats = speed**0.7 * self._heights[passed[1:].astype(int) % len(self._heights)]
        return bumped


class Rubbing:
    """Sliding and rolling, in the raw units of the knocks."""

    def __init__(self, body: Body, knocker: Knocker, random: Generator) -> None:
        grain_hz = SUBSTANCES[body.material].grain_hz
        box = _resonances(knocker.panels[FLOOR], 25)
        own = _resonances(knocker.voices[0], 90 if body.rings else 20)
        self._level = sqrt(knocker.energy)
        scrape = _band(grain_hz, 1.1) * (0.25 + 0.6 * box + (2 if body.rings else 0.6) * own)
        self._scrape = _Noise(scrape, 0.45, 0.008, random)
        self._grain = _Bumps(0.4, 0.3, random)
        self._rumble = None
        if body.rolls:
            pitch = 330 + grain_hz / 4 / sqrt(max(body.piece_size[2], 1.0))
            self._rumble = _Noise(_band(pitch, 0.8) * (0.1 + box + own), 0.2, 0.015, random)
            self._wobble = _Bumps(min(max(body.piece_size[2] / 2, 0.7), 2.5), 0.4, random)

    def play(self, motion: Motion) -> Samples:
        sound = 1.7 * self._scrape.play(self._grain.over(motion.sliding))
        if self._rumble:
            sound += 2.2 * self._rumble.play(self._wobble.over(motion.rolling))
        return self._level * sound


class Rustling:
    """Paper and cloth make more noise by bending than by knocking."""

    def __init__(self, body: Body, parts: int, random: Generator) -> None:
        substance = SUBSTANCES[body.material]
        length, width, _ = body.size
        bulk = min(length * width / 50, 8.0) ** 0.2 * (body.grams / 30) ** 0.2
        self._level: float = max(substance.rustle, _FAINTEST_RUSTLE) * bulk
        self._parts = parts
        self.energy = self._level**2 * 0.04
        if body.material == "paper":
            self._noise = _Noise(_band(substance.grain_hz, 1.2), 0.8, 0.014, random)
        elif body.form == "floppy":
            self._noise = _Noise(_band(substance.grain_hz * 1.6, 0.9), 0.7, 0.015, random)
        else:
            self._noise = _Noise(_band(substance.grain_hz, 1.1), 0.35, 0.05, random)

    def play(self, motion: Motion) -> Samples:
        drive = 0.7 * motion.sliding**0.7
        for impact in motion.impacts:
            drive[impact.step] += 1.8 * impact.speed**0.6 / sqrt(self._parts)
        return self._level * self._noise.play(np.minimum(drive, 4.0))


class Sloshing:
    """The liquid's surface swings like a pendulum. The faster it moves, the more bubbles form."""

    _DAMPING = 0.2
    _BUBBLES_A_SECOND = 90

    def __init__(self, body: Body, random: Generator) -> None:
        self._random = random
        self._swing = sqrt(pi * 981 / min(max(body.size[0], 5.0), 20.0))
        self._surface, self._flow = 0j, 0j
        self._level = 0.2 * (body.grams / 100) ** 0.5
        self.energy = self._level**2 * 0.1
        # A bubble of radius r metres rings near 3/r Hz, and a big bottle makes bigger ones.
        largest = min(max(body.size[2] / 800, 0.004), 0.008)
        self._bubbles = [_bubble(3 / radius) for radius in largest * 0.2 ** random.random(32)]
        self._wash = _Noise(_band(4.5 / largest + 500, 0.9), 0.6, 0.03, random)

    def play(self, motion: Motion) -> tuple[Samples, list[tuple[int, Samples]]]:
        """The wash, and each bubble with the sample at which it starts."""
        churn = np.minimum([self._stir(pull) for pull in motion.pull.tolist()], 1.5)
        churn = np.maximum(churn - 0.015, 0)
        luck, kind, size = self._random.random((len(churn), 3)).T
        bubbles = [
            (
                step * SAMPLES_A_STEP,
                self._bubbles[int(kind[step] * len(self._bubbles))]
                * float(self._level * (0.3 + 2 * size[step] ** 2) * churn[step] ** 0.35),
            )
            for step in np.flatnonzero(
                luck < np.sqrt(churn) * self._BUBBLES_A_SECOND / STEPS_A_SECOND
            ).tolist()
        ]
        return 0.2 * self._level * self._wash.play(churn**0.7), bubbles

    def _stir(self, pull: complex) -> float:
        strain = pull + 1j - self._surface
        self._flow += self._swing * (strain - 2 * self._DAMPING * self._flow) / STEPS_A_SECOND
        self._surface += self._swing * self._flow / STEPS_A_SECOND
        return abs(self._flow)


def _bubble(hz: float) -> Samples:
    """Its pitch rises as it nears the surface."""
    decay = 0.043 * hz + 0.0014 * hz**1.5
    time = np.arange(int(RATE * 6 / decay)) / RATE
    tone = np.sin(2 * pi * hz * time * (1 + 0.06 * decay * time))
    shape = np.exp(-decay * time) * np.minimum(time * 1000, 1) * (1 - time / time[-1])
    return np.asarray(tone * shape, np.float32)
