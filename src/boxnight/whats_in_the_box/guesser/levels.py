"""What sets the three levels apart."""

from msgspec import Struct

from boxnight.bot import Level


class Style(Struct, frozen=True):
    memory: float  # what is left of an answer's weight after each later one
    whim: float  # the spread of the luck in its choice of question
    fear_of_no: float  # what a No costs it, counted in questions
    love_of_cards: float  # what a step toward a card is worth to an empty hand, in bits
    sure_alone: float  # how likely its favourite must be for a guess, with no rival
    sure_in_company: float


STYLES: dict[Level, Style] = {
    "easy": Style(0.93, 1.0, 0.0, 0.1, 0.12, 0.12),
    "normal": Style(0.99, 0.45, 0.5, 0.2, 0.35, 0.35),
    "expert": Style(1.0, 0.05, 6.0, 0.2, 0.6, 0.35),
}
