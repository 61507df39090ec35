"""What a player can do in Shut the Box."""

from typing import Annotated

from msgspec import Meta

from boxnight.core.game import Annul, End, Join, Move, Remove, Skip

_Face = Annotated[int, Meta(ge=1, le=6)]


class Roll(Move, frozen=True, tag="roll"):
    dice: Annotated[tuple[_Face, ...], Meta(min_length=1, max_length=2, description="dice")]


class Flip(Move, frozen=True, tag="flip"):
    tiles: Annotated[tuple[int, ...], Meta(min_length=1, max_length=12, description="tiles")]


class NextRound(Move, frozen=True, tag="next_round"):
    pass


Action = Roll | Flip | NextRound | Skip | Remove | Join | Annul | End
