"""Adds a slice's sounds together, carries their ring into the next, and sets the loudness."""

from math import sqrt
from typing import Literal

import numpy as np
from msgspec import Struct
from numpy.random import Generator

from .body import Body
from .knocks import LATEST_ECHO, SAMPLES_A_STEP, Knocker
from .materials import SUBSTANCES
from .modes import LONGEST_RING, Samples
from .noises import Rubbing, Rustling, Sloshing
from .physics import (
    PIECE,
    STEPS_A_POSE,
    STEPS_A_SECOND,
    Impact,
    Motion,
)

CEILING = 0.89  # of full scale

_RATIO = 0.34  # of the decibels between two things, this share is kept
_VOLUME = 0.055
_FELT_FROM = 0.25  # m/s
_RECOVERY = 1.04  # the limiter's gain may grow this much in a step


class Knock(Struct, frozen=True):
    """For vibration. Its strength is read from the sound, so it tells nothing more."""

    ms: int  # from the start of its slice
    strength: Literal[1, 2, 3]


class Mixer:
    def __init__(self, body: Body, parts: int, random: Generator) -> None:
        # Streams of their own, so that the sound does not depend on where the slices are cut.
        knocks, bubbles = random.spawn(2)
        self._knocker = Knocker(body, parts, knocks)
        self._rubbing = Rubbing(body, self._knocker, random)
        rustles = SUBSTANCES[body.material].rustle or body.form in ("soft", "floppy")
        self._rustling = Rustling(body, parts, random) if rustles else None
        self._sloshing = Sloshing(body, bubbles) if body.form == "liquid" else None
        sources = (self._knocker, self._rustling, self._sloshing)
        # The rest of the clip is yet to happen, so the gain comes from how loud the body can be.
        self.gain: float = _VOLUME * sqrt(sum(s.energy for s in sources if s)) ** (_RATIO - 1)
        self._ringing = np.zeros(LONGEST_RING + LATEST_ECHO, np.float32)
        self._limiter = _Limiter()

    def play(self, motion: Motion) -> tuple[Samples, tuple[Knock, ...]]:
        steady = self._rubbing.play(motion)
        events = list(self._knocker.sounds(motion.impacts))
        if self._rustling:
            steady += self._rustling.play(motion)
        if self._sloshing:
            wash, bubbles = self._sloshing.play(motion)
            steady += wash
            events += bubbles
        track = np.concatenate([self._ringing, np.zeros_like(steady)])
        for start, sound in events:
            track[start : start + len(sound)] += sound
        self._ringing = track[len(steady) :]
        steady += track[: len(steady)]
        steady *= self.gain
        return self._limiter.limit(steady), self._felt(motion.impacts, track)

    def _felt(self, impacts: list[Impact], track: Samples) -> tuple[Knock, ...]:
        """The hardest knock of each pose, which is as many as a phone's motor can play."""
        hardest = {
            impact.step // STEPS_A_POSE: impact.step
            for impact in sorted(impacts, key=lambda impact: impact.speed)
            if impact.against != PIECE and impact.speed >= _FELT_FROM
        }
        knocks = []
        for step in sorted(hardest.values()):
            start = step * SAMPLES_A_STEP
            peak = self.gain * np.abs(track[start : start + 5 * SAMPLES_A_STEP]).max()
            ms = step * 1000 // STEPS_A_SECOND
            knocks.append(Knock(ms, 3 if peak > 0.5 else 2 if peak > 0.15 else 1))
        return tuple(knocks)


class _Limiter:
    """Runs one step late, to turn down smoothly before a peak arrives rather than cut it off."""

    def __init__(self) -> None:
        self._waiting = np.zeros((1, SAMPLES_A_STEP), np.float32)
        self._gain = 1.0

    def limit(self, sound: Samples) -> Samples:
        blocks = np.concatenate([self._waiting, sound.reshape(-1, SAMPLES_A_STEP)])
        self._waiting = blocks[-1:]
        allowed = CEILING / np.maximum(np.abs(blocks).max(axis=1), CEILING)
        gains = [self._gain]
        for most in np.minimum(allowed[:-1], allowed[1:]).tolist():
            gains.append(min(most, gains[-1] * _RECOVERY))
        self._gain = gains[-1]
        curve = np.interp(np.arange(len(sound)) / SAMPLES_A_STEP, np.arange(len(gains)), gains)
        return (blocks[:-1].ravel() * curve).astype(np.float32)
