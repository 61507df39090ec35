"""Matching a phrase that the phrasebook lacks to one that it has, with the sentence model.

The model finds "smaller" like "bigger" and "eat it" like "eat with it", so it never gets to weigh
a whole question freely. A phrase matches only word for word: the words that the Keeper knows must
be the same, and each other word must be a near synonym of the word in its place.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from boxnight.whats_in_the_box.meaning.questions import Question
from ..sentence_model import MiniLM
from .inflection import PREPOSITIONS, is_word, stem
from .lists import table
from .phrasebook import Frame, Phrasebook, key

_ALIKE_WORDS = 0.76
_ALIKE_SENTENCES = 0.80
_CLEAR_LEAD = 0.04  # over the best phrase with another meaning
_MOST_CANDIDATES = 3
# Two words are alike to the model even when one of these turns the meaning.
_REVERSES = re.compile(
    r"^(?:un|non|in|im|ir|il|dis|de|anti|a(?=s|t|m))|(?:less|free|proof|er|est)$"
)
_SENTENCES: dict[Frame, str] = table("sentences")["frames"]


class Synonyms:
    def __init__(self, model: MiniLM, phrasebook: Phrasebook, known: Iterable[str]) -> None:
        self._phrasebook = phrasebook
        self._known = {form for word in known for form in (word, stem(word))}
        # Each phrase is filed under itself with one word left blank.
        self._blanks: dict[tuple[Frame, str], list[str]] = defaultdict(list)
        for frame in _SENTENCES:
            for phrase in phrasebook.frames[frame]:
                for word in set(phrase.split()) - PREPOSITIONS:
                    self._blanks[frame, _blank(phrase, word)].append(word)
        words = sorted({word for each in self._blanks.values() for word in each})
        self._rows = {word: row for row, word in enumerate(words)}
        self._vectors = model.embed(words)
        self._embed = lru_cache(maxsize=256)(lambda text: model.embed([text])[0])

    def new_words(self, words: str) -> list[str]:
        return [w for w in words.split() if not {w, stem(w)} & self._known and is_word(w)]

    def find(self, frame: Frame, words: str) -> Question | None:
        phrase = key(frame, words)
        new = self.new_words(phrase)
        blank = _blank(phrase, new[0]) if len(new) == 1 else ""
        others = self._blanks.get((frame, blank))
        if not others:
            return None
        vectors = self._vectors[[self._rows[other] for other in others]]
        scores = np.vecdot(vectors, self._embed(new[0]))
        ranked = [(float(scores[i]), others[i]) for i in np.argsort(-scores)[:_MOST_CANDIDATES]]
        meanings = [self._phrasebook.frames[frame][blank.replace("_", w)] for _, w in ranked]
        score, best = ranked[0]
        rivals = (s for (s, _), other in zip(ranked, meanings, strict=True) if other != meanings[0])
        if score < _ALIKE_WORDS or score - next(rivals, 0) < _CLEAR_LEAD:
            return None
        if _REVERSES.findall(new[0]) != _REVERSES.findall(best):
            return None
        asked, known = (_SENTENCES[frame].format(p) for p in (phrase, blank.replace("_", best)))
        return meanings[0] if self._embed(asked) @ self._embed(known) >= _ALIKE_SENTENCES else None


def _blank(phrase: str, word: str) -> str:
    return " ".join("_" if each == word else each for each in phrase.split())
