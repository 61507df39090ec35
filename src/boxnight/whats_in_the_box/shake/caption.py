"""The sound's clue in words. It never tells the weight, which only the holder may feel."""

from typing import Literal

from msgspec import Struct

from .body import Body
from .materials import HARD

Feel = Literal["hard", "dull", "papery", "soft"]
Motion = Literal["slides", "rolls", "rattles", "slithers", "sloshes"]

_SMALL_BELOW = 8.0  # cm


class Caption(Struct, frozen=True):
    """Equal for things that sound alike. A trait is None where the sound does not carry it."""

    motion: Motion
    feel: Feel | None = None
    size: Literal["small", "large"] | None = None
    rings: bool = False

    @property
    def id(self) -> str:
        """What games store beside the sentence."""
        traits = ("sound", self.motion, self.feel, self.size, "rings" if self.rings else None)
        return ":".join(filter(None, traits))

    @property
    def sentence(self) -> str:
        if self.motion == "sloshes":
            return "Something sloshes about."
        if self.motion == "slithers":
            return "Something limp slithers and flops."
        if self.motion == "rattles":
            sound = "jingle" if self.rings else "rattle" if self.feel == "hard" else "patter"
            return f"Several {'hard ' if self.feel == 'hard' else ''}pieces {sound}."
        if self.feel == "soft":
            return "Something soft rustles, with hardly a knock."
        if self.feel == "papery":
            return "Something like paper or card swishes and taps."
        moves = "skitters" if self.size == "small" and self.motion == "slides" else self.motion
        if self.feel == "dull":
            return f"Something {moves} and lands with a dull thud."
        size = {"small": "small and ", "large": "sizeable and ", None: ""}[self.size]
        return f"Something {size}hard {moves} and {'rings' if self.rings else 'knocks'}."


def caption_of(body: Body) -> Caption:
    """No simulation: a bot can afford this for every thing that it still thinks possible."""
    if body.form == "liquid":
        return Caption("sloshes")
    feel = _feel(body)
    if feel == "papery":
        return Caption("slides", feel)
    if body.form == "floppy":
        return Caption("slithers")
    if feel == "soft":
        return Caption("slides", feel)
    if body.in_pieces:
        return Caption("rattles", feel, rings=body.rings)
    if body.rolls:
        return Caption("rolls", feel, rings=body.rings)
    if feel == "dull":
        return Caption("slides", feel)
    return Caption("slides", feel, "small" if body.size[0] < _SMALL_BELOW else "large", body.rings)


def _feel(body: Body) -> Feel:
    if body.material == "paper":
        return "papery"
    if body.material == "fabric" or body.form == "soft":
        return "soft"
    return "hard" if body.material in HARD else "dull"
