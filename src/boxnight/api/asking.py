"""The computer Keeper, outside any game."""

from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from boxnight.core.text import QUESTION, THING, typed

if TYPE_CHECKING:
    from boxnight.whats_in_the_box.keeper import Reader


class KeeperReply(NamedTuple):
    reply: Literal["yes", "no", "unsure", "not_yes_no", "guess", "unknown_thing"]
    understood_as: str | None = None
    correct: bool | None = None  # when the reply is "guess"


def things() -> tuple[str, ...]:
    """The name of everything that the computer Keeper can hide.

    >>> "spoon" in boxnight.things()
    True
    """
    from boxnight.whats_in_the_box.keeper import shared_reader

    return tuple(thing.name for thing in shared_reader().catalogue.things)


def ask_keeper(thing: str, text: str, *, guess: bool = False) -> KeeperReply:
    """What the computer Keeper makes of a question, or of a guess, with `thing` in the box.

    >>> boxnight.ask_keeper("spoon", "Is it made of metal?").reply
    'yes'
    >>> boxnight.ask_keeper("spoon", "fork", guess=True).correct
    False
    """
    from boxnight.whats_in_the_box.keeper.verdict import reply_to

    thing, text = typed(thing, *THING), typed(text, *QUESTION)
    said = reply_to(best_reader(), thing, text, guess=guess)
    return KeeperReply(said.reply, said.understood_as, said.correct)


@cache
def best_reader() -> "Reader":
    """The shared reader, with its sentence model if that is on this computer already."""
    from boxnight.whats_in_the_box.keeper import shared_reader
    from boxnight.whats_in_the_box.resources import give_model

    reader = shared_reader()
    if not reader.has_model:
        give_model(reader, download=False)
    return reader
