"""What some typed words turn out to be. No reading depends on what is in the box."""

from msgspec import Struct

from .questions import Question


class Asked(Struct, frozen=True):
    question: Question

    @property
    def understood_as(self) -> str:
        return self.question.sentence()


class Named(Struct, frozen=True):
    """The words name a thing, so they are a guess."""

    guess: str
    things: frozenset[str] = frozenset()  # the catalogue's things that the guess would be right for

    @property
    def understood_as(self) -> str:
        return f"A guess: {self.guess}"


class NotYesNo(Struct, frozen=True):
    """An open question, a choice, or a guess that is too broad or names several things."""

    understood_as: str


class NotUnderstood(Struct, frozen=True):
    understood_as: None = None


Reading = Asked | Named | NotYesNo | NotUnderstood
