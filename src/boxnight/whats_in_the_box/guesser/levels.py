"""What sets the three levels apart."""

from msgspec import Struct

from boxnight.core.bot import Level


class Style(Struct, frozen=True):
    memory: float  # what is left of an answer's weight after each later one
    whim: float  # the spread of the luck in its choice of question
    hunch: float  # the same, in its choice of thing to guess
    fear_of_no: float  # what a No costs it, counted in questions
    sure_alone: float  # how likely its favourite must be for a guess, with no rival
    sure_in_company: float


STYLES: dict[Level, Style] = {
    "easy": Style(
        memory=0.92, whim=1.3, hunch=1.5, fear_of_no=0, sure_alone=0.3, sure_in_company=0.4
    ),
    "normal": Style(
        memory=0.98, whim=0.7, hunch=0.8, fear_of_no=0, sure_alone=0.45, sure_in_company=0.6
    ),
    "expert": Style(
        memory=1, whim=0.08, hunch=0, fear_of_no=15, sure_alone=0.55, sure_in_company=0.12
    ),
}
