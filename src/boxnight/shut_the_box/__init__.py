"""Shut the Box: roll, flip the tiles that add up, and try to flip them all.

The types here are for annotating a bot. `boxnight.ShutTheBox` plays the game.
"""

from boxnight.core.errors import add_refusals
from .view import Summary, View

__all__ = ["Summary", "View"]

add_refusals(__file__)
