"""The options of a What's in the Box? table."""

from typing import Annotated, Literal

from boxnight.core import game
from boxnight.core.validation import Flag, between


class Rules(game.Rules, frozen=True):
    marble: Annotated[int, between(1, 99)] = 20
    things_to_win: Annotated[int, between(1, 9)] = 3
    first_keeper: Annotated[int, between(0, 12)] = 0
    keeper: Literal["winner", "rotate", "fixed"] = "winner"
    free_shake: Flag = False  # each guesser's first shake in a round cannot be refused
    # The next two bind only a computer Keeper.
    spelling: Literal["one", "all", "none"] = "one"
    easy_things: Flag = False
    hints: Flag = False  # the player on turn may buy a hint, and a near miss is told "So close!"
