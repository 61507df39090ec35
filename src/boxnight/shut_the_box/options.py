"""The options of a Shut the Box table."""

from typing import Annotated, Literal

from boxnight.core import game
from boxnight.core.validation import Flag, between

Scoring = Literal["digits", "sum", "count"]
Goal = Literal["shut", Scoring]  # what the solver plays for
Pace = Literal["race", "together", "turns"]
FlipLimit = Literal[2, "any"]
OneDie = Literal["never", "may_after_7", "must_at_6"]


class Rules(game.Rules, frozen=True):
    scoring: Scoring = "digits"
    pace: Pace = "race"
    rounds: Annotated[int, between(1, 99)] = 10
    tiles: Annotated[int, between(6, 12)] = 9
    flip: FlipLimit = 2
    one_die: OneDie = "never"
    tumble_ms: Annotated[int, between(0, 5000)] = 600
    coach: Flag = False  # these two change what the pages show, and no rule
    own_sums: Flag = False
