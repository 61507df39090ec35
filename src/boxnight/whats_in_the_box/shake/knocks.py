"""The sound of impacts: the modes of the box and of the thing, struck together."""

from collections.abc import Iterator
from itertools import groupby
from math import log2, sqrt

import numpy as np
from numpy.random import Generator

from . import modes
from .body import Body
from .materials import HARD, SUBSTANCES
from .modes import RATE, Modes, Samples
from .physics import (
    END,
    FLOOR,
    PIECE,
    STEPS_A_POSE,
    STEPS_A_SECOND,
    Impact,
)

SAMPLES_A_STEP = RATE // STEPS_A_SECOND
LATEST_ECHO = RATE // 50

_MOST_A_POSE = 4  # the ear cannot count more, and this bounds the work
_VOICES = 4


class Knocker:
    """Amplitudes are raw: 30 g that changes speed by 1 m/s in an instant makes about 1."""

    def __init__(self, body: Body, parts: int, random: Generator) -> None:
        self._random = random
        self.panels = {FLOOR: modes.panel(190, random), END: modes.panel(330, random)}
        self.voices = [modes.piece(body, random) for _ in range(min(body.pieces, _VOICES))]
        # A part that stands for many pieces lands as a spray of lighter knocks.
        crowd = max(1.0, body.pieces / parts)
        self._echoes = min(2, int(log2(crowd)))
        grams = body.grams / max(body.pieces, parts)
        self._on_box = (grams / 30) ** 0.6 * sqrt(crowd / (1 + self._echoes))
        if body.material == "paper":
            self._on_box *= min(1.0, 0.2 + body.size[2])  # a sheet buckles instead of striking
        # A light thing is flung into ringing as easily as a heavy one, but has less surface.
        own = 1.1 if body.rings else 0.6 if body.material in HARD else 0.2
        self._on_thing = own * self._on_box * max(0.5, (30 / grams) ** 0.2)
        contact_ms = SUBSTANCES[body.material].contact_ms * (grams / 30) ** 0.2
        self._contact = max(contact_ms, 6.0 if body.form == "soft" else 0.0) / 1000
        self._count = parts * (1 + self._echoes)

    @property
    def energy(self) -> float:
        """What a phone would play of every part meeting the end of the box at 1 m/s."""
        panel, voice = self.panels[END], self.voices[0]
        return self._count * (
            panel.energy(self._on_box * panel.weights(self._contact))
            + voice.energy(self._on_thing * voice.weights(self._contact))
        )

    def sounds(self, impacts: list[Impact]) -> Iterator[tuple[int, Samples]]:
        """Each sound with the sample at which it starts."""
        for _, group in groupby(impacts, lambda impact: impact.step // STEPS_A_POSE):
            for impact in sorted(group, key=lambda impact: -impact.speed)[:_MOST_A_POSE]:
                yield from self._strike(impact)

    def _strike(self, impact: Impact) -> Iterator[tuple[int, Samples]]:
        random = self._random
        start = impact.step * SAMPLES_A_STEP + int(random.integers(SAMPLES_A_STEP))
        contact = self._contact * impact.speed**-0.2  # Hertz: a harder blow is shorter
        force = impact.speed**0.8  # a gentle tap must survive a noisy room
        for echo in range(1 + self._echoes):
            at = start + (int(random.integers(LATEST_ECHO)) if echo else 0)
            voice = self.voices[(impact.part + echo) % len(self.voices)]
            yield at, self._ring(voice, force * self._on_thing, contact)
            if impact.against != PIECE:
                yield at, self._ring(self.panels[impact.against], force * self._on_box, contact)

    def _ring(self, struck: Modes, force: float, contact: float) -> Samples:
        # Where it is struck decides how much of each mode sounds.
        place = np.cos(self._random.uniform(0, np.pi, len(struck.hz))) * sqrt(2)
        sound = struck.sound(force * place * struck.weights(contact))
        # The force builds over the contact, so a soft landing has no click.
        rise = min(int(contact * RATE / 2), len(sound))
        sound[:rise] *= np.sin(np.arange(rise) * (np.pi / 2 / max(rise, 1))) ** 2
        return sound
