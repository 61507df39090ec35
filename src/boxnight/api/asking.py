"""The computer Keeper, outside any game."""

from typing import Literal, NamedTuple

from boxnight.text import typed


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
    from boxnight.whats_in_the_box.catalogue import Value
    from boxnight.whats_in_the_box.keeper import Asked, Named, NotYesNo, shared_reader

    thing, text = typed(thing, "A thing", 80), typed(text, "A question or a guess", 200)
    reader = shared_reader()
    hidden = reader.catalogue.find(thing) or reader.find_thing(thing)
    if hidden is None:
        return KeeperReply("unknown_thing")
    reading = reader.read_guess(text) if guess else reader.understand(text)
    if isinstance(reading, Named):
        return KeeperReply("guess", reading.understood_as, hidden.name in reading.things)
    if isinstance(reading, NotYesNo):
        return KeeperReply("not_yes_no", reading.understood_as)
    if isinstance(reading, Asked):
        value = reading.question.value(reader.catalogue, hidden)
        if value != Value.SOMETIMES:
            return KeeperReply("yes" if value > Value.SOMETIMES else "no", reading.understood_as)
    return KeeperReply("unsure", reading.understood_as)
