"""Mending words that do not exist. A real word is never changed: a rock is not a sock."""

import re
from collections import defaultdict
from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA

from .inflection import is_word

_SOUNDS = [
    (re.compile(spelling), sound)
    for spelling, sound in (
        ("ph", "f"),
        ("^kn", "n"),
        ("^wr", "r"),
        ("wh", "w"),
        ("ight", "ite"),
        ("[ts]ion", "shun"),
        ("tch", "ch"),
        ("sc(?=[eiy])|c(?=[eiy])|z", "s"),
        ("ck|c(?!h)|q", "k"),
        ("x", "ks"),
        ("dg|g(?=[ei])", "j"),
        ("(?<=[^aeiou])(le|[aeiou]l)$", "l"),
        ("(?<=.)(ou|[aeou])r(?=s?$)", "r"),
        ("ee|ea|ie|ey$|y$", "i"),
        (r"(.)\1", r"\1"),
    )
]
_LONGEST_WORD = 30


def _sound(word: str) -> str:
    for spelling, sound in _SOUNDS:
        word = spelling.sub(sound, word)
    return word


class Speller:
    def __init__(self, vocabulary: Iterable[str]) -> None:
        self._known = frozenset(vocabulary)
        self._words = sorted(word for word in self._known if word.isalpha() and len(word) > 2)
        self._by_sound = defaultdict(list)
        for word in self._words:
            self._by_sound[_sound(word)].append(word)
        self._sounds = list(self._by_sound)

    def mend(self, word: str) -> str:
        """The one word of the vocabulary that `word` is a slip for, or else `word` itself."""
        if word in self._known or not (word.isalpha() and 2 < len(word) <= _LONGEST_WORD):
            return word
        if is_word(word):
            return word
        ranked = sorted((_remoteness(word, other), other) for other in self._near(word))
        if len(ranked) > 1 and ranked[0][0] == ranked[1][0]:
            one, other = ranked[0][1], ranked[1][1]
            return one if other == f"{one}s" else word
        return ranked[0][1] if ranked else word

    def split(self, word: str) -> str:
        """Two words that were typed without their space, or else `word` itself."""
        if word in self._known or len(word) > _LONGEST_WORD or is_word(word):
            return word
        halves = ((word[:cut], word[cut:]) for cut in range(2, len(word) - 1))
        return next((f"{a} {b}" for a, b in halves if {a, b} <= self._known), word)

    def _near(self, word: str) -> set[str]:
        sound = _sound(word)
        slips = 0 if len(word) < 4 else 1 if len(word) < 8 else 2
        near = {other for other in _within(word, self._words, slips) if _starts_alike(word, other)}
        for alike in _within(sound, self._sounds, 1 if len(sound) > 5 else 0):
            if alike[0] == sound[0]:
                near.update(self._by_sound[alike])
        if len(word) > 4:
            near.update(o for o in _within(word, self._words, 2) if _jumbles(word, o))
        # Three letters say too little for anything but a swap or a dropped letter.
        if len(word) == 3:
            near.update(o for o in _within(word, self._words, 1) if set(word) <= set(o))
        return near


def _within(word: str, words: list[str], slips: int) -> list[str]:
    found = process.extract(word, words, scorer=OSA.distance, score_cutoff=slips, limit=12)
    return [other for other, _, _ in found]


def _starts_alike(word: str, other: str) -> bool:
    """People seldom get the first letter wrong, unless they drop it or swap it with the next."""
    return word[0] == other[0] or word[:2] == other[1::-1] or len(word) > 5


def _jumbles(word: str, other: str) -> bool:
    return sorted(word) == sorted(other) and (word[0], word[-1]) == (other[0], other[-1])


def _remoteness(word: str, other: str) -> tuple[bool, int, bool, bool, bool]:
    return (
        _sound(word) != _sound(other),
        OSA.distance(word, other),
        sorted(word) != sorted(other),
        word[0] != other[0],
        len(other) <= len(word),  # a dropped letter is the commonest slip
    )
