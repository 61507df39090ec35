"""What a yes/no question means, and its value for one thing or for all things at once."""

import re
import zlib
from collections.abc import Iterator
from functools import lru_cache
from math import prod
from typing import Literal

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from ..catalogue import Catalogue, Thing, Value
from ..catalogue.model import Size, name_key

Values = NDArray[np.int8]
Measure = Literal["size", "length", "width", "height", "thickness", "weight"]
Relation = Literal["more", "less", "about"]

# Ratios at which a comparison turns rarely, sometimes, usually and plainly true.
_MORE_STEPS = (0.6, 0.9, 1.11, 1.7)
_ABOUT_STEPS = (1.2, 1.45, 1.8, 2.5)


class Question(Struct, frozen=True):
    """A meaning. Equal questions mean the same, and any question can be a dictionary key."""

    @property
    def id(self) -> str:
        """What games store. `ids.py` gives its grammar, and reads it back."""
        raise NotImplementedError

    def values(self, catalogue: Catalogue) -> Values:
        """A `Value` from 0 to 4 for each of `catalogue.things`."""
        raise NotImplementedError

    def value(self, catalogue: Catalogue, thing: Thing) -> Value:
        return Value(int(self.values(catalogue)[catalogue.thing_index[thing.name]]))

    def atoms(self) -> Iterator["Question"]:
        yield self


class Atom(Question, frozen=True):
    term: str  # its id; empty for a part that is never asked by itself

    @property
    def id(self) -> str:
        return self.term


class Is(Atom, frozen=True):
    fact: str

    def values(self, catalogue: Catalogue) -> Values:
        return catalogue.matrix[:, catalogue.fact_index[self.fact]]


class IsA(Atom, frozen=True):
    """A kind that has no fact of its own."""

    kind: str

    def values(self, catalogue: Catalogue) -> Values:
        return plainly([self.kind in thing.kinds for thing in catalogue.things])


class Among(Atom, frozen=True):
    """True of the things listed. With none listed, it is true of nothing."""

    things: frozenset[str]
    sometimes: frozenset[str] = frozenset()

    def values(self, catalogue: Catalogue) -> Values:
        values = np.zeros(len(catalogue.things), dtype=np.int8)
        for names, value in ((self.things, Value.YES), (self.sometimes, Value.SOMETIMES)):
            values[[catalogue.thing_index[name] for name in names]] = value
        return values


class Feature(Atom, frozen=True):
    """One from the portraits. Features that the same things have are still not one meaning."""

    name: str
    packed: bytes  # a value for each thing, compressed: several caches hold thousands of these

    def values(self, catalogue: Catalogue) -> Values:
        return np.frombuffer(zlib.decompress(self.packed), dtype=np.int8)


class Derived(Atom, frozen=True):
    """A question with an id of its own, answered from other facts."""

    meaning: Question

    def values(self, catalogue: Catalogue) -> Values:
        return self.meaning.values(catalogue)

    def atoms(self) -> Iterator[Question]:
        return self.meaning.atoms()


class Compare(Atom, frozen=True):
    measure: Measure
    relation: Relation
    amount: float  # centimetres or grams

    def values(self, catalogue: Catalogue) -> Values:
        ratio = _amounts(catalogue, self.measure) / self.amount
        if self.relation == "about":
            return _falling(np.maximum(ratio, 1 / ratio), _ABOUT_STEPS)
        ratio = ratio if self.relation == "more" else 1 / ratio
        # A key is not bigger than a key.
        return np.where(ratio == 1, 0, np.digitize(ratio, _MORE_STEPS)).astype(np.int8)


