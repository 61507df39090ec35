"""A bot for Shut the Box.

boxnight arena examples.box_bot:Thrifty easy --rounds 1000
"""

from random import Random

import boxnight
from boxnight.shut_the_box import View


class Thrifty(boxnight.Bot):
    """Keeps its low tiles, which fit the most rolls."""

    def choose(self, view: View, rng: Random) -> dict[str, object]:
        if view.can == "roll":
            return {"do": "roll"}
        return {"do": "flip", "tiles": max(view.flips, key=min)}
