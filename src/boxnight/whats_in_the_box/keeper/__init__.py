"""The computer Box Keeper: it reads typed questions, answers them and judges guesses.

    reader = shared_reader()               # safe to share between threads
    reading = reader.understand("metal?")  # never sees the secret
    if isinstance(reading, Asked):
        reading.understood_as                     # "Is it made of metal?"
        reading.question.values(catalogue)        # int8, a Value for each of catalogue.things
        reading.question.value(catalogue, thing)  # one Value

A catalogue fact reads as `Is`, whose `fact` is its name. `reader.read_guess(text)` gives `Named`,
whose `things` are the names that the guess is right for, or `NotYesNo`.
`fetch_model()` gives the shared reader its sentence model; it reads without one too.
"""

from boxnight.whats_in_the_box.language.en.reader import Reader
from boxnight.whats_in_the_box.meaning.questions import Is, Question
from boxnight.whats_in_the_box.meaning.readings import (
    Asked,
    Named,
    NotUnderstood,
    NotYesNo,
    Reading,
)
from boxnight.whats_in_the_box.resources import fetch_model, shared_reader

__all__ = [
    "Asked",
    "Is",
    "Named",
    "NotUnderstood",
    "NotYesNo",
    "Question",
    "Reader",
    "Reading",
    "fetch_model",
    "shared_reader",
]
