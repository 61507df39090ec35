"""How a Keeper, who may see a thing differently from the catalogue, is likely to answer."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..catalogue import Value
from ..shake.body import body_of
from ..shake.caption import Caption, caption_of
from .ids import Meanings
from .questions import Question

Floats = NDArray[np.floating[Any]]

# The chance of a Yes for each value, from no to yes.
_YES = np.array([0.03, 0.15, 0.5, 0.88, 0.965], dtype=np.float32)
# A value is less sure where the most similar things have another.
_NEIGHBOURS, _NEIGHBOURS_SHARE = 6, 0.08
# A question that is "sometimes" for many things is a matter of opinion for the rest as well.
_OPINION = 0.5
# Two questions count as one to the extent of their correlation to this power.
_ECHO = 6


@dataclass(frozen=True, eq=False)
class Odds:
    """One question, against every thing."""

    question: Question
    yes: Floats  # the chance that a Keeper who answers says Yes
    sometimes: NDArray[np.bool_]
    pattern: Floats  # the product of two patterns is the correlation of their questions


class Knowledge:
    """The catalogue as the computer players use it. It holds nothing about any round."""

    def __init__(self, meanings: Meanings) -> None:
        self.meanings, self.catalogue = meanings, meanings.catalogue
        self.odds = lru_cache(maxsize=1024)(self._odds)

    def places(self, names: Iterable[str]) -> list[int]:
        return [self.catalogue.thing_index[name] for name in names]

    def _odds(self, question: Question) -> Odds:
        values = question.values(self.catalogue)
        own, sometimes = _YES[values], values == Value.SOMETIMES
        yes = own + _NEIGHBOURS_SHARE * (own[self._neighbours].mean(axis=0) - own)
        yes += min(0.5, _OPINION * float(sometimes.mean())) * (0.5 - yes)
        return Odds(question, yes, sometimes, _unit(own - own.mean()))

    @cached_property
    def _neighbours(self) -> NDArray[np.intp]:
        """A column for each thing, of the things most like it and itself."""
        rows = _YES[self.catalogue.matrix]
        rows = _unit(rows - rows.mean(axis=0))
        count = min(_NEIGHBOURS, len(rows) - 1)
        return np.argpartition(-(rows @ rows.T), count, axis=1)[:, : count + 1].T.copy()

    @cached_property
    def difficulty(self) -> Floats:
        return np.array([thing.difficulty for thing in self.catalogue.things], dtype=np.float32)

    @cached_property
    def captions(self) -> list[Caption]:
        """Of each thing."""
        return [caption_of(body_of(t, self.catalogue.materials)) for t in self.catalogue.things]

    @cached_property
    def sounds(self) -> dict[str, Floats]:
        """By a caption's id: a 1 for every thing that has it."""
        ids = np.array([caption.id for caption in self.captions])
        return {each: (ids == each).astype(np.float32) for each in dict.fromkeys(ids.tolist())}


def echoes(patterns: Floats, others: Floats) -> Floats:
    """From 0 to 1, how far each question only says again what the other does."""
    # Not @, whose threads stall on a busy machine.
    alike: Floats = np.abs(np.vecdot(patterns, others)) ** _ECHO
    return alike


def _unit(vectors: Floats) -> Floats:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    unit: Floats = vectors / np.maximum(lengths, 1e-3)
    return unit
