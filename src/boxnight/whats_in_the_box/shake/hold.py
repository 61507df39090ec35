"""One player's time with the box in their hands."""

import io
import threading
import wave

import numpy as np
from msgspec import Struct, structs

from boxnight.core.errors import IllegalError
from boxnight.core.validation import read_struct
from .body import Body
from .gesture import (
    LONGEST_HOLD,
    POSES_A_SECOND,
    POSES_A_SLICE,
    Gesture,
    Pose,
    Stock,
    stock,
)
from .mixer import Knock, Mixer
from .modes import RATE, Samples
from .physics import Simulation


class Sound(Struct, frozen=True):
    pcm: bytes  # 32 kHz, 16-bit little-endian, mono; 20 ms for each pose
    knocks: tuple[Knock, ...]


class Hold:
    """Turns each slice of a gesture into that slice's sound. Any thread may take the next turn.

    The body and the seed are secrets. With the same gestures they give the same bytes.
    """

    def __init__(self, body: Body, seed: int) -> None:
        pose, tuning = np.random.default_rng([int(seed < 0), abs(seed)]).spawn(2)
        self._simulation = Simulation(body, pose)
        self._mixer = Mixer(body, len(self._simulation.rig.parts), tuning)
        self._lock = threading.Lock()
        self._poses_left = LONGEST_HOLD * POSES_A_SECOND
        self._last: Pose = (0.0, 0.0, 0.0)
        self._down = False

    @property
    def seconds_left(self) -> float:
        return self._poses_left / POSES_A_SECOND

    def move(self, gesture: Gesture) -> Sound:
        # A struct made in Python, rather than decoded, has not had its bounds checked.
        poses = read_struct(Gesture, structs.asdict(gesture), "gesture").poses
        with self._lock:
            self._require_held()
            if len(poses) > self._poses_left:
                raise IllegalError.of("shaken_too_long", seconds=LONGEST_HOLD)
            self._poses_left -= len(poses)
            self._last = poses[-1]
            return _sound(*self._play(poses))

    def put_down(self) -> Sound:
        """A last slice that fades to silence, so that the sound never stops with a click."""
        with self._lock:
            self._require_held()
            self._down, self._poses_left = True, 0
            samples, knocks = self._play((self._last,) * POSES_A_SLICE)
            return _sound(samples * np.linspace(1, 0, len(samples), dtype=np.float32), knocks)

    def _require_held(self) -> None:
        if self._down:
            raise IllegalError.of("box_put_down")

    def _play(self, poses: tuple[Pose, ...]) -> tuple[Samples, tuple[Knock, ...]]:
        return self._mixer.play(self._simulation.advance(poses))


def _sound(samples: Samples, knocks: tuple[Knock, ...]) -> Sound:
    return Sound(np.rint(samples * 32767).astype("<i2").tobytes(), knocks)


def play_stock(body: Body, seed: int, name: Stock = "shake") -> bytes:
    """Two seconds of PCM: the box is picked up, moved in a ready-made way and put down."""
    hold = Hold(body, seed)
    slices = [hold.move(gesture).pcm for gesture in stock(name)]
    return b"".join([*slices, hold.put_down().pcm])


def wav(pcm: bytes) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setnchannels(1)
        writer.setsampwidth(2)
        writer.setframerate(RATE)
        writer.writeframes(pcm)
    return file.getvalue()
