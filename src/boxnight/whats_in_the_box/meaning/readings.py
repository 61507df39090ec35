"""What a player's words turn out to be. No reading depends on what is in the box."""

from typing import Literal
from urllib.parse import quote_plus

from msgspec import Struct

from .questions import Question


class Named(Struct, frozen=True):
    """The words name a thing, so they are a guess."""

    guess: str
    things: frozenset[str] = frozenset()  # the catalogue's things that the guess would be right for
    denied: bool = False  # named with a "not"

    @property
    def id(self) -> str:
        names = map(quote_plus, (self.guess, *sorted(self.things)))
        return ":".join(["not_named" if self.denied else "named", *names])


Why = Literal["open", "choice", "too_broad", "several", "give_up", "unknown"]


class NoQuestion(Struct, frozen=True):
    """Neither a yes/no question nor the name of one thing."""

    why: Why

    @property
    def id(self) -> str:
        return f"no_question:{self.why}"


Reading = Question | Named | NoQuestion

UNKNOWN = NoQuestion("unknown")
GIVE_UP = NoQuestion("give_up")  # the rules have no pass: only a No or a shake ends a turn
