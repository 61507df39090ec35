"""The questions that a computer player may ask or suggest, each against every thing."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from .deduction import bare
from .ids import Meanings
from .knowledge import Floats, Knowledge, echoes
from .questions import Question

_COMPARISONS = (
    *(
        f"{relation}:size:{other}"
        for relation in ("more", "less")
        for other in (
            *(f"thing:{name}" for name in ("coin", "egg", "apple", "shoe", "cat")),
            *("yardstick:person", "thing:car"),
        )
    ),
    *("more:weight:thing:apple", "less:weight:thing:apple"),
    *("more:length:thing:pencil", "less:length:thing:pencil"),
)
# A person would not ask these, or would not know how to answer them.
_AWKWARD = frozenset(
    {"city", "touch", "visible", "on_land", "europe", "adults", "colour_clear", "essential"}
    | {f"made_of_{material}" for material in ("flesh", "plant", "chemicals", "gas", "hair", "egg")}
    | {f"made_of_{material}" for material in ("feather", "shell", "gemstone", "oil", "soil")}
)
_OBVIOUS = 0.9  # a question true of this share of all things is not asked just to win a card


class Repertoire:
    """Arrays have a row for each question and, where they have columns, one for each thing."""

    def __init__(self, knowledge: Knowledge, questions: Iterable[Question]) -> None:
        self.knowledge, self.questions = knowledge, tuple(questions)
        self.rows: dict[Question, list[int]] = {}
        for row, question in enumerate(self.questions):
            self.rows.setdefault(bare(question), []).append(row)
        shape = len(self.questions), len(knowledge.catalogue.things)
        self.yes, self.patterns, self.doubt = np.empty((3, *shape), np.float32)
        self.sometimes = np.empty(shape, bool)
        # Row by row, since the memory of a whole table in passing is never given back.
        for row, odds in enumerate(map(knowledge.odds, self.questions)):
            self.yes[row], self.patterns[row] = odds.yes, odds.pattern
            self.sometimes[row], self.doubt[row] = odds.sometimes, bits(odds.yes)
        self.obvious = (self.yes > 0.5).mean(axis=1) > _OBVIOUS
        # Not a method: the cycle would keep each turn's narrow questions until a full collection.
        patterns = self.patterns
        self.echoes = lru_cache(maxsize=128)(lambda odds: echoes(patterns, odds.pattern))


def usual_questions(meanings: Meanings) -> list[Question]:
    facts = (fact.name for fact in meanings.catalogue.facts if fact.name not in _AWKWARD)
    return [meanings[each] for each in (*facts, *_COMPARISONS)]


def bits(chance: Floats) -> Floats:
    """The entropy of a Yes or a No."""
    entropy: Floats = -(chance * np.log2(chance) + (1 - chance) * np.log2(1 - chance))
    return entropy
