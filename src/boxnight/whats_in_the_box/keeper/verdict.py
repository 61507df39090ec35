"""The one place where a question or a guess meets the thing in the box."""

from typing import Literal

from ..catalogue import Catalogue, Thing, Value
from ..meaning.questions import Question
from ..meaning.readings import GIVE_UP, UNKNOWN, Named, Reading

Verdict = Literal["yes", "no", "unsure", "not_yes_no"]


def verdict(reading: Reading, hidden: Thing | Reading, catalogue: Catalogue) -> Verdict:
    """What is usually so gets Yes, and what is rarely so gets No.

    For a thing that the catalogue lacks, `hidden` is the reading of its name.
    """
    if isinstance(reading, Named):
        right = hidden.name in reading.things if isinstance(hidden, Thing) else hidden == reading
        return "yes" if right else "no"
    if isinstance(reading, Question):
        value = reading.value(catalogue, hidden) if isinstance(hidden, Thing) else Value.SOMETIMES
        return "unsure" if value == Value.SOMETIMES else "yes" if value > Value.SOMETIMES else "no"
    return "unsure" if reading == UNKNOWN else "no" if reading == GIVE_UP else "not_yes_no"
