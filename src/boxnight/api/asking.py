"""The computer Keeper, outside any game."""

from boxnight.core.text import QUESTION, THING, typed
from boxnight.games import WHATS_IN_THE_BOX
from boxnight.whats_in_the_box.view import KeeperReply


def things() -> tuple[str, ...]:
    """The name of everything that the computer Keeper can hide.

    >>> "spoon" in boxnight.things()
    True
    """
    return tuple(thing.name for thing in WHATS_IN_THE_BOX.resources().catalogue.things)


def ask_keeper(thing: str, text: str, *, guess: bool = False) -> KeeperReply:
    """What the computer Keeper makes of a question, or of a guess, with `thing` in the box.

    >>> boxnight.ask_keeper("spoon", "Is it made of metal?").reply
    'yes'
    >>> boxnight.ask_keeper("spoon", "fork", guess=True).correct
    False
    """
    thing, text = typed(thing, *THING), typed(text, *QUESTION)
    resources = WHATS_IN_THE_BOX.resources()
    resources.load_model(download=False)
    return resources.reply_to(thing, text, guess=guess)
