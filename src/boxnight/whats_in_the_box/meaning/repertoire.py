"""The questions that a guesser can ask, in the words that it asks them."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from boxnight.whats_in_the_box.keeper import Is, Question
from boxnight.whats_in_the_box.meaning.deduction import bare
from boxnight.whats_in_the_box.meaning.knowledge import Floats, Knowledge, Odds, echoes

_COMPARISONS = (
    *(
        f"Is it {relation} than {yardstick}?"
        for relation in ("bigger", "smaller")
        for yardstick in ("a coin", "an egg", "an apple", "a shoe", "a cat", "a person", "a car")
    ),
    "Is it heavier than an apple?",
    "Is it lighter than an apple?",
    "Is it longer than a pencil?",
    "Is it shorter than a pencil?",
)
# A person would not ask these, or would not know how to answer them.
_AWKWARD = frozenset(
    {"city", "touch", "visible", "on_land", "europe", "adults"}
    | {f"made_of_{material}" for material in ("flesh", "plant", "chemicals", "gas", "hair", "egg")}
)
_OBVIOUS = 0.9  # a question true of this share of all things is not asked just to win a card


class Repertoire:
    """Arrays have a row for each of `texts` and, where they have columns, one for each thing."""

    def __init__(self, knowledge: Knowledge, lines: Iterable[tuple[str, Question | None]]) -> None:
        meanings = dict(lines)
        understood = {text: question for text, question in meanings.items() if question}
        self.texts, self.questions = tuple(understood), tuple(understood.values())
        self.unread = tuple(text for text in meanings if text not in understood)
        self.rows: dict[Question, list[int]] = {}
        for row, question in enumerate(self.questions):
            self.rows.setdefault(bare(question), []).append(row)
        each = [knowledge.odds(question) for question in self.questions]
        shape = len(each), len(knowledge.catalogue.things)
        self.yes = np.array([odds.yes for odds in each], np.float32).reshape(shape)
        self.sometimes = np.array([odds.sometimes for odds in each], np.float32).reshape(shape)
        self.patterns = np.array([odds.pattern for odds in each], np.float32).reshape(shape)
        self.obvious = (self.yes > 0.5).mean(axis=1) > _OBVIOUS
        self.doubt = bits(self.yes)
        self.echoes = lru_cache(maxsize=512)(self._echoes)

    def _echoes(self, odds: Odds) -> Floats:
        return echoes(self.patterns, odds.pattern)


@lru_cache(maxsize=2)
def usual_repertoire(knowledge: Knowledge) -> Repertoire:
    natural = [fact for fact in knowledge.catalogue.facts if fact.name not in _AWKWARD]
    facts = [(fact.question, Is(fact.question, fact.name)) for fact in natural]
    comparisons = [line for line in _read(knowledge, _COMPARISONS) if line[1]]
    return Repertoire(knowledge, [*facts, *comparisons])


def repertoire_of(knowledge: Knowledge, texts: Iterable[str]) -> Repertoire:
    """Somebody else's wordings. Those that cannot be read are kept as a last resort."""
    return Repertoire(knowledge, _read(knowledge, texts))


def bits(chance: Floats) -> Floats:
    """The entropy of a Yes or a No."""
    entropy: Floats = -(chance * np.log2(chance) + (1 - chance) * np.log2(1 - chance))
    return entropy


def _read(knowledge: Knowledge, texts: Iterable[str]) -> list[tuple[str, Question | None]]:
    readings = ((text, knowledge.heard(text.strip())) for text in texts)
    return [(text, each if isinstance(each, Question) else None) for text, each in readings]
