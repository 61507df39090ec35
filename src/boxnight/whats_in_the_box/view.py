"""What one seat sees of What's in the Box?"""

from typing import Literal, NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from boxnight.core import game
from .actions import Why
from .options import Rules
from .shake.body import Description, Weight

Kind = Literal["ask", "guess", "shake", "hint"]
WhyAnnulled = Literal["host", "keeper_skipped", "player_left", "unknown_thing"]
_Reply = Literal["yes", "no", "unsure", "not_yes_no", "guess", "unknown_thing"]


class Secret(Struct, frozen=True):
    """What is in the box. It has no name when a real box was used and nothing was typed."""

    thing: str | None
    idea_card: bool
    picture: str | None
    real_box: bool = False
    body: Description | None = None
    known_as: str | None = None
    unlisted: bool = False  # it is not what the catalogue has under that name


class Exchange(Struct, frozen=True, omit_defaults=True):
    """Something put to the Keeper, and what came of it."""

    number: int  # from 1 in each round
    seat: int
    kind: Kind
    text: str | None = None  # of a hint, the Keeper's words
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
    sometimes: bool = False  # with the reply "void"
    close: bool = False  # with the reply "no"
    opinion: bool = False  # the reply is a language model's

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


class _Verdict(NamedTuple):
    reply: _Reply
    understood_as: str | None = None
    correct: bool | None = None  # when the reply is "guess"


class KeeperReply(_Verdict):
    """What the computer Keeper says away from any table.

    It unpacks and compares as its first three values, as programs expect. The rest go by name.
    """

    why: Literal["sometimes", "not_understood"] | None = None  # when the reply is "unsure"
    did_you_mean: tuple[str, ...] = ()
    close: bool = False
    opinion: bool = False

    def __new__(
        cls,
        reply: _Reply,
        understood_as: str | None = None,
        correct: bool | None = None,
        *,
        why: Literal["sometimes", "not_understood"] | None = None,
        did_you_mean: tuple[str, ...] = (),
        close: bool = False,
        opinion: bool = False,
    ) -> Self:
        said = super().__new__(cls, reply, understood_as, correct)
        said.why, said.did_you_mean, said.close, said.opinion = why, did_you_mean, close, opinion
        return said
