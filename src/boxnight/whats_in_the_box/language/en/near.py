"""The questions nearest to one that the Keeper cannot answer. They are offered, never answered.

Shared words, the rarer the better, make a short list, and the sentence model puts it in order.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from math import log

import numpy as np

from boxnight.whats_in_the_box.meaning.questions import Question
from ..sentence_model import MiniLM
from .features import word_key
from .inflection import PREPOSITIONS
from .lexicon import Lexicon
from .lists import word_list

_SHORT_LIST = 10
_LEAST_SHARED = 0.3  # of the weight of the words asked and of the words offered
_LEAST_ALIKE = 0.5  # to the sentence model
_SMALL_WORDS = PREPOSITIONS | word_list("small_words")
_SMALL_WORD = 0.3  # against a word as rare that is no preposition or frame
_FAMILIAR = 0.02  # for each doubling of the things that have it: a one-off is seldom what was meant
_FRAME_WORDS = {"is": "be", "a": "be", "has": "have", "of": "make", "where": "find", "for": "use"}


class Near:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        frames = lexicon.phrasebook.frames.items()
        entries: list[tuple[str, str | Question]] = [
            *((f"{frame} {key}", each) for frame, keys in frames for key, each in keys.items()),
            *lexicon.features.by_key.items(),
        ]
        self._meanings = [meaning for _, meaning in entries]
        rows = defaultdict(list)
        for row, (key, _) in enumerate(entries):
            frame, *words = key.split()
            for word in {_FRAME_WORDS.get(frame, frame), *map(word_key, words)}:
                rows[word].append(row)
        rows.pop("", None)
        self._rows = {word: np.array(each, dtype=np.int32) for word, each in rows.items()}
        weights = np.repeat([*map(self._weight, rows)], [*map(len, rows.values())])
        self._weights = np.bincount(np.concatenate([*self._rows.values()]), weights, len(entries))

    def _weight(self, word: str) -> float:
        rarity = log(len(self._meanings) / (2 + len(self._rows.get(word, ()))))
        return max(rarity, 0.1) * (_SMALL_WORD if word in _SMALL_WORDS else 1)

    def ranked(self, words: str, model: MiniLM | None) -> list[tuple[float, Question]]:
        """Best first, each with how near it is from 0 to about 1."""
        found = list(islice(self._sharing_words(words), _SHORT_LIST))
        if model and found:
            asked = words.replace(" ,", ",")
            offered = (self._lexicon.wording.question(each).lower() for _, each in found)
            vectors = model.embed([f"{asked}?", *offered])
            alike = np.vecdot(vectors[1:], vectors[0]).tolist()
            found = [
                ((score + 2 * likeness) / 3, each)
                for (score, each), likeness in zip(found, alike, strict=True)
                if likeness >= _LEAST_ALIKE
            ]
        return sorted(found, key=lambda pair: -pair[0])

    def _sharing_words(self, words: str) -> Iterator[tuple[float, Question]]:
        asked = set(map(word_key, words.split())) - {""}
        shared = np.zeros(len(self._weights))
        telling = np.zeros(len(shared), dtype=bool)
        for word in sorted(asked & self._rows.keys()):
            shared[self._rows[word]] += self._weight(word)
            if word not in _SMALL_WORDS:
                telling[self._rows[word]] = True
        scores = telling * 2 * shared / (self._weights + sum(map(self._weight, sorted(asked))))
        rows = np.flatnonzero(scores >= _LEAST_SHARED)
        meanings = self._lexicon.meanings
        best: dict[str | Question, float] = {}
        for row in rows[np.argsort(-scores[rows], kind="stable")][: 6 * _SHORT_LIST]:
            meaning = self._meanings[row]
            if isinstance(meaning, str):
                meaning = meanings.features.meant(meaning)
            things = meanings.features.mentions(meaning) if isinstance(meaning, str) else 16
            best.setdefault(meaning, scores[row] + _FAMILIAR * np.log2(np.clip(things, 1, 16)))
        seen = set()
        for meaning in sorted(best, key=lambda each: -best[each]):
            question = meanings.of_feature(meaning) if isinstance(meaning, str) else meaning
            if question and question not in seen:
                seen.add(question)
                yield float(best[meaning]), question
