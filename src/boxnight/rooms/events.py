"""What happens in a room around its games. These are stored, so their spelling is fixed."""

from typing import Annotated, Any, get_args

from msgspec import Meta

from boxnight.game import Action, by_tag
from boxnight.reading import between

COLOURS = 13

PersonId = Annotated[int, Meta(description="the id of someone in this room")]


class SetTable(Action, frozen=True, tag="set_table"):
    """The game to play next. A room's first row is one of these."""

    game: str
    rules: dict[str, Any]


class Sit(Action, frozen=True, tag="sit"):
    """Someone joins. The `seq` of this row is their id from then on."""

    name: str


class PickColour(Action, frozen=True, tag="pick_colour"):
    colour: Annotated[int, between(0, COLOURS - 1)]


class Leave(Action, frozen=True, tag="leave"):
    person: PersonId


class Start(Action, frozen=True, tag="start"):
    """A game's first row. It holds the whole header, so a record needs only its game's rows."""

    game: str
    players: tuple[str, ...]
    rules: dict[str, Any]


class ToLobby(Action, frozen=True, tag="to_lobby"):
    pass


Event = SetTable | Sit | PickColour | Leave | Start | ToLobby
EVENTS = by_tag(*get_args(Event))
