"""Which things some words are the name of."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from boxnight.whats_in_the_box.catalogue import Catalogue
from boxnight.whats_in_the_box.catalogue.model import name_key
from boxnight.whats_in_the_box.meaning.readings import Named
from .inflection import DETERMINERS, is_word, plurals, singulars
from .normalise import plain_words, respelt
from .typos import Speller

_PLAIN = re.compile(r"[a-z]+(?: [a-z]+)*")


class Names:
    def __init__(self, catalogue: Catalogue) -> None:
        self._shown: dict[str, str] = {}
        self._things: dict[str, list[str]] = defaultdict(list)
        self.words: set[str] = set()
        for thing in catalogue.things:
            self._add(thing.name, thing.name)
        for thing in catalogue.things:
            for alias in thing.aliases:
                self._add(alias, thing.name)
        self._own = set(self._things)
        for thing in catalogue.things:
            for name in thing.plain_names:
                self._add(self._shown.get(self._key_of(name) or "", name), thing.name)

    @cached_property
    def speller(self) -> Speller:
        return Speller([*self.words, *self._things])

    def _add(self, name: str, thing: str) -> None:
        words = respelt(name if _PLAIN.fullmatch(name) else plain_words(name))
        self.words.update(words.split())
        for key in filter(None, dict.fromkeys([name_key(name), name_key(words)])):
            self._shown.setdefault(key, name)
            self._things[key].append(thing)

    def find(self, words: str) -> Named | None:
        """The guess that these very words make, give or take an article, spaces and a plural."""
        key = self._key_of(words)
        return Named(self._shown[key], frozenset(self._things[key])) if key else None

    def find_exactly(self, words: str) -> Named | None:
        """As `find`, but "a seed" is not "seeds"."""
        named = self.find(words)
        return named if named and name_key(words).endswith(self._key_of(words) or "") else None

    def first(self, named: Named) -> str | None:
        """The thing that a guess most plainly means. A plain name alone means no one thing."""
        key = self._key_of(named.guess)
        return self._things[key][0] if key in self._own else None

    def mended(self, words: str) -> str:
        """The words with any slip mended towards a thing's name."""
        each = words.split()
        if all(map(is_word, each)):
            return words
        by_word = " ".join(map(self.speller.mend, each))
        whole = self.speller.mend("".join(w for w in each if w not in DETERMINERS))
        return whole if whole in self._things and not self.find(by_word) else by_word

    def _key_of(self, words: str) -> str | None:
        return next((key for key in _keys(words.split()) if key in self._things), None)


def _keys(words: list[str]) -> Iterator[str]:
    # The article goes first, or "a corn" would be an acorn.
    bare = words[1:] if len(words) > 1 and words[0] in DETERMINERS else words
    for each in (bare, words) if words and words[0] not in ("a", "an") else (bare,):
        if each:
            *front, last = each
            for form in (last, *singulars(last), *plurals(last)):
                yield name_key("".join([*front, form]))
