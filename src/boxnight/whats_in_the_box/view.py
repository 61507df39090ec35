"""What one seat sees of What's in the Box?"""

from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from boxnight.core import game
from .actions import Why
from .options import Rules
from .shake.body import Description, Weight

Kind = Literal["ask", "guess", "shake"]
WhyAnnulled = Literal["host", "keeper_skipped", "player_left", "unknown_thing"]


class Secret(Struct, frozen=True):
    """What is in the box. It has no name when a real box was used and nothing was typed."""

    thing: str | None
    idea_card: bool
    picture: str | None
    real_box: bool = False
    body: Description | None = None
    known_as: str | None = None


class Exchange(Struct, frozen=True, omit_defaults=True):
    """Something put to the Keeper, and what came of it."""

    number: int  # from 1 in each round
    seat: int
    kind: Kind
    text: str | None = None
    reply: Literal["yes", "no", "void"] | None = None
    card_won: bool = False
    taken_back: bool = False
    struck: bool = False
    understood_as: str | None = None
    why: Why | None = None
    suggestions: tuple[str, ...] = ()
    offer: str | None = None
    caption: str | None = None
    meaning: str | None = None  # the id of its text or its caption

    def without_words(self) -> "Exchange":
        return replace(self, text=None, meaning=None, understood_as=None, offer=None, struck=True)


class View(Struct, frozen=True):
    seat: int | None
    rules: Rules
    can: tuple[str, ...]  # the actions that this seat may take now
    secret: Secret | None  # for the Keeper, and for everyone once the round is over
    keeper: int
    turn: int | None
    marble: int
    cards: tuple[int, ...]
    exchanges: tuple[Exchange, ...]  # oldest first; the last has no reply while it waits
    run: int  # Yes answers in a row toward a card
    holding: bool  # the player on turn has the box in their hands
    weight: Weight | None  # for the player who holds it
    free_shake: bool  # this seat still has a shake that cannot be refused
    out: tuple[int, ...]  # seats that are removed, or not dealt in until the next round
    round_winner: int | None
    annulled: bool
    shelves: tuple[tuple[Secret, ...], ...]
    shake_refused: bool = False  # in this turn
    why_annulled: WhyAnnulled | None = None
    next_keeper: int | None = None  # after an annulled round
    takes_back: int | None = None  # the number of the exchange whose answer would be undone


class Summary(game.Summary, frozen=True):
    keeper: int
    turn: int | None
    marble: int
    cards: tuple[int, ...]
    things: tuple[int, ...]


class KeeperReply(NamedTuple):
    """What the computer Keeper says away from any table."""

    reply: Literal["yes", "no", "unsure", "not_yes_no", "guess", "unknown_thing"]
    understood_as: str | None = None
    correct: bool | None = None  # when the reply is "guess"
