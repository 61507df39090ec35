"""What every computer player offers."""

from abc import ABC, abstractmethod
from random import Random
from typing import Any, Literal

Level = Literal["easy", "normal", "expert"]


class Bot(ABC):
    """A computer player. It sees its seat's view, never the state."""

    @abstractmethod
    def choose(self, view: Any, rng: Random) -> dict[str, Any]:
        """What to do, spelt as on the wire: `{"do": "flip", "tiles": [1, 8]}`."""

    def thinking_seconds(self, view: Any, rng: Random) -> float:
        """How long to wait first, at a live table."""
        return 1.0
