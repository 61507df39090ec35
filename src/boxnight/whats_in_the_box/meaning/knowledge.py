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
YES = np.array([0.03, 0.15, 0.5, 0.88, 0.965], dtype=np.float32)
# A value is less sure where the most similar things have another.
_NEIGHBOURS, _NEIGHBOURS_SHARE = 6, 0.08
# A question that is "sometimes" for many things is a matter of opinion for the rest as well.
_OPINION = 0.5
# Two questions count as one to the extent of their correlation to this power.
_ECHO = 6
_CLOSEST = 6  # things
_NEAR_ENOUGH = 0.8  # the cosines of their facts and of their portraits, added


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
        self.odds = lru_cache(maxsize=128)(self._odds)
        self.close_to = lru_cache(maxsize=512)(self._close_to)

    def places(self, names: Iterable[str]) -> list[int]:
        return [self.catalogue.thing_index[name] for name in names]

    def _odds(self, question: Question) -> Odds:
        values = question.values(self.catalogue)
        own, sometimes = YES[values], values == Value.SOMETIMES
        yes = own + _NEIGHBOURS_SHARE * (own[self._neighbours].mean(axis=0) - own)
        yes += min(0.5, _OPINION * float(sometimes.mean())) * (0.5 - yes)
        return Odds(question, yes, sometimes, _unit(own - own.mean()))

    @cached_property
    def _neighbours(self) -> NDArray[np.intp]:
        """A column for each thing, of the things most like it and itself."""
        rows = self._profiles
        count = min(_NEIGHBOURS, len(rows) - 1)
        # In parts, since a table of every thing against every other would fill the memory.
        parts = np.array_split(rows, 1 + len(rows) // 32)
        each = [np.argpartition(-(part @ rows.T), count)[:, : count + 1].copy() for part in parts]
        return np.concatenate(each).T.copy()

    @cached_property
    def _profiles(self) -> Floats:
        rows = YES[self.catalogue.matrix]
        return _unit(rows - rows.mean(axis=0))

    def _close_to(self, place: int) -> frozenset[int]:
        """The few things that a person would call near neighbours, by facts and portraits alike."""
        portraits = self.catalogue.portraits
        by_facts = np.vecdot(self._profiles, self._profiles[place])
        own = portraits[place].features.keys()
        scores = {}
        for other in np.argsort(-by_facts, kind="stable")[: 8 * _CLOSEST].tolist():
            theirs = portraits[other].features.keys()
            shared = len(own & theirs) / max(1.0, len(own) * len(theirs)) ** 0.5
            scores[other] = float(by_facts[other]) + shared
        ranked = sorted(scores.keys() - {place}, key=lambda other: (-scores[other], other))
        return frozenset(other for other in ranked[:_CLOSEST] if scores[other] >= _NEAR_ENOUGH)

    @cached_property
    def difficulty(self) -> Floats:
        return np.array([thing.difficulty for thing in self.catalogue.things], dtype=np.float32)

    @cached_property
    def versions(self) -> NDArray[np.intp]:
        """Two rows of places: each special or toy version, under the plain thing that wins it."""
        catalogue = self.catalogue
        pairs = {
            (catalogue.thing_index[plain.name], place)
            for place, thing in enumerate(catalogue.things)
            for name in thing.plain_names
            if (plain := catalogue.find(name)) and plain.name == name
        }
        return np.array(sorted(pairs), np.intp).reshape(-1, 2).T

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
