"""What's in the Box?: one player hides a thing, and the others try to name it.

The types here are for annotating a bot. `boxnight.WhatsInTheBox` plays the game.
"""

from boxnight.core.errors import add_refusals
from .view import Summary, View

__all__ = ["Summary", "View"]

add_refusals(__file__)
