"""What can be done in What's in the Box? Words left out were spoken aloud.

Whatever a computer worked out is kept in its action, so replay needs no catalogue or parser.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from boxnight.core.game import Annul, End, Join, Move, Remove, Ruling, Seat, Skip
from boxnight.core.validation import Flag, Words
from .shake.body import Description, Weight

Why = Literal["not_yes_no", "unsure", "repeat", "guess", "spelling", "too_broad"]


class Clue(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What a simulated shake gives away: the caption to everyone, the weight to the holder."""

    caption: str
    weight: Weight | None = None
    meaning: str | None = None  # the caption's id


class Hide(Move, frozen=True, tag="hide"):
    thing: Words = None
    idea_card: Flag = False
    picture: Words = None
    real_box: Flag = False
    body: Annotated[Description | None, Meta(description="body")] = None
    known_as: Words = None  # the thing's name in the catalogue
    hidden: Flag = False  # stands in for the other fields while the round is on
    unlisted: Flag = False  # it is not what the catalogue has under that name


class Ask(Move, frozen=True, tag="ask"):
    text: Words = None
    meaning: Words = None  # an id from meaning/ids.py


class Guess(Move, frozen=True, tag="guess"):
    text: Words = None
    meaning: Words = None


class AskToShake(Move, frozen=True, tag="ask_to_shake"):
    clue: Clue | None = None  # when the shake is free, and so needs no answer


class AskForHint(Move, frozen=True, tag="ask_for_hint"):
    pass


class PutDown(Move, frozen=True, tag="put_down"):
    pass


class Answer(Move, frozen=True, tag="answer"):
    yes: Flag
    understood_as: Words = None
    clue: Clue | None = None
    unfair: Flag = False  # the guessers could not have known the thing: the last No annuls
    close: Flag = False  # "So close!"
    opinion: Flag = False  # of the host's language model, and not from the catalogue


class Void(Move, frozen=True, tag="void"):
    why: Why | None = None
    understood_as: Words = None
    suggestions: Annotated[tuple[str, ...], Meta(max_length=3, description="suggestions")] = ()
    offer: Words = None  # the question as a guess, which the asker may make or not
    sometimes: Flag = False  # an answer of a kind, which the table remembers
    opinion: Flag = False


class Hint(Move, frozen=True, tag="hint"):
    text: Words = None
    meaning: Words = None


class TakeBack(Move, frozen=True, tag="take_back"):
    pass


class NextRound(Move, frozen=True, tag="next_round"):
    stay: Flag = True


class Award(Ruling, frozen=True, tag="award"):
    player: Seat


class Strike(Ruling, frozen=True, tag="strike"):
    """Hides the words of one question, guess or hint. Its answer stands."""

    number: Annotated[int, Meta(description="exchange")]


PlayerAction = (
    Hide
    | Ask
    | Guess
    | AskToShake
    | AskForHint
    | PutDown
    | Answer
    | Void
    | Hint
    | TakeBack
    | NextRound
)
HostAction = Skip | Remove | Join | Annul | End | Award | Strike
Action = PlayerAction | HostAction
