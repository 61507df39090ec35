"""The one place where a question or a guess meets the thing in the box."""

from typing import Literal

from ..catalogue import Catalogue, Thing, Value
from ..meaning.questions import Question
from ..meaning.readings import GIVE_UP, UNKNOWN, Named, Reading

Verdict = Literal["yes", "no", "unsure", "not_yes_no"]


def verdict(reading: Reading, thing: Thing | None, catalogue: Catalogue) -> Verdict:
    """What is usually so gets Yes, and what is rarely so gets No. None is a thing not listed."""
    if isinstance(reading, Named):
        return "yes" if thing and thing.name in reading.things else "no"
    if isinstance(reading, Question):
        value = reading.value(catalogue, thing) if thing else Value.SOMETIMES
        return "unsure" if value == Value.SOMETIMES else "yes" if value > Value.SOMETIMES else "no"
    return "unsure" if reading == UNKNOWN else "no" if reading == GIVE_UP else "not_yes_no"