class Fits(Atom, frozen=True):
    room: Size

    def values(self, catalogue: Catalogue) -> Values:
        sizes, folds = _sizes(catalogue)
        rigid = (sizes / self.room).max(axis=1)
        slender = sizes[:, 1] <= self.room[2] / 2
        slanted = np.where(slender, sizes[:, 0] / np.hypot(*self.room[:2]), rigid)
        folded = np.where(folds, np.cbrt(sizes.prod(axis=1) / prod(self.room)), rigid)
        return _falling(np.minimum.reduce([rigid, slanted, folded]), (0.7, 1.01, 1.25, 1.8))


class Spelling(Atom, frozen=True):
    """A regular expression that the thing's name must match."""

    pattern: str
    spaces: bool = False  # whether the name keeps its spaces

    def values(self, catalogue: Catalogue) -> Values:
        names = (t.name.lower() if self.spaces else name_key(t.name) for t in catalogue.things)
        matches = re.compile(self.pattern).search
        return plainly([bool(matches(name)) for name in names])


class Not(Question, frozen=True):
    part: Question

    @property
    def id(self) -> str:
        return f"!{self.part.id}"

    def values(self, catalogue: Catalogue) -> Values:
        return np.int8(Value.YES) - self.part.values(catalogue)

    def atoms(self) -> Iterator[Question]:
        return self.part.atoms()


class Joined(Question, frozen=True):
    word: Literal["and", "or"]
    parts: tuple[Question, ...]

    @property
    def id(self) -> str:
        return (" & " if self.word == "and" else " | ").join(part.id for part in self.parts)

    def values(self, catalogue: Catalogue) -> Values:
        each = np.array([part.values(catalogue) for part in self.parts], dtype=np.int8)
        values: Values = each.min(axis=0) if self.word == "and" else each.max(axis=0)
        return values

    def atoms(self) -> Iterator[Question]:
        for part in self.parts:
            yield from part.atoms()


def negate(question: Question) -> Question:
    """The opposite question, with "not" only ever on an atom."""
    if isinstance(question, Joined):
        return join("or" if question.word == "and" else "and", [*map(negate, question.parts)])
    return question.part if isinstance(question, Not) else Not(question)


def join(word: Literal["and", "or"], questions: list[Question]) -> Question:
    nested = (q.parts if isinstance(q, Joined) and q.word == word else (q,) for q in questions)
    parts = tuple(dict.fromkeys(part for group in nested for part in group))
    return parts[0] if len(parts) == 1 else Joined(word, parts)


def plainly(truths: list[bool]) -> Values:
    return np.array(truths, dtype=np.int8) * np.int8(Value.YES)


def bulk(size: Size, folds: bool = False) -> float:
    """One number for "how big": between the longest side and the side of a cube as roomy."""
    length, width, thickness = size
    coils = folds and length > 12 * width
    if not coils:
        # To a person a sheet or a stick is as big as it looks, however little room it takes.
        width = max(width, length / 8)
        thickness = max(thickness, width / (16 if folds else 4))
    cube: float = (length * width * thickness) ** (1 / 3)
    longest = min(length, 2.5 * cube) if folds else length
    return float((longest * cube) ** 0.5)


def amount_of(thing: Thing, measure: Measure) -> float:
    return {
        "size": bulk(thing.size, _folds(thing)),
        "length": thing.size[0],
        "width": thing.size[1],
        "thickness": thing.size[2],
        "height": thing.height,
        "weight": thing.grams,
    }[measure]


def _folds(thing: Thing) -> bool:
    return thing.form in ("soft", "floppy") and not thing.idea_card


def _falling(ratio: NDArray[np.float64], steps: tuple[float, ...]) -> Values:
    return (Value.YES - np.digitize(ratio, steps)).astype(np.int8)


@lru_cache(maxsize=24)
def _amounts(catalogue: Catalogue, measure: Measure) -> NDArray[np.float64]:
    return np.array([amount_of(thing, measure) for thing in catalogue.things], dtype=np.float64)


@lru_cache(maxsize=4)
def _sizes(catalogue: Catalogue) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    things = catalogue.things
    return np.array([t.size for t in things], dtype=np.float64), np.array([*map(_folds, things)])
