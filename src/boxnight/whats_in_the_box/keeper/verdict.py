"""What the Keeper says to one question about one thing, away from any table."""

from typing import Literal

from msgspec import Struct

from boxnight.whats_in_the_box.catalogue import Value
from boxnight.whats_in_the_box.language.en.reader import Reader
from boxnight.whats_in_the_box.meaning.readings import Asked, Named, NotYesNo


class Reply(Struct, frozen=True, omit_defaults=True):
    reply: Literal["yes", "no", "unsure", "not_yes_no", "guess", "unknown_thing"]
    understood_as: str | None
    correct: bool | None = None


def reply_to(reader: Reader, hidden: str, text: str, *, guess: bool = False) -> Reply:
    thing = reader.find_thing(hidden)
    if not thing:
        return Reply("unknown_thing", None)
    reading = reader.read_guess(text) if guess else reader.understand(text)
    if isinstance(reading, Named):
        return Reply("guess", reading.understood_as, thing.name in reading.things)
    if isinstance(reading, NotYesNo):
        return Reply("not_yes_no", reading.understood_as)
    if isinstance(reading, Asked):
        value = reading.question.value(reader.catalogue, thing)
        if value != Value.SOMETIMES:
            return Reply("yes" if value > Value.SOMETIMES else "no", reading.understood_as)
    return Reply("unsure", reading.understood_as)
