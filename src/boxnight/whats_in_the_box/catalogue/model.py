"""Things, facts and kinds, as the rest of the game sees them."""

import unicodedata
from collections.abc import Iterable, Mapping
from enum import IntEnum
from functools import cached_property
from math import prod
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from boxnight.core.errors import BoxnightError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

BOX_CM = (25.0, 18.0, 10.0)
VAGUE = "vague"  # of a feature: people would not agree on which things have it

Form = Literal["piece", "linked", "loose", "floppy", "soft", "liquid"]
Shape = Literal["ball", "cylinder", "flat", "long", "block"]
Size = tuple[float, float, float]


class CatalogueError(BoxnightError):
    """A file cannot be used. Each line of the message gives a place and a cause."""

    code = "bad_things_file"


class Value(IntEnum):
    NO = 0
    RARELY = 1
    SOMETIMES = 2
    USUALLY = 3
    YES = 4

    @property
    def word(self) -> str:
        return self.name.lower()


class Fact(Struct, frozen=True):
    name: str
    question: str
    implies: tuple[str, ...] = ()
    excludes: tuple[str, ...] = ()


class Kind(Struct, frozen=True):
    """A kind that players can name. Where it is also a `fact`, that fact is the fuller answer."""

    name: str
    names: tuple[str, ...]
    fact: str | None


class Thing(Struct, frozen=True):
    name: str
    aliases: tuple[str, ...]
    kinds: frozenset[str]  # with all their ancestors
    size: Size  # centimetres, longest first
    height: float
    grams: float
    materials: tuple[str, ...]  # the main one first, without those it is only sometimes made of
    colours: tuple[str, ...]  # empty when it has no usual colour
    icon: str
    difficulty: int
    idea_card: bool
    form: Form
    shape: Shape
    pieces: int
    file: str
    stated: tuple[tuple[str, Value], ...]  # what its own entry says, for the checker
    plain_names: tuple[str, ...] = ()  # of what it is a special or toy version of

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)

    @property
    def fits_box(self) -> bool:
        if self.form in ("soft", "floppy"):
            return prod(self.size) <= prod(BOX_CM)
        lies_corner_to_corner = self.size[0] <= 30 and self.size[1] <= 4
        return lies_corner_to_corner or all(a <= b for a, b in zip(self.size, BOX_CM, strict=True))


class Portrait(Struct, frozen=True):
    features: Mapping[str, Value] = {}  # with those that it inherits
    groups: frozenset[str] = frozenset()
    like: str | None = None  # the thing whose review stands for it
    reviewed: bool = False  # the review of each feature has considered it


class Review(Struct, frozen=True, gc=False):
    """What a pass over every thing found of one feature, beyond what the portraits say."""

    same_as: str = ""  # another feature, a meaning's id, or VAGUE
    yes: str = ""  # things, "group:name" and "fact:name", with commas between
    sometimes: str = ""
    no: str = ""


def name_key(name: str) -> str:
    """Case, accents, spaces and punctuation do not make a name different."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))


class Catalogue:
    """Every thing's value for every fact. Things and facts may be given by their names."""

    def __init__(
        self,
        facts: Iterable[Fact],
        kinds: Iterable[Kind],
        materials: Mapping[str, str | None],
        colours: Iterable[str],
        labelled: Iterable[tuple[Thing, Mapping[str, Value]]],
        portraits: Mapping[str, Portrait] | None = None,
        reviews: Mapping[str, Review] | None = None,
    ) -> None:
        rows = list(labelled)
        self.portraits = tuple((portraits or {}).get(t.name, Portrait()) for t, _ in rows)
        self.reviews = reviews or {}  # by feature
        self.facts = tuple(facts)
        self.kinds = tuple(kinds)
        self.materials = materials  # each with the wider material that it is a kind of
        self.colours = tuple(colours)
        self.things = tuple(thing for thing, _ in rows)
        self.fact_index = {fact.name: i for i, fact in enumerate(self.facts)}
        self.thing_index = {thing.name: i for i, thing in enumerate(self.things)}
        self._values = bytearray(len(rows) * len(self.facts))
        for row, (_, values) in enumerate(rows):
            start = row * len(self.facts)
            for fact, value in values.items():
                self._values[start + self.fact_index[fact]] = value
        self._named = {name_key(alias): thing for thing in self.things for alias in thing.aliases}
        self._named |= {name_key(thing.name): thing for thing in self.things}

    def find(self, name: str) -> Thing | None:
        return self._named.get(name_key(name))

    def fact(self, name: str) -> Fact:
        return self.facts[self.fact_index[name]]

    def value(self, thing: Thing | str, fact: Fact | str) -> Value:
        row = self.thing_index[thing if isinstance(thing, str) else thing.name]
        column = self.fact_index[fact if isinstance(fact, str) else fact.name]
        return Value(self._values[row * len(self.facts) + column])

    @cached_property
    def matrix(self) -> "NDArray[np.int8]":
        """A read-only row for each thing and column for each fact."""
        import numpy as np

        cells = np.frombuffer(bytes(self._values), dtype=np.int8)
        return cells.reshape(len(self.things), len(self.facts))
