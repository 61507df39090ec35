"""Shut the Box and What's in the Box?, for programs.

>>> import boxnight
>>> game = boxnight.ShutTheBox(["Ann"]).apply("roll", dice=[4, 5])
>>> print(game.apply("flip", tiles=[1, 8]))
Shut the Box - round 1, waiting for Ann
. 2 3 4 5 6 7 . 9  Ann: score 2345679, won 0

Only what docs/api.md names is public. Every other module, attribute and field is private, and may
change in any release. Playing by the rules loads no server, NumPy or model.
"""

from boxnight.api.asking import ask_keeper, things
from boxnight.api.game import Game
from boxnight.api.games import ShutTheBox, WhatsInTheBox
from boxnight.api.joining import Outcome, join
from boxnight.api.solving import Solution, solve
from boxnight.core.bot import Bot
from boxnight.core.errors import BoxnightError, IllegalError, LineError, MalformedError
from boxnight.whats_in_the_box.view import KeeperReply

__version__ = "0.1.0"
__all__ = [
    "Bot",
    "BoxnightError",
    "Game",
    "IllegalError",
    "KeeperReply",
    "LineError",
    "MalformedError",
    "Outcome",
    "ShutTheBox",
    "Solution",
    "WhatsInTheBox",
    "ask_keeper",
    "join",
    "solve",
    "things",
]
