"""What happens in a room around its games. These are stored, so their spelling is fixed."""

from typing import Annotated, Any

from msgspec import Meta

from boxnight.core.bot import Level
from boxnight.core.game import Action, Seat, by_tag
from boxnight.core.validation import between

COLOURS = 13

PersonId = Annotated[int, Meta(description="person")]


class Event(Action, frozen=True):
    pass


class SetTable(Event, frozen=True, tag="set_table"):
    """The game to play next. A room's first row is one of these."""

    game: str
    rules: dict[str, Any]


class SetTimer(Event, frozen=True, tag="set_timer"):
    seconds: Annotated[int, between(0, 3600)]  # for each move; 0 for no timer


class SetAddress(Event, frozen=True, tag="set_address"):
    """Where faraway friends reach this server, for this room's link and QR code."""

    url: Annotated[str | None, Meta(description="address")]


class Arrive(Event, frozen=True, tag="arrive"):
    """Someone comes in. The `seq` of this row is their id from then on."""

    name: str
    seated: bool = True  # else they wait for the host to seat them
    bot: Level | None = None
    claims: int | None = None  # they say that they are this person, on another phone
    turned_away: bool = False  # the host has removed them before


class PersonEvent(Event, frozen=True):
    person: PersonId


class Admit(PersonEvent, frozen=True, tag="admit"):
    """Seats them in the lobby. After a game, it promises them a place in the next."""


class TurnAway(PersonEvent, frozen=True, tag="turn_away"):
    """The host's "Not now". They may ask again, but sit only when they are let in."""


class AskForSeat(PersonEvent, frozen=True, tag="ask_for_seat"):
    pass


class BringBack(PersonEvent, frozen=True, tag="bring_back"):
    """Undoes a removal from the lobby."""

    to_seat: Seat


class Stand(PersonEvent, frozen=True, tag="stand"):
    """Gives up a seat but stays, as a host does whose device becomes the shared screen."""


class Leave(PersonEvent, frozen=True, tag="leave"):
    pass


class PickColour(PersonEvent, frozen=True, tag="pick_colour"):
    colour: Annotated[int, between(0, COLOURS - 1)]


class Rename(PersonEvent, frozen=True, tag="rename"):
    name: Annotated[str, Meta(description="name")]


class MakeHost(PersonEvent, frozen=True, tag="make_host"):
    until_return: bool = False  # only while the real host is away


class HandToBot(PersonEvent, frozen=True, tag="hand_to_bot"):
    level: Level = "normal"
    from_round: int = 0


class TakeSeatBack(PersonEvent, frozen=True, tag="take_seat_back"):
    pass


class GiveSeat(PersonEvent, frozen=True, tag="give_seat"):
    """`newcomer` is `person` on a new phone. Their token takes the place of the old one."""

    newcomer: PersonId


class Start(Event, frozen=True, tag="start"):
    """A game's first row. It holds the whole header, so a record needs only its game's rows."""

    game: str
    players: tuple[str, ...]
    rules: dict[str, Any]
    people: tuple[int, ...]  # by seat


class ToLobby(Event, frozen=True, tag="to_lobby"):
    people: tuple[int, ...]


EVENTS = by_tag(
    SetTable, SetTimer, SetAddress, Arrive, Start, ToLobby, *PersonEvent.__subclasses__()
)
