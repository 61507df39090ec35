"""Each game at the Python prompt."""

from boxnight import shut_the_box, whats_in_the_box
from .game import Game


class ShutTheBox(Game[shut_the_box.View, shut_the_box.Summary]):
    """A game of Shut the Box for one to eight players. Other keywords are the table's options.

    >>> game = boxnight.ShutTheBox(["Ann", "Bo"], scoring="sum", pace="turns")
    >>> print(game.apply("roll", dice=[4, 5]).apply("flip", tiles=[1, 8]))
    Shut the Box - round 1, waiting for Ann
    . 2 3 4 5 6 7 . 9  Ann: score 36, won 0
    1 2 3 4 5 6 7 8 9  Bo: score 45, won 0
    """

    __slots__ = ()
    name = "shut-the-box"


class WhatsInTheBox(Game[whats_in_the_box.View, whats_in_the_box.Summary]):
    """A game of What's in the Box? for two to thirteen. Other keywords are the table's options.

    >>> game = boxnight.WhatsInTheBox(["Ann", "Bo"]).apply("hide", thing="spoon")
    >>> print(game.apply("ask", text="Is it soft?").apply("answer", yes=False))
    What's in the Box? - round 1, waiting for Bo
    In the box: a secret. Marble: 19.
    Ann: Keeper, 0 things
    Bo: 2 cards, 0 things
    1. Bo: Is it soft? - No.
    """

    __slots__ = ()
    name = "whats-in-the-box"
